"""Usage: scripts/with-cluster /usr/bin/python3 -m tests.queries

QUERIES says how many to run, and QUERY_SEED which. QUERY_NUMBER runs one alone, and prints it.
CONTAINER_NUMBER does so for one of the tables of containers.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence

from . import containers, schema, settings, tap
from .coverage import Coverage
from .runner import Verdict, compare
from .server import Server, alarms_in_log

SHORT_RUN = 5000
FINDINGS_SHOWN = 20
QUERIES_PER_TABLE = 20


def _summary(verdicts: Counter[Verdict]) -> str:
    counts = ", ".join(f"{verdicts[verdict]} {verdict.value}" for verdict in Verdict)
    return f"{verdicts.total()} compared, {counts}"


def _check_containers(server: Server, tests: tap.Tests, seed: int, numbers: Sequence[int]) -> None:
    findings = []
    splitting = 0
    for number in numbers:
        splits, faults = containers.check(server, seed, number)
        splitting += splits
        findings += [f"QUERY_SEED={seed} CONTAINER_NUMBER={number}: {fault}" for fault in faults]
    if len(numbers) >= SHORT_RUN // QUERIES_PER_TABLE and splitting < len(numbers) / 2:
        findings.append("under half of the models test anything")
    tests.check(f"containers: {len(numbers)} tables, {splitting} with splits", findings)


def main() -> int:
    seed = int(os.environ.get("QUERY_SEED") or 1)
    alone = os.environ.get("QUERY_NUMBER")
    count = int(os.environ.get("QUERIES") or SHORT_RUN)
    numbers = [int(alone)] if alone else range(1, count + 1)

    server = Server(settings.PLAIN)
    schema.create(server)
    tests = tap.Tests()
    if table := os.environ.get("CONTAINER_NUMBER"):
        tap.comment([containers.script(seed, int(table))])
        _check_containers(server, tests, seed, [int(table)])
        return tests.finish()

    coverage = Coverage(server)
    total = Counter[Verdict]()
    by_kind = defaultdict[str, Counter[Verdict]](Counter)
    findings = defaultdict[str, list[str]](list)
    started = time.monotonic()
    for number in numbers:
        comparison = compare(server, coverage, seed, number)
        total[comparison.verdict] += 1
        by_kind[comparison.kind][comparison.verdict] += 1
        title = f"QUERY_SEED={seed} QUERY_NUMBER={number}"
        is_finding = comparison.verdict is Verdict.FINDING
        if is_finding:
            findings[comparison.kind].append(title)
        if alone or is_finding:
            is_shown = total[Verdict.FINDING] <= FINDINGS_SHOWN
            tap.comment([title, *comparison.report(), ""] if is_shown else [title])
        if total.total() % (2 * SHORT_RUN) == 0:
            tap.comment([f"So far: {_summary(total)}"])
    rate = total.total() / (time.monotonic() - started)
    tap.comment([f"Seed {seed}: {_summary(total)}; {rate:.0f} a second"])

    for kind, verdicts in sorted(by_kind.items()):
        tests.check(f"{kind}: {_summary(verdicts)}", findings[kind])
    if not alone:
        _check_containers(server, tests, seed, range(1, count // QUERIES_PER_TABLE + 1))
    tests.check("the server's log has no crash or sanitizer report", alarms_in_log())
    # Fewer queries could miss these by chance.
    if len(numbers) >= SHORT_RUN:
        tests.check(f"all {coverage.total} public functions and aggregates were called",
                    coverage.uncalled())
        tests.check("three answers in four have rows",
                    [] if total[Verdict.ROWS] >= 0.75 * len(numbers) else [_summary(total)])
    return tests.finish()


sys.exit(main())
