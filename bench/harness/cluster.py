"""Talks to a throwaway cluster through psql."""

import csv
import io
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
WITH_CLUSTER = PROJECT / "scripts" / "with-cluster"
INSIDE_MARKER = "DECISION_TREE_BENCH_CLUSTER"


def enter() -> None:
    """Restarts this program inside scripts/with-cluster, and there creates the extension."""
    if INSIDE_MARKER not in os.environ:
        os.environ[INSIDE_MARKER] = "1"
        os.execv(WITH_CLUSTER, [str(WITH_CLUSTER), sys.executable, *sys.argv])
    run("CREATE EXTENSION decision_tree")


@contextmanager
def temporary(stage_from: Path | None = None) -> Iterator[None]:
    """Starts a cluster with the extension, and directs this module to it until the block ends.

    The cluster runs the staged installation `stage_from`, or else what scripts/with-cluster
    chooses. Unlike `enter`, this lets one program use several clusters.
    """
    outer = dict(os.environ)
    # This program prints the cluster's environment, and keeps the cluster until its input ends.
    holder = "import json, os; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"
    with subprocess.Popen(
        [WITH_CLUSTER, sys.executable, "-c", holder], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
        env={**outer, "STAGE_FROM": str(stage_from)} if stage_from else outer,
    ) as process:
        assert process.stdout is not None
        inner = process.stdout.readline() or sys.exit("the cluster did not start")
        try:
            replace_environment(json.loads(inner))
            run("CREATE EXTENSION decision_tree")
            yield
        finally:
            replace_environment(outer)


def replace_environment(variables: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)


class SqlError(Exception):
    """Holds what psql wrote to its standard error."""


def attempt(sql: str, copy_data: bytes = b"") -> list[list[str]]:
    """Returns the rows of the result, with NULL as '', or raises SqlError."""
    psql = subprocess.run(
        ["psql", "--quiet", "--csv", "--tuples-only", "--command", sql],
        input=copy_data,
        capture_output=True,
        env={**os.environ, "PGOPTIONS": "-c client_min_messages=warning"},
    )
    if psql.returncode != 0:
        raise SqlError(psql.stderr.decode().strip())
    sys.stderr.write(psql.stderr.decode())
    return list(csv.reader(io.StringIO(psql.stdout.decode())))


def run(sql: str, copy_data: bytes = b"") -> list[list[str]]:
    """Returns the rows as `attempt` does, but ends the program on an SQL error."""
    try:
        return attempt(sql, copy_data)
    except SqlError as error:
        sys.exit(f"{error}\nfailed: {sql}")


def value(sql: str) -> str:
    return run(sql)[0][0]


def copy(table: str, rows: Iterable[Iterable[object]]) -> None:
    """Appends the rows to the table."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    run(f"COPY {table} FROM STDIN (FORMAT csv)", copy_data=text.getvalue().encode())


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
