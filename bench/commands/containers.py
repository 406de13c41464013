"""Compares features from inside a column with the same data in plain columns.

The part "vectors" needs a PostgreSQL that has pgvector.
"""

import json
import os
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from harness import cluster, datasets, peers
from harness.cluster import literal
from harness.connection import Connection, Coprocess
from harness.parts import Parts
from harness.report import Table

NOISE = 300
TIMED_RUNS = 5
EXPAND = """options => '{"expand": true}'"""


def uniform(*salts: str) -> str:
    return f"(hashtextextended(concat_ws(' ', {', '.join(salts)}), 0) & 1048575) / 1048576.0"


def held_out_score(table: str, algorithm: str, metric: str) -> float:
    return float(cluster.value(
        f"""SELECT value FROM decision_tree.evaluate(
                decision_tree.fit('SELECT * FROM {table} WHERE fold > 0', 'target',
                                  exclude => '{{fold}}', algorithm => '{algorithm}', {EXPAND}),
                'SELECT * FROM {table} WHERE fold = 0')
            WHERE metric = '{metric}' AND class IS NULL"""
    ))


def planted(_: Path) -> None:
    """The cell 7 of each row holds the signal. A tenth of the targets are flipped."""
    cluster.run(
        f"""CREATE TABLE cells AS SELECT i, k, ({uniform("i", "k")})::real AS x
            FROM generate_series(1, 5000) i, generate_series(1, {NOISE}) k"""
    )
    target = f"bool_or(k = 7 AND x < 0.2) <> ({uniform('i')} < 0.1) AS target, i % 5 AS fold"
    words = "array_agg('w' || k) FILTER (WHERE x < 0.2)"
    table = Table("signal in", "algorithm", "accuracy", "flattened")
    for name, packed, cell in (
        ("nested key", "jsonb_build_object('a', jsonb_object_agg(k, x))", "x"),
        ("tag", words, "(x < 0.2)::int"),
        ("word", f"array_to_tsvector({words})", "(x < 0.2)::int"),
        ("position", "array_agg(x ORDER BY k)", "x"),
    ):
        flat = ", ".join(f"row[{k}] AS c{k}" for k in range(1, NOISE + 1))
        cluster.run(
            f"""DROP TABLE IF EXISTS packed, flat;
                CREATE TABLE packed AS SELECT {packed} AS c, {target} FROM cells GROUP BY i;
                CREATE TABLE flat AS SELECT {flat}, target, fold
                FROM (SELECT array_agg({cell} ORDER BY k) AS row, {target}
                      FROM cells GROUP BY i) rows"""
        )
        for algorithm in ("auto", "boosting"):
            table.row(name, algorithm, *(f"{held_out_score(source, algorithm, 'accuracy'):.3f}"
                                         for source in ("packed", "flat")))


def packed(folder: Path) -> None:
    """The score is the AUC for two classes, the accuracy for more, and else the RMSE."""
    folder /= "business"
    table = Table("data set", "score/plain", "time/plain")
    for task, metric in (("binary", "auc"), ("multiclass", "accuracy"), ("regression", "rmse")):
        for name in datasets.names(folder, task):
            dataset = datasets.load(folder, name)
            cluster.run(
                f"""DROP TABLE IF EXISTS packed, flat;
                    CREATE TABLE flat AS {dataset.select()};
                    CREATE TABLE packed AS
                    SELECT to_jsonb(t) - 'target' - 'fold' AS c, target, fold FROM flat t"""
            )
            with closing(Connection()) as connection:
                runs = [[connection.seconds(
                    f"""SELECT decision_tree.fit('{source}', 'target', exclude => '{{fold}}',
                                                 {EXPAND}) IS NULL"""
                ) for source in ("packed", "flat")] for _ in range(TIMED_RUNS)]
            own, plain = (held_out_score(source, "auto", metric) for source in ("packed", "flat"))
            table.row(name, f"{own / plain:.3f}",
                      f"{statistics.median(run[0] / run[1] for run in runs):.2f}")


def vectors(_: Path) -> None:
    rows, dimensions = 100_000, 1536
    options = json.dumps({"trees": 100, "expand": True})
    table = Table("100 rounds", "seconds", "training log loss")
    with tempfile.NamedTemporaryFile() as file, closing(Connection()) as connection:
        command = [peers.interpreter(), peers.script_path("embeddings.py"),
                   str(rows), str(dimensions), file.name]
        with closing(Coprocess("LightGBM", command)) as peer:
            peer.receive()
            connection.run("CREATE EXTENSION vector;")
            connection.run(f"CREATE UNLOGGED TABLE embedded (v vector({dimensions}), y boolean);")
            connection.run(f"\\copy embedded FROM '{file.name}' (FORMAT binary)")
            connection.run("VACUUM ANALYZE embedded;")
            seconds = connection.seconds(
                f"""SELECT decision_tree.save('m', decision_tree.fit(
                        'embedded', 'y', algorithm => 'boosting', options => {literal(options)}))"""
            )
            [peak] = connection.run("SELECT decision_tree.last_run() -> 'peak_memory';")
            loss = cluster.value("""SELECT value FROM decision_tree.evaluate('m', 'embedded')
                                    WHERE metric = 'log_loss'""")
            table.row("ours", f"{seconds:.1f}", f"{float(loss):.4f}")
            for name, is_quantised in (("LightGBM", False), ("LightGBM quantised", True)):
                settings = {"num_threads": os.cpu_count(), "use_quantized_grad": is_quantised}
                peer.send(json.dumps(settings))
                theirs, their_loss = map(float, peer.receive().split())
                table.row(name, f"{theirs:.1f}", f"{their_loss:.4f}")
    print(f"\nOur training took {int(peak) / 1e6:.0f} MB.")


def tags(_: Path) -> None:
    """Each of 50,000 tags is in about 200 rows. Nine in ten with t7 are true, and else one."""
    cluster.run(
        f"""CREATE TABLE tagged AS
            SELECT tags, {uniform("i")} < CASE WHEN 't7' = ANY (tags) THEN 0.9 ELSE 0.1 END AS y
            FROM (SELECT i, array_agg('t' || floor(50000 * {uniform("i", "k")})) AS tags
                  FROM generate_series(1, 1000000) i, generate_series(1, 10) k GROUP BY i) rows"""
    )
    with closing(Connection()) as connection:
        seconds = connection.seconds("SELECT decision_tree.train('t', 'tagged', 'y', '{tags}')")
    print(f"One tree took {seconds:.1f} s:")
    for [line] in cluster.run("SELECT decision_tree.show('t')"):
        print(line)


PARTS = Parts(planted, packed, vectors, tags)
add_arguments, run = PARTS.add_arguments, PARTS.run
