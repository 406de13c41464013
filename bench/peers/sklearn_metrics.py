"""Reads predictions as a line of JSON, and answers with scikit-learn's figures, until input ends.

A metric's key is its name, or "name:class". One that is undefined is left out. A point of a
curve has the name of its column, and its position.
"""

import importlib
import json
import math
import statistics
import sys
import warnings
from typing import Any

base, calibration, inspection, metrics = (
    importlib.import_module(f"sklearn.{name}")
    for name in ("base", "calibration", "inspection", "metrics")
)
numpy = importlib.import_module("numpy")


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

    def mean_over_classes(measure: Any) -> float:
        if len(present) < 2:
            return math.nan
        judged = [rows["positive"]] if len(classes) == 2 else present
        return statistics.fmean(
            measure([label == name for label in actual],
                    [row[classes.index(name)] for row in shares], **weighted)
            for name in judged
        )

    figures = {
        "accuracy": metrics.accuracy_score(actual, predicted, **weighted),
        "baseline_accuracy": max(
            metrics.accuracy_score(actual, [name] * len(actual), **weighted) for name in present
        ),
        "kappa": metrics.cohen_kappa_score(actual, predicted, **weighted),
        "log_loss": metrics.log_loss(actual, shares, labels=classes, **weighted),
        "auc": mean_over_classes(metrics.roc_auc_score),
        "average_precision": mean_over_classes(metrics.average_precision_score),
        "brier": metrics.brier_score_loss(actual, shares, labels=classes, **weighted),
        "balanced_accuracy": metrics.balanced_accuracy_score(actual, predicted, **weighted),
        "cost": metrics.zero_one_loss(actual, predicted, **weighted),
    }
    by_class = metrics.precision_recall_fscore_support(
        actual, predicted, labels=classes, zero_division=math.nan, **weighted
    )
    for metric, values in zip(("precision", "recall", "f1"), by_class):
        figures |= {f"{metric}:{name}": value for name, value in zip(classes, values)}
    return {key: float(value) for key, value in figures.items() if not math.isnan(value)}


def curves(rows: dict[str, Any]) -> dict[str, float]:
    """scikit-learn's calibration takes no weights, so each row is repeated as its weight says."""
    actual, scores, weights = rows["actual"], rows["scores"], rows["weight"]
    rates, recalls, cutoffs = metrics.roc_curve(
        actual, scores, sample_weight=weights, drop_intermediate=False
    )
    precisions = metrics.precision_recall_curve(actual, scores, sample_weight=weights)[0]
    shares, means = calibration.calibration_curve(
        numpy.repeat(actual, weights), numpy.repeat(scores, weights), n_bins=10
    )
    columns = {
        "cutoff": cutoffs[1:], "false_positive_rate": rates[1:], "recall": recalls[1:],
        "precision": precisions[-2::-1], "actual": shares, "predicted": means,
    }
    return {
        f"{name}:{place}": float(value)
        for name, values in columns.items() for place, value in enumerate(values, 1)
    }


def dependence(rows: dict[str, Any]) -> dict[str, float]:
    """The estimator looks up the prediction for a row's number and a value's number."""
    table = numpy.array(rows["by_value"], dtype=float)
    estimator = type("Lookup", (base.RegressorMixin, base.BaseEstimator), {
        "fit": lambda self: self, "__sklearn_is_fitted__": lambda _: True,
        "predict": lambda _, x: table[x[:, 1].astype(int), x[:, 0].astype(int)],
    })()
    inputs = numpy.array([[row, 0] for row in range(table.shape[1])], dtype=float)
    found = inspection.partial_dependence(
        estimator, inputs, [1], sample_weight=numpy.array(rows["weight"], dtype=float),
        custom_values={1: numpy.arange(len(table), dtype=float)}, method="brute",
    )
    return {f"prediction:{place}": float(mean) for place, mean in enumerate(found.average[0], 1)}


ANSWERS = {"shares": class_metrics, "scores": curves, "by_value": dependence}

warnings.simplefilter("ignore")
for line in sys.stdin:
    given = json.loads(line)
    answer = next((ANSWERS[key] for key in ANSWERS if key in given), number_metrics)
    print(json.dumps(answer(given)), flush=True)
