"""Reads a data folder.

For each data set it holds NAME.sql (a CREATE TABLE, with the columns `fold` and `target`) and
NAME.csv or NAME.csv.gz. reference.csv has other learners' scores, and large/ has the same layout.
"""

import csv
import gzip
import io
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import cluster


@dataclass(frozen=True)
class Dataset:
    """A data set is a loaded table. It has the file's columns, and `file_row` counted from 1."""

    name: str
    column_types: Mapping[str, str]

    @property
    def table(self) -> str:
        return cluster.identifier(self.name)

    def features_of_type(self, type_name: str) -> list[str]:
        return [
            column
            for column, column_type in self.column_types.items()
            if column_type == type_name and column not in ("fold", "target")
        ]

    def select(self, where: str = "true", replacing: Mapping[str, str] | None = None) -> str:
        """Returns a query for the file's columns, some of them replaced by SQL expressions."""
        columns = ", ".join(
            f"{(replacing or {}).get(name, cluster.identifier(name))} AS {cluster.identifier(name)}"
            for name in self.column_types
        )
        return f"SELECT {columns} FROM {self.table} WHERE {where}"


def read_bytes(path: Path) -> bytes:
    """Reads the file, or else the one of that name with .gz added."""
    if path.exists():
        return path.read_bytes()
    zipped = path.with_name(path.name + ".gz")
    if not zipped.exists():
        sys.exit(f"the data folder lacks {path}")
    return gzip.decompress(zipped.read_bytes())


def read_csv(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(read_bytes(path).decode())))


def names(folder: Path, task: str) -> list[str]:
    references = read_csv(folder / "reference.csv")
    return sorted({row["dataset"] for row in references if row["task"] == task})


def reference(folder: Path, name: str, peer: str) -> dict[str, str]:
    for row in read_csv(folder / "reference.csv"):
        if (row["dataset"], row["peer"]) == (name, peer):
            return row
    sys.exit(f"{folder / 'reference.csv'} has no row for {peer} on {name}")


def reference_score(folder: Path, name: str, peer: str) -> float:
    return float(reference(folder, name, peer)["value"])


def reference_leaves(folder: Path, name: str, peer: str) -> float:
    return float(reference(folder, name, peer)["mean_leaves"])


def load(folder: Path, name: str) -> Dataset:
    table = cluster.identifier(name)
    cluster.run(read_bytes(folder / f"{name}.sql").decode())
    described = cluster.run(
        f"""SELECT attname, atttypid::regtype FROM pg_attribute
            WHERE attrelid = {cluster.literal(table)}::regclass AND attnum > 0 ORDER BY attnum"""
    )
    column_types = {column: column_type for column, column_type in described}
    columns = ", ".join(map(cluster.identifier, column_types))
    cluster.run(f"ALTER TABLE {table} ADD file_row bigint GENERATED ALWAYS AS IDENTITY")
    cluster.run(
        f"COPY {table} ({columns}) FROM STDIN (FORMAT csv, HEADER)",
        copy_data=read_bytes(folder / f"{name}.csv"),
    )
    # Vacuuming now keeps autovacuum from doing it during a timed run.
    cluster.run(f"VACUUM ANALYZE {table}")
    return Dataset(name, column_types)
