"""Each kind of model and column gives the same answers in ONNX Runtime, on awkward values too."""

import copy
import json
import math
from decimal import Decimal

import numpy as np
import psycopg
import pytest

import tables
from exported_onnx import Exported, fit, save, stored

# Each column has its type, its value for a fraction u, and values that training does not meet.
MOMENTS = ["infinity", "-infinity", "4713-01-01 BC", "1969-12-31 23:59:59.999999", "1970-01-01",
           "1900-02-28", "1900-03-01", "2000-02-29", "2100-03-01", "2369-12-31", "294000-12-31"]
FLOATS = ["NaN", "Infinity", "-Infinity", "-0", "1e-40", "3e38"]
WHOLES = [-2**63, 2**63 - 1, 0, -1]
COLUMNS = {
    "word": ("text", "(ARRAY['', 'a', 'grün', 'it''s', 'None', 'z'])[1 + floor(u * 6)]", ["new"]),
    "zone": ("text", "'z' || floor(u * 90)::int * 37 % 90", ["z90", ""]),
    "code": ("char(4)", "chr(65 + floor(u * 3)::int)", ["zz"]),
    "nick": ("citext", "(ARRAY['Ab', 'aB', 'C', 'd'])[1 + floor(u * 4)]", ["AB", "E"]),
    "size": ("onnx_size", "(enum_range(NULL::onnx_size))[1 + floor(u * 3)]", ["huge"]),
    "token": ("uuid", "md5(floor(u * 3)::text)", ["0" * 32]),
    "flag": ("boolean", "u > 0.5", []),
    "count": ("bigint", "floor(u * 12) * 3 - 14", WHOLES),
    "huge": ("bigint", "4611686018427387904 + floor(u * 40)::bigint", WHOLES),
    "single": ("real", "floor(u * 25) / 10 - 1", FLOATS),
    "double": ("float8", "1 + floor(u * 40) * 2.3e-16", FLOATS),
    "exact": ("numeric", "round(u::numeric * 3, 1)", FLOATS),
    "day": ("date", "date '1969-06-01' + floor(u * 1200)::int", MOMENTS),
    "clock": ("time", "time '00:00' + u * interval '24 hours'", ["24:00", "00:00"]),
    "moment": ("timestamp", "timestamp '2023-06-01' + u * interval '500 days'", MOMENTS),
    "far": ("timestamptz", "timestamptz '9000-01-01' + floor(u * 40) * interval '1 us'", MOMENTS),
    "span": ("interval", "floor(u * 14) * interval '1 month 1 us'", ["-3 days", "0"]),
}
STEPS = {"date": "1", "time": "interval '1 us'", "timestamp": "interval '1 us'",
         "timestamptz": "interval '1 us'", "interval": "interval '1 us'"}
TARGETS = ["two", "three", "amount"]


@pytest.fixture(scope="module", autouse=True)
def mixed(db):
    """Every column bears on the targets, and is NULL in a tenth of the rows."""
    db.execute("CREATE EXTENSION IF NOT EXISTS citext")
    db.execute("CREATE TYPE onnx_size AS ENUM ('small', 'medium', 'large', 'huge')")
    db.execute("SELECT setseed(0.25)")
    cells = ", ".join(
        f"(SELECT ({value})::{kind} FROM (SELECT us[{i}]) d(u) WHERE random() < 0.9) AS {name}"
        for i, (name, (kind, value, _)) in enumerate(COLUMNS.items(), 1)
    )
    db.execute(
        f"""CREATE TABLE mixed AS
            SELECT {cells}, (signal > 0)::text AS two, exp(signal) AS amount,
                   chr(97 + width_bucket(signal, -0.5, 0.5, 1)) AS three
            FROM (SELECT array_agg(u ORDER BY k) AS us, sum(u - 0.5) AS signal
                  FROM (SELECT i, k, random() AS u FROM generate_series(1, 1200) i,
                               generate_series(1, {len(COLUMNS)}) k) draws
                  GROUP BY i ORDER BY i) t"""
    )


def thresholds(model):
    for tree in model["trees"] + model.get("interval", {}).get("trees", []):
        for parent, branch in zip(tree["parent"][1:], tree["branch"][1:]):
            yield tree["feature"][parent], branch
        for surrogates in tree.get("surrogates", []):
            yield from ((s["feature"], side) for s in surrogates or [] for side in s["branch"])
    for rule in model.get("rules", []):
        yield from ((condition["feature"], condition.get(end))
                    for condition in rule["conditions"] for end in ("above", "up_to"))


