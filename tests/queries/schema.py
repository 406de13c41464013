"""The columns, tables and models that queries are made of, and their creation."""

import re

from .server import Server

COLUMNS = {
    "id": "integer", "grp": "integer", "weight": "float8",
    "kind": "text", "grade": "integer", "score": "float8",
    "small": "smallint", "whole": "integer", "big": "bigint", "single": "real",
    "precise": "float8", "amount": "numeric", "flag": "boolean", "word": "text", "code": "varchar",
    "letter": "char(3)", "mood": "mood", "token": "uuid", "born": "date", "clock": "time",
    "stamp": "timestamp", "moment": "timestamptz", "span": "interval", "nick": "citext",
    "note": "text",
}
FEATURES = list(COLUMNS)[6:]
TABLES = ["ordinary", "sparse", "repeated", "keyed", "altered", "toasted", "typed", "parted",
          "parent"]
VIEWS = ["simple_view", "barrier_view", "outer_view", "stored_view"]

_GROWN = '"max_depth": 5, "prune": "none"'
_RANGED = '"interval": 0.8'

# The models of a family answer the same calls. Each has a target, an algorithm and options.
FAMILIES = {
    "class_trees": [
        ("kind", "cart", f'{_GROWN}, "missing": "surrogate"'),
        ("kind", "c4.5", '"max_depth": 3, "prune": "none"'),
        ("kind", "cart", f'{_GROWN}, "class_weight": "balanced"'),
    ],
    "grade_trees": [
        ("grade", "chaid", '"min_leaf": 5, "alpha_split": 1, "alpha_merge": 0.5'),
        ("grade", "cart", _GROWN),
        ("grade", "id3", '"max_depth": 3'),
    ],
    "rule_sets": [("kind", "rules", f'"seed": {seed}') for seed in range(3)],
    "class_ensembles": [
        ("kind", "forest", '"trees": 4, "max_leaves": 10'),
        ("kind", "boosting", '"trees": 2, "max_leaves": 6'),
        ("grade", "boosting", '"trees": 4, "max_leaves": 8'),
    ],
    "value_trees": [
        ("score", "cart", f'{_GROWN}, {_RANGED}, "missing": "fractional"'),
        ("score", "cart", f'{_GROWN}, {_RANGED}, "missing": "surrogate"'),
        ("score", "auto", f"{_GROWN}, {_RANGED}"),
    ],
    "value_ensembles": [
        ("score", "forest", f'"trees": 4, "max_leaves": 10, {_RANGED}'),
        ("score", "boosting", f'"trees": 4, "max_leaves": 8, {_RANGED}'),
        ("score", "boosting", f'"trees": 3, "max_leaves": 8, "subsample": 0.7, {_RANGED}'),
    ],
}
# These have no target, so most functions refuse them.
ISOLATORS = {
    "isolation_forests": [("", "isolation", f'"trees": 4, "max_samples": {rows}')
                          for rows in (8, 32, 256)],
}
FAMILY_SIZE = 3
TREES = ["class_trees", "grade_trees", "value_trees"]
SINGLE = TREES + ["rule_sets"]
CLASSIFIERS = ["class_trees", "grade_trees", "rule_sets", "class_ensembles"]
REGRESSORS = ["value_trees", "value_ensembles"]


def create(server: Server) -> None:
    server.run_file("schema.sql")
    for shift, family in enumerate([*FAMILIES, *ISOLATORS]):
        _train_family(server, family, shift)
    server.run("SELECT train('two_classes', 'training_rows', 'flag', '{whole,word,born}', "
               f"algorithm => 'cart', options => '{{{_GROWN}}}')")
    _capture_pass_request(server)
    server.run("VACUUM ANALYZE")


def _train_family(server: Server, family: str, shift: int) -> None:
    """Each model gets a third of the features, so that every type of column decides somewhere."""
    for number, (target, algorithm, options) in enumerate((FAMILIES | ISOLATORS)[family]):
        features = ",".join(FEATURES[(number + shift) % FAMILY_SIZE::FAMILY_SIZE])
        column = f"'{target}'" if target else "NULL"
        server.run(f"SELECT train('{family}_{number}', 'training_rows', {column}, "
                   f"'{{{features}}}', algorithm => '{algorithm}', options => '{{{options}}}')")
    # The models of such a table are compressed or out of line, unlike those of a store.
    server.run(f"CREATE TABLE {family} AS SELECT right(name, 1)::integer AS number, name, "
               f"model || '{{}}' AS model FROM models WHERE starts_with(name, '{family}')")


def _capture_pass_request(server: Server) -> None:
    """Only a training in passes makes a request, and only the plan of its query shows it."""
    with server.notices() as plans:
        server.run("""
            BEGIN;
            CREATE TEMP TABLE large ON COMMIT DROP AS
                SELECT whole, flag FROM training_rows, generate_series(1, 3000);
            ANALYZE large;
            LOAD 'auto_explain';
            SET LOCAL auto_explain.log_min_duration = 0;
            SET LOCAL auto_explain.log_nested_statements = on;
            SET LOCAL auto_explain.log_verbose = on;
            SET LOCAL auto_explain.log_level = warning;
            SET LOCAL client_min_messages = warning;
            SET LOCAL decision_tree.memory_limit = '5MB';
            SET LOCAL temp_file_limit = 0;
            SELECT fit('large', 'flag', algorithm => 'cart',
                       options => '{"max_depth": 1, "prune": "none"}');
            COMMIT""")
    request = re.findall(r"pass\(('\\x\w+')", "".join(plans))[-1]
    server.run(f"CREATE FUNCTION pass_request() RETURNS bytea IMMUTABLE RETURN {request}::bytea")
