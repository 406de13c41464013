"""Scores auto, forest, boosting and best on tables like those in a company's database.

Every algorithm has its default options. The loss is the log loss or the RMSE, pooled over a set's
fixed folds and divided by LightGBM's. The peers' scores and times were recorded on the same folds.
Every third set by name, from the second on, played no part in choosing the defaults.
"""

import argparse
import math
import os
import statistics
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from harness import cluster, datasets
from harness.arguments import add_data_folder
from harness.datasets import Dataset
from harness.report import Table
from harness.validation import Learner, rmse, training_part

ALGORITHMS = ("auto", "forest", "boosting", "best")
PEERS = {
    "sklearn_tree_pruned": "scikit-learn's tree",
    "sklearn_forest": "scikit-learn's forest",
    "lightgbm": "LightGBM",
    "catboost": "CatBoost",
}
LEAST_PROBABILITY = 1e-15  # The peers' probabilities were clipped to this too.


@dataclass(frozen=True)
class Result:
    loss: float
    accuracy: float | None
    seconds: float
    leaves: float | None = None


def held_out(dataset: Dataset, algorithm: str, outputs: str) -> tuple[list[list[str]], Result]:
    """Evaluates the SQL `outputs` for each row `t`, with a model {name} of the other folds.

    The result has the training's processor time on one thread, and the mean number of leaves.
    """
    name = cluster.literal(dataset.name)
    rows, leaves, seconds = [], [], 0.0
    for (fold,) in cluster.run(f"SELECT DISTINCT fold FROM {dataset.table}"):
        model = Learner(algorithm).fit(training_part(dataset, int(fold)))
        stat = cluster.run(f"""SET decision_tree.max_threads = 1;
                               DELETE FROM decision_tree.models WHERE name = {name};
                               SELECT decision_tree.save({name}, {model});
                               SELECT rtrim(pg_read_file('/proc/self/stat'), chr(10))""")[-1][0]
        # The 14th and 15th fields are the connection's time in user mode and in the kernel.
        seconds += sum(map(int, stat.split()[13:15])) / os.sysconf("SC_CLK_TCK")
        rows += cluster.run(
            f"SELECT {outputs.format(name=name)} FROM {dataset.table} t WHERE t.fold = {fold}")
        if algorithm == "auto":
            leaves.append(int(cluster.value(
                f"SELECT count(*) FROM decision_tree.nodes({name}) WHERE is_leaf")))
    return rows, Result(math.nan, None, seconds, statistics.fmean(leaves) if leaves else None)


def measured(dataset: Dataset, algorithm: str, is_regression: bool) -> Result:
    if is_regression:
        rows, cost = held_out(
            dataset, algorithm, "t.target - decision_tree.predict_value({name}, t.*)")
        return replace(cost, loss=rmse(float(error) for (error,) in rows))
    rows, cost = held_out(
        dataset,
        algorithm,
        """coalesce(decision_tree.predict_proba({name}, t.*) ->> t.target::text, '0'),
           decision_tree.predict({name}, t.*) = t.target::text""",
    )
    return replace(
        cost,
        loss=statistics.fmean(-math.log(max(LEAST_PROBABILITY, float(p))) for p, _ in rows),
        accuracy=statistics.fmean(is_right == "t" for _, is_right in rows),
    )


def results_on(
    folder: Path, name: str, algorithms: Sequence[str], references: list[dict[str, str]]
) -> dict[str, Result]:
    dataset = datasets.load(folder, name)
    own = [row for row in references if row["dataset"] == name]
    recorded = {(row["peer"], row["metric"]): float(row["value"]) for row in own}
    seconds = {row["peer"]: float(row["seconds"]) for row in own}
    is_regression = own[0]["task"] == "regression"
    loss = "rmse" if is_regression else "log_loss"
    return {
        **{algorithm: measured(dataset, algorithm, is_regression) for algorithm in algorithms},
        **{peer: Result(recorded[peer, loss], recorded.get((peer, "accuracy")), seconds[peer])
           for peer in PEERS},
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    parser.add_argument("--algorithms", nargs="+", choices=ALGORITHMS, default=ALGORITHMS)


def run(arguments: argparse.Namespace) -> None:
    folder, algorithms = arguments.folder, arguments.algorithms
    cluster.enter()

    references = datasets.read_csv(folder / "reference.csv")
    names = sorted({row["dataset"] for row in references})
    aside = names[1::3]
    learners = (*algorithms, *PEERS)
    results: dict[str, dict[str, Result]] = {}

    def ratio(name: str, learner: str) -> float:
        return results[name][learner].loss / results[name]["lightgbm"].loss

    table = Table("data set", *algorithms, *PEERS.values())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(lambda name: results_on(folder, name, algorithms, references), names)
        for name, results[name] in zip(names, found):
            table.row(name + (" (set aside)" if name in aside else ""),
                      *(f"{ratio(name, learner):.3f}" for learner in learners))

    tuned_on = [name for name in names if name not in aside]
    for title, part in (("geometric mean", names), ("of those tuned on", tuned_on),
                        ("of those set aside", aside)):
        if part:
            table.row(title, *(
                f"{statistics.geometric_mean(ratio(name, learner) for name in part):.3f}"
                for learner in learners))
    columns = [[results[name][learner] for name in names] for learner in learners]
    accuracies = [[r.accuracy for r in column if r.accuracy is not None] for column in columns]
    if accuracies[-1]:
        table.row("mean accuracy", *(f"{statistics.fmean(own):.2%}" for own in accuracies))
    table.row("seconds", *(f"{sum(r.seconds for r in column):,.0f}" for column in columns))
    if "auto" in algorithms:
        leaves = sum(results[name]["auto"].leaves or 0 for name in names)
        print(f"\nauto has {leaves:,.0f} leaves, as the sum of each set's mean.")
