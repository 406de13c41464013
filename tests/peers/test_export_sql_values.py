"""The standard dialect on odd values and names, every option that shapes it, and large models."""

import sqlite3

import duckdb
import numpy as np
import psycopg
import pytest

from sql_engines import Engines, answers, export, train

TEXTS = ["it's", "a\\b\n\x01", "\\", "\\\\'", "", "NULL", "近视", " p", "p ", "P", "%s", "?", "1e1"]
INSTANTS = ["0001-01-01 00:00", "2024-02-03 04:05:06", "2024-02-03 04:05:06.000001",
            "2024-02-03 04:05:06.25", "2024-02-03 04:05:07", "9999-12-31 23:59:59"]
SAMPLES = {
    "text": TEXTS,
    "char(3)": ["p", "q ", " q", "", "r"],
    "boolean": ["f", "t"],
    "uuid": [f"00000000-0000-0000-0000-00000000000{digit}" for digit in "Ab1c"],
    "smallint": [-32768, -1, 0, 1, 32767],
    "bigint": [-2**63, 1 - 2**63, -2**53 - 2, -2**53 - 1, 2**53, 2**53 + 1, 2**63 - 2, 2**63 - 1],
    "real": ["-inf", -3.4e38, 0, 1e-45, 0.1, 1, 1.0000001, 1.0000002, 5.1, 5.2,
             3.4028235e38, "inf"],
    "float8": ["-inf", -1.7e308, 0, 5e-324, 0.1, 0.3, 0.1 + 0.2, 1 + 2**-52, 1 + 2**-51,
               1e308, "inf"],
    "numeric": [-0.1, 0.1, 0.3, 2.3, 2.300001, 123456789.123456],
    "date": ["-infinity", "0001-01-01", "2024-02-03", "2024-02-04", "2024-02-05", "infinity"],
    "time": ["00:00", "09:30", "09:30:00.25", "09:30:00.250001", "24:00"],
    "timestamp": INSTANTS,
    "timestamptz": [instant + "+00" for instant in INSTANTS],
}
CASES = [
    *((kind, values, {}) for kind, values in SAMPLES.items()),
    *((kind, [value for value in SAMPLES[kind] if value not in ("inf", "-inf")],
       {"categorical": ["x"]}) for kind in ("bigint", "real", "float8", "numeric", "date")),
    *(("text", values, {"ordered": ["x"]}) for values in (
        TEXTS, ["8", "9", "10", "10.5", "1e3"], ["2024-02-03", "2024-02-04", "2024-12-01"],
        ["2024-02-03 04:00", "2024-02-03T05:00Z", "2024-02-03 06:00:00.5", "2024-02-03T07:00"])),
]


def create(db, query, parameters=None):
    db.execute("DROP TABLE IF EXISTS odd")
    db.execute(f"CREATE TABLE odd AS SELECT row_number() OVER () AS row_id, * FROM ({query}) t",
               parameters)
    return Engines(db, "odd")


@pytest.mark.parametrize("kind, values, options", CASES)
def test_neighbouring_values(db, kind, values, options):
    """Neighbours differ in class, and one value is kept from training."""
    extras = [None, "NaN"] if kind in ("real", "float8") else [None]
    engines = create(
        db, f"""SELECT x::{kind}, n, (n %% 2)::text AS target
                FROM unnest(%s::text[]) WITH ORDINALITY v(x, n), generate_series(1, 4 + n)""",
        [[str(value) for value in values] + extras])
    for left_out in (0, 3):
        for algorithm, more in [("id3", {}), ("rules", {}), ("c4.5", {"prune": "none"}),
                                ("cart", {"prune": "none", "unseen": "typical"})]:
            train(db, f"SELECT row_id, x, target FROM odd WHERE n <> {left_out}", algorithm,
                  min_leaf=1, **options, **more)
            engines.check()


