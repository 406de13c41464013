"""Scores auto, cart and rules on the classic data sets, beside other learners.

Every algorithm has its default options. Figures are pooled over the ten fixed folds; flights is
tested on fold 0 alone. A rule set's leaves are its rules, the default included. The command fails
if a figure misses its bar, which is the worst value that we accept.
"""

import argparse
import operator
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import cluster, datasets, scores
from harness.arguments import add_data_folder
from harness.report import print_table
from harness.scores import Score
from harness.validation import FOLDS, Learner, reshuffle

ALGORITHMS = {"classification": ("auto", "cart", "rules", "c4.5"), "regression": ("auto", "cart")}
PEER_NAMES = {
    "weka_j48": "J48",
    "c50_tree": "C5.0",
    "c50_rules": "C5.0's rules",
    "sklearn_tree": "scikit-learn's tree",
    "rpart_cv_pruned": "rpart",
}
COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
POINT = 0.01
FLIGHTS = "flights"
# This set has columns that nearly identify a row. The C4.5 family grows a single leaf on it, which
# flatters our lead in any mean that includes it.
COLLAPSING_SET = "cylinder_bands"
# Each pair is the bar and the AUC of scikit-learn's best small tree, which reference.csv lacks.
AUC_BARS = {"adult": (0.89, 0.91), "credit_g": (0.70, 0.73), FLIGHTS: (0.90, 0.92)}

# The outer key is the data set, and the inner one the algorithm.
Scores = Mapping[str, Mapping[str, Score]]


@dataclass(frozen=True)
class Bar:
    """A bar is a limit that one of our figures must meet."""

    subject: str
    ours: float
    comparison: str
    limit: float
    format: Callable[[float], str]
    peers: Mapping[str, float]

    @property
    def met(self) -> bool:
        return bool(COMPARISONS[self.comparison](self.ours, self.limit))

    def cells(self) -> list[str]:
        return [
            self.subject,
            self.format(self.ours),
            f"{self.comparison} {self.format(self.limit)}",
            ", ".join(f"{peer} {self.format(figure)}" for peer, figure in self.peers.items()),
            "yes" if self.met else "**no**",
        ]


def percent(share: float) -> str:
    return f"{share:.2%}"


def count(leaves: float) -> str:
    return f"{leaves:,.1f}"


