"""Checks exports, rules, explanations, metrics and curves on every data set.

Each model is trained on folds 1 to 9, and is checked on all rows, or its metrics on fold 0.
"""

import argparse
import json
import sys

from harness import cluster, datasets, peers
from harness.arguments import add_data_folder, add_set_names
from harness.cluster import literal
from harness.connection import Connection, Coprocess
from harness.report import Table
from harness.sklearn_gaps import Gaps

ENSEMBLES = ["forest", "boosting"]
ENSEMBLE_TREES = 5
FOR_CLASSES = ["auto", "cart", "chaid", "c4.5", "id3", "rules", "surrogate", *ENSEMBLES]
FOR_NUMBERS = ["auto", "cart", "chaid", "surrogate", "fractional", *ENSEMBLES]
EXPLAINED_ROWS = 300
WEIGHTS = {"1": True, "1 + file_row % 4": True, "0.25 + file_row % 7": False}  # whether whole
# The rows are sampled if the number of rules times the number of rows exceeds this.
MOST_RULE_CHECKS = 10**9


class Checks:
    """Trains a model of one table under the name m, and checks that model."""

    def __init__(self, connection: Connection, table: str, is_regression: bool) -> None:
        self.connection = connection
        self.table = table
        self.is_regression = is_regression
        self.prediction = "predict_value('m', t)" if is_regression else "predict('m', t)"

    def train(self, learner: str) -> None:
        algorithm = learner
        options: dict[str, object] = {"task": "regression"} if self.is_regression else {}
        if learner in ENSEMBLES:
            options["trees"] = ENSEMBLE_TREES
        if learner in ("surrogate", "fractional"):
            algorithm, options["missing"] = "cart", learner
        self.connection.run(
            f"""SELECT train('m', 'SELECT * FROM {self.table} WHERE fold <> 0', 'target',
                             exclude => '{{fold,file_row}}', algorithm => '{algorithm}',
                             options => '{json.dumps(options)}');"""
        )

    def sql_differences(self) -> int:
        """Counts the rows on which the sql export differs from the model.

        It compares the prediction, and in classification also the first class's probability.
        """
        pairs = [("'{}'", self.prediction)]
        if not self.is_regression:
            first = literal(self.connection.value("SELECT model('m') #>> '{classes,0}'"))
            pairs.append((f"jsonb_build_object('class', {first})",
                          f"predict_proba('m', t, {first})"))
        return sum(
            int(self.connection.value(
                f"""SELECT export('m', 'sql', {options}) AS expression \\gset
                    SELECT count(*) FROM {self.table} t
                    WHERE (:expression) IS DISTINCT FROM {call}"""
            ))
            for options, call in pairs
        )

    def wrong_rules(self) -> int:
        """Counts the rows on which a tree's rules disagree with predict_leaf.

        It leaves out the rows that have a NULL or an unseen category in a tested column.
        """
        self.connection.run(
            f"""SELECT format('CREATE TABLE known AS SELECT *, predict_leaf(''m'', t) AS leaf
                               FROM {self.table} t WHERE true %s
                               ORDER BY md5(file_row::text) LIMIT {MOST_RULE_CHECKS} / %s',
                              string_agg(CASE WHEN f ? 'categories'
                                  THEN format('AND %L::jsonb ? %I::text', f -> 'categories', name)
                                  ELSE format('AND %I IS NOT NULL', name) END, ' '),
                              (SELECT count(*) FROM rules('m')))
                FROM jsonb_array_elements(model('m') -> 'features') f, concat(f ->> 'name') name
                WHERE name IN (SELECT feature FROM nodes('m')) \\gexec"""
        )
        counts = self.connection.run(
            """SELECT 'SELECT count(*) FROM known WHERE ' ||
                      string_agg(format('((%s) IS TRUE) <> (leaf = %s)', condition, rule), ' OR ')
               FROM rules('m') WHERE NOT (SELECT model('m') ? 'rules') GROUP BY rule / 200 \\gexec
               DROP TABLE known;"""
        )
        return sum(map(int, counts))

    def shapley_gap(self) -> float:
        """Returns the largest relative gap between an explanation's sum and the prediction."""
        explained = "predict_value('m', t)" if self.is_regression else (
            "coalesce((e -> 'margin')::float8, predict_proba('m', t, predict('m', t)))"
        )
        return float(self.connection.value(
            f"""SELECT coalesce(max(abs(((e -> 'baseline')::float8 + parts) / {explained} - 1)), 0)
                FROM (SELECT * FROM {self.table} ORDER BY md5(file_row::text)
                      LIMIT {EXPLAINED_ROWS}) t, explain('m', t) e,
                     LATERAL (SELECT sum(value::float8) AS parts
                              FROM jsonb_each(e -> 'contributions')) s"""
        ))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    add_set_names(parser)


def run(arguments: argparse.Namespace) -> None:
    cluster.enter()
    cluster.run("""ALTER DATABASE postgres SET search_path = public, decision_tree;
                   ALTER DATABASE postgres SET client_min_messages = error;
                   ALTER DATABASE postgres SET jit = off""")
    connection = Connection()
    peer = Coprocess("scikit-learn", [peers.interpreter(), peers.script_path("sklearn_metrics.py")])

    table = Table("data set", "rows", "models", "sql differs", "rules differ", "Shapley gap",
                  "gap to scikit-learn")
    agrees = True
    for folder in (arguments.folder, arguments.folder / "large"):
        numeric = datasets.names(folder, "regression")
        for name in datasets.names(folder, "classification") + numeric:
            if arguments.names and name not in arguments.names:
                continue
            checks = Checks(connection, datasets.load(folder, name).table, name in numeric)
            results = []
            for learner in FOR_NUMBERS if name in numeric else FOR_CLASSES:
                checks.train(learner)
                results.append((
                    checks.sql_differences(), 0 if learner in ENSEMBLES else checks.wrong_rules(),
                    checks.shapley_gap(),
                    max(Gaps(connection, peer, checks.table, weight).largest(is_whole)
                        for weight, is_whole in WEIGHTS.items()),
                ))
            sql, rules, shapley, metric = (max(column) for column in zip(*results))
            agrees = agrees and sql == rules == 0 and max(shapley, metric) < 1e-9
            table.row(name, connection.value(f"SELECT count(*) FROM {checks.table}"), len(results),
                      sql, rules, f"{shapley:.0e}", f"{metric:.0e}")
    peer.close()
    connection.close()
    sys.exit(0 if agrees else "Some results do not agree.")
