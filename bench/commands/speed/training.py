"""Measures the time and the memory of training on the table `mixed`."""

from contextlib import closing

from harness import workloads
from harness.report import MEGABYTE, megabytes, print_paragraph
from harness.workloads import TREE

from .bench import OURS, SLOW_PEER, Bench
from .results import Goal, accuracy_gap, against_peers, show_goals, show_trainings, speed_up


def tree(bench: Bench) -> None:
    scan, ours, theirs = bench.train_beside_peers(bench.mixed, bench.runs, with_slow_peer=True)
    single = max(theirs.keys() - {"LightGBM"}, key=lambda peer: theirs[peer].quality.accuracy)
    show_goals(
        Goal("Train the tree", ours.times / scan, "S", 2.8, 2),
        *against_peers(ours, theirs, speed=(2.5, 5), accuracy=-0.2),
        accuracy_gap(
            f"Accuracy against the best single tree, {single}",
            ours.quality, theirs[single].quality, -0.2,
        ),
    )


def defaults(bench: Bench) -> None:
    reference = bench.save(bench.mixed, "mixed", TREE)
    fits = {f"`{algorithm}`": bench.mixed.fit(algorithm, {}) for algorithm in ("auto", "c4.5")}
    times, trainings = bench.time_trainings(bench.mixed, fits)
    show_trainings(bench.mixed, times["S"], trainings)
    goals = []
    for name, training in trainings.items():
        work = f"Accuracy of {name} against the tree's {reference.accuracy:.2%}"
        goals.append(Goal(f"Train {name}", training.times / times["S"], "S", 12, 6))
        goals.append(accuracy_gap(work, training.quality, reference, 0))
    show_goals(*goals)


def exact(bench: Bench) -> None:
    if bench.slow_peer is None:
        with closing(bench.start_peers(bench.mixed)) as loaded:
            bench.slow_peer = bench.run_slow_peer(loaded)
    peer, method = bench.slow_peer
    unbinned, binned = "`max_bins` 0", "`max_bins` 255"
    fits = {
        unbinned: bench.mixed.fit("cart", {**TREE, "max_bins": 0}),
        binned: bench.mixed.fit("cart", TREE),
    }
    times, trainings = bench.time_trainings(bench.mixed, fits)
    show_trainings(bench.mixed, times["S"], {**trainings, SLOW_PEER: peer})
    print_paragraph(method)
    show_goals(
        speed_up(f"Against {SLOW_PEER}", times[unbinned], peer.times, 8),
        Goal("Against the binned tree", times[unbinned] / times[binned], "times as long", aim=2),
    )


def memory(bench: Bench) -> None:
    peak, size = bench.save(bench.mixed, "mixed", TREE).peak_memory, bench.mixed.size
    work = f"{megabytes(peak)} for a table of {megabytes(size)}"
    show_goals(Goal(work, peak / size, "of the table", 1, 0.25))


def scale(bench: Bench) -> None:
    small = bench.mixed
    large = workloads.generate(bench.connection, "mixed", 10 * bench.rows, table="tenfold")
    enough_memory = f"SET decision_tree.memory_limit = '{1024 + 4 * large.size // MEGABYTE}MB';"
    reference = bench.save(small, "mixed", TREE)
    times, trainings = bench.time_trainings(
        large, {OURS: large.fit("cart", TREE)},
        {"small": bench.timer(f"SELECT {small.fit('cart', TREE)} IS NULL")}, enough_memory,
    )
    show_trainings(large, times["S"], trainings)
    peak = megabytes(reference.peak_memory)
    print_paragraph(f"On {small.rows:,} rows it takes {times['small']} and {peak}.")
    growth = trainings[OURS].quality.peak_memory / reference.peak_memory
    show_goals(
        Goal("Time", times[OURS] / times["small"], "times as long", 12),
        Goal("Peak memory", growth, "times as much", 11),
    )
