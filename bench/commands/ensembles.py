"""Measures forest and boosting beside scikit-learn and LightGBM.

Every learner has its default options. The section "speed" runs the peers side by side with ours,
and gives boosting LightGBM's 100 rounds. The section "accuracy" uses the scores that were
recorded for the peers on the same folds.
"""

import argparse
import statistics
from contextlib import closing
from functools import partial
from pathlib import Path

from harness import datasets, validation, workloads
from harness.arguments import add_data_folder, add_runs
from harness.connection import Connection
from harness.peers import Peers
from harness.report import MEGABYTE, Table, print_table
from harness.timing import interleave
from harness.validation import FOLDS, Learner, Prediction
from harness.workloads import CORES, SERIAL, Workload

SEEDS = range(3)


def time_beside_peer(
    connection: Connection, workload: Workload, works: list[str], runs: int
) -> list[list[str]]:
    """Times each of `works`, which is an algorithm or "predict" with the last trained model."""
    rows = []
    with closing(Peers(connection, workload, {"threads": CORES}, "many_trees.py")) as peers:
        answers: list[dict[str, float]] = []

        def theirs(work: str) -> float:
            answers.append(peers.ask(work))
            return answers[-1]["seconds"]

        def ours(work: str) -> float:
            if work == "predict":
                return connection.seconds(workload.predict("m"), SERIAL)
            # Our time leaves out saving the model, as the peer's does.
            model = workload.fit(work, {"trees": 100} if work == "boosting" else {})
            connection.run(f"SELECT decision_tree.save('m', {model});")
            return float(connection.value("SELECT decision_tree.last_run() -> 'seconds'"))

        for work in works:
            times = interleave({"ours": partial(ours, work), "peer": partial(theirs, work)}, runs)
            accuracy, log_loss = map(float, connection.run(
                f"""SELECT value FROM decision_tree.evaluate('m', '{workload.held_out}')
                    WHERE metric IN ('accuracy', 'log_loss') ORDER BY metric;"""
            ))
            rows.append([
                f"{work}, {workload.table}", str(times["ours"]), str(times["peer"]),
                f"{times['peer'] / times['ours']:.2f}",
                f"{accuracy:.2%}", f"{answers[-1]['accuracy']:.2%}",
                f"{log_loss:.4f}", f"{answers[-1]['log_loss']:.4f}",
            ])
    return rows


def speed(folder: Path, runs: int) -> None:
    with closing(Connection()) as connection:
        mixed = workloads.generate(connection, "mixed", 1_000_000)
        rows = time_beside_peer(connection, mixed, ["boosting", "predict"], runs)
        flights = workloads.load_flights(connection, folder)
        rows += time_beside_peer(connection, flights, ["forest"], runs)
    print_table(
        ["Work", "Ours", "Peer", "Times as fast", "Accuracy", "Peer's", "Log loss", "Peer's"], rows
    )


def rmse(rows: list[Prediction]) -> float:
    return validation.rmse(float(row.actual) - float(row.predicted) for row in rows)


def accuracy(folder: Path) -> None:
    table = Table("data set", "forest", "scikit-learn", "boosting", "LightGBM")

    def measure(where: Path, name: str, folds: range, is_regression: bool = False) -> list[float]:
        dataset = datasets.load(where, name)
        function, style = ("predict_value", ".5g") if is_regression else ("predict", ".2%")

        def score(learner: Learner) -> float:
            return (rmse if is_regression else validation.accuracy)([
                row for fold in folds for row in validation.predict_fold(
                    dataset, learner.fit(validation.training_part(dataset, fold)), fold, function
                )
            ])

        figures = [
            statistics.fmean(score(Learner("forest", {"seed": seed})) for seed in SEEDS),
            datasets.reference_score(where, name, "sklearn_forest"),
            score(Learner("boosting")),
            datasets.reference_score(where, name, "lightgbm"),
        ]
        table.row(name, *(format(figure, style) for figure in figures))
        return figures

    by_set = [
        measure(folder, name, FOLDS) for name in datasets.names(folder, "classification")
    ]
    table.row("mean", *(f"{statistics.fmean(column):.2%}" for column in zip(*by_set)))
    measure(folder / "large", "flights", range(1))
    for name in datasets.names(folder, "regression"):
        measure(folder, name, FOLDS, is_regression=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    parser.add_argument("section", choices=["speed", "accuracy"], help="what to measure")
    add_runs(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    workloads.enter_cluster(1000 * MEGABYTE)
    if arguments.section == "speed":
        speed(arguments.folder, arguments.runs)
    else:
        accuracy(arguments.folder)
