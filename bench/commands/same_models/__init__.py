"""Checks that two builds train equal models.

One build is the working tree's, or the one that STAGE_FROM names. The other is a staged
installation, as "make install DESTDIR=STAGED_FOLDER" makes it.

Every algorithm, and some variants of its options, is trained in memory on each data set. The sets
of large/ are also trained in passes and from the spool. The builds are compared by the summary
that train returns, and by a SHA-256 digest of each top-level value of the jsonb model.

The command fails if a model differs, if a training fails or runs on an unintended engine, or if
nothing was compared. A training that both builds refuse in the same words is not compared.

The other build's results are kept in build/same-models, so a second run trains on one build only.
A result is reused only for the same installed files, PostgreSQL version, data and statement.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness import cluster
from harness.arguments import add_data_folder, add_set_names, check_names
from harness.report import Table

from . import cases
from .cache import Cache
from .cases import Case
from .outcomes import EQUAL, FAILED, NOT_COMPARED, Outcome, Trainer, compare


def staged_folder(text: str) -> Path:
    if not any(Path(text).rglob("decision_tree.control")):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not a staged installation: it has no decision_tree.control'
        )
    return Path(text).resolve()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    add_set_names(parser)
    parser.add_argument(
        "--other", metavar="STAGED_FOLDER", type=staged_folder, required=True,
        help="the build to compare with",
    )
    parser.add_argument(
        "--quick", action="store_true",
        help=f"""leave out the top-level sets of over {cases.QUICK_MOST_ROWS:,} rows, grow small
                 ensembles, and train fewer models on a part of each large set""",
    )
    parser.add_argument(
        "--no-cache", action="store_true", help="neither read nor keep the other build's results"
    )


def train_other(other: Path, plan: Sequence[Case], cache: Cache) -> dict[str, Outcome]:
    """Returns the other build's outcomes by the cases' keys, and trains those not in the cache."""
    missing = [case for case in plan if case.key not in cache.outcomes]
    print(f"{other}: {len(plan) - len(missing)} cached, {len(missing)} to train", file=sys.stderr)
    if missing:
        with cluster.temporary(other):
            trainer = Trainer()
            for case in missing:
                cache.add(case.key, trainer.train(case))
    return cache.outcomes


def report(trainer: Trainer, plan: Sequence[Case], theirs: dict[str, Outcome]) -> None:
    """Trains on our build, prints a row for each data set and engine, and fails on a difference."""
    verdicts = (EQUAL, NOT_COMPARED, FAILED)
    table = Table("data set", "engine", *verdicts)
    totals: Counter[str] = Counter()
    notes: dict[str, list[str]] = {verdict: [] for verdict in verdicts}
    for name, engine in dict.fromkeys((case.data.name, case.engine) for case in plan):
        counts: Counter[str] = Counter()
        for case in plan:
            if (case.data.name, case.engine) == (name, engine):
                verdict, reason = compare(case, trainer.train(case), theirs[case.key])
                counts[verdict] += 1
                notes[verdict].append(f"- {name}, {engine}, {case.recipe}: {reason}")
        table.row(name, engine, *(counts[verdict] for verdict in verdicts))
        totals += counts
    table.row("all", "", *(totals[verdict] for verdict in verdicts))
    for verdict in (NOT_COMPARED, FAILED):
        if notes[verdict]:
            print(f"\n{verdict.capitalize()}:\n", *notes[verdict], sep="\n", flush=True)
    if totals[FAILED]:
        sys.exit(f"{totals[FAILED]} of {len(plan)} trainings differ or failed.")
    if not totals[EQUAL]:
        sys.exit("Nothing was compared.")


def run(arguments: argparse.Namespace) -> None:
    available = cases.find_data(arguments.folder)
    check_names("data set", arguments.names, available)
    chosen = [available[name] for name in dict.fromkeys(arguments.names or available)]
    # Our cluster starts first, so that a broken build fails before the long part.
    with cluster.temporary():
        trainer = Trainer()
        plan = [
            case for data in chosen
            for case in cases.plan(data, trainer.load(data), arguments.quick)
        ]
        cache = Cache(None if arguments.no_cache else Cache.path_for(arguments.other))
        report(trainer, plan, train_other(arguments.other, plan, cache))
