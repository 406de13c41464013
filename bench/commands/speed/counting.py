"""Measures the aggregate frequency_table."""

from harness.timing import interleave
from harness.workloads import SERIAL

from .bench import Bench
from .results import show_goals, show_times, speed_up


def frequency(bench: Bench) -> None:
    queries = {
        "S": bench.mixed.scan,
        "`frequency_table`": "SELECT decision_tree.frequency_table(c3, target) FROM mixed",
        "`GROUP BY`": "SELECT c3, target, count(*) FROM mixed GROUP BY c3, target",
    }
    times = interleave({name: bench.timer(q, SERIAL) for name, q in queries.items()}, bench.runs)
    show_times(times)
    _, ours, grouping = times.values()
    show_goals(speed_up("`frequency_table(c3, target)`", ours, grouping, 1, 2))
