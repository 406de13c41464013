"""Times a SELECT with an imported model of 300 trees beside that library's own predict.

Both give a probability for each row of `mixed`, on one thread. The library has its rows in memory,
as 32-bit numbers. The mean probabilities show that both did the same work.
"""

import argparse
import json
from contextlib import closing

from harness import workloads
from harness.arguments import add_runs, at_least, check_names
from harness.cluster import literal
from harness.connection import Connection
from harness.peers import Peers
from harness.report import MEGABYTE, Table
from harness.timing import interleave
from harness.workloads import SERIAL, Workload

PEERS = ["LightGBM", "XGBoost", "XGBoost, text as numbers", "GradientBoosting", "RandomForest"]


def compared(
    connection: Connection, peers: Peers, workload: Workload, peer: str, runs: int
) -> list[str]:
    file = peers.ask(f"train {peer}")
    importing = connection.seconds(
        f"""SELECT decision_tree.save('m', decision_tree.import(
            decode('{file["content"]}', 'base64'), NULL, {literal(json.dumps(file["options"]))}))"""
    )
    last = literal(file["options"]["classes"][-1])
    query = f"SELECT avg(decision_tree.predict_proba('m', t, {last}::text)) FROM {workload.table} t"
    mean = float(connection.value(query, SERIAL))
    answers = []

    def theirs() -> float:
        answers.append(peers.ask("predict"))
        return float(answers[-1]["seconds"])

    times = interleave({"ours": lambda: connection.seconds(query, SERIAL), "peer": theirs}, runs)
    return [
        workload.table, peer, f"{importing:.2f} s", str(times["ours"]), str(times["peer"]),
        f"{times['peer'] / times['ours']:.1f}", f"{abs(mean - answers[-1]['mean']):.0e}",
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("peers", metavar="PEER", nargs="*", default=[], help="; ".join(PEERS))
    parser.add_argument("--rows", type=at_least(100_000), default=1_000_000, help="of the table")
    add_runs(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    check_names("peer", arguments.peers, PEERS)
    workloads.enter_cluster(1000 * MEGABYTE)
    table = Table("Table", "Model", "Importing", "Ours", "Its own", "Times as fast", "Mean differs")
    with closing(Connection()) as connection:
        mixed = workloads.generate(connection, "mixed", arguments.rows)
        for workload in (workloads.with_two_classes(connection, mixed), mixed):
            with closing(Peers(connection, workload, {}, "imported.py")) as peers:
                for peer in arguments.peers or PEERS:
                    table.row(*compared(connection, peers, workload, peer, arguments.runs))
