"""Reads predictions as a line of JSON, and answers with scikit-learn's metrics, until input ends.

A metric's key is its name, or "name:class". One that is undefined is left out.
"""

import importlib
import json
import math
import sys
import warnings
from typing import Any

metrics = importlib.import_module("sklearn.metrics")


def number_metrics(rows: dict[str, Any]) -> dict[str, float]:
    arguments = {"y_true": rows["actual"], "y_pred": rows["predicted"]}
    return {
        name: float(measure(**arguments, sample_weight=rows["weight"]))
        for name, measure in (
            ("rmse", metrics.root_mean_squared_error),
            ("mae", metrics.mean_absolute_error),
            ("r2", metrics.r2_score),
        )
    }


def class_metrics(rows: dict[str, Any]) -> dict[str, float]:
    actual, predicted = rows["actual"], rows["predicted"]
    weighted = {"sample_weight": rows["weight"]}
    classes = sorted({*actual, *rows["shares"][0]})
    present = sorted(set(actual))
    shares = [[row.get(name, 0.0) for name in classes] for row in rows["shares"]]
    areas = [
        metrics.roc_auc_score(
            [label == name for label in actual], [row[classes.index(name)] for row in shares],
            **weighted,
        )
        for name in (present[1:] if len(classes) == 2 else present) if len(present) > 1
    ]
    figures = {
        "accuracy": metrics.accuracy_score(actual, predicted, **weighted),
        "baseline_accuracy": max(
            metrics.accuracy_score(actual, [name] * len(actual), **weighted) for name in present
        ),
        "kappa": metrics.cohen_kappa_score(actual, predicted, **weighted),
        "log_loss": metrics.log_loss(actual, shares, labels=classes, **weighted),
        "auc": sum(areas) / len(areas) if areas else math.nan,
    }
    by_class = metrics.precision_recall_fscore_support(
        actual, predicted, labels=classes, zero_division=math.nan, **weighted
    )
    for metric, values in zip(("precision", "recall", "f1"), by_class):
        figures |= {f"{metric}:{name}": value for name, value in zip(classes, values)}
    return {key: float(value) for key, value in figures.items() if not math.isnan(value)}


warnings.simplefilter("ignore")
for line in sys.stdin:
    given = json.loads(line)
    print(json.dumps(class_metrics(given) if "shares" in given else number_metrics(given)),
          flush=True)
