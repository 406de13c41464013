"""Usage: scripts/with-cluster /usr/bin/python3 -m tests.queries.smith

Runs QUERIES of SQLsmith's queries, from the seed QUERY_SEED, as a role without special rights.
SQLsmith only writes them. Running them here shows which call the extension, and where each fails.
"""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from . import schema, settings, tap
from .server import CRASH, INTERNAL_ERROR, Failure, Server, alarms_in_log

DEFAULT_COUNT = 10000
OUR_FILES = {path.name for path in Path(__file__).parents[2].glob("src/pg/**/*.[ch]")}

SETTINGS = {"search_path": "public,decision_tree", "jit": "off", "client_min_messages": "error"}
CALLS_SO_FAR = "SELECT sum(pg_stat_get_xact_function_calls(f)) FROM unnest('{}'::oid[]) f"

# Some joins would run for hours. One that is cancelled counts neither for nor against a test.
TIME_LIMIT = "SET LOCAL statement_timeout = '1s'"


def _queries(seed: int, count: int) -> Iterator[str]:
    target = "user=smith dbname=steering options=-csearch_path=steering,pg_catalog,public"
    command = ["sqlsmith", "--dry-run", "--exclude-catalog", f"--target={target}",
               f"--seed={seed}", f"--max-queries={count}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as smith:
        query = ""
        for line in smith.stdout or ():
            query += line
            if line.endswith(";\n"):
                yield query
                query = ""


def main() -> int:
    seed = int(os.environ.get("QUERY_SEED") or 1)
    count = int(os.environ.get("QUERIES") or DEFAULT_COUNT)
    owner = Server(settings.PLAIN)
    schema.create(owner)
    owner.run_file("smith.sql")
    owner.run(f"CREATE DATABASE steering TEMPLATE {os.environ['PGDATABASE']}")
    Server(settings.PLAIN, "dbname=steering").run_file("steering.sql")
    calls_so_far = CALLS_SO_FAR.format(owner.run(
        "SELECT array_agg(oid) FROM pg_proc WHERE pronamespace = 'decision_tree'::regnamespace "
        "AND prorettype <> 'internal'::regtype")[0][0])

    server = Server(SETTINGS, "user=smith")
    outcomes = Counter[str]()
    others = Counter[str]()
    findings = []
    for number, query in enumerate(_queries(seed, count), 1):
        answer = server.attempt(f"{TIME_LIMIT}; {calls_so_far}; {query} {calls_so_far}")
        if not isinstance(answer, Failure):
            outcomes["called" if answer[0] != answer[-1] else "did not call"] += 1
            continue
        outcomes[answer.sqlstate] += 1
        is_internal = answer.sqlstate == INTERNAL_ERROR
        if answer.sqlstate == CRASH or (is_internal and answer.file in OUR_FILES):
            findings.append(f"query {number}: {answer}")
            tap.comment([findings[-1], query])
        elif is_internal:
            # Its query is shown once, as a plan that we spoilt would fail in PostgreSQL's files.
            if not others[str(answer)]:
                tap.comment([f"query {number}, in PostgreSQL: {answer}", query])
            others[str(answer)] += 1

    total = outcomes.total()
    tap.comment(f"{times} times in PostgreSQL: {error}" for error, times in others.most_common())
    tap.comment([f"Seed {seed}: " + ", ".join(f"{times} {outcome}"
                                              for outcome, times in outcomes.most_common())])
    finished = outcomes["called"] + outcomes["did not call"]
    tests = tap.Tests()
    tests.check(f"SQLsmith wrote {count} queries", [] if total == count else [f"It wrote {total}."])
    tests.check(f"a quarter of those that ended called the extension ({outcomes['called']} of "
                f"{finished})", [] if 4 * outcomes["called"] > finished else ["Too few did."])
    tests.check("none crashed, or met an internal error of ours", findings)
    tests.check("the server's log has no crash or sanitizer report", alarms_in_log())
    return tests.finish()


if __name__ == "__main__":
    sys.exit(main())
