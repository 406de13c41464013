"""Measures what large models cost a connection, and predicting and explaining beside the peers.

The section "cache" trains a default forest on noisy rows, and uses it from new connections. The
section "peers" compares that forest and 300 boosted trees with LightGBM's and XGBoost's models of
as many leaves, on one thread.
"""

import argparse
from contextlib import closing
from functools import partial

from harness import workloads
from harness.arguments import add_runs, at_least
from harness.connection import Connection
from harness.meters import status_field
from harness.peers import Peers
from harness.report import MEGABYTE, megabytes, print_table
from harness.timing import Times, interleave
from harness.workloads import CORES, SERIAL, Workload

TRAINING_ROWS = 200_000
GROUPS = 320
ONE_ROW = "SELECT decision_tree.predict({}, t) FROM (SELECT * FROM noisy LIMIT 1) t"


def save(connection: Connection, name: str, model: str) -> None:
    connection.run(f"SELECT decision_tree.save('{name}', {model});")


def private_bytes(connection: Connection) -> int:
    return 1024 * status_field(int(connection.value("SELECT pg_backend_pid()")), "RssAnon")


def in_new_connections(work: str, statement: str, settings: str, runs: int) -> list[str]:
    """Times the statement's first and second run, and finds the memory that stays afterwards."""
    first, second, kept = [], [], 0
    for _ in range(runs):
        with closing(Connection()) as connection:
            before = private_bytes(connection)
            first.append(connection.seconds(statement, settings))
            second.append(connection.seconds(statement, settings))
            kept = max(kept, private_bytes(connection) - before)
    return [work, str(Times(first)), str(Times(second)), megabytes(kept)]


def cache(connection: Connection, runs: int) -> None:
    for name in ("forest2", "forest3"):
        save(connection, name, "decision_tree.model('forest')")
    save(connection, "group", """decision_tree.fit('SELECT * FROM noisy LIMIT 2000', 'target',
                                     algorithm => 'boosting', options => '{"trees": 100}')""")
    connection.run(
        f"""SELECT count(decision_tree.save('group' || i, decision_tree.model('group')))
            FROM generate_series(1, {GROUPS}) i;"""
    )
    one_row = ONE_ROW.format("'forest'")
    filtered = "SELECT count(decision_tree.predict('forest', t)) FROM noisy t WHERE x4 = 7"
    by_name = """SELECT count(decision_tree.predict(CASE {} END, t))
                 FROM (SELECT row_number() OVER () AS i, * FROM noisy LIMIT {}) t"""
    forests = "i % 3 WHEN 0 THEN 'forest' ELSE 'forest' || i % 3 + 1"
    works = [
        ("One row", one_row, ""),
        ("One row, under 64MB", one_row, "SET decision_tree.memory_limit = '64MB';"),
        ("One row, by the store's column",
         ONE_ROW.format("m.model") + ", decision_tree.models m WHERE name = 'forest'", ""),
        ("Three forests, 30 rows", by_name.format(forests, 30), ""),
        (f"{GROUPS} boosted models, 10 rows each",
         by_name.format(f"WHEN true THEN 'group' || i % {GROUPS} + 1", 10 * GROUPS), ""),
        ("A thousandth of the table, serial", filtered, SERIAL),
        ("A thousandth of the table, default plan", filtered, ""),
    ]
    print_table(
        ["Work", "In a new connection", "Again", "Memory kept"],
        [in_new_connections(*work, runs) for work in works],
    )


def beside_peers(
    connection: Connection, training: Workload, model: str, works: dict[str, int], runs: int
) -> list[list[str]]:
    """`works` gives the number of rows for "predict" and for "explain"."""
    trees, leaves = map(int, connection.value(
        f"""SELECT count(*), sum(jsonb_array_length(tree -> 'parent') / 2 + 1)
            FROM jsonb_array_elements(decision_tree.model('{model}') -> 'trees') tree"""
    ).split("|"))
    limits = {"threads": CORES, "trees": trees, "leaves": leaves // trees}
    table = []
    with closing(Peers(connection, training, limits, "ready_models.py")) as peers:
        peer_leaves = peers.ask(model)

        def theirs(request: str) -> float:
            return float(peers.ask(request))

        for work, rows in works.items():
            source = (training.table if rows == training.rows
                      else f"(SELECT * FROM {training.table} LIMIT {rows})")
            query = f"SELECT count(decision_tree.{work}('{model}', t)) FROM {source} t"
            connection.seconds(query, SERIAL)
            timers = {"ours": partial(connection.seconds, query, SERIAL)}
            timers |= {peer: partial(theirs, f"{work} {peer} {rows}") for peer in peer_leaves}
            times = interleave(timers, runs)
            table += [
                [f"`{work}`, {model}, {rows:,} rows", f"{leaves:,}", str(times["ours"]), peer,
                 f"{count:,}", str(times[peer]), f"{times[peer] / times['ours']:.1f}"]
                for peer, count in peer_leaves.items()
            ]
    return table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("section", choices=["cache", "peers"], help="what to measure")
    parser.add_argument(
        "--rows", type=at_least(TRAINING_ROWS), default=3_000_000,
        help='the rows of the table that "cache" predicts from',
    )
    add_runs(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    workloads.enter_cluster(1000 * MEGABYTE)
    is_cache = arguments.section == "cache"
    with closing(Connection()) as connection:
        noisy = workloads.generate(
            connection, "noisy", arguments.rows if is_cache else TRAINING_ROWS
        )
        save(connection, "forest", f"""decision_tree.fit(
            'SELECT * FROM noisy LIMIT {TRAINING_ROWS}', 'target', algorithm => 'forest')""")
        if is_cache:
            cache(connection, arguments.runs)
            return
        mixed = workloads.generate(connection, "mixed", TRAINING_ROWS)
        save(connection, "boosting", mixed.fit("boosting", {"trees": 100}))
        works = {"predict": TRAINING_ROWS, "explain": 1000}
        rows = beside_peers(connection, mixed, "boosting", works, arguments.runs)
        rows += beside_peers(connection, noisy, "forest", {"explain": 10}, arguments.runs)
    print_table(["Work", "Leaves", "Ours", "Peer", "Its leaves", "Its time", "Times as fast"], rows)
