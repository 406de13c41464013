"""Talks to a throwaway cluster through psql."""

import csv
import io
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

WITH_CLUSTER = Path(__file__).resolve().parents[2] / "scripts" / "with-cluster"
INSIDE_MARKER = "DECISION_TREE_BENCH_CLUSTER"


def enter() -> None:
    """Restarts this program inside scripts/with-cluster, and there creates the extension."""
    if INSIDE_MARKER not in os.environ:
        os.environ[INSIDE_MARKER] = "1"
        os.execv(WITH_CLUSTER, [str(WITH_CLUSTER), sys.executable, *sys.argv])
    run("CREATE EXTENSION decision_tree")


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
    """Like attempt, but an SQL error ends the program."""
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
