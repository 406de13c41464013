"""Times training, predicting and counting against the speed goals.

S is the median time of a serial SELECT count(target) of the same table, interleaved with the work
that it measures. Everything runs on two cores, in a throwaway cluster. The goals are meant for the
default number of rows. A missed goal is reported, and does not change the exit status.

PEER_PYTHON names a Python that has lightgbm, xgboost, scikit-learn and pandas. Without it,
micromamba installs them from conda-forge in build/peers.
"""

import argparse
import json
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from harness import peers, workloads
from harness.arguments import UsageError, add_runs, at_least, check_names, data_folder
from harness.connection import Connection
from harness.report import print_paragraph
from harness.workloads import CORES, TREE

from . import cancelling, counting, predicting, tables, training
from .bench import Bench

# Shared buffers get this many bytes for each of --rows, which holds all the tables together.
BUFFER_BYTES_PER_ROW = 700
MIXED_BYTES_PER_ROW = 250


@dataclass(frozen=True)
class Section:
    measure: Callable[[Bench], None]
    title: str


SECTIONS = {
    "tree": Section(training.tree, "Training the tree"),
    "defaults": Section(training.defaults, "Training auto and c4.5 with defaults"),
    "exact": Section(training.exact, "Training the tree with max_bins 0"),
    "predict": Section(predicting.predict, "Predicting a table, serially and in parallel"),
    "lookup": Section(predicting.lookup, "Predicting one row in a prepared statement"),
    "frequency": Section(counting.frequency, "frequency_table against GROUP BY, both serial"),
    "memory": Section(training.memory, "Peak memory in training the tree"),
    "flights": Section(tables.flights, "Flights, with fold 0 held out"),
    "types": Section(tables.types, "numeric, timestamptz and NULL-heavy columns, at half the rows"),
    "wide": Section(
        tables.wide, "500 columns, at a twentieth of the rows and at most 3 runs of training"
    ),
    "toast": Section(tables.toast, "A TOASTed column that the model ignores"),
    "cancel": Section(cancelling.cancel, "Cancelling at moments spread over each training"),
    "scale": Section(training.scale, "Ten times the rows"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    listing = "".join(f"\n  {name:<11}{section.title}" for name, section in SECTIONS.items())
    parser.epilog = f"sections:{listing}"
    parser.add_argument(
        "sections", metavar="SECTION", nargs="*", help="what to run (default: all but scale)"
    )
    parser.add_argument(
        "--rows", type=at_least(10_000), default=1_000_000,
        help="the number of rows of the table mixed (default: 1000000)",
    )
    add_runs(parser, default=5)
    parser.add_argument(
        "--data", metavar="FOLDER", type=data_folder,
        help="the data folder, whose large/ holds flights",
    )


def introduce(bench: Bench) -> None:
    described = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(": ")[2] for line in described if line.startswith("model name"))
    print_paragraph("# Speed")
    print_paragraph(
        f"{len(os.sched_getaffinity(0))} cores of {next(names, os.uname().machine)}, "
        f"PostgreSQL {bench.connection.value('SHOW server_version')}, JIT off, tables in shared "
        f"buffers. Runs: {bench.runs}, interleaved. A time is the median (least to most)."
    )
    print_paragraph(
        f"S is a serial `SELECT count(target)` of the table. The tree is `cart` with "
        f"`{json.dumps(TREE)}`, and our time is the whole `fit` call. LightGBM and XGBoost get the "
        f"same limits, {CORES} threads, native categories and their data in memory; their time "
        "includes binning. Accuracy is on held-out rows. Our peak memory is from `last_run()`; a "
        "peer's is the growth of its process, beyond the loaded data."
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.data and not (arguments.data / "large" / "flights.sql").is_file():
        raise UsageError(f'"{arguments.data}" has no large/flights.sql')
    check_names("section", arguments.sections, SECTIONS)
    chosen = arguments.sections or SECTIONS.keys() - {"scale"}
    with_peers = {"tree", "exact", "types", "wide", *(["flights"] if arguments.data else [])}
    if with_peers.intersection(chosen):
        peers.interpreter()  # Missing peers fail here, before the long part.
    for_scale = 10 * MIXED_BYTES_PER_ROW if "scale" in chosen else 0
    workloads.enter_cluster(arguments.rows * (BUFFER_BYTES_PER_ROW + for_scale))
    with closing(Connection()) as connection:
        bench = Bench(connection, arguments.rows, arguments.runs, arguments.data)
        introduce(bench)
        for name, section in SECTIONS.items():
            if name in chosen:
                print_paragraph(f"## {section.title}")
                section.measure(bench)
