"""Times scikit-learn's isolation forest on a CSV file of numbers, once for each line of input.

It answers with the seconds that fitting took, and those that scoring every row took.
"""

import importlib
import sys
import time

ensemble = importlib.import_module("sklearn.ensemble")
rows = importlib.import_module("numpy").loadtxt(sys.argv[1], delimiter=",")

for _ in sys.stdin:
    start = time.perf_counter()
    forest = ensemble.IsolationForest().fit(rows)
    fitted = time.perf_counter()
    forest.score_samples(rows)
    print(fitted - start, time.perf_counter() - fitted, flush=True)
