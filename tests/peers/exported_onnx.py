"""Runs an exported model in ONNX Runtime, fed as docs/onnx.md says, beside the extension."""

import json
import time

import numpy as np
import onnx
import onnxruntime
from psycopg import sql

import tables

ENDS = ("CASE {0} WHEN 'infinity' THEN 9223372036854775807 "
        "WHEN '-infinity' THEN -9223372036854775808 ELSE %s END")
# Near the end of time, extract(epoch ...) of a timestamp rounds, and that of a difference does not.
SINCE_1970 = ENDS % "(extract(epoch FROM {0} - '2000-01-01 00:00+00') * 1e6 + 946684800e6)::bigint"
READINGS = {
    "boolean": ("{0}", bool),
    "integer": ("{0}", np.int64),
    "real": ("{0}::float8", np.float32),
    "double precision": ("{0}::float8", np.float64),
    "numeric": ("{0}::numeric::float8", np.float64),
    "date": (ENDS % "{0} - date '1970-01-01'", np.int64),
    "time": ("(extract(epoch FROM {0}) * 1e6)::bigint", np.int64),
    "timestamp": (SINCE_1970, np.int64),
    "timestamptz": (SINCE_1970, np.int64),
    "interval": ("(((extract(year FROM {0}) * 12 + extract(month FROM {0})) * 30 * 86400"
                 " + extract(epoch FROM {0} - date_trunc('month', {0}))) * 1e6)::bigint", np.int64),
    "citext": ("lower({0}::text)", object),
}


def fit(db, source, target, algorithm, options=None, **more):
    """Trains the model "m"."""
    named = "".join(f", {name} => %s::text[]" for name in more)
    db.execute(
        f"SELECT save('m', fit(%s, %s, algorithm => %s, options => %s{named}))",
        [source, target, algorithm, json.dumps(options or {}), *more.values()],
    )


def stored(db):
    return db.execute("SELECT model('m')").fetchone()[0]


def save(db, model):
    db.execute("SELECT save('m', %s::jsonb)", [json.dumps(model)])


class Exported:
    """The file of the model "m", which the checker has accepted."""

    def __init__(self, db, **options):
        self.db = db
        started = time.perf_counter()
        query = "SELECT export_onnx('m', %s)"
        self.file = db.execute(query, [json.dumps(options)], binary=True).fetchone()[0]
        self.export_seconds = time.perf_counter() - started
        onnx.checker.check_model(self.file, full_check=True)
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        started = time.perf_counter()
        self.session = onnxruntime.InferenceSession(self.file, settings)
        self.load_seconds = time.perf_counter() - started
        self.metadata = self.session.get_modelmeta().custom_metadata_map
        self.inputs = [port.name for port in self.session.get_inputs()]
        self.outputs = [port.name for port in self.session.get_outputs()]

    def operators(self):
        return {node.op_type for node in onnx.load_from_string(self.file).graph.node}

    def feed(self, source):
        feed = {}
        for described in json.loads(self.metadata["inputs"]):
            reading, dtype = READINGS.get(described["type"], ("{0}::text", object))
            column = described.get("sql") or sql.Identifier(described["name"]).as_string(self.db)
            cells = tables.column(self.db, source, reading.format(f"({column})"))
            if "is_null" in described:
                feed[described["is_null"]] = np.array([cell is None for cell in cells], bool)
                # What stands under the flag must not matter, so it is a value that does.
                filler = next((cell for cell in cells if cell is not None), dtype is object and "")
                cells = [filler if cell is None else cell for cell in cells]
            feed[described["name"]] = np.array(cells, dtype)
        return feed

    def check(self, source):
        """Compares every output on every row, and returns the widest relative miss."""
        feed = self.feed(source)
        started = time.perf_counter()
        results = self.session.run(None, feed)
        self.run_seconds = time.perf_counter() - started
        if "classes" in self.metadata:
            assert list(results[0]) == tables.column(self.db, source, "predict('m', t.*)")
            ours = tables.outputs(self.db, source, "m", json.loads(self.metadata["classes"]))
            theirs = results[1]
        else:
            call = ("anomaly_score" if self.metadata["algorithm"] == "isolation"
                    else "predict_value")
            calls = [f"{call}('m', t.*)"]
            calls += [f"(predict_interval('m', t.*)).{end}" for end in ("low", "high")
                      if len(results) > 1]
            ours = np.array([tables.column(self.db, source, call) for call in calls])
            theirs = np.array(results)
        # The promise is 1e-6, but only the order of additions differs.
        np.testing.assert_allclose(theirs, ours, rtol=1e-9, atol=0, equal_nan=False)
        return np.max(np.abs(theirs - ours) / np.where(ours == 0, 1, np.abs(ours)))
