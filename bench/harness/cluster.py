"""Talks to a throwaway cluster through psql."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

WITH_CLUSTER = Path(__file__).resolve().parents[2] / "scripts" / "with-cluster"
INSIDE_MARKER = "DECISION_TREE_BENCH_CLUSTER"


def enter() -> None:
    """Restarts this program inside scripts/with-cluster, and there creates the extension."""
    if INSIDE_MARKER not in os.environ:
        os.environ[INSIDE_MARKER] = "1"
        os.execv(WITH_CLUSTER, [str(WITH_CLUSTER), sys.executable, *sys.argv])
    run("CREATE EXTENSION decision_tree")


def run(sql: str, copy_data: bytes = b"") -> list[list[str]]:
    """Returns the rows of the result, with NULL as ''. An SQL error ends the program."""
    psql = subprocess.run(
        ["psql", "--quiet", "--csv", "--tuples-only", "--command", sql],
        input=copy_data,
        stdout=subprocess.PIPE,
        env={**os.environ, "PGOPTIONS": "-c client_min_messages=warning"},
    )
    if psql.returncode != 0:
        sys.exit(f"failed: {sql}")
    return list(csv.reader(io.StringIO(psql.stdout.decode())))


def value(sql: str) -> str:
    return run(sql)[0][0]


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