def neighbours(db, kind, text):
    if kind == "boolean":
        return [False, True]
    if kind == "integer":
        return [math.floor(Decimal(text)) + step for step in (-1, 0, 1)]
    if kind in STEPS:
        query = f"SELECT ARRAY[v - {STEPS[kind]}, v, v + {STEPS[kind]}]::text[] FROM "
        return db.execute(query + f"(SELECT %s::{kind}) t(v)", [text]).fetchone()[0]
    value = (np.float32 if kind == "real" else np.float64)(text)
    return [str(np.nextafter(value, type(value)(end))) for end in (-np.inf, value, np.inf)]


def make_probes(db, columns=COLUMNS, repeats=2):
    """Adds to the training rows some with odd values, values at thresholds, and many NULLs."""
    model = stored(db)
    changes = [{name: value} for name in columns for value in COLUMNS[name][2]]
    for position, text in sorted({pair for pair in thresholds(model) if isinstance(pair[1], str)}):
        feature = model["features"][position]
        if "part" not in feature and "categories" not in feature:
            changes += [{feature["name"]: near} for near in neighbours(db, feature["type"], text)]
    random = np.random.default_rng(0)
    changes += [{name: None for name in COLUMNS if random.random() < share}
                for share in np.linspace(0, 1, 100)]
    db.execute("DROP TABLE IF EXISTS probes")
    db.execute(
        """CREATE TABLE probes AS SELECT *, row_number() OVER () AS row_id FROM (
             SELECT changed.*
             FROM jsonb_array_elements(%s) WITH ORDINALITY c(change, n)
             JOIN (SELECT m, row_number() OVER () AS k FROM mixed m) base ON k = n %% 1200 + 1,
                  jsonb_populate_record(m, change) changed
             UNION ALL TABLE mixed) t""",
        [json.dumps(changes * repeats)],
    )


def check(db, target, algorithm, options):
    fit(db, "mixed", target, algorithm, options, features=list(COLUMNS))
    make_probes(db)
    exported = Exported(db)
    exported.check("probes")
    return exported


FEW = {"trees": 12}
GROWN = {"prune": "none"}
COSTS = {"costs": {"a": {"b": 4, "c": 0.5}, "c": {"b": 3}}, "class_weight": {"b": 1.5}}
ORDERED = {"ordered": ["word", "zone", "size", "flag"]}
RECIPES = [
    *[(target, algorithm, {}) for target in TARGETS for algorithm in ("auto", "cart")],
    *[(target, "chaid", {"min_leaf": 5, "alpha_split": 0.9}) for target in TARGETS],
    *[(target, algorithm, FEW) for target in TARGETS for algorithm in ("forest", "boosting")],
    *[("three", algorithm, options) for algorithm in ("c4.5", "id3", "rules")
      for options in ({}, COSTS, ORDERED)],
    *[("three", algorithm, {**FEW, **options}) for algorithm in ("forest", "boosting")
      for options in (COSTS, ORDERED, {"class_weight": {"a": 5}}, {"unseen": "missing"})],
    *[(target, "cart", {**GROWN, "missing": missing}) for target in ("three", "amount")
      for missing in ("surrogate", "fractional", "drop")],
    ("three", "cart", {**GROWN, **ORDERED, "missing": "surrogate", "unseen": "typical"}),
    ("three", "c4.5", {**GROWN, "categories": "grouped", "unseen": "typical"}),
    ("three", "id3", {"missing": "learned"}),
    ("two", "boosting", {**FEW, "class_weight": {"true": 3}}),
    ("two", "boosting", {"trees": 300, "max_leaves": 3}),
    *[("amount", "boosting", {**FEW, "loss": loss}) for loss in ("gamma", "quantile")],
    ("amount", "cart", {"loss": "poisson"}),
    *[("amount", algorithm, {**options, "interval": 0.8}) for algorithm, options in
      [("auto", {}), ("cart", {"missing": "fractional"}), ("forest", FEW), ("boosting", FEW)]],
    (None, "isolation", FEW),
]


@pytest.mark.parametrize("target, algorithm, options", RECIPES, ids=str)
def test_recipe(db, target, algorithm, options):
    assert len(check(db, target, algorithm, options).inputs) > 1


@pytest.mark.parametrize("name", COLUMNS)
@pytest.mark.parametrize("treatment", ["categorical", "ordered"])
def test_column_alone(db, name, treatment):
    """Here every split is on the one column, so no probe can miss its threshold unnoticed."""
    options = {"trees": 6, "min_leaf": 1, treatment: [name]}
    fit(db, "mixed", "amount", "forest", options, features=[name])
    make_probes(db, [name], repeats=1)
    assert len(set(tables.outputs(db, "probes", "m"))) > 1
    Exported(db).check("probes")


@pytest.mark.parametrize("algorithm, options", [
    ("auto", {}), ("c4.5", {}), ("rules", {}), ("forest", FEW), ("boosting", FEW),
    ("boosting", {**FEW, **COSTS}),
])
@pytest.mark.parametrize("probability", [0.2, 0.5, 1])
def test_cutoff(db, algorithm, options, probability):
    fit(db, "mixed", "three", algorithm, options, features=list(COLUMNS))
    db.execute("SELECT save('m', with_cutoff('m', 'a', %s::float8))", [probability])
    make_probes(db, repeats=1)
    Exported(db).check("probes")


