"""Scores auto, forest and boosting on tables that we did not tune on.

Every algorithm has its default options. The loss is the log loss or the RMSE, pooled over a set's
fixed folds and divided by LightGBM's. The peers' scores were recorded on the same folds.
"""

import argparse
import math
import statistics
from dataclasses import dataclass
from pathlib import Path

from harness import cluster, datasets
from harness.arguments import add_data_folder
from harness.datasets import Dataset
from harness.report import Table
from harness.validation import Learner, rmse, training_part

ALGORITHMS = ("auto", "forest", "boosting")
PEERS = {
    "sklearn_tree_pruned": "scikit-learn's tree",
    "sklearn_forest": "scikit-learn's forest",
    "lightgbm": "LightGBM",
    "catboost": "CatBoost",
}
LEARNERS = (*ALGORITHMS, *PEERS)
LEAST_PROBABILITY = 1e-15  # The peers' probabilities were clipped to this too.


@dataclass(frozen=True)
class Result:
    loss: float
    accuracy: float | None = None


def held_out(dataset: Dataset, algorithm: str, outputs: str) -> list[list[str]]:
    """Evaluates the SQL `outputs` for each row `t`, with a model 'fold' of the other folds."""
    rows = []
    for (fold,) in cluster.run(f"SELECT DISTINCT fold FROM {dataset.table}"):
        model = Learner(algorithm).fit(training_part(dataset, int(fold)))
        cluster.run(f"TRUNCATE decision_tree.models; SELECT decision_tree.save('fold', {model})")
        rows += cluster.run(f"SELECT {outputs} FROM {dataset.table} t WHERE t.fold = {fold}")
    return rows


def measured(dataset: Dataset, algorithm: str, is_regression: bool) -> Result:
    if is_regression:
        rows = held_out(dataset, algorithm, "t.target - decision_tree.predict_value('fold', t.*)")
        return Result(rmse(float(error) for (error,) in rows))
    rows = held_out(
        dataset,
        algorithm,
        """coalesce(decision_tree.predict_proba('fold', t.*) ->> t.target::text, '0'),
           decision_tree.predict('fold', t.*) = t.target::text""",
    )
    return Result(
        statistics.fmean(-math.log(max(LEAST_PROBABILITY, float(share))) for share, _ in rows),
        statistics.fmean(is_right == "t" for _, is_right in rows),
    )


def results_on(folder: Path, name: str, references: list[dict[str, str]]) -> dict[str, Result]:
    dataset = datasets.load(folder, name)
    recorded = {(row["peer"], row["metric"]): float(row["value"]) for row in references}
    is_regression = references[0]["task"] == "regression"
    loss = "rmse" if is_regression else "log_loss"
    return {
        **{algorithm: measured(dataset, algorithm, is_regression) for algorithm in ALGORITHMS},
        **{peer: Result(recorded[peer, loss], recorded.get((peer, "accuracy"))) for peer in PEERS},
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.folder
    cluster.enter()

    references = datasets.read_csv(folder / "reference.csv")
    ratios: dict[str, list[float]] = {learner: [] for learner in LEARNERS}
    accuracies: dict[str, list[float]] = {learner: [] for learner in LEARNERS}
    table = Table("data set", *ALGORITHMS, *PEERS.values())
    for name in sorted({row["dataset"] for row in references}):
        results = results_on(folder, name, [row for row in references if row["dataset"] == name])
        for learner, result in results.items():
            ratios[learner].append(result.loss / results["lightgbm"].loss)
            if result.accuracy is not None:
                accuracies[learner].append(result.accuracy)
        table.row(name, *(f"{own[-1]:.3f}" for own in ratios.values()))
    table.row("geometric mean", *(f"{statistics.geometric_mean(r):.3f}" for r in ratios.values()))
    table.row("median", *(f"{statistics.median(own):.3f}" for own in ratios.values()))
    if accuracies["lightgbm"]:
        table.row("mean accuracy", *(f"{statistics.fmean(a):.2%}" for a in accuracies.values()))
