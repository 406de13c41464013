"""Sets up the cluster and the tables of the timed benchmarks, and trains on those tables."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import cluster, datasets
from .cluster import literal
from .connection import Connection
from .report import MEGABYTE

SCRIPTS = Path(__file__).resolve().parents[1]
CORES = 2
LIMITS = {"max_depth": 10, "min_leaf": 20, "max_bins": 255}
TREE: dict[str, object] = {**LIMITS, "prune": "none"}
MOST_HELD_OUT = 200_000
SERIAL = "SET max_parallel_workers_per_gather = 0;"


@dataclass(frozen=True)
class Workload:
    """A workload is a table in shared buffers, with a second table of held-out rows.

    The class is in the column `target`, and `size` is the table's bytes on disk.
    """

    table: str
    rows: int
    size: int

    @property
    def held_out(self) -> str:
        return f"{self.table}_held_out"

    @property
    def scan(self) -> str:
        return f"SELECT count(target) FROM {self.table}"

    def predict(self, model: str) -> str:
        """Returns a query that predicts every row by the stored model of that name."""
        return f"SELECT count(decision_tree.predict({literal(model)}, t)) FROM {self.table} t"

    def fit(self, algorithm: str, options: Mapping[str, object]) -> str:
        return f"""decision_tree.fit('{self.table}', 'target', algorithm => {literal(algorithm)},
                                     options => {literal(json.dumps(dict(options)))})"""


@dataclass(frozen=True)
class Quality:
    """The accuracy is on the held-out rows, and the peak memory is in bytes."""

    accuracy: float
    leaves: int
    peak_memory: int


def enter_cluster(buffers: int) -> None:
    """Restarts this program in a cluster for timing, with `buffers` more bytes of shared buffers.

    The server and the peers are pinned to the same cores as this program. The caller's
    CLUSTER_SETTINGS override the settings here.
    """
    if cluster.INSIDE_MARKER not in os.environ:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
        os.environ["CLUSTER_SETTINGS"] = "\n".join([
            f"shared_buffers = {256 + buffers // MEGABYTE}MB",
            "jit = off",
            "autovacuum = off",
            "wal_level = minimal",
            "max_wal_senders = 0",
            "checkpoint_timeout = 1h",
            "max_wal_size = 8GB",
            "timezone = UTC",
            "decision_tree.progress = off",
            f"decision_tree.max_threads = {CORES}",
            os.environ.get("CLUSTER_SETTINGS", ""),
        ])
    cluster.enter()
    cluster.run("CREATE EXTENSION pg_prewarm")


def warm(connection: Connection, table: str) -> Workload:
    """Loads the table into shared buffers, which a scan does not do for a large table."""
    connection.run(f"VACUUM (FREEZE, ANALYZE) {table}; CHECKPOINT; SELECT pg_prewarm('{table}');")
    rows = connection.value(f"SELECT count(*) FROM {table}")
    size = connection.value(f"SELECT pg_table_size('{table}')")
    return Workload(table, int(rows), int(size))


def generate(connection: Connection, name: str, rows: int, table: str | None = None) -> Workload:
    """Runs NAME.sql for some more rows than asked, and holds the last ones out.

    The script makes the table NAME, which `table` renames.
    """
    table = table or name
    script = re.sub(rf"\b{name}\b", table, (SCRIPTS / f"{name}.sql").read_text())
    connection.run(f"\\set rows {rows + min(rows // 5, MOST_HELD_OUT)}\n{script}")
    first = connection.value(
        f"SELECT ctid FROM {table} OFFSET {rows} LIMIT 1",
        f"{SERIAL} SET synchronize_seqscans = off;",
    )
    connection.run(
        f"""CREATE TABLE {table}_held_out AS SELECT * FROM {table} WHERE ctid >= '{first}';
            DELETE FROM {table} WHERE ctid >= '{first}';"""
    )
    return warm(connection, table)


def with_two_classes(connection: Connection, mixed: Workload) -> Workload:
    table = f"{mixed.table}_2_classes"
    for source, copy in ((mixed.table, table), (mixed.held_out, f"{table}_held_out")):
        connection.run(
            f"""CREATE TABLE {copy} AS TABLE {source};
                ALTER TABLE {copy} ALTER target TYPE text USING target = 'high';"""
        )
    return warm(connection, table)


def load_flights(connection: Connection, folder: Path) -> Workload:
    """Loads flights, and holds its fold 0 out."""
    dataset = datasets.load(folder / "large", "flights")
    columns = ", ".join(column for column in dataset.column_types if column != "fold")
    connection.run(
        f"""ALTER TABLE flights RENAME TO folds;
            CREATE TABLE flights AS SELECT {columns} FROM folds WHERE fold <> 0;
            CREATE TABLE flights_held_out AS SELECT {columns} FROM folds WHERE fold = 0;
            DROP TABLE folds;"""
    )
    return warm(connection, "flights")


def train(
    connection: Connection, workload: Workload, model: str, fit: str, settings: str = ""
) -> Quality:
    """Saves the result of the SQL expression `fit` under the name `model`."""
    name = literal(model)
    connection.value(f"SELECT decision_tree.save({name}, {fit})", settings)
    peak_memory = connection.value("SELECT decision_tree.last_run() ->> 'peak_memory'")
    accuracy = connection.value(
        f"SELECT avg((decision_tree.predict({name}, t) = target)::int) FROM {workload.held_out} t"
    )
    leaves = connection.value(f"SELECT count(*) FROM decision_tree.nodes({name}) WHERE is_leaf")
    return Quality(float(accuracy), int(leaves), int(peak_memory))
