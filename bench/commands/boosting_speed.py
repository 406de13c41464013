"""Times 100 rounds of boosting with 31 leaves, beside LightGBM and XGBoost.

Each peer is run once with each of its settings. The fastest whose held-out log loss is within 1% of
the best peer's then takes turns with this extension, whose time includes the scan and the jsonb.
"""

import argparse
from contextlib import closing

from harness import workloads
from harness.arguments import add_data_folder, add_runs
from harness.connection import Connection
from harness.peers import Peers
from harness.report import MEGABYTE, print_table
from harness.timing import interleave
from harness.workloads import CORES, Workload

PEERS = ("LightGBM by rows", "LightGBM by columns", "LightGBM quantised", "LightGBM with GOSS",
         "XGBoost")


def compared(connection: Connection, workload: Workload, runs: int) -> list[str]:
    fit = workload.fit("boosting", {"trees": 100})
    with closing(Peers(connection, workload, {"threads": CORES}, "boosting.py")) as peers:
        tried = {peer: peers.ask(peer) for peer in PEERS}
        least_loss = min(answer["log_loss"] for answer in tried.values())
        rival = min((peer for peer in PEERS if tried[peer]["log_loss"] <= 1.01 * least_loss),
                    key=lambda peer: float(tried[peer]["seconds"]))
        times = interleave({
            "ours": lambda: connection.seconds(f"SELECT {fit} IS NULL"),
            "peer": lambda: float(peers.ask(rival)["seconds"]),
        }, runs)
    log_loss = connection.value(
        f"""SELECT value FROM decision_tree.evaluate({fit}, '{workload.held_out}')
            WHERE metric = 'log_loss'"""
    )
    return [
        workload.table, f"{workload.rows:,}", str(times["ours"]), rival, str(times["peer"]),
        f"{times['peer'] / times['ours']:.2f}", f"{float(log_loss):.4f}",
        f"{tried[rival]['log_loss']:.4f}",
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    parser.add_argument("size", choices=["large", "small"], help="which tables to time")
    add_runs(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    workloads.enter_cluster(1000 * MEGABYTE)
    with closing(Connection()) as connection:
        is_large = arguments.size == "large"
        mixed = workloads.generate(connection, "mixed", 1_000_000 if is_large else 10_000)
        tables = [workloads.with_two_classes(connection, mixed), mixed]
        if is_large:
            tables.append(workloads.load_flights(connection, arguments.folder))
        rows = [compared(connection, workload, arguments.runs) for workload in tables]
    print_table(
        ["Table", "Rows", "Ours", "Fastest peer", "Its time", "Times as fast", "Log loss",
         "Peer's"],
        rows,
    )
