"""Trains in SQL, and scores in ONNX Runtime without the database. It needs examples/lenses.sql."""

import importlib
import json

import psycopg

# These are imported by name, so that this file can be type-checked without them.
numpy = importlib.import_module("numpy")
onnxruntime = importlib.import_module("onnxruntime")

# With no arguments, it connects as the variables PGHOST, PGDATABASE and so on say.
with psycopg.connect() as connection:
    connection.execute("SELECT FROM decision_tree.train('lenses', 'lenses', 'lens')")
    [(content,)] = connection.execute("SELECT decision_tree.export_onnx('lenses')")

session = onnxruntime.InferenceSession(content)
metadata = session.get_modelmeta().custom_metadata_map
classes = json.loads(metadata["classes"])

patients = [{"tear_rate": "normal", "astigmatic": "no"}, {"tear_rate": "reduced"}]

# All columns of this model are text. What a patient lacks is NULL, and its stand-in is ignored.
feed = {}
for column in json.loads(metadata["inputs"]):
    name = column["name"]
    feed[name] = numpy.array([patient.get(name, "") for patient in patients], dtype=object)
    feed[column["is_null"]] = numpy.array([name not in patient for patient in patients])

for lens, shares in zip(*session.run(["label", "probabilities"], feed)):
    print(f"{lens}, with probability {shares[classes.index(lens)]:.2f}")