def test_sqlite_may_hold_a_real_widened_and_a_time_padded(db):
    engines = create(db, """SELECT (i / 10.0)::real AS x, i % 2 AS target,
                                   timestamp '2024-01-01' + i * interval '0.25 s' AS at
                            FROM generate_series(1, 40) i, generate_series(1, 3) copy""")
    engines.sqlite.create_function("widened", 1, lambda x: float(np.float32(x)))
    engines.sqlite.execute("UPDATE odd SET x = widened(x), at = strftime('%Y-%m-%d %H:%M:%f', at)")
    for column in ("x", "at"):
        train(db, f"SELECT row_id, {column}, target FROM odd", "c4.5", prune="none")
        engines.check()


def test_names_and_classes_stay_text(db):
    engines = create(
        db, '''SELECT v AS """); DROP TABLE odd; --", length(v) AS "index", v AS target
               FROM unnest(%s::text[]) v, generate_series(1, 3)''', [TEXTS])
    train(db, "odd", "id3")
    engines.check()


@pytest.mark.parametrize("kind, part", [
    *(("date", part) for part in ("isodow", "day", "month", "doy")),
    *(("timestamptz", part) for part in ("isodow", "hour")), ("timestamp", "doy")])
def test_calendar_parts(db, kind, part):
    db.execute("SET TimeZone = 'UTC'")
    engines = create(
        db, f"""SELECT x::{kind}, extract({part} FROM x)::float8 AS target FROM (
                    SELECT make_date(year, 1, 1) + hours * interval '1 hour' AS x
                    FROM unnest('{{1,4,100,1600,1899,1900,2000,2023,2024,2100,9999}}'::int[]) year,
                         generate_series(0, 8750, 23) hours) t""")
    train(db, "odd", "cart", calendar=True, min_leaf=1, prune="none")
    assert "substr" in export(db, dialect="standard")
    engines.check()


@pytest.fixture(scope="module")
def mixed(db):
    """Rows past the 600th are held out, and have categories of their own."""
    db.execute("DROP TABLE IF EXISTS mixed; SELECT setseed(0.25)")
    db.execute(
        """CREATE TABLE mixed AS
           SELECT row_id, CASE WHEN random() < 0.1 THEN 'NaN' WHEN random() < 0.9 THEN u END AS a,
                  CASE WHEN random() < 0.8 THEN (u * 9 + random() * 3)::int END AS b,
                  CASE WHEN random() < 0.8 THEN 'v' || (v * (5 + row_id / 601 * 3))::int END AS c,
                  CASE WHEN random() < 0.8 THEN v + random() / 3 > 0.6 END AS d,
                  u * 2 + v * 2 + random() AS amount
           FROM (SELECT row_id, random() u, random() v FROM generate_series(1, 900) row_id) t""")
    return Engines(db, "mixed")


def train_mixed(db, target, algorithm, **options):
    column = {"two": "amount > 2.5", "four": "chr(97 + amount::int % 4)"}
    train(db, f"""SELECT row_id, a, b, c, d, {column.get(target, 'amount')} AS target
                  FROM mixed WHERE row_id <= 600""", algorithm, **options)


@pytest.mark.parametrize("options", [
    {}, {"unseen": "typical"}, {"unseen": "missing"}, {"ordered": ["c"]},
    {"class_weight": "balanced"}, {"costs": {"a": {"b": 3}, "c": {"a": 0.5}}}], ids=str)
@pytest.mark.parametrize("algorithm, more", [
    ("cart", {"missing": "surrogate"}), ("c4.5", {}), ("chaid", {}), ("rules", {}),
    ("forest", {"trees": 8}), ("boosting", {"trees": 8})], ids=str)
def test_decisions(db, mixed, algorithm, more, options):
    if algorithm == "rules" and options.get("unseen") == "typical":
        pytest.skip("rules have no typical category")
    train_mixed(db, "four", algorithm, **more, **options)
    mixed.check()


@pytest.mark.parametrize("target, label", [("two", "true"), ("four", "b")])
@pytest.mark.parametrize("algorithm", ["c4.5", "forest", "boosting"])
def test_cutoffs(db, mixed, algorithm, target, label):
    train_mixed(db, target, algorithm, **({} if algorithm == "c4.5" else {"trees": 8}))
    db.execute("SELECT save('m', with_cutoff('m', %s::text, 0.25))", [label])
    mixed.check(most_classes=0)


