"""Three generated tables, and the business tables in PEER_DATA, in SQL and in pandas."""

import gzip
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from psycopg import sql

FOLDER = Path(os.environ["PEER_DATA"]) / "business" if os.environ.get("PEER_DATA") else None

SIGNAL = "coalesce(x, 2) + (colour IN ('red', 'grün'))::int * 2 + n / 4.0 + random() * 2"
GENERATED = {
    "made_binary": f"CASE WHEN {SIGNAL} > 2.5 THEN 'yes' ELSE 'no' END",
    "made_classes": f"chr(97 + width_bucket(coalesce({SIGNAL}, 0), 0, 5, 3))",
    "made_amounts": f"exp(coalesce({SIGNAL}, 0) / 2 + 6)",
}


@dataclass
class Table:
    """In SQL it has its features, `target` and `row_id`, by which the frames are ordered."""

    name: str
    features: pd.DataFrame
    target: pd.Series

    @property
    def has_classes(self):
        return self.target.dtype.kind != "f"


def names():
    """None stands for the business tables where they are absent."""
    if FOLDER is None:
        return [*GENERATED, None]
    business = sorted(path.stem for path in FOLDER.glob("*.sql"))
    assert business, f"PEER_DATA is set, but {FOLDER} has no tables"
    return [*GENERATED, *business]


def generate(db, name):
    db.execute("SELECT setseed(0.5)")
    db.execute(
        f"""CREATE TABLE {name} AS SELECT *, {GENERATED[name]} AS target FROM (
            SELECT CASE WHEN random() < 0.8 THEN random() * 6 - 3 END AS x,
                   floor(random() * 7 - 3) AS n,
                   (ARRAY['red', 'grün', 'it''s', 'a, b', NULL])[1 + floor(random() * 5)] AS colour,
                   'z' || floor(random() ^ 3 * 80) AS zone
            FROM generate_series(1, 2000)) t"""
    )


def copy_in(db, name):
    db.execute((FOLDER / f"{name}.sql").read_text())
    with db.cursor().copy(f"COPY {name} FROM STDIN (FORMAT csv, HEADER)") as copy:
        plain = FOLDER / f"{name}.csv"
        copy.write(
            plain.read_bytes() if plain.exists()
            else gzip.decompress(plain.with_suffix(".csv.gz").read_bytes())
        )
    db.execute(f"ALTER TABLE {name} DROP fold")


def load(db, name):
    db.execute(f"DROP TABLE IF EXISTS {name}")
    (generate if name in GENERATED else copy_in)(db, name)
    db.execute(f"ALTER TABLE {name} ADD row_id bigint GENERATED ALWAYS AS IDENTITY")
    cursor = db.execute(f"SELECT * FROM {name} ORDER BY row_id")
    frame = pd.DataFrame(cursor.fetchall(), columns=[column.name for column in cursor.description])
    return Table(name, frame.drop(columns=["target", "row_id"]), frame["target"])


def store(db, name, frame):
    """Makes a table of the frame's rows, with `row_id`. NaN becomes NULL."""
    types = {"f": "float8", "i": "bigint", "b": "boolean"}
    columns = sql.SQL(", ").join(
        sql.SQL("{} " + types.get(np.asarray(frame[column]).dtype.kind, "text")).format(
            sql.Identifier(str(column))
        )
        for column in frame
    )
    db.execute(f"DROP TABLE IF EXISTS {name}")
    db.execute(sql.SQL(f"CREATE TABLE {name} (row_id bigint, {{}})").format(columns))
    with db.cursor().copy(f"COPY {name} FROM STDIN") as copy:
        cells = frame.astype(object).where(frame.notna(), None).reset_index(drop=True)
        for row in cells.itertuples():
            copy.write_row(row)


def column(db, name, expression, parameters=None):
    """Returns an expression's value for each row `t` of the table."""
    query = f"SELECT {expression} FROM {name} t ORDER BY row_id"
    return [row[0] for row in db.execute(query, parameters)]


def outputs(db, name, model, classes=None):
    """Returns a stored model's numbers, or a column of probabilities for each of the classes."""
    if classes is None:
        return np.array(column(db, name, "predict_value(%s::text, t.*)", [model]))
    rows = column(db, name, "predict_proba(%s::text, t.*)", [model])
    return np.array([[row.get(str(label), 0) for label in classes] for row in rows])