def amount(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 1000 else f"{figure:.3f}"


class Scorecard:
    """Compares the scores with the bars. `slack` eases the bars on accuracy, AUC and RMSE."""

    def __init__(self, folder: Path, measured: Scores, slack: float) -> None:
        self.folder = folder
        self.measured = measured
        self.slack = slack
        self.classification_sets = datasets.names(folder, "classification")
        self.regression_sets = datasets.names(folder, "regression")

    def bars(self) -> list[Bar]:
        return [
            *self.auto_on_classes(),
            *self.auto_on_flights(),
            *self.auto_auc(),
            *self.rmse("auto", allowance=0),
            self.accuracy_near("cart", "rpart_cv_pruned"),
            *self.rmse("cart", allowance=0.03),
            self.accuracy_near("rules", "c50_rules"),
            self.rule_count(),
        ]

    def accuracy(self, algorithm: str, names: Sequence[str]) -> float:
        return statistics.fmean(self.measured[name][algorithm].value for name in names)

    def peer_accuracy(self, peer: str, names: Sequence[str]) -> float:
        return statistics.fmean(datasets.reference_score(self.folder, name, peer) for name in names)

    def leaves(self, algorithm: str) -> float:
        return sum(self.measured[name][algorithm].leaves for name in self.classification_sets)

    def peer_leaves(self, peer: str) -> float:
        names = self.classification_sets
        return sum(datasets.reference_leaves(self.folder, name, peer) for name in names)

    def auto_on_classes(self) -> Iterator[Bar]:
        names = self.classification_sets
        peers = ("weka_j48", "c50_tree", "sklearn_tree")
        yield Bar(
            f"`auto`, mean accuracy on the {len(names)} classification sets",
            self.accuracy("auto", names), ">=", 0.87 - self.slack, percent,
            {PEER_NAMES[peer]: self.peer_accuracy(peer, names) for peer in peers},
        )
        others = [name for name in names if name != COLLAPSING_SET]
        c50 = self.peer_accuracy("c50_tree", others)
        yield Bar(
            f"`auto`, the same without {COLLAPSING_SET}",
            self.accuracy("auto", others), ">", c50 - self.slack, percent, {"C5.0": c50},
        )
        c50 = self.peer_leaves("c50_tree")
        yield Bar(
            f"`auto`, mean leaves summed over the {len(names)} sets",
            self.leaves("auto"), "<", c50, count, {"C5.0": c50},
        )

    def auto_on_flights(self) -> Iterator[Bar]:
        ours = self.measured[FLIGHTS]["auto"]
        large = self.folder / "large"
        yield Bar(
            "`auto`, accuracy on flights", ours.value, ">=", 0.903 - self.slack, percent,
            {"C5.0": datasets.reference_score(large, FLIGHTS, "c50_tree")},
        )
        yield Bar(
            "`auto`, leaves on flights", ours.leaves, "<=", 500, count,
            {"C5.0": datasets.reference_leaves(large, FLIGHTS, "c50_tree")},
        )

    def auto_auc(self) -> Iterator[Bar]:
        for name, (least, peer) in AUC_BARS.items():
            ours = self.measured[name]["auto"].auc if name in self.measured else None
            if ours is None:
                sys.exit(f"the data folder lacks {name} as a set of two classes")
            yield Bar(
                f"`auto`, AUC on {name}", ours, ">=", least - self.slack, amount,
                {"scikit-learn's best small tree": peer},
            )

    def rmse(self, algorithm: str, allowance: float) -> Iterator[Bar]:
        for name in self.regression_sets:
            rpart = datasets.reference_score(self.folder, name, "rpart_cv_pruned")
            yield Bar(
                f"`{algorithm}`, RMSE on {name}", self.measured[name][algorithm].value,
                "<=", rpart * (1 + allowance + self.slack), amount, {"rpart": rpart},
            )

    def accuracy_near(self, algorithm: str, peer: str) -> Bar:
        theirs = self.peer_accuracy(peer, self.classification_sets)
        return Bar(
            f"`{algorithm}`, mean accuracy", self.accuracy(algorithm, self.classification_sets),
            ">=", theirs - POINT - self.slack, percent, {PEER_NAMES[peer]: theirs},
        )

    def rule_count(self) -> Bar:
        c45 = self.leaves("c4.5")
        return Bar(
            "`rules`, mean rules summed over the sets", self.leaves("rules"), "<", c45, count,
            {"our `c4.5`'s leaves": c45, PEER_NAMES["c50_rules"]: self.peer_leaves("c50_rules")},
        )


def measure(
    folder: Path, name: str, task: str, folds: Sequence[int], seed: int | None
) -> dict[str, Score]:
    print(f"measuring {name}", file=sys.stderr)
    dataset = datasets.load(folder, name)
    if seed is not None:
        reshuffle(dataset, seed)
    score = scores.regression if task == "regression" else scores.classification
    return {algorithm: score(dataset, Learner(algorithm), folds) for algorithm in ALGORITHMS[task]}


def print_sets(measured: Scores, regression_sets: Sequence[str]) -> None:
    algorithms = ALGORITHMS["classification"]
    rows = []
    for name, by_algorithm in measured.items():
        metric, formatter = ("RMSE", amount) if name in regression_sets else ("accuracy", percent)
        row = [name, metric]
        for score in map(by_algorithm.get, algorithms):
            row += ["", ""] if score is None else [formatter(score.value), count(score.leaves)]
        rows.append(row)
    headings = [heading for algorithm in algorithms for heading in (f"`{algorithm}`", "Leaves")]
    print_table(["Data set", "Metric", *headings], rows)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    parser.add_argument(
        "--reshuffle", metavar="SEED", type=int,
        help="""deal new stratified folds. The peers' figures stay those of the fixed folds, so the
                bars on accuracy and AUC are eased by a point, and those on RMSE by 1%%""",
    )


def run(arguments: argparse.Namespace) -> None:
    folder, seed = arguments.folder, arguments.reshuffle
    large = folder / "large"
    datasets.reference(large, FLIGHTS, "c50_tree")  # A missing row fails before the long part.
    cluster.enter()

    measured = {
        name: measure(folder, name, task, FOLDS, seed)
        for task in ALGORITHMS
        for name in datasets.names(folder, task)
    }
    measured[FLIGHTS] = measure(large, FLIGHTS, "classification", [0], seed)

    scorecard = Scorecard(folder, measured, slack=0 if seed is None else POINT)
    bars = scorecard.bars()
    print_table(["Figure", "Ours", "Bar", "Peers", "Met"], [bar.cells() for bar in bars])
    print()
    print_sets(measured, scorecard.regression_sets)
    missed = [bar.subject for bar in bars if not bar.met]
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}")
