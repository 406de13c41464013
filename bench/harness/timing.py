"""Takes interleaved measurements, and summarises them."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# A timer does its work once, and returns the seconds that it took.
Timer = Callable[[], float]


@dataclass(frozen=True)
class Times:
    seconds: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def __truediv__(self, other: "Times") -> float:
        return self.median / other.median

    def __str__(self) -> str:
        unit, scale = ("s", 1) if self.median >= 1 else ("ms", 10**3)
        if self.median < 0.001:
            unit, scale = "µs", 10**6
        digits = 2 if self.median * scale < 10 else 1
        median, least, most = (
            f"{figure * scale:.{digits}f}"
            for figure in (self.median, min(self.seconds), max(self.seconds))
        )
        spread = f"{least} to {most}" if len(self.seconds) > 1 else "one run"
        return f"{median} {unit} ({spread})"


def interleave(timers: Mapping[str, Timer], runs: int) -> dict[str, Times]:
    """Runs the timers in turn, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(runs)]
    return {name: Times([seconds[name] for seconds in rounds]) for name in timers}


def prepared_latency(script: str) -> float:
    """Runs a pgbench script as prepared statements for a second, and returns its mean seconds.

    The first tenth of the transactions is left out, as it fills a new connection's caches.
    """
    with tempfile.TemporaryDirectory() as folder:
        pgbench = subprocess.run(
            ["pgbench", "--no-vacuum", "--protocol=prepared", "--time=1", "--file=-", "--log"],
            input=script, capture_output=True, text=True, cwd=folder,
        )
        if pgbench.returncode != 0:
            sys.exit(f"pgbench failed:\n{pgbench.stderr}")
        (log,) = Path(folder).iterdir()
        microseconds = [int(line.split()[2]) for line in log.read_text().splitlines()]
    return statistics.fmean(microseconds[(len(microseconds) + 8) // 10:]) / 10**6
