"""Models of extreme shapes, odd names, other tools' models, the options and the example."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import boosters
import tables
from exported_onnx import Exported, fit, save, stored

PROJECT = Path(__file__).parents[2]
RANDOM_ROWS = "FROM (SELECT setseed(0.5)) s, generate_series(1, 1500) i"


def create(db, query):
    db.execute("DROP TABLE IF EXISTS rows")
    db.execute(f"CREATE TABLE rows AS {query}")
    db.execute("ALTER TABLE rows ADD row_id bigint GENERATED ALWAYS AS IDENTITY")


@pytest.mark.parametrize("algorithm, target", [
    *[(algorithm, "'only'") for algorithm in ("auto", "c4.5", "rules", "forest", "boosting")],
    *[(algorithm, "2.5") for algorithm in ("auto", "forest", "boosting")],
    ("boosting", "i % 2 = 0"), ("c4.5", "i % 2 = 0"),
])
def test_model_without_a_split(db, algorithm, target):
    create(db, f"SELECT 'same' AS x, {target} AS y FROM generate_series(1, 40) i")
    fit(db, "rows", "y", algorithm)
    exported = Exported(db)
    assert exported.inputs == ["x", "x_is_null"]
    exported.check("rows")


def test_names_that_the_graph_would_use(db):
    names = ["label", "probabilities", "label_", "t0", "t1", "t7", "a", "a_is_null", "rows ",
             'q"; \\ 漢\n']
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(3, size=(400, len(names))), columns=names)
    frame["y"] = np.where(frame.sum(axis=1) > len(names), '"x"\\', "")
    tables.store(db, "rows", frame)
    fit(db, "rows", "y", "id3", features=names)
    exported = Exported(db)
    assert set(names) < set(exported.inputs)
    assert exported.outputs == ["label__", "probabilities_"]
    columns = json.loads(exported.metadata["inputs"])
    assert {"name": "a", "type": "integer", "is_null": "a_is_null_"} in columns
    exported.check("rows")


def test_options_choose_the_inputs(db):
    create(db, "SELECT i AS n, 'same' AS idle, (i % 2)::text AS odd, i * (i % 2) + 0.5 AS y "
               "FROM generate_series(1, 200) i")
    fit(db, "rows", "y", "cart")
    for options, inputs in [
        ({}, ["n", "n_is_null", "odd", "odd_is_null"]),
        ({"not_null": ["n"]}, ["n", "odd", "odd_is_null"]),
        ({"not_null": True, "inputs": "all"}, ["n", "idle", "odd"]),
    ]:
        exported = Exported(db, **options)
        assert exported.inputs == inputs
        exported.check("rows")


def test_features_inside_columns(db):
    create(db, f"""
        SELECT CASE WHEN i % 9 > 0 THEN jsonb_build_object(
                   'plan', chr(97 + i % 3), 'use', jsonb_build_object('n', i % 7)) END AS doc,
               CASE WHEN i % 13 > 0 THEN ARRAY['t' || i % 4] END AS tags,
               ARRAY[i % 5, 1]::float8[] AS point, (i % 11)::money AS price,
               i % 3 + i % 7 + i % 4 + i % 5 + i % 11 + 0.5 AS y {RANDOM_ROWS}""")
    fit(db, "rows", "y", "forest", {"trees": 5, "expand": True})
    exported = Exported(db)
    reads = " ".join(column["sql"] for column in json.loads(exported.metadata["inputs"]))
    assert all(word in reads for word in ("plan", "use", "tags", "point", "price"))
    exported.check("rows")


def comb(depth):
    """Each split parts one value from the higher ones."""
    size = 2 * depth + 1
    splits = [i % 2 == 0 and i < size - 1 for i in range(size)]
    return {
        "parent": [None] + [(i - 1) // 2 * 2 for i in range(1, size)],
        "branch": [str(i // 2) if i % 2 else None for i in range(size)],
        "feature": [0 if is_split else None for is_split in splits],
        "gain": [0 if is_split else None for is_split in splits],
        "unknown": [None] * size, "value": list(range(size)), "squared_error": [0] * size,
        "weight": [1 if i % 2 else depth + 1 - i // 2 for i in range(size)],
    }


@pytest.mark.parametrize("algorithm, options, depths, loops", [
    ("cart", {}, [1000], False),
    ("cart", {}, [10_000], True),
    ("cart", {"missing": "fractional"}, [10_000], True),
    ("forest", {"trees": 3}, [5, 3000, 7], True),
])
def test_deep_trees(db, algorithm, options, depths, loops):
    create(db, "SELECT x, 1.5 AS y FROM unnest('{0,1,999,1000,2999,9999,10000,NULL}'::int[]) x")
    fit(db, "rows", "y", algorithm, options)
    save(db, {**stored(db), "trees": [comb(depth) for depth in depths]})
    exported = Exported(db)
    assert ("Loop" in exported.operators()) == loops
    exported.check("rows")


@pytest.mark.parametrize("algorithm, options", [
    ("cart", {"prune": "none", "max_depth": 2}), ("id3", {}), ("forest", {"trees": 2}),
])
def test_thousands_of_categories(db, algorithm, options):
    create(db, "SELECT nullif(i / 3, 7)::text AS x, (hashint4(i / 3) & 3)::text AS y "
               "FROM generate_series(1, 30000) i")
    fit(db, "rows", "y", algorithm, {**options, "categorical": ["x"]})
    Exported(db).check("rows")


@pytest.mark.parametrize("classes, base", [
    (2, [700]), (2, [-700]), (3, [900, 899, -900]), (3, [-400, -401, -402]), (1, [400]),
])
def test_margins_beyond_the_widest(db, classes, base):
    create(db, f"SELECT i AS x, {f'(i % {classes})::text' if classes > 1 else 'i + 0.5'} AS y "
               "FROM generate_series(1, 90) i")
    fit(db, "rows", "y", "boosting", {"trees": 2, **({"loss": "gamma"} if classes == 1 else {})})
    save(db, {**stored(db), "base": base})
    Exported(db).check("rows")


@pytest.mark.parametrize("unit", [1e-60, 1e60])
def test_interval_with_trees(db, unit):
    create(db, f"""SELECT x, z, {unit} * (x + (0.1 + z ^ 2) * (random() - 0.5) * 3) AS y
                   FROM (SELECT random() AS x, random() AS z {RANDOM_ROWS}) t""")
    fit(db, "rows", "y", "boosting", {"trees": 30, "interval": 0.8})
    assert stored(db)["interval"]["trees"]
    exported = Exported(db)
    assert exported.outputs == ["value", "low", "high"]
    exported.check("rows")


@pytest.mark.parametrize("library, parameters", [
    (boosters.Lightgbm, {"objective": "regression", "zero_as_missing": True}),
    (boosters.Lightgbm, {"objective": "multiclass", "num_class": 3}),
    (boosters.Xgboost, {"objective": "count:poisson"}),
    (boosters.Xgboost, {"objective": "multi:softprob", "num_class": 3}),
])
def test_imported_model(db, library, parameters):
    """XGBoost's sums in 32 bits would show, as the comparison is to nine digits."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({
        "x": random.choice([0, 1e-36, -2e-35, np.nan, -1, 0.1, 2], 900), "z": random.random(900),
        "kind": pd.Categorical(random.choice(list("abcdef"), 900)),
    })
    target = ((frame.x == 0) + frame.z * 2 + frame.kind.cat.codes % 2).astype(int) % 3
    peer = library(frame, target, rounds=150, **parameters)
    boosters.save(db, peer.files()[0])
    tables.store(db, "rows", pd.concat([frame, boosters.near_thresholds(frame, peer.thresholds())]))
    Exported(db).check("rows")


