"""Hides from our learner the cuts that J48 does not consider.

J48 cuts between neighbours a < b only if a + 0.00001 < b. We separate any two different values.
"""

from . import cluster
from .datasets import Dataset

J48_LEAST_GAP = 1e-5


def merges(dataset: Dataset, column: str, where: str) -> dict[float, float]:
    """Maps the values of each run of close neighbours to its largest, the threshold J48 takes."""
    name = cluster.identifier(column)
    rows = cluster.run(
        f"""SELECT DISTINCT {name} FROM {dataset.table}
            WHERE {name} IS NOT NULL AND {where} ORDER BY 1 DESC"""
    )
    descending = [float(row[0]) for row in rows]
    merged: dict[float, float] = {}
    for upper, lower in zip(descending, descending[1:]):
        if not lower + J48_LEAST_GAP < upper:
            merged[lower] = merged.get(upper, upper)
    return merged


def exist_in(dataset: Dataset) -> bool:
    columns = dataset.features_of_type("double precision")
    return any(merges(dataset, column, "true") for column in columns)


def merged_training_part(dataset: Dataset, fold: int) -> str:
    """Returns a query for the training part of a fold, with close neighbours made equal."""
    where = f"fold <> {fold}"
    replacements = {}
    for column in dataset.features_of_type("double precision"):
        name = cluster.identifier(column)
        cases = [f"WHEN {old} THEN {new}" for old, new in merges(dataset, column, where).items()]
        if cases:
            replacements[column] = f"CASE {name} {' '.join(cases)} ELSE {name} END"
    return dataset.select(where, replacements)
