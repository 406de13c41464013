"""Times our trainings and the peers' for the sections of the speed benchmark."""

from collections.abc import Mapping
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path

from harness import workloads
from harness.connection import Connection
from harness.peers import Peers
from harness.report import print_paragraph
from harness.timing import Timer, Times, interleave
from harness.workloads import CORES, LIMITS, SERIAL, TREE, Quality, Workload

from .results import Training, show_trainings

OURS = "decision_tree"
FAST_PEERS = ("LightGBM", "XGBoost")
SLOW_PEER = "scikit-learn"


class Bench:
    """Holds what the sections share. Each part is made on first use, so any can run alone."""

    def __init__(self, connection: Connection, rows: int, runs: int, data: Path | None) -> None:
        self.connection = connection
        self.rows = rows
        self.runs = runs
        self.data = data
        # This holds the slow peer's training and the note on its method, once it has run.
        self.slow_peer: tuple[Training, str] | None = None

    @cached_property
    def mixed(self) -> Workload:
        return workloads.generate(self.connection, "mixed", self.rows)

    def timer(self, statement: str, settings: str = "") -> Timer:
        return partial(self.connection.seconds, statement, settings)

    def save(self, workload: Workload, model: str, options: Mapping[str, object]) -> Quality:
        return workloads.train(self.connection, workload, model, workload.fit("cart", options))

    def start_peers(self, workload: Workload) -> Peers:
        return Peers(self.connection, workload, {**LIMITS, "threads": CORES})

    def time_trainings(
        self, workload: Workload, fits: Mapping[str, str], others: Mapping[str, Timer] = {},
        settings: str = "", runs: int | None = None,
    ) -> tuple[dict[str, Times], dict[str, Training]]:
        """Times the scan S, our `fits` and the `others` in turn.

        First an untimed run of each fit gives its quality, and is saved as the model "latest".
        """
        qualities = {
            name: workloads.train(self.connection, workload, "latest", fit, settings)
            for name, fit in fits.items()
        }
        timers = {name: self.timer(f"SELECT {fit} IS NULL", settings) for name, fit in fits.items()}
        times = interleave(
            {"S": self.timer(workload.scan, SERIAL), **timers, **others}, runs or self.runs
        )
        return times, {name: Training(times[name], qualities[name]) for name in fits}

    def run_slow_peer(self, loaded: Peers) -> tuple[Training, str]:
        times = Times([loaded.seconds(SLOW_PEER)])
        return (
            Training(times, loaded.quality[SLOW_PEER], loaded.transfer_seconds),
            f"- {SLOW_PEER} {loaded.method[SLOW_PEER]}. Being slow, it runs once, on `mixed` only.",
        )

    def train_beside_peers(
        self, workload: Workload, runs: int, with_slow_peer: bool = False
    ) -> tuple[Times, Training, dict[str, Training]]:
        """Times the tree and the peers, prints a table, and returns S and the trainings."""
        with closing(self.start_peers(workload)) as loaded:
            times, trainings = self.time_trainings(
                workload, {OURS: workload.fit("cart", TREE)},
                {peer: partial(loaded.seconds, peer) for peer in FAST_PEERS}, runs=runs,
            )
            theirs = {
                peer: Training(times[peer], loaded.quality[peer], loaded.transfer_seconds)
                for peer in FAST_PEERS
            }
            methods = [f"- {peer} {loaded.method[peer]}." for peer in FAST_PEERS]
            if with_slow_peer:
                self.slow_peer = self.run_slow_peer(loaded)
                theirs[SLOW_PEER], method = self.slow_peer
                methods.append(method)
        show_trainings(workload, times["S"], {**trainings, **theirs})
        print_paragraph("\n".join(methods))
        return times["S"], trainings[OURS], theirs
