"""Trains and predicts from Python, with bound parameters. It needs examples/lenses.sql."""

import psycopg
from psycopg.types.json import Jsonb

# With no arguments, it connects as the variables PGHOST, PGDATABASE and so on say.
with psycopg.connect() as connection:
    for version, leaves in connection.execute(
        "SELECT version, leaves FROM decision_tree.train(%s, %s, %s, options => %s)",
        ["lenses", "lenses", "lens", Jsonb({"max_depth": 3})],
    ):
        print(f"version {version} has {leaves} leaves")

    for lens, shares in connection.execute(
        """SELECT decision_tree.predict(%(model)s, %(patient)s),
                  decision_tree.predict_proba(%(model)s, %(patient)s)""",
        {"model": "lenses", "patient": Jsonb({"tear_rate": "normal", "astigmatic": "no"})},
    ):
        print(f"{lens}, with probability {shares[lens]:.2f}")

    for matching, rows in connection.execute(
        """SELECT count(*) FILTER (WHERE decision_tree.predict(%s, l.*) = %s), count(*)
           FROM lenses l""",
        ["lenses", "no lenses"],
    ):
        print(f"{matching} of {rows} patients get none")
