"""The standard dialect of each algorithm's default model, on the business tables.

An ensemble is trained on all rows, but its expression runs on a sample. SQL_ROWS is the size of
that sample, or "all".
"""

import os

import psycopg
import pytest

import default_models
from sql_engines import Engines, export, train

SAMPLE = os.environ.get("SQL_ROWS") or "300"


def engines(db, table, rows):
    db.execute(
        f"""DROP TABLE IF EXISTS scored; CREATE TABLE scored AS
            SELECT * FROM {table.name} ORDER BY hashint8(row_id) LIMIT {rows}""")
    return Engines(db, "scored")


@pytest.mark.parametrize("algorithm", default_models.ALGORITHMS)
def test_default_model(db, table, algorithm):
    default_models.use(db, table, algorithm)
    if (table.name, algorithm) == ("wine_quality", "forest"):
        with pytest.raises(psycopg.errors.ProgramLimitExceeded, match="limit of 255MB"):
            export(db, dialect="standard")
    elif algorithm in default_models.ENSEMBLES:
        engines(db, table, SAMPLE).check(most_classes=1)
    else:
        engines(db, table, "all").check()


# Most default ensembles are too large for DuckDB, and these must not be.
@pytest.mark.filterwarnings("error:.* did not run")
@pytest.mark.parametrize("algorithm", ["forest", "boosting"])
def test_small_ensemble(db, table, algorithm):
    train(db, table.name, algorithm, trees=8, max_leaves=40)
    engines(db, table, SAMPLE).check(most_classes=1)
