"""Holds the measured trainings and the speed goals, and prints them as Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.report import megabytes, print_paragraph, print_table
from harness.timing import Times
from harness.workloads import Quality, Workload


@dataclass(frozen=True)
class Goal:
    """A goal holds a measured figure, the bound that it must reach, and the one to aim for."""

    work: str
    figure: float
    unit: str
    must: float | None = None
    aim: float | None = None
    at_least: bool = False

    def verdict(self, bound: float | None) -> list[str]:
        if bound is None:
            return ["", ""]
        met = self.figure >= bound if self.at_least else self.figure <= bound
        return [f"{'≥' if self.at_least else '≤'} {bound:.3g}", "yes" if met else "**no**"]

    def cells(self) -> list[str]:
        figure = f"{self.figure:,.{0 if isinstance(self.figure, int) else 2}f} {self.unit}"
        return [self.work, figure, *self.verdict(self.must), *self.verdict(self.aim)]


@dataclass(frozen=True)
class Training:
    times: Times
    quality: Quality
    transfer_seconds: float | None = None  # A peer's data takes this long to export and load.


def speed_up(
    work: str, ours: Times, theirs: Times, must: float | None = None, aim: float | None = None
) -> Goal:
    return Goal(work, theirs / ours, "times as fast", must, aim, at_least=True)


def accuracy_gap(work: str, ours: Quality, theirs: Quality, must: float | None = None) -> Goal:
    return Goal(work, 100 * (ours.accuracy - theirs.accuracy), "points", must, at_least=True)


def against_peers(
    ours: Training, theirs: Mapping[str, Training], speed: tuple[float, float | None],
    accuracy: float | None,
) -> list[Goal]:
    fastest = min(theirs, key=lambda peer: theirs[peer].times.median)
    best = max(theirs, key=lambda peer: theirs[peer].quality.accuracy)
    return [
        speed_up(f"Against the fastest peer, {fastest}", ours.times, theirs[fastest].times, *speed),
        accuracy_gap(
            f"Accuracy against the best peer, {best}", ours.quality, theirs[best].quality, accuracy
        ),
    ]


def show(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print_table(headings, rows)
    print(flush=True)


def show_goals(*goals: Goal) -> None:
    show(["Goal", "Figure", "Must reach", "Met", "Aim for", "Met"], [g.cells() for g in goals])


def show_times(times: Mapping[str, Times]) -> None:
    rows = [[name, str(time), f"{time / times['S']:.2f}"] for name, time in times.items()]
    show(["Statement", "Time", "In S"], rows)


def show_trainings(workload: Workload, scan: Times, trainings: Mapping[str, Training]) -> None:
    size = megabytes(workload.size)
    print_paragraph(f"`{workload.table}`: {workload.rows:,} rows, {size}. S is {scan}.")
    show(
        ["Learner", "Time", "In S", "Export and load", "Accuracy", "Leaves", "Peak memory"],
        [
            [
                name, str(training.times), f"{training.times / scan:.2f}",
                "" if training.transfer_seconds is None else f"{training.transfer_seconds:.2f} s",
                f"{training.quality.accuracy:.2%}", f"{training.quality.leaves:,}",
                megabytes(training.quality.peak_memory),
            ]
            for name, training in trainings.items()
        ],
    )
