"""Both dialects of models that LightGBM and XGBoost trained."""

import numpy as np
import pandas as pd
import pytest

import boosters
import tables
from sql_engines import Engines, answers, export

RECIPES = {
    "lightgbm": (boosters.Lightgbm, {}),
    "zero_as_missing": (boosters.Lightgbm, {"zero_as_missing": True}),
    "lightgbm_classes": (boosters.Lightgbm, {"objective": "multiclass", "num_class": 3}),
    "lightgbm_poisson": (boosters.Lightgbm, {"objective": "poisson"}),
    "xgboost": (boosters.Xgboost, {}),
    "xgboost_binary": (boosters.Xgboost, {"objective": "binary:logistic"}),
    "xgboost_classes": (boosters.Xgboost, {"objective": "multi:softprob", "num_class": 3}),
}


@pytest.mark.parametrize("recipe", RECIPES)
def test_columns_of_any_type(db, recipe):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({
        "x": np.where(random.random(1500) < 0.1, np.nan, random.integers(-30, 30, 1500) / 10),
        "n": random.integers(-3, 4, 1500).astype(float),
        "colour": pd.Categorical(random.choice(["red", "grün", "it's", None], 1500)),
    })
    signal = frame.x.fillna(2) + (frame.n == 0) * 2 + (frame.colour == "red") + random.random(1500)
    library, parameters = RECIPES[recipe]
    classes = parameters.get("num_class", 2 if "binary" in recipe else 0)
    target = pd.qcut(signal, classes, labels=False) if classes else signal + 4
    peer = library(frame, target, rounds=6, **parameters)
    boosters.save(db, peer.files()[0])

    halves = frame.assign(x=(frame.x + 0.05).round(2))
    near = boosters.near_thresholds(frame, peer.thresholds(), most=60)
    tables.store(db, "rows", pd.concat([frame[:300], halves[:300], near]))
    db.execute("""UPDATE rows SET colour = 'new' WHERE row_id % 17 = 0;
                  DROP TYPE IF EXISTS shade CASCADE;
                  CREATE TYPE shade AS ENUM ('new', 'red', 'grün')""")
    for kind in ("float8", "real", "numeric(12, 6)", "integer", "bigint"):
        nan = "'NaN'" if kind in ("float8", "real") else "NULL"
        colour = "nullif(colour, 'it''s')::shade" if kind == "integer" else "colour"
        db.execute(
            f"""DROP TABLE IF EXISTS typed; CREATE TABLE typed AS
                SELECT row_id, CASE WHEN row_id % 19 = 0 THEN {nan} ELSE x::{kind} END AS x,
                       n::{kind}, {colour} AS colour
                FROM rows WHERE '{kind}' <> 'real' OR (x = 0 OR abs(x) > 1e-44 OR x IS NULL)
                                                  AND (n = 0 OR abs(n) > 1e-44)""")
        engines = Engines(db, "typed")
        for options, expected in answers(db, "typed", most_classes=1):
            assert engines.run(db, export(db, **options)) == expected, kind
        engines.check(most_classes=1, tolerance=library.tolerance)


def reals_and_neighbours(reals):
    """Each is followed by the doubles around the points where rounding to a real changes."""
    for real in np.array(reals, np.float32):
        yield from (float(real), float(str(real)))
        for end in (-np.inf, np.inf):
            middle = (float(real) + float(np.nextafter(real, np.float32(end)))) / 2
            yield from (middle, np.nextafter(middle, -np.inf), np.nextafter(middle, np.inf))


REALS = [0.1, 1, 2.7, 16777218]
PADDED = ["US ", "GBR", "Ö  ", "   "]


@pytest.mark.parametrize("dtype, names, kind, probes", [
    ("float32", REALS, "real", [*REALS, 0.10000001, 7, "NaN"]),
    ("float32", REALS, "float8", [*reals_and_neighbours(REALS), 1e300, 1e-300, "NaN"]),
    ("float32", REALS, "numeric", [*REALS, 7]),
    ("float32", REALS, "bigint", [1, 2, *range(16777216, 16777221)]),
    ("object", PADDED, "char(3)", [*PADDED, " US"]),
    ("object", PADDED, "text", [*PADDED, "US", "US    ", "GBR ", "", " US"]),
])
def test_categories_of_other_types(db, dtype, names, kind, probes):
    codes = np.arange(800) % 4
    frame = pd.DataFrame({"c": pd.Categorical(np.array(names, dtype)[codes])})
    boosters.save(db, boosters.Lightgbm(frame, codes * 10.0, 4).files()[0])
    db.execute("DROP TABLE IF EXISTS typed")
    db.execute(f"""CREATE TABLE typed AS SELECT row_id, c::{kind}
                   FROM unnest(%s::text[]) WITH ORDINALITY v(c, row_id)""",
               [[*map(str, probes), None]])
    engines = Engines(db, "typed")
    assert engines.run(db, export(db)) == next(answers(db, "typed"))[1]
    engines.check()
