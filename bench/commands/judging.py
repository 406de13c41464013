"""Times cross-validation, evaluation, explanations and exports.

S is the time of a serial SELECT count(target) of the table. "The tree" is the one that the
subcommand speed trains.
"""

import argparse
import json
from collections.abc import Mapping
from contextlib import closing
from functools import partial

from harness import datasets, workloads
from harness.arguments import add_runs, data_folder
from harness.cluster import literal
from harness.connection import Connection
from harness.report import MEGABYTE, print_table
from harness.timing import Times, interleave
from harness.workloads import SERIAL, TREE, Workload

FORMATS = ("text", "nested", "code", "sql", "dot", "mermaid", "svg", "html")
LEAVES = 10_000
EXPLAINED_ROWS = 1_000


def time_all(
    connection: Connection, statements: Mapping[str, str], runs: int, settings: str = SERIAL
) -> dict[str, Times]:
    return interleave(
        {name: partial(connection.seconds, sql, settings) for name, sql in statements.items()},
        runs,
    )


def judge(
    connection: Connection, workload: Workload, algorithm: str, options: Mapping[str, object],
    runs: int,
) -> list[str]:
    fit = workload.fit(algorithm, options)
    table = literal(workload.table)
    connection.run(f"SELECT decision_tree.save('m', {fit});")
    times = time_all(connection, {
        "scan": workload.scan,
        "evaluate": f"SELECT decision_tree.evaluate('m', {table})",
    }, 5 * runs)  # These get more runs, since they take milliseconds on a small table.
    times |= time_all(connection, {
        "permute": f"SELECT decision_tree.importance('m', {table})",
        "explain": f"""SELECT count(decision_tree.explain('m', t))
                       FROM (SELECT * FROM {workload.table} LIMIT {EXPLAINED_ROWS}) t""",
        "fit": f"SELECT {fit} IS NULL",
        "validate": "SELECT " + fit.replace(".fit(", ".cross_validate(", 1),
    }, runs)
    return [
        workload.table, "the tree" if options else algorithm, f"{times['fit'].median:.2f} s",
        f"{times['validate'] / times['fit']:.1f}", f"{times['evaluate'] / times['scan']:.1f} S",
        f"{times['permute'] / times['scan']:.0f} S",
        f"{times['explain'].median / EXPLAINED_ROWS * 1e3:.2f} ms",
    ]


def export(connection: Connection, workload: Workload, algorithm: str, runs: int) -> list[str]:
    """Times each export. A connection compiles a model on first use, which is timed apart."""
    fit = workload.fit(algorithm, {"max_leaves": LEAVES, "prune": "none"})
    connection.run(f"SELECT decision_tree.save('m', {fit});")
    compiling = connection.seconds("SELECT decision_tree.importance('m')")
    whole = literal(json.dumps({"max_depth": LEAVES}))
    times = time_all(connection, {
        name: f"SELECT octet_length(decision_tree.export('m', '{name}', {whole}))"
        for name in FORMATS
    }, runs)
    return [
        algorithm, connection.value("SELECT count(*) FROM decision_tree.nodes('m') WHERE is_leaf"),
        f"{compiling:.2f}", *(f"{time.median:.2f}" for time in times.values()),
    ]


def monitor(connection: Connection, rows: int, runs: int) -> None:
    """These functions keep no rows, so they are timed on a table of any size."""
    workload = workloads.generate(connection, "mixed", rows, "watched")
    connection.run(f"SELECT decision_tree.save('w', {workload.fit('cart', TREE)});")
    calls = {"curve": ", 'high'", "calibration": ", 'high'", "drift": ""}
    times = time_all(connection, {
        "scan": workload.scan,
        "predict": "SELECT count(decision_tree.predict('w', t)) FROM watched t",
        **{name: f"SELECT count(*) FROM decision_tree.{name}('w', 'watched'{more})"
           for name, more in calls.items()},
    }, runs, f"{SERIAL} SET decision_tree.memory_limit = '16MB';")
    print(f"\nWith the tree on {rows:,} rows of mixed, under a memory limit of 16MB:\n")
    names = ["predict", *calls]
    print_table(names, [[f"{times[name] / times['scan']:.1f} S" for name in names]])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", metavar="FOLDER", type=data_folder, help="the data folder, for flights and adult"
    )
    parser.add_argument(
        "--watch", metavar="ROWS", type=int,
        help="time only curve, calibration and drift, on so many rows",
    )
    add_runs(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    workloads.enter_cluster(max(500 * MEGABYTE, 250 * (arguments.watch or 0)))
    with closing(Connection()) as connection:
        if arguments.watch:
            monitor(connection, arguments.watch, arguments.runs)
            return
        mixed = workloads.generate(connection, "mixed", 1_000_000)
        work: list[tuple[Workload, str, Mapping[str, object]]] = [(mixed, "cart", TREE)]
        if arguments.data:
            datasets.load(arguments.data, "adult")
            connection.run("ALTER TABLE adult DROP fold, DROP file_row; VACUUM FULL adult;")
            adult = workloads.warm(connection, "adult")
            flights = workloads.load_flights(connection, arguments.data)
            work += [(flights, "auto", {}), (adult, "auto", {}), (adult, "c4.5", {})]
        print_table(
            ["Table", "Learner", "fit", "cross_validate, in fits", "evaluate",
             "importance by permutation", "explain, a row"],
            [judge(connection, *item, arguments.runs) for item in work],
        )
        print(f"\nSeconds to export a whole tree of about {LEAVES:,} leaves:\n")
        print_table(
            ["Learner", "Leaves", "First use", *FORMATS],
            [export(connection, mixed, name, arguments.runs) for name in ("cart", "c4.5")],
        )
