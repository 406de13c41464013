"""Times c4.5 on adult and flights.

It trains with default options on all of adult and on folds 1 to 9 of flights. A time is the wall
time of one psql call, so it includes connecting and reading the table.
"""

import argparse
import statistics
import time

from harness import cluster, datasets
from harness.arguments import add_data_folder, add_runs
from harness.report import Table
from harness.validation import Learner, accuracy, predict_fold, training_part

LEARNER = Learner("c4.5")


def seconds_to_fit(source: str) -> float:
    """Times one training, and keeps its model in the table last_fit."""
    cluster.run("DROP TABLE IF EXISTS last_fit")
    start = time.perf_counter()
    cluster.run(f"CREATE TABLE last_fit AS SELECT {LEARNER.fit(source)} AS model")
    return time.perf_counter() - start


def measure(source: str, runs: int) -> list[str]:
    seconds = [seconds_to_fit(source) for _ in range(runs)]
    return [
        cluster.value(f"SELECT count(*) FROM ({source}) source"),
        cluster.value("SELECT count(*) FROM last_fit, decision_tree.nodes(model) WHERE is_leaf"),
        *(f"{figure:.2f}" for figure in (statistics.median(seconds), min(seconds), max(seconds))),
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    add_runs(parser, default=5)


def run(arguments: argparse.Namespace) -> None:
    large = arguments.folder / "large"
    cluster.enter()

    table = Table(
        "data set", "rows", "leaves", "median s", "least s", "most s",
        "fold 0 accuracy", "J48 accuracy",
    )
    adult = datasets.load(arguments.folder, "adult")
    table.row("adult", *measure(adult.select(), arguments.runs), "", "")

    flights = datasets.load(large, "flights")
    figures = measure(training_part(flights, 0), arguments.runs)
    ours = accuracy(predict_fold(flights, "(SELECT model FROM last_fit)", 0))
    theirs = datasets.reference_score(large, "flights", "weka_j48")
    table.row("flights", *figures, f"{ours:.2%}", f"{theirs:.2%}")
