"""Trains and predicts over a data set's folds."""

import json
import math
import statistics
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from . import cluster
from .datasets import Dataset

FOLDS = range(10)


@dataclass(frozen=True)
class Learner:
    algorithm: str
    options: Mapping[str, object] = field(default_factory=dict)

    def fit(self, source: str) -> str:
        """Returns an SQL expression that trains on the query `source`."""
        return f"""decision_tree.fit(
            source => {cluster.literal(source)}, target => 'target', exclude => '{{fold}}',
            algorithm => {cluster.literal(self.algorithm)},
            options => {cluster.literal(json.dumps(dict(self.options)))})"""


@dataclass(frozen=True, order=True)
class Prediction:
    file_row: int
    fold: int
    actual: str
    predicted: str


def reshuffle(dataset: Dataset, seed: int) -> None:
    """Replaces the folds by new ones, stratified by class or by the rank of a numeric target.

    The rows are sorted by target, and each run of ten is dealt to the folds in random order.
    """
    cluster.run(
        f"""WITH ranked AS (
                SELECT file_row,
                       row_number() OVER (ORDER BY target, md5('rank {seed} ' || file_row)) AS rank
                FROM {dataset.table}),
            dealt AS (
                SELECT file_row, row_number() OVER (
                    PARTITION BY (rank - 1) / {len(FOLDS)}
                    ORDER BY md5('deal {seed} ' || file_row)) - 1 AS fold
                FROM ranked)
            UPDATE {dataset.table} t SET fold = dealt.fold
            FROM dealt WHERE t.file_row = dealt.file_row"""
    )


def training_part(dataset: Dataset, fold: int) -> str:
    return dataset.select(f"fold <> {fold}")


def predict_fold(
    dataset: Dataset, model: str, fold: int, function: str = "predict"
) -> list[Prediction]:
    """Predicts one fold by the SQL expression `model`.

    The model is stored first. Passed as a computed value, it would be compared with the cached
    model again for each row.
    """
    cluster.run(
        f"DELETE FROM decision_tree.models WHERE name = 'fold'; "
        f"SELECT decision_tree.save('fold', {model})"
    )
    rows = cluster.run(
        f"""SELECT t.file_row, t.target, decision_tree.{function}('fold', t.*)
            FROM {dataset.table} t WHERE t.fold = {fold}"""
    )
    return [Prediction(int(row), fold, actual, predicted) for row, actual, predicted in rows]


def cross_validate(
    dataset: Dataset, learner: Learner, source: Callable[[Dataset, int], str] = training_part
) -> list[Prediction]:
    """Predicts each row by a model that has not seen its fold. The result is in file order."""
    return sorted(
        prediction
        for fold in FOLDS
        for prediction in predict_fold(dataset, learner.fit(source(dataset, fold)), fold)
    )


def accuracy(predictions: list[Prediction]) -> float:
    return sum(row.predicted == row.actual for row in predictions) / len(predictions)


def rmse(errors: Iterable[float]) -> float:
    return math.sqrt(statistics.fmean(error**2 for error in errors))