@pytest.mark.parametrize("kind", ["date", "timestamp", "timestamptz"])
def test_calendar_parts(db, kind):
    """SQL's extract is the judge. Each part is read off a tree with a leaf for each value."""
    db.execute("DROP TABLE IF EXISTS days")
    db.execute(
        f"""CREATE TABLE days AS SELECT at::{kind}, row_number() OVER () AS row_id FROM (
              SELECT generate_series(timestamp '1890-01-01', '2410-01-01', '97 hours 1 us')
              UNION ALL SELECT unnest(%s::timestamp[])) t(at)""",
        [MOMENTS],
    )
    db.execute("SET TimeZone = 'UTC'")
    for part in ["isodow", "day", "month", "doy"] + ["hour"] * (kind != "date"):
        fit(db, "SELECT 1 AS at, 1.5 AS y", "y", "cart")
        model = stored(db)
        whole = {"name": "at", "type": kind, "ordered": True}
        model.update(format=2, features=[whole, {**whole, "part": part}], trees=[{
            "parent": [None] + [0] * 368, "feature": [1] + [None] * 368,
            "branch": [None, *map(str, range(367)), None], "unknown": [368] + [None] * 368,
            "weight": [368] + [1] * 368, "value": [0, *range(367), -1],
            "squared_error": [0] * 369, "gain": [0] + [None] * 368,
        }])
        save(db, model)
        exported = Exported(db)
        expected = db.execute(
            f"SELECT coalesce(extract({part} FROM at), -1)::int FROM days ORDER BY row_id")
        values, = exported.session.run(None, exported.feed("days"))
        assert list(values) == [row[0] for row in expected]
    db.execute("RESET TimeZone")


@pytest.mark.parametrize("name, stranger", [("word", "new"), ("count", 2), ("single", 0.123)])
def test_unseen_value_fails_the_run(db, name, stranger):
    options = {**GROWN, "unseen": "error", "categorical": [name]}
    fit(db, "mixed", "amount", "cart", options, features=[name])
    make_probes(db, [])
    exported = Exported(db)
    exported.check("probes")
    feed = exported.feed("probes")
    if flags := [port for port in feed if port != name]:
        feed[name][feed[flags[0]]] = stranger
        exported.session.run(None, feed)
    feed[name][:] = stranger
    with pytest.raises(Exception, match=f'a value of "{name}" was not met in training'):
        exported.session.run(None, feed)


@pytest.mark.parametrize("algorithm, options", [("c4.5", COSTS), ("forest", FEW), ("rules", {})])
@pytest.mark.parametrize("count", [0, 1])
def test_small_batch(db, algorithm, options, count):
    exported = check(db, "three", algorithm, options)
    feed = exported.feed("probes")
    few = exported.session.run(None, {name: cells[:count] for name, cells in feed.items()})
    for part, whole in zip(few, exported.session.run(None, feed)):
        np.testing.assert_array_equal(part, whole[:count])


def edit(model, random):
    """Changes one thing about the ways that rows take."""
    tree = model["trees"][random.integers(len(model["trees"]))]
    node = int(random.integers(1, len(tree["parent"])))
    branch = tree["branch"][node]
    match random.integers(6):
        case 0:
            tree["unknown"][tree["parent"][node]] = [None, node][random.integers(2)]
        case 1:
            tree["branch"][node] = branch[1:] if isinstance(branch, list) else []
        case 2:
            tree["branch"][node] = None
        case 3:
            tree["feature"][tree["parent"][node]] = int(random.integers(len(model["features"])))
        case 4:
            model["options"]["missing"] = str(random.choice(["fractional", "learned", "drop"]))
        case 5:
            model["options"]["unseen"] = str(random.choice(["typical", "missing"]))


@pytest.mark.parametrize("algorithm, options", [
    ("c4.5", {}), ("cart", {**GROWN, "missing": "surrogate"}), ("chaid", {"min_leaf": 5}),
    ("forest", {"trees": 3}), ("boosting", {"trees": 2}),
])
def test_edited_model(db, algorithm, options):
    """A valid model may have shapes that no training gives."""
    fit(db, "mixed", "three", algorithm, {**options, "max_depth": 4}, features=list(COLUMNS))
    make_probes(db, repeats=1)
    random = np.random.default_rng(0)
    model = stored(db)
    accepted = 0
    while accepted < 80:
        edited = copy.deepcopy(model)
        edit(edited, random)
        try:
            save(db, edited)
        except psycopg.errors.InvalidParameterValue:
            continue
        model = edited
        accepted += 1
        if accepted % 10 == 0:
            Exported(db).check("probes")
