"""Scores the losses, the intervals and the isolation forest, with default options.

The figures are computed here from the predictions, pooled over each set's fixed folds. The peers'
were recorded on the same folds, except for the isolation forest's time.
"""

import json
import statistics
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from harness import cluster, datasets, peers
from harness.cluster import literal
from harness.connection import Connection, Coprocess
from harness.parts import Parts
from harness.report import Table

COVERAGE = 0.9
SEEDS = 5
TIMED_RUNS = 7


def predict_held_out(
    table: str, target: str, algorithm: str, options: Mapping[str, object], call: str,
    exclude: str = "",
) -> None:
    """Makes the table `held_out` of every row, with `call` of a model m of the other folds."""
    cluster.run(
        f"""DROP TABLE IF EXISTS held_out;
            CREATE TABLE held_out AS
            WITH models AS MATERIALIZED (
                SELECT k, decision_tree.fit('SELECT * FROM {table} WHERE fold <> ' || k, '{target}',
                    exclude => '{{fold,file_row{exclude}}}', algorithm => '{algorithm}',
                    options => {literal(json.dumps(options))}) AS m
                FROM (SELECT DISTINCT fold AS k FROM {table}) folds)
            SELECT t.{target} AS y, to_jsonb(t) -> 'exposure' AS exposure, p.*
            FROM models, LATERAL (SELECT * FROM {table} WHERE fold = k OFFSET 0) t,
                 decision_tree.{call}(m, t) p"""
    )


def claims(folder: Path) -> None:
    folder /= "claims"
    name = datasets.load(folder, "car_claims").name
    recorded = {(row["peer"], row["metric"]): float(row["value"])
                for row in datasets.read_csv(folder / "reference.csv")}
    poisson = "avg(2 * (CASE WHEN y > 0 THEN y * ln(y / (e * p)) ELSE 0 END - y + e * p))"
    tweedie = "sum(e * 4 * (y / e / sqrt(p) + sqrt(p) - 2 * sqrt(y / e))) / sum(e)"
    table = Table("loss", "algorithm", "deviance", "constant", "LightGBM")
    for loss, algorithm, target, other, deviance in (
        ("poisson", "boosting", "claims", "amount", poisson),
        ("poisson", "auto", "claims", "amount", poisson),
        ("tweedie", "boosting", "amount", "claims", tweedie),
    ):
        options = {"loss": loss, "exposure": "exposure"}
        predict_held_out(name, target, algorithm, options, "predict_value", f",{other}")
        value = cluster.value(
            f"SELECT {deviance} FROM held_out, CAST(exposure AS float8) e WHERE e > 0"
        )
        table.row(loss, algorithm, f"{float(value):.5g}", *(
            f"{recorded[peer, f'{loss}_deviance']:.5g}"
            for peer in ("constant_rate", f"lightgbm_{loss}")
        ))


def regression_sets(folder: Path) -> list[str]:
    names = datasets.names(folder / "business", "regression")
    for name in names:
        cluster.run(f"DROP TABLE IF EXISTS {name}")
        datasets.load(folder / "business", name)
    return names


def quantiles(folder: Path) -> None:
    recorded = {(row["dataset"], row["metric"]): float(row["value"])
                for row in datasets.read_csv(folder / "business" / "reference.csv")
                if row["peer"] == "lightgbm_quantile"}
    table = Table("pinball/LightGBM", "0.1", "below", "0.9", "below")
    ratios = []
    for name in regression_sets(folder):
        cells = []
        for percent in (10, 90):
            share = percent / 100
            options = {"loss": "quantile", "quantile": share}
            predict_held_out(name, "target", "boosting", options, "predict_value")
            [[loss, below]] = cluster.run(
                f"""SELECT avg(greatest({share} * (y - p), {share - 1} * (y - p))),
                           avg((y < p)::int) FROM held_out"""
            )
            ratios.append(float(loss) / recorded[name, f"pinball_{percent}"])
            cells += [f"{ratios[-1]:.3f}", f"{float(below):.1%}"]
        table.row(name, *cells)
    print(f"\nThe geometric mean is {statistics.geometric_mean(ratios):.3f}.")