@pytest.fixture
def lenses(db):
    db.execute("DROP TABLE IF EXISTS lenses")
    subprocess.run(["psql", "-Xq", "-f", PROJECT / "examples/lenses.sql"], check=True)


def test_example(db, lenses):
    script = PROJECT / "examples/serve_onnx.py"
    output = subprocess.check_output([sys.executable, script], text=True)
    query = "SELECT predict('lenses', p), predict_proba('lenses', p) FROM (VALUES (%s::jsonb)) t(p)"
    lines = []
    for patient in [{"tear_rate": "normal", "astigmatic": "no"}, {"tear_rate": "reduced"}]:
        lens, shares = db.execute(query, [json.dumps(patient)]).fetchone()
        lines.append(f"{lens}, with probability {shares[lens]:.2f}")
    assert output.splitlines() == lines


def test_first_steps_of_the_manual(db, lenses, tmp_path):
    db.execute("SELECT FROM train('lenses', 'lenses', 'lens')")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (PROJECT / "docs/onnx.md").read_text(), re.S))
    subprocess.run(["sh", "-c", blocks["sh"]], cwd=tmp_path, check=True)
    output = subprocess.check_output([sys.executable, "-c", blocks["python"]], cwd=tmp_path)
    assert output.decode() == blocks["python"].split("  # ")[-1]