@pytest.mark.parametrize("target, options", [("two", {}), ("four", {}), ("", {"loss": "gamma"})])
def test_margins_beyond_the_clamp(db, mixed, target, options):
    train_mixed(db, target, "boosting", trees=5, **options)
    db.execute(
        """SELECT save('m', jsonb_set(m, '{trees}', (
               SELECT jsonb_agg(jsonb_set(tree, '{value}', (
                   SELECT jsonb_agg(value::float8 * 4000)
                   FROM jsonb_array_elements(tree -> 'value'))))
               FROM jsonb_array_elements(m -> 'trees') tree))) FROM model('m') m""")
    assert "< -300" in export(db, dialect="standard", **{
        "two": {"class": "true"}, "four": {"class": "a"}, "": {}}[target])
    mixed.check()


def test_many_trees(db, mixed):
    train_mixed(db, "", "forest", trees=2500, max_depth=1)
    mixed.check()


def test_deep_trees(db):
    engines = create(
        db, "SELECT nullif(i, 0) AS x, i % 2 AS target FROM generate_series(0, 1200) i")
    train(db, "odd", "cart", prune="none", min_leaf=1)
    engines.check()
    train(db, "odd", "cart", prune="none", min_leaf=1, missing="fractional", max_depth=199)
    engines.check(most_classes=1)


def assert_fails_everywhere(engines, expression, words):
    errors = (psycopg.DataError, sqlite3.OperationalError, duckdb.ConversionException)
    for engine, connection in engines.connections().items():
        with pytest.raises(errors, match="integer overflow" if engine == "sqlite" else words):
            engines.run(connection, expression)


def test_unseen_category_fails(db, mixed):
    train_mixed(db, "four", "cart", unseen="error")
    assert_fails_everywhere(mixed, export(db, dialect="standard"), "was not met in training")
    create(db, "SELECT a, b, c, d FROM mixed WHERE row_id <= 600").check()


def test_calendar_part_outside_utc_fails(db):
    engines = create(db, """SELECT x, extract(hour FROM x) < 9 AS target FROM generate_series(
                                timestamptz '2024-01-01', '2024-02-01', '1 hour') x""")
    train(db, "odd", "auto")
    db.execute("SET TimeZone = 'Asia/Kathmandu'")
    engines.duckdb.execute("SET TimeZone = 'Asia/Kathmandu'")
    engines.sqlite.execute("UPDATE odd SET x = replace(x, '+00', '+05:45')")
    assert_fails_everywhere(engines, export(db, dialect="standard"), "in UTC")
    assert engines.run(engines.duckdb, export(db, dialect="duckdb")) == next(answers(db, "odd"))[1]
    db.execute("SET TimeZone = 'UTC'")


def test_sqlite_fails_on_a_t_between_date_and_time(db):
    engines = create(db, """SELECT x, x < '2024-01-02 12:00' AS target FROM generate_series(
                                timestamp '2024-01-01', '2024-01-04', '1 hour') x""")
    train(db, "odd", "cart")
    engines.sqlite.execute("UPDATE odd SET x = replace(x, ' ', 'T')")
    with pytest.raises(sqlite3.OperationalError, match="integer overflow"):
        engines.run(engines.sqlite, export(db, dialect="standard"))