def intervals(folder: Path) -> None:
    """The width is a multiple of the constant one that covers as many of the same rows."""
    table = Table("data set", "algorithm", "covered", "worst fifth", "width")
    for name in regression_sets(folder):
        for algorithm in ("auto", "boosting"):
            options = {"interval": COVERAGE, "task": "regression"}
            predict_held_out(name, "target", algorithm, options, "predict_interval")
            [[covered, worst, width]] = cluster.run(
                """WITH rows AS (SELECT *, (y BETWEEN low AND high)::int AS is_in,
                                        ntile(5) OVER (ORDER BY value, md5(ctid::text)) AS fifth
                                 FROM held_out),
                        whole AS (SELECT avg(is_in) AS covered, avg(high - low) AS width FROM rows)
                   SELECT covered, (SELECT avg(is_in) FROM rows GROUP BY fifth ORDER BY 1 LIMIT 1),
                          width / 2 / (SELECT percentile_disc(covered) WITHIN GROUP
                                              (ORDER BY abs(y - value)) FROM rows) FROM whole"""
            )
            table.row(name, algorithm, f"{float(covered):.1%}", f"{float(worst):.1%}",
                      f"{float(width):.2f}")


def isolate(name: str, seed: int) -> str:
    return f"""decision_tree.fit('{name}', NULL, exclude => '{{target,fold,file_row}}',
                                 algorithm => 'isolation', options => '{{"seed": {seed}}}')"""


def time_isolation(name: str, columns: str) -> None:
    """Each side has one thread. Our times include reading the table."""
    with tempfile.NamedTemporaryFile() as file, closing(Connection()) as connection:
        connection.run(f"\\copy (SELECT {columns} FROM {name}) TO '{file.name}' (FORMAT csv)")
        connection.run(f"SELECT decision_tree.save('m', {isolate(name, 0)});")
        command = [peers.interpreter(), peers.script_path("isolation.py"), file.name]
        serial = "SET decision_tree.max_threads = 1; SET max_parallel_workers_per_gather = 0;"
        score = f"SELECT sum(decision_tree.anomaly_score('m', t)) FROM {name} t"
        runs = []
        with closing(Coprocess("scikit-learn", command, OMP_NUM_THREADS="1")) as peer:
            for _ in range(TIMED_RUNS):
                peer.send("")
                runs.append([*map(float, peer.receive().split()),
                             connection.seconds(f"SELECT {isolate(name, 0)} IS NULL", serial),
                             connection.seconds(score, serial)])
    their_fit, their_score, fit, scoring = (
        statistics.median(run[i] for run in runs) for i in range(len(runs[0]))
    )
    print()
    table = Table(f"seconds, {name}", "ours", "scikit-learn", "times as fast")
    for work, ours, theirs in (("fit", fit, their_fit), ("score", scoring, their_score),
                               ("both", fit + scoring, their_fit + their_score)):
        table.row(work, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}")


def isolation(folder: Path) -> None:
    folder /= "outliers"
    table = Table("data set", "AUC", "scikit-learn")
    figures = []
    for row in datasets.read_csv(folder / "reference.csv"):
        dataset = datasets.load(folder, row["dataset"])
        areas = [
            float(cluster.value(
                f"""WITH model AS MATERIALIZED (SELECT {isolate(dataset.name, seed)} AS m),
                    scored AS (SELECT decision_tree.anomaly_score(m, t) AS score,
                                      target <> (SELECT mode() WITHIN GROUP (ORDER BY target)
                                                 FROM {dataset.table}) AS is_outlier
                               FROM model, {dataset.table} t),
                    ranked AS (SELECT *, (rank() OVER w + count(*) OVER w) / 2.0 AS place
                               FROM scored WINDOW w AS (ORDER BY score))
                    SELECT (avg(place) FILTER (WHERE is_outlier)
                            - avg(place) FILTER (WHERE NOT is_outlier)) / count(*) + 0.5
                    FROM ranked"""
            ))
            for seed in range(SEEDS)
        ]
        figures.append((statistics.fmean(areas), float(row["value"])))
        table.row(dataset.name, *(f"{area:.4f}" for area in figures[-1]))
    table.row("mean", *(f"{statistics.fmean(column):.4f}" for column in zip(*figures)))
    features = [name for name in dataset.column_types if name not in ("fold", "target")]
    time_isolation(dataset.name, ", ".join(features))


PARTS = Parts(claims, quantiles, intervals, isolation)
add_arguments, run = PARTS.add_arguments, PARTS.run
