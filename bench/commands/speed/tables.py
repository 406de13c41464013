"""Measures training and predicting on tables of other shapes than `mixed`."""

import json

from harness import workloads
from harness.report import print_paragraph
from harness.timing import interleave
from harness.workloads import SERIAL, TREE, Workload

from .bench import Bench
from .results import Goal, against_peers, show_goals, show_times


def train_and_predict(bench: Bench, workload: Workload, runs: int) -> None:
    _, ours, theirs = bench.train_beside_peers(workload, runs)
    bench.connection.value(
        f"SELECT decision_tree.save('{workload.table}', decision_tree.model('latest'))"
    )
    times = interleave(
        {
            "S": bench.timer(workload.scan, SERIAL),
            "`predict`": bench.timer(workload.predict(workload.table), SERIAL),
        },
        bench.runs,
    )
    show_times(times)
    show_goals(
        *against_peers(ours, theirs, speed=(1.5, None), accuracy=None),
        Goal("Predict, serial", times["`predict`"] / times["S"], "S"),
    )


def flights(bench: Bench) -> None:
    if bench.data is None:
        print_paragraph("Skipped: it needs `--data FOLDER`.")
        return
    train_and_predict(bench, workloads.load_flights(bench.connection, bench.data), bench.runs)


def types(bench: Bench) -> None:
    workload = workloads.generate(bench.connection, "types", bench.rows // 2)
    train_and_predict(bench, workload, bench.runs)


def wide(bench: Bench) -> None:
    workload = workloads.generate(bench.connection, "wide", bench.rows // 20)
    train_and_predict(bench, workload, min(bench.runs, 3))


def toast(bench: Bench) -> None:
    bench.connection.run(
        f"""CREATE TABLE noted (LIKE {bench.mixed.table}, note text);
            ALTER TABLE noted ALTER note SET STORAGE EXTERNAL;
            INSERT INTO noted SELECT *, repeat('note ', 2000) FROM mixed LIMIT 1000;"""
    )
    queries = {
        "Train": f"""SELECT decision_tree.save('noted', decision_tree.fit('noted', 'target',
                         exclude => '{{note}}', algorithm => 'cart',
                         options => '{json.dumps(TREE)}'))""",
        "Predict": "SELECT count(decision_tree.predict('noted', t)) FROM noted t",
        "Read the column, for comparison": "SELECT count(md5(note)) FROM noted",
    }
    fetched = """SELECT pg_stat_get_xact_blocks_fetched(reltoastrelid) FROM pg_class
                 WHERE oid = 'noted'::regclass"""
    goals = []
    for (work, query), must in zip(queries.items(), (0, 0, None)):
        # The counter is this backend's, and is reset only between transactions.
        before, _, after = bench.connection.run(
            f"BEGIN; {SERIAL} {fetched}; {query}; {fetched}; COMMIT; RESET ALL;"
        )
        goals.append(Goal(work, int(after) - int(before), "TOAST blocks fetched", must))
    show_goals(*goals)
