"""The connection and the tables that the tests against other libraries share."""

import psycopg
import pytest

import tables


@pytest.fixture(scope="session")
def db():
    with psycopg.connect(autocommit=True) as connection:
        connection.execute("CREATE EXTENSION IF NOT EXISTS decision_tree")
        connection.execute("SET search_path = public, decision_tree; SET jit = off")
        yield connection


@pytest.fixture(scope="session", params=tables.names())
def table(request, db):
    if request.param is None:
        pytest.skip("PEER_DATA does not name a data folder; see docs/benchmark-data.md")
    return tables.load(db, request.param)
