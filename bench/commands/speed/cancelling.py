"""Measures how long a training runs on after it is cancelled."""

import json
import math

from harness import cluster
from harness.workloads import TREE

from .bench import Bench
from .results import Goal, show_goals

MOMENTS = 12  # Each training is cancelled at this many evenly spread moments.


def cancel(bench: Bench) -> None:
    bench.connection.run(
        """CREATE FUNCTION overrun(statement text) RETURNS interval LANGUAGE plpgsql AS $$
           BEGIN
               EXECUTE statement;
               RETURN NULL;
           EXCEPTION WHEN query_canceled THEN
               RETURN clock_timestamp() - statement_timestamp()
                      - current_setting('statement_timeout')::interval;
           END $$;"""
    )
    recipes: list[tuple[str, dict[str, object]]] = [
        ("cart", TREE), ("cart", {"max_depth": 6, "max_bins": 0}), ("cart", {}), ("auto", {}),
        ("c4.5", {"subtree_raising": True}), ("chaid", {}), ("rules", {"max_depth": 5}),
        ("forest", {"trees": 30}), ("boosting", {"trees": 30}),
    ]
    goals = []
    for algorithm, options in recipes:
        statement = f"SELECT {bench.mixed.fit(algorithm, options)} IS NULL"
        milliseconds = 1000 * bench.connection.seconds(statement)
        overruns = [
            bench.connection.value(
                f"SELECT 1000 * extract(epoch FROM overrun({cluster.literal(statement)}))",
                f"SET statement_timeout = {math.ceil(milliseconds * (moment + 0.5) / MOMENTS)};",
            )
            for moment in range(MOMENTS)
        ]
        cancelled = [float(overrun) for overrun in overruns if overrun]
        work = f"`{algorithm}` with `{json.dumps(options)}`, slowest of {len(cancelled)}"
        goals.append(Goal(work, max(cancelled), "ms", 200))
    show_goals(*goals)
