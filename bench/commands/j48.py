"""Compares the labels of c4.5 with those of Weka's J48, row by row.

It predicts each classification set over its fixed folds, and fails if the two agree on under 99%
of a set's rows. A set with values too close for J48 to cut between also passes if the agreement
reaches 99% once those values are made equal in the training parts.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from harness import close_values, cluster, datasets
from harness.arguments import add_data_folder, add_set_names
from harness.datasets import Dataset
from harness.report import Table
from harness.validation import Learner, Prediction, accuracy, cross_validate

LEARNER = Learner("c4.5", {"threshold": "observed"})
REQUIRED_AGREEMENT = 0.99
LEGEND = """
unseen: differing rows with a category that their training part lacks; J48 was told of it.
merged: agreement once training values too close for J48 to cut between are made equal.
leaves: of the pruned tree of all rows. J48's count includes its empty leaves."""


def j48_predictions(folder: Path, name: str, ours: list[Prediction]) -> list[Prediction]:
    rows = datasets.read_csv(folder / "j48" / f"{name}.pred.csv")
    if [int(row["fold"]) for row in rows] != [prediction.fold for prediction in ours]:
        sys.exit(f"J48's predictions for {name} are not of the same rows and folds")
    return [replace(our, predicted=row["predicted"]) for our, row in zip(ours, rows)]


def differing_rows(ours: list[Prediction], theirs: list[Prediction]) -> set[int]:
    return {our.file_row for our, their in zip(ours, theirs) if our.predicted != their.predicted}


def agreement(ours: list[Prediction], theirs: list[Prediction]) -> float:
    return (len(ours) - len(differing_rows(ours, theirs))) / len(ours)


def rows_with_unseen_category(dataset: Dataset) -> set[int]:
    """A category is missing from a row's training part if only that row's fold holds it."""
    return {
        int(row[0])
        for column in map(cluster.identifier, dataset.features_of_type("text"))
        for row in cluster.run(
            f"""SELECT file_row FROM {dataset.table} WHERE {column} IN (
                    SELECT {column} FROM {dataset.table} GROUP BY 1 HAVING min(fold) = max(fold))"""
        )
    }


def our_leaves(dataset: Dataset) -> str:
    model = LEARNER.fit(dataset.select())
    return cluster.value(f"SELECT count(*) FROM decision_tree.nodes({model}) WHERE is_leaf")


def j48_leaves(folder: Path, name: str) -> str:
    summary = {row["dataset"]: row for row in datasets.read_csv(folder / "j48" / "summary.csv")}
    empty = datasets.read_bytes(folder / "j48" / f"{name}.pruned.txt").count(b"(0.0)")
    return f"{summary[name]['pruned_leaves']} ({empty})"


def compare(folder: Path, name: str, table: Table) -> bool:
    """Prints a set's row of the table, and says whether it agrees well enough."""
    dataset = datasets.load(folder, name)
    ours = cross_validate(dataset, LEARNER)
    theirs = j48_predictions(folder, name, ours)
    differing = differing_rows(ours, theirs)
    plain = agreement(ours, theirs)
    merged = None
    if close_values.exist_in(dataset):
        rerun = cross_validate(dataset, LEARNER, close_values.merged_training_part)
        merged = agreement(rerun, theirs)
    table.row(
        name,
        len(ours),
        len(differing),
        len(differing & rows_with_unseen_category(dataset)),
        f"{plain:.2%}",
        "" if merged is None else f"{merged:.2%}",
        f"{accuracy(ours):.2%}",
        f"{accuracy(theirs):.2%}",
        our_leaves(dataset),
        j48_leaves(folder, name),
    )
    return max(plain, merged or 0) >= REQUIRED_AGREEMENT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    add_set_names(parser)


def run(arguments: argparse.Namespace) -> None:
    names = arguments.names or datasets.names(arguments.folder, "classification")
    cluster.enter()

    table = Table(
        "data set", "rows", "differ", "unseen", "agreement", "merged",
        "accuracy", "J48 accuracy", "leaves", "J48 leaves (empty)",
    )
    failures = [name for name in names if not compare(arguments.folder, name, table)]
    print(LEGEND)
    if failures:
        sys.exit(f"Under {REQUIRED_AGREEMENT:.0%} agreement: {', '.join(failures)}")
