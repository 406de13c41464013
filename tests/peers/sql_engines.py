"""Runs exported SQL in PostgreSQL, SQLite and DuckDB, and compares it with the extension."""

import json
import sqlite3
import warnings

import duckdb
import numpy as np
import pandas as pd
import pytest

import tables

# These keep each database within about 2 GB of memory.
MOST_BYTES = {"postgresql": 20e6, "sqlite": 20e6, "duckdb": 4e6}
MOST_SQLITE_LISTS = 20_000
DUCKDB_TYPES = {
    "boolean": "BOOLEAN", "smallint": "SMALLINT", "integer": "INTEGER", "bigint": "BIGINT",
    "real": "REAL", "double precision": "DOUBLE", "numeric": "DECIMAL(15, 6)", "date": "DATE",
    "time without time zone": "TIME", "timestamp without time zone": "TIMESTAMP",
    "timestamp with time zone": "TIMESTAMPTZ", "uuid": "UUID",
}
SQLITE_VALUES = {
    "boolean": lambda text: text == "true", "smallint": int, "integer": int, "bigint": int,
    "real": float, "double precision": float, "numeric": float,
}


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


class Engines:
    """Holds a copy of a table with `row_id` in each database. SQLite gets dates as ISO text."""

    def __init__(self, db, name):
        self.db, self.name = db, name
        columns = db.execute(
            """SELECT attname, format_type(atttypid, NULL) FROM pg_attribute
               WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
               ORDER BY attnum""", [name]).fetchall()
        db.execute("SET TimeZone = 'UTC'")
        listed = ", ".join(f"{quoted(column)}::text" for column, _ in columns)
        rows = db.execute(f"SELECT {listed} FROM {name}").fetchall()

        self.sqlite = sqlite3.connect(":memory:")
        self.sqlite.execute(f"CREATE TABLE {name} ({', '.join(quoted(c) for c, _ in columns)})")
        readers = [SQLITE_VALUES.get(kind, str) for _, kind in columns]
        self.sqlite.executemany(
            f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})",
            ([None if text is None else read(text) for read, text in zip(readers, row)]
             for row in rows))

        self.duckdb = duckdb.connect(config={"threads": 1})
        self.duckdb.execute("SET TimeZone = 'UTC'")
        self.duckdb.register("texts", pd.DataFrame(rows, dtype=object).add_prefix("c"))
        casts = ", ".join(
            f"c{i}::VARCHAR::{DUCKDB_TYPES.get(kind, 'VARCHAR')} AS {quoted(column)}"
            for i, (column, kind) in enumerate(columns))
        self.duckdb.execute(f"CREATE TABLE {name} AS SELECT {casts} FROM texts")

    def connections(self):
        return {"postgresql": self.db, "sqlite": self.sqlite, "duckdb": self.duckdb}

    def run(self, connection, expression):
        if connection is self.duckdb:  # Its optimizer takes seconds for each megabyte.
            connection.execute(f"PRAGMA {'dis' if len(expression) > 1e6 else 'en'}able_optimizer")
        # Sorting here spares PostgreSQL a second copy of a large expression.
        rows = connection.execute(f"SELECT row_id, {expression} FROM {self.name}").fetchall()
        return [value for _, value in sorted(rows)]

    def check(self, most_classes=None, tolerance=1e-12):
        """The model "m" must give the same through the standard dialect as by itself."""
        compared = False
        for options, expected in answers(self.db, self.name, most_classes):
            expression = export(self.db, dialect="standard", **options)
            runs = [(engine, expression) for engine in self.connections()]
            runs += [(own, export(self.db, dialect=own, **options)) for own in ("sqlite", "duckdb")]
            for engine, sql in dict.fromkeys(runs):
                lists = sql.count(" IN (") if engine == "sqlite" and sql != expression else 0
                if len(sql) > MOST_BYTES[engine] or lists > MOST_SQLITE_LISTS:
                    warnings.warn(f"{engine} did not run an expression of {len(sql)} bytes")
                    continue
                actual = self.run(self.connections()[engine], sql)
                compared = True
                if isinstance(expected[0], str):
                    assert actual == expected, engine
                else:
                    scale = 1 if options else np.abs(expected).max()
                    np.testing.assert_allclose(
                        actual, expected, rtol=0, atol=tolerance * scale, err_msg=engine)
        if not compared:
            pytest.skip("the expression is too large for every database")


def export(db, **options):
    return db.execute("SELECT export('m', 'sql', %s)", [json.dumps(options)]).fetchone()[0]


def answers(db, name, most_classes=None):
    """Yields the options of each export of the model "m", with what it must give for each row."""
    algorithm, classes = db.execute(
        "SELECT m -> 'algorithm', m -> 'classes' FROM model('m') m").fetchone()
    function = ("predict" if classes else
                "anomaly_score" if algorithm == "isolation" else "predict_value")
    yield {}, tables.column(db, name, f"{function}('m', t.*)")
    for label in classes[::-1][:most_classes]:
        call = "predict_proba('m', t.*, %s::text)"
        yield {"class": label}, tables.column(db, name, call, [label])


def train(db, source, algorithm, target="target", **options):
    db.execute(
        "SELECT save('m', fit(%s, %s, exclude => '{row_id}', algorithm => %s, options => %s))",
        [source, None if algorithm == "isolation" else target, algorithm, json.dumps(options)])
