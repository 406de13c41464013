"""Measures training on a table that exceeds memory, or lies on two other servers.

It trains the tree of depth 10 on the generated table `mixed`. The section "passes" does so under a
memory_limit of 256MB, with temporary space and without, and the section "shards" through
postgres_fdw. The section "boosting" trains ten rounds through postgres_fdw, on binned rows and then
on streamed ones.
"""

import argparse
import json
import os
import statistics
from contextlib import ExitStack, closing

from harness import workloads
from harness.connection import Connection
from harness.meters import MemoryMeter, Relay
from harness.report import megabytes, print_table
from harness.workloads import SERIAL, TREE

LIMIT = "SET decision_tree.memory_limit = '256MB';"
SHARD_PORTS = (5433, 5434)
ROW_BYTES = 200


def train_under_limit(mixed: workloads.Workload, file_limit: int) -> list[str]:
    settings = f"{LIMIT} SET temp_file_limit = {file_limit};"
    with closing(Connection()) as connection:
        scans = [connection.seconds(mixed.scan, SERIAL) for _ in range(2)]
        with closing(MemoryMeter(int(connection.value("SELECT pg_backend_pid()")))) as memory:
            seconds = connection.seconds(f"SELECT {mixed.fit('cart', TREE)} IS NULL", settings)
        run = json.loads(connection.value("SELECT decision_tree.last_run()"))
        scan = statistics.median([*scans, connection.seconds(mixed.scan, SERIAL)])
    return [
        f"{run['rows']:,}", megabytes(mixed.size), run["engine"], str(run["passes"]),
        f"{scan:.2f} s", f"{seconds:.1f} s", f"{seconds / scan:.1f}", megabytes(memory.peak),
    ]


def passes(rows: int) -> list[list[str]]:
    with closing(Connection()) as connection:
        mixed = workloads.generate(connection, "mixed", rows)
        lines = [train_under_limit(mixed, file_limit) for file_limit in (-1, 0)]
        connection.run(f"DROP TABLE mixed, {mixed.held_out};")
    return lines


def add_shard(coordinator: Connection, relay: Relay, rows: int) -> int:
    """Fills a shard, attaches it to `coordinator` as a partition, and returns its size in bytes."""
    port = relay.port
    script = (workloads.SCRIPTS / "mixed.sql").read_text().replace("0.42", f"0.{port}")
    with closing(Connection(port)) as shard:
        shard.run(
            f"""SET client_min_messages = warning;
                CREATE EXTENSION IF NOT EXISTS decision_tree;
                CREATE EXTENSION IF NOT EXISTS pg_prewarm;
                DROP TABLE IF EXISTS mixed;
                \\set rows {rows}
                {script}
                ALTER TABLE mixed ADD shard integer DEFAULT {port};"""
        )
        size = workloads.warm(shard, "mixed").size
        columns = shard.value(
            """SELECT string_agg(attname || ' ' || atttypid::regtype, ', ') FROM pg_attribute
               WHERE attrelid = 'mixed'::regclass AND attnum > 0"""
        )
    coordinator.run(
        f"""CREATE TABLE IF NOT EXISTS mixed ({columns}) PARTITION BY LIST (shard);
            CREATE SERVER s{port} FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '{relay.folder}',
                port '{port}', extensions 'decision_tree', async_capable 'true');
            CREATE USER MAPPING FOR CURRENT_USER SERVER s{port};
            CREATE FOREIGN TABLE part{port} PARTITION OF mixed FOR VALUES IN ({port})
                SERVER s{port} OPTIONS (table_name 'mixed');"""
    )
    return size


def shards(rows: int, algorithm: str = "cart", source: str = "mixed") -> list[str]:
    options = TREE if algorithm == "cart" else {"trees": 10}
    with ExitStack() as stack:
        relays = [stack.enter_context(closing(Relay(port))) for port in SHARD_PORTS]
        coordinator = stack.enter_context(closing(Connection()))
        coordinator.run("SET client_min_messages = warning; CREATE EXTENSION postgres_fdw;")
        size = sum(add_shard(coordinator, relay, rows // len(relays)) for relay in relays)
        seconds = coordinator.seconds(
            f"""SELECT decision_tree.fit('{source}', 'target', exclude => '{{shard}}',
                    algorithm => '{algorithm}', options => '{json.dumps(options)}') IS NULL"""
        )
        run = json.loads(coordinator.value("SELECT decision_tree.last_run()"))
        coordinator.run(
            """SET client_min_messages = warning;
               DROP TABLE mixed; DROP EXTENSION postgres_fdw CASCADE;"""
        )
    sent, received = (sum(relay.bytes[way] for relay in relays) for way in ("sent", "received"))
    return [
        f"{rows:,}", megabytes(size), run["engine"], str(run["passes"]), f"{seconds:.1f} s",
        megabytes(sent), megabytes(received), f"1/{size / (sent + received):.0f}",
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("section", choices=["passes", "shards", "boosting"], help="what to measure")
    parser.add_argument("rows", type=int, nargs="+", help="the number of rows of each table")


def run(arguments: argparse.Namespace) -> None:
    is_sharded = arguments.section != "passes"
    os.environ["MORE_SERVERS"] = str(len(SHARD_PORTS) if is_sharded else 0)
    workloads.enter_cluster(max(arguments.rows) * ROW_BYTES // (2 if is_sharded else 1))
    figures = ["Time", "Sent", "Received", "Of the table"] if is_sharded else [
        "S", "Time", "In S", "Private memory",
    ]
    if arguments.section == "boosting":
        sources = ("mixed", "SELECT * FROM mixed OFFSET 0")
        lines = [shards(rows, "boosting", source) for rows in arguments.rows for source in sources]
    elif is_sharded:
        lines = [shards(rows) for rows in arguments.rows]
    else:
        lines = [line for rows in arguments.rows for line in passes(rows)]
    print_table(["Rows", "Table", "Engine", "Passes", *figures], lines)
