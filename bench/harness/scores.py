"""Scores a learner over test folds: accuracy or RMSE, AUC, and the size of its models."""

import itertools
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import cluster
from .datasets import Dataset
from .validation import Learner, rmse, training_part

MODEL = "(SELECT model FROM fitted)"


@dataclass(frozen=True)
class Score:
    """`value` (accuracy or RMSE) and `auc` are pooled over the folds, and `leaves` is a mean."""

    value: float
    leaves: float
    auc: float | None = None


def auc(scored: Sequence[tuple[float, bool]]) -> float:
    """Returns the chance that a positive row outscores a negative one. A tie counts as half."""
    wins = 0.0
    negatives_below = 0
    for _, tied in itertools.groupby(sorted(scored), key=lambda row: row[0]):
        labels = [is_positive for _, is_positive in tied]
        negatives = labels.count(False)
        wins += labels.count(True) * (negatives_below + negatives / 2)
        negatives_below += negatives
    return wins / (negatives_below * (len(scored) - negatives_below))


def test_on_folds(
    dataset: Dataset, learner: Learner, folds: Iterable[int], outputs: str
) -> tuple[list[list[str]], float]:
    """Returns the SQL `outputs` for each test row `t`, and the mean number of leaves.

    A rule set's leaves are its rules, the default included.
    """
    if learner.algorithm == "rules":
        leaves = f"SELECT count(*) FROM decision_tree.rules({MODEL})"
    else:
        leaves = f"SELECT count(*) FROM decision_tree.nodes({MODEL}) WHERE is_leaf"
    results = [
        cluster.run(
            f"""WITH fitted AS MATERIALIZED (
                    SELECT {learner.fit(training_part(dataset, fold))} AS model)
                SELECT ({leaves}), {outputs} FROM {dataset.table} t WHERE t.fold = {fold}"""
        )
        for fold in folds
    ]
    mean_leaves = statistics.fmean(int(rows[0][0]) for rows in results)
    return [row[1:] for rows in results for row in rows], mean_leaves


def classification(dataset: Dataset, learner: Learner, folds: Iterable[int]) -> Score:
    """Scores a classifier. The score has an AUC only if there are two classes."""
    classes = cluster.run(f"SELECT DISTINCT target FROM {dataset.table} ORDER BY 1")
    positive = classes[0][0]
    outputs = f"t.target, decision_tree.predict({MODEL}, t.*)"
    if len(classes) == 2:
        outputs += f", decision_tree.predict_proba({MODEL}, t.*, {cluster.literal(positive)}::text)"
    rows, leaves = test_on_folds(dataset, learner, folds, outputs)
    accuracy = statistics.fmean(row[0] == row[1] for row in rows)
    if len(classes) != 2:
        return Score(accuracy, leaves)
    return Score(accuracy, leaves, auc([(float(p), actual == positive) for actual, _, p in rows]))


def regression(dataset: Dataset, learner: Learner, folds: Iterable[int]) -> Score:
    error = f"t.target - decision_tree.predict_value({MODEL}, t.*)"
    rows, leaves = test_on_folds(dataset, learner, folds, error)
    return Score(rmse(float(row[0]) for row in rows), leaves)