@pytest.mark.parametrize("kind, values, options, good, bad", [
    ("text", ["-1", "9", "10.5", "1e3"], {"ordered": ["x"]},
     [" 20 ", "+9.", "-.5", "1.05E+1", "1e-3", "1e999", None],
     ["NaN", "Infinity", "Inf", "n/a", "", ".", "-", "12abc", "1,5", "1.2.3", "1..2", "1-2", "--1",
      "1e", "1e+", "e5", "1e2.5", "1 000"]),
    ("date", ["2024-02-03", "2024-02-04", "2024-03-01"], {}, ["infinity", "-infinity", None],
     [1706918400, "01/05/2030", "10000-01-01", "2500-01-01 BC", ""]),
    ("timestamp", INSTANTS[1:5], {}, ["infinity", "2024-02-03", "2024-02-03 04:06"],
     [1706918400, "2024-02-03 4:05:06", "2500-01-01 00:00:00 BC"]),
    ("timestamptz", INSTANTS[1:5], {}, ["-infinity", "2024-02-03 04:05:06+00:00"],
     ["2024-02-03 05:00:00+02", "2024-02-03 04:00:00-00:30", 2460343.5]),
    ("time", ["09:30", "10:00", "23:00"], {}, ["09:45", "24:00:00"], ["9:30", "09:30 PM", 34200]),
])
def test_sqlite_fails_on_what_it_would_misread(db, kind, values, options, good, bad):
    db.execute("SET TimeZone = 'UTC'")
    engines = create(
        db, f"""SELECT x::{kind}, (n %% 2)::text AS target
                FROM unnest(%s::text[]) WITH ORDINALITY v(x, n), generate_series(1, 5)""", [values])
    train(db, "odd", "cart", prune="none", min_leaf=1, calendar=False, **options)
    for dialect in ("standard", "sqlite"):
        query = f"SELECT {export(db, dialect=dialect)} FROM (SELECT ? AS x)"
        for value in good:
            expected = db.execute("SELECT predict('m', t.*) FROM (SELECT %s::text x) t", [value])
            assert engines.sqlite.execute(query, [value]).fetchone() == expected.fetchone(), value
        for value in bad:
            with pytest.raises(sqlite3.OperationalError, match="integer overflow"):
                engines.sqlite.execute(query, [value]).fetchone()


def test_guards_spare_values_that_have_a_type(db):
    engines = create(
        db, """SELECT x, nullif(i, 7)::text AS n, i % 4 AS target FROM generate_series(1, 40) i,
                      LATERAL (SELECT timestamptz '2024-01-01' + i % 2 * interval '1 hour' x) t""")
    train(db, "odd", "cart", prune="none", min_leaf=1, calendar=False, ordered=["n"])
    for engine in ("postgresql", "duckdb"):
        connection = engines.connections()[engine]
        connection.execute("UPDATE odd SET x = '10000-01-01 00:00:00+00' WHERE row_id = 1")
        connection.execute("UPDATE odd SET n = 'NaN' WHERE row_id = 2")
        connection.execute("UPDATE odd SET n = 'Infinity' WHERE row_id = 3")
        connection.execute("SET TimeZone = 'Asia/Kathmandu'")
        assert engines.run(connection, export(db, dialect="standard")) == next(
            answers(db, "odd"))[1]
    db.execute("SET TimeZone = 'UTC'")


@pytest.mark.parametrize("options", [{}, {"missing": "surrogate"}, {"ordered": ["b"]}], ids=str)
def test_columns_named_true_and_false(db, options):
    engines = create(
        db, """SELECT i % 2 AS "true", i % 11 AS "false", nullif(i % 5, 1) AS x, i % 7 < 3 AS b,
                      chr(97 + i % 3) AS c, (i % 3 = 1)::int + i % 5 / 3 + i % 7 / 3 AS target
               FROM generate_series(1, 200) i""")
    train(db, "odd", "cart", **options)
    engines.check()


def test_long_lists_make_no_tables_or_joins(db):
    engines = create(db, """SELECT 'c' || nullif(i % 200, 0) AS x,
                                   (hashint4(i % 200) & 255)::float8 AS target
                            FROM generate_series(1, 4000) i""")
    train(db, "SELECT * FROM odd WHERE x <> 'c7'", "boosting", trees=3)
    engines.check()
    query = f"EXPLAIN SELECT {export(db, dialect='standard')} FROM odd"
    assert "OpenEphemeral" not in str(engines.sqlite.execute(query).fetchall())
    assert "JOIN" not in str(engines.duckdb.execute(query).fetchall())
    assert " OR " not in export(db, dialect="sqlite")
