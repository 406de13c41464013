"""What a caller must pass to the file of an imported model, which knows no column's type."""

import numpy as np
import pandas as pd
import pytest

import boosters
import tables
from exported_onnx import Exported, fit

CODES = np.arange(800) % 4


def test_a_real_is_passed_by_its_digits(db):
    frame = pd.DataFrame({"x": np.array([5.1, 5.2])[CODES % 2]})
    boosters.save(db, boosters.Lightgbm(frame, CODES % 2 * 10.0, 3).files()[0])
    db.execute("""DROP TABLE IF EXISTS typed; CREATE TABLE typed AS SELECT *
                  FROM unnest('{5.1,5.15,5.2}'::real[]) WITH ORDINALITY v(x, row_id)""")
    expected = tables.outputs(db, "typed", "m")
    session = Exported(db).session
    reals = np.array([5.1, 5.15, 5.2], np.float32)
    np.testing.assert_allclose(
        session.run(None, {"x": reals.astype(str).astype(np.float64)})[0], expected, rtol=1e-9)
    assert session.run(None, {"x": reals.astype(np.float64)})[0][1] != pytest.approx(expected[1])


@pytest.mark.parametrize("dtype, names, kind", [
    ("float32", [0.1, 1, 2.7, 3.3], "real"), ("float32", [0.1, 1, 2.7, 3.3], "float8"),
    ("object", ["US ", "GBR", "Ö  ", "   "], "char(3)"), ("int64", [3, 5, 8, 13], "integer")])
def test_categories_of_other_types(db, dtype, names, kind):
    frame = pd.DataFrame({"c": pd.Categorical(np.array(names, dtype)[CODES])})
    boosters.save(db, boosters.Lightgbm(frame, CODES * 10.0, 3).files()[0])
    db.execute("DROP TABLE IF EXISTS typed")
    db.execute(f"""CREATE TABLE typed AS SELECT row_id, c::{kind}
                   FROM unnest(%s::text[]) WITH ORDINALITY v(c, row_id)""",
               [[*map(str, names), "7", None]])
    Exported(db).check("typed")


@pytest.mark.parametrize("algorithm", ["imported", "c4.5", "rules", "boosting"])
def test_padding_fails(db, algorithm):
    frame = pd.DataFrame({"c": pd.Categorical(np.array(["US ", "GBR", "Ö  ", "   "])[CODES])})
    tables.store(db, "typed", frame.assign(target=CODES))
    db.execute("ALTER TABLE typed ALTER c TYPE char(3)")
    if algorithm == "imported":
        boosters.save(db, boosters.Lightgbm(frame, CODES * 10.0, 3).files()[0])
    else:
        fit(db, "typed", "target", algorithm, {"task": "classification"}, exclude=["row_id"])
    exported = Exported(db)
    exported.check("typed")
    padded = np.array(["US "], object)
    exported.session.run(None, {"c": padded, "c_is_null": np.array([True])})
    with pytest.raises(Exception, match='a value of "c" must come without its trailing spaces'):
        exported.session.run(None, {"c": padded, "c_is_null": np.array([False])})
