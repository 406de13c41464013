"""Checks that unpruned cart grows scikit-learn's tree and pruning path.

The data are synthetic, and no value occurs twice in a column. Two splits of a small node can still
score the same. scikit-learn then picks one at random and cart takes the earlier column, so
min_leaf keeps the nodes large enough for that to be rare. Any difference fails the command.

PEER_PYTHON names a Python that has scikit-learn. To make one:

    micromamba create --yes --prefix ~/peers --channel conda-forge scikit-learn
    PEER_PYTHON=~/peers/bin/python bench/run cart-peer
"""

import argparse
import json
import math
import os
import random
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass

from harness import cluster, peers
from harness.arguments import UsageError
from harness.report import Table

PEER_SCRIPT = peers.script_path("sklearn_cart.py")
ROWS = 5_000
COLUMNS = 6
CLASSES = 4
MIN_LEAF = {"classification": 40, "regression": 10}
FLOAT32_EPSILON = 2.0**-23


@dataclass(frozen=True)
class Problem:
    task: str
    rows: list[list[float]]
    targets: list[float]


@dataclass(frozen=True)
class Node:
    feature: int | None
    threshold: float | None
    rows: int

    def matches(self, other: "Node") -> bool:
        return (self.feature, self.rows) == (other.feature, other.rows) and math.isclose(
            self.threshold or 0, other.threshold or 0, rel_tol=FLOAT32_EPSILON
        )


@dataclass(frozen=True)
class Step:
    alpha: float
    impurity: float

    def matches(self, other: "Step") -> bool:
        return close(self.alpha, other.alpha) and close(self.impurity, other.impurity)


@dataclass(frozen=True)
class Tree:
    """The nodes are in preorder, and the pruning path runs from the whole tree to its root."""

    nodes: list[Node]
    path: list[Step]


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12)


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def make_problem(task: str, seed: int) -> Problem:
    """Generates values that are exact in float32 and about 1e-6 or more apart.

    scikit-learn rounds values to float32, and takes those within 1e-7 of each other as equal.
    """
    generator = random.Random(seed)
    columns = [generator.sample(range(1_000_000), ROWS) for _ in range(COLUMNS)]
    rows = [[as_float32(value / 1_000_000) for value in row] for row in zip(*columns)]
    targets = [
        math.sin(6 * x[0]) + 3 * x[1] * x[2] + (x[3] > 0.6) + generator.gauss(0, 0.7) for x in rows
    ]
    if task == "classification":
        targets = [min(max(math.floor(target + 1), 0), CLASSES - 1) for target in targets]
    return Problem(task, rows, targets)


def our_tree(problem: Problem, min_leaf: int) -> Tree:
    columns = ", ".join(f"x{i} float8" for i in range(COLUMNS))
    cluster.run(f"DROP TABLE IF EXISTS problem; CREATE TABLE problem ({columns}, target float8)")
    cluster.copy("problem", ([*row, target] for row, target in zip(problem.rows, problem.targets)))
    options = json.dumps({"task": problem.task, "prune": "none", "min_leaf": min_leaf})
    model = f"""decision_tree.fit(
        'problem', 'target', algorithm => 'cart', options => {cluster.literal(options)})"""

    arrays = json.loads(cluster.value(f"SELECT {model} -> 'trees' -> 0"))
    # A node's threshold is the branch of its first child, which follows it.
    nodes = [
        Node(feature, None if feature is None else float(arrays["branch"][node + 1]), weight)
        for node, (feature, weight) in enumerate(zip(arrays["feature"], arrays["weight"]))
    ]
    steps = cluster.run(f"SELECT cp, impurity FROM decision_tree.pruning_path({model}) ORDER BY cp")
    root_impurity = float(steps[-1][1])
    return Tree(nodes, [Step(float(cp) * root_impurity, float(impurity)) for cp, impurity in steps])


def peer_tree(python: str, problem: Problem, min_leaf: int, seed: int) -> Tree:
    request = json.dumps({**vars(problem), "min_leaf": min_leaf, "seed": seed})
    peer = subprocess.run([python, PEER_SCRIPT], input=request, stdout=subprocess.PIPE, text=True)
    if peer.returncode != 0:
        sys.exit(f"the peer failed; does {python} have scikit-learn? See --help")
    answer = json.loads(peer.stdout)
    steps = [Step(*step) for step in answer["path"]]
    # scikit-learn lists equally weak links one by one, and we cut them in one step.
    path = [step for step, after in zip(steps, steps[1:]) if not close(step.alpha, after.alpha)]
    return Tree([Node(*node) for node in answer["nodes"]], [*path, steps[-1]])


def first_difference(ours: Tree, theirs: Tree) -> str | None:
    for index, (our_node, their_node) in enumerate(zip(ours.nodes, theirs.nodes)):
        if not our_node.matches(their_node):
            return f"node {index} is {our_node}, and scikit-learn's is {their_node}"
    for index, (our_step, their_step) in enumerate(zip(ours.path, theirs.path)):
        if not our_step.matches(their_step):
            return f"pruning step {index} is {our_step}, and scikit-learn's is {their_step}"
    if (len(ours.nodes), len(ours.path)) != (len(theirs.nodes), len(theirs.path)):
        return "the numbers of nodes or of pruning steps differ"
    return None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="the seed of the data (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    if not 0 <= arguments.seed < 2**32:
        raise UsageError("--seed must lie between 0 and 2^32 - 1")
    python = shutil.which(os.environ.get("PEER_PYTHON", ""))
    if python is None:
        raise UsageError("set PEER_PYTHON to a Python that has scikit-learn; --help says how")
    cluster.enter()

    table = Table("task", "min_leaf", "nodes", "peer's nodes", "steps", "peer's steps", "same")
    failures = []
    for task, min_leaf in MIN_LEAF.items():
        problem = make_problem(task, arguments.seed)
        ours = our_tree(problem, min_leaf)
        theirs = peer_tree(python, problem, min_leaf, arguments.seed)
        difference = first_difference(ours, theirs)
        table.row(
            task, min_leaf, len(ours.nodes), len(theirs.nodes), len(ours.path), len(theirs.path),
            "no" if difference else "yes",
        )
        if difference:
            failures.append(f"{task}: {difference}")
    if failures:
        sys.exit("\n".join(failures))
