"""The standard dialect of each algorithm's default model, on the business tables.

SQL_ROWS limits the rows on which an ensemble's expression runs; it is still trained on all.
"""

import os

import pytest

from sql_engines import Engines, train

TREES = ["auto", "cart", "chaid", "c4.5", "id3", "rules"]
ENSEMBLES = ["isolation", "forest", "boosting", "best"]


@pytest.mark.parametrize("algorithm", TREES + ENSEMBLES)
def test_default_model(db, table, algorithm):
    if algorithm in ("c4.5", "id3", "rules") and not table.has_classes:
        pytest.skip("it learns only classes")
    train(db, table.name, algorithm)
    most = os.environ.get("SQL_ROWS") if algorithm in ENSEMBLES else None
    db.execute(
        f"""DROP TABLE IF EXISTS scored; CREATE TABLE scored AS
            SELECT * FROM {table.name} ORDER BY hashint8(row_id) LIMIT {int(most or 1e9)}""")
    Engines(db, "scored").check(most_classes=1 if algorithm in ENSEMBLES else None)
