"""The standard dialect of each algorithm's default model, on the business tables.

An ensemble is trained on all rows, but its expression runs on a sample. SQL_ROWS is the size of
that sample, or "all".
"""

import os

import pytest

import default_models
from sql_engines import Engines

SAMPLE = os.environ.get("SQL_ROWS") or "300"


@pytest.mark.parametrize("algorithm", default_models.ALGORITHMS)
def test_default_model(db, table, algorithm):
    default_models.use(db, table, algorithm)
    is_ensemble = algorithm in default_models.ENSEMBLES
    most = int(SAMPLE) if is_ensemble and SAMPLE != "all" else "ALL"
    db.execute(
        f"""DROP TABLE IF EXISTS scored; CREATE TABLE scored AS
            SELECT * FROM {table.name} ORDER BY hashint8(row_id) LIMIT {most}""")
    Engines(db, "scored").check(most_classes=1 if is_ensemble else None)
