"""Measures predicting a whole table, and predicting one row."""

import sys
from functools import partial

from harness import workloads
from harness.report import megabytes, print_paragraph
from harness.timing import Times, interleave, prepared_latency
from harness.workloads import CORES, SERIAL, TREE

from .bench import Bench
from .results import Goal, show, show_goals, show_times, speed_up

PARALLEL = f"""SET max_parallel_workers_per_gather = {CORES - 1}; SET parallel_setup_cost = 0;
               SET min_parallel_table_scan_size = 0;"""


def predict(bench: Bench) -> None:
    bench.save(bench.mixed, "mixed", TREE)
    scan, predicting = bench.mixed.scan, bench.mixed.predict("mixed")
    for query in (scan, predicting):
        plan = bench.connection.value(f"EXPLAIN (ANALYZE, TIMING off) {query}", PARALLEL)
        if f"Workers Launched: {CORES - 1}" not in plan:
            sys.exit(f"{query} did not run in parallel:\n{plan}")
    timers = {
        "S": bench.timer(scan, SERIAL),
        "`predict`": bench.timer(predicting, SERIAL),
        "Scan, parallel": bench.timer(scan, PARALLEL),
        "`predict`, parallel": bench.timer(predicting, PARALLEL),
    }
    times = interleave(timers, bench.runs)
    show_times(times)
    serial_scan, serial, parallel_scan, parallel = times.values()
    show_goals(
        Goal("Predict, serial", serial / serial_scan, "S", 1.7, 1.4),
        speed_up("Scan, parallel against serial", parallel_scan, serial_scan),
        speed_up(
            "Predict, parallel against serial: the scan's gain, less 10% for noise",
            parallel, serial, 0.9 * (serial_scan / parallel_scan),
        ),
    )


def lookup(bench: Bench) -> None:
    rows = min(bench.mixed.rows, 100_000)
    bench.connection.run(
        f"""CREATE TABLE lookup AS SELECT row_number() OVER () AS id, * FROM mixed LIMIT {rows};
            ALTER TABLE lookup ADD PRIMARY KEY (id);"""
    )
    workloads.warm(bench.connection, "lookup")
    plain = "Lookup alone"
    outputs = {plain: "target"}
    for model, depth in (("small", 3), ("large", 30)):
        leaves = bench.save(bench.mixed, model, {**TREE, "max_depth": depth}).leaves
        outputs[f"With a model of {leaves:,} leaves"] = f"decision_tree.predict('{model}', t)"
    forest = bench.mixed.fit("forest", {"trees": 40})
    bench.connection.run(f"SELECT decision_tree.save('forest', {forest});")
    size = int(bench.connection.value("SELECT pg_column_size(decision_tree.model('forest'))"))
    with_forest = f"With a forest of 40 trees and {megabytes(size)}"
    script = f"\\set id random(1, {rows})\nSELECT {{}} FROM lookup t WHERE id = :id;\n"
    times = interleave(
        {name: partial(prepared_latency, script.format(sql)) for name, sql in outputs.items()},
        bench.runs,
    )
    print_paragraph(f"pgbench with one client, by primary key among {rows:,} rows.")
    asking = "SELECT decision_tree.predict('forest', t) FROM lookup t WHERE id = {}"
    first, *later = (bench.connection.seconds(asking.format(key)) for key in range(1, 102))
    print_paragraph(f"{with_forest}, unprepared: first {Times([first])}, then {Times(later)}.")
    show(["Statement", "Latency"], [[name, str(time)] for name, time in times.items()])
    alone = times.pop(plain)
    show_goals(*(Goal(name, time / alone, "times as long", 1.3) for name, time in times.items()))
