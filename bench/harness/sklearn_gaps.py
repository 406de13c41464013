"""Sets the figures of the model m on fold 0 beside scikit-learn's on the same predictions."""

import json
import math

from .cluster import literal
from .connection import Connection, Coprocess

MODEL = """model('m') || '{"weight": "w"}'"""
DEPENDENCE_ROWS = 100


class Gaps:
    """Each method returns the largest gap, which is infinite if only one side has some figure."""

    def __init__(self, connection: Connection, peer: Coprocess, table: str, weight: str) -> None:
        self.connection = connection
        self.peer = peer
        self.source = f"SELECT *, {weight} AS w FROM {table} WHERE fold = 0"
        self.positive = connection.value(
            "SELECT coalesce(m -> 'classes' ->> coalesce((m -> 'positive')::int, 1), '') "
            "FROM model('m') m"
        )

    def gap(self, predictions: str, figures: str) -> float:
        self.peer.send(self.connection.value(predictions))
        theirs: dict[str, float] = json.loads(self.peer.receive())
        ours: dict[str, float] = json.loads(self.connection.value(figures))
        if ours.keys() != theirs.keys():
            return math.inf
        return max(abs(ours[key] - value) / max(1, abs(value)) for key, value in theirs.items())

    def of_metrics(self) -> float:
        members = (
            f"""'shares', json_agg(predict_proba('m', t)), 'positive', {literal(self.positive)},
                'predicted', json_agg(predict('m', t)), 'actual', json_agg(target::text)"""
            if self.positive
            else "'predicted', json_agg(predict_value('m', t)), 'actual', json_agg(target)"
        )
        return self.gap(
            f"SELECT jsonb_build_object({members}, 'weight', json_agg(w)) FROM ({self.source}) t",
            f"""SELECT jsonb_object_agg(concat_ws(':', metric, class), value)
                FROM evaluate({MODEL}, {literal(self.source)}) WHERE value IS NOT NULL""",
        )

    def of_curves(self) -> float:
        """They are about the commonest class. The weights must be whole."""
        name = literal(self.connection.value(
            f"SELECT mode() WITHIN GROUP (ORDER BY target::text) FROM ({self.source}) t"
        ))
        arguments = f"{MODEL}, {literal(self.source)}, {name}"
        return self.gap(
            f"""SELECT jsonb_build_object('scores', json_agg(predict_proba('m', t, {name})),
                    'actual', json_agg(target::text = {name}), 'weight', json_agg(w))
                FROM ({self.source}) t""",
            f"""SELECT jsonb_object_agg(key || ':' || (point ->> 'ordinality'), value)
                FROM (SELECT to_jsonb(c) FROM curve({arguments}) WITH ORDINALITY c UNION ALL
                      SELECT to_jsonb(c) FROM calibration({arguments}) WITH ORDINALITY c) p(point),
                     jsonb_each(point)
                WHERE key IN ('cutoff', 'false_positive_rate', 'recall', 'precision', 'actual',
                              'predicted')""",
        )

    def of_dependence(self) -> float:
        """It is that on the most important feature."""
        feature = literal(self.connection.value("SELECT feature FROM importance('m') LIMIT 1"))
        source = f"{self.source} ORDER BY file_row LIMIT {DEPENDENCE_ROWS}"
        name = f", {literal(self.positive)}" if self.positive else ""
        points = f"partial_dependence({MODEL}, {literal(source)}, {feature}{name}) WITH ORDINALITY"
        row = f"to_jsonb(t) || jsonb_build_object({feature}, value)"
        return self.gap(
            f"""SELECT jsonb_build_object('weight', (SELECT json_agg(w) FROM ({source}) t),
                    'by_value', json_agg((
                        SELECT json_agg(predict_{'proba' if name else 'value'}('m', {row}{name}))
                        FROM ({source}) t) ORDER BY ordinality)) FROM {points}""",
            f"SELECT jsonb_object_agg('prediction:' || ordinality, prediction) FROM {points}",
        )

    def largest(self, has_whole_weights: bool) -> float:
        curves = self.of_curves() if self.positive and has_whole_weights else 0
        return max(self.of_metrics(), curves, self.of_dependence())
