"""Trains each algorithm's default model of a table once, for all the tests that export it."""

import pytest

from sql_engines import train

FOR_CLASSES = ["c4.5", "id3", "rules"]
ENSEMBLES = ["isolation", "forest", "boosting", "best"]
ALGORITHMS = ["auto", "cart", "chaid", *FOR_CLASSES, *ENSEMBLES]

# Tests are grouped by table, so each algorithm keeps only its latest model.
trained_on = {}


def use(db, table, algorithm):
    """Makes it the model "m"."""
    if algorithm in FOR_CLASSES and not table.has_classes:
        pytest.skip("the algorithm needs classes")
    kept = "default_" + algorithm.replace(".", "")  # A dot would name a schema.
    if trained_on.get(algorithm) == table.name:
        db.execute("SELECT save('m', model(%s))", [kept])
        return
    train(db, table.name, algorithm)
    db.execute("SELECT save(%s, model('m'))", [kept])
    trained_on[algorithm] = table.name
