"""Times every algorithm on synthetic tables of extreme shapes.

Every algorithm has its default options. A time is the wall time of one psql call. The command
fails if a training ends in an error or runs out of time.
"""

import argparse
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass

from harness import cluster
from harness.arguments import at_least, check_names
from harness.report import Table


@dataclass(frozen=True)
class Shape:
    """A shape defines a table by SQL expressions. The target's may use the features."""

    name: str
    rows: int
    features: Mapping[str, str]
    target: str

    def create(self) -> None:
        columns = ", ".join(f"{sql} AS {name}" for name, sql in self.features.items())
        cluster.run(
            f"""DROP TABLE IF EXISTS extreme;
                SELECT setseed(0);
                CREATE TABLE extreme AS SELECT *, ({self.target})::text AS target
                FROM (SELECT {columns} FROM generate_series(1, {self.rows})) features"""
        )
        cluster.run("VACUUM extreme")


def many_classes() -> Shape:
    """The class is a cell of a 10 x 10 x 10 grid. In a tenth of the rows it is random."""
    return Shape(
        "classes",
        rows=20_000,
        features={
            **{f"x{i}": "random()" for i in range(8)},
            "category": "'c' || floor(random() * 30)",
        },
        target="""CASE WHEN random() < 0.1 THEN floor(random() * 1000)
                  ELSE floor(x0 * 10) * 100 + floor(x1 * 10) * 10 + floor(x2 * 10) END""",
    )


def many_columns() -> Shape:
    """Three columns matter. All have the type real, since 1,500 doubles do not fit in a page."""
    return Shape(
        "columns",
        rows=2_000,
        features={f"x{i}": "random()::real" for i in range(1_500)},
        target="x0 + x700 + x1499 + random() > 2",
    )


def many_categories(count: int) -> Shape:
    """Each category shifts the odds, by one of ten amounts."""
    return Shape(
        f"categories-{count}",
        rows=1_000_000,
        features={"category": f"'c' || floor(random() * {count})", "x": "random()"},
        target="right(category, 1)::int / 9.0 + x + random() > 1.5",
    )


SHAPES = [many_classes(), many_columns(), many_categories(200), many_categories(50_000)]
SHAPE_NAMES = [shape.name for shape in SHAPES]


def algorithms() -> list[str]:
    rows = cluster.run("SELECT DISTINCT unnest(algorithms) FROM decision_tree.options ORDER BY 1")
    return [row[0] for row in rows]


def measure(shape: Shape, algorithm: str, timeout: int, table: Table) -> str | None:
    """Prints a row of the table, and returns the error if there was one."""
    cluster.run("DROP TABLE IF EXISTS last_fit")
    # Naming the features keeps a column of many categories from being left out as an identifier.
    features = cluster.literal("{" + ",".join(shape.features) + "}")
    start = time.perf_counter()
    try:
        cluster.attempt(
            f"""SET statement_timeout = '{timeout}s';
                CREATE TABLE last_fit AS SELECT decision_tree.fit(
                    'extreme', 'target', features => {features},
                    algorithm => {cluster.literal(algorithm)}) AS model"""
        )
    except cluster.SqlError as error:
        table.row(shape.name, algorithm, f"{time.perf_counter() - start:.1f}", "failed")
        return f"{shape.name}, {algorithm}: {error}"
    seconds = time.perf_counter() - start
    leaves = "SELECT count(*) FROM last_fit, decision_tree.nodes(model) WHERE is_leaf"
    table.row(shape.name, algorithm, f"{seconds:.1f}", cluster.value(leaves))
    return None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="TABLE", nargs="*", help=f"default: all of {', '.join(SHAPE_NAMES)}"
    )
    parser.add_argument(
        "--timeout", type=at_least(1), default=120,
        help="seconds allowed for a training (default: 120)",
    )


def run(arguments: argparse.Namespace) -> None:
    check_names("table", arguments.names, SHAPE_NAMES)
    cluster.enter()

    table = Table("table", "algorithm", "seconds", "leaves")
    errors = []
    for shape in SHAPES:
        if shape.name in (arguments.names or SHAPE_NAMES):
            shape.create()
            errors += [measure(shape, name, arguments.timeout, table) for name in algorithms()]
    if any(errors):
        sys.exit("\n".join(filter(None, errors)))
