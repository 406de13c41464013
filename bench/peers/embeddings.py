"""Makes embeddings and boosts on them with LightGBM, for "bench/run containers".

The arguments are the rows, the dimensions, and a file for those rows in the binary format of COPY.
Each line of input has LightGBM's further settings as JSON, and is answered with the seconds of 100
rounds and the log loss on the training rows.
"""

import importlib
import json
import sys
import time

numpy = importlib.import_module("numpy")
lightgbm = importlib.import_module("lightgbm")
log_loss = importlib.import_module("sklearn.metrics").log_loss

rows, dimensions = map(int, sys.argv[1:3])
random = numpy.random.default_rng(0)
matrix = random.standard_normal((rows, dimensions), dtype=numpy.float32)
labels = matrix[:, ::64].sum(axis=1) + 2 * random.standard_normal(rows) > 0

table = numpy.zeros(rows, [
    ("fields", ">i2"), ("vector_bytes", ">i4"), ("dimensions", ">i2"), ("unused", ">i2"),
    ("vector", ">f4", dimensions), ("label_bytes", ">i4"), ("label", "u1"),
])
table["fields"], table["vector_bytes"], table["dimensions"] = 2, 4 + 4 * dimensions, dimensions
table["vector"], table["label_bytes"], table["label"] = matrix, 1, labels
with open(sys.argv[3], "wb") as file:
    file.write(b"PGCOPY\n\xff\r\n\0" + bytes(8))
    table.tofile(file)
    file.write(b"\xff\xff")
print("ready", flush=True)

for line in sys.stdin:
    start = time.perf_counter()
    settings = {"objective": "binary", "verbose": -1, **json.loads(line)}
    booster = lightgbm.train(settings, lightgbm.Dataset(matrix, labels), 100)
    print(time.perf_counter() - start, log_loss(labels, booster.predict(matrix)), flush=True)
