"""Trains LightGBM's boosting and scikit-learn's forest for "bench/run ensembles".

Both have their default options. The first line of input is as for one_tree.py. Each further line
is "boosting", "forest" or "predict", which predicts the training rows by the last boosted model on
one thread.
"""

import importlib
import sys
import time
from typing import Any

from one_tree import Array, Data, lightgbm, numpy, reply, start_session

ensemble = importlib.import_module("sklearn.ensemble")


def boost(data: Data, threads: int, **settings: object) -> Any:
    parameters: dict[str, object] = {"objective": "binary", "num_threads": threads, "verbosity": -1}
    if data.classes > 2:
        parameters.update(objective="multiclass", num_class=data.classes)
    categorical = [index for index, is_text in enumerate(data.categorical) if is_text]
    rows = lightgbm.Dataset(data.features, data.labels, categorical_feature=categorical)
    return lightgbm.train(parameters | settings, rows, num_boost_round=100)


def one_hot(data: Data, training: Data) -> Array:
    columns = [
        column[:, None] == numpy.unique(known[~numpy.isnan(known)]) if is_text else column[:, None]
        for column, known, is_text in zip(data.features.T, training.features.T, data.categorical)
    ]
    return numpy.hstack(columns).astype("float32")


def quality(shares: Array, labels: Array) -> dict[str, float]:
    if shares.ndim == 1:
        shares = numpy.column_stack([1 - shares, shares])
    of_actual = shares[numpy.arange(len(labels)), labels].clip(2**-52)
    return {
        "accuracy": float((shares.argmax(axis=1) == labels).mean()),
        "log_loss": float(-numpy.log(of_actual).mean()),
    }


def main() -> None:
    training, held_out, limits = start_session()
    threads = limits["threads"]
    for work in map(str.strip, sys.stdin):
        encoded = one_hot(training, training) if work == "forest" else None
        start = time.perf_counter()
        if work == "forest":
            forest = ensemble.RandomForestClassifier(n_jobs=threads, random_state=0)
            forest.fit(encoded, training.labels)
        elif work == "boosting":
            booster = boost(training, threads)
        else:
            booster.predict(training.features, num_threads=1)
        seconds = time.perf_counter() - start
        shares = (
            forest.predict_proba(one_hot(held_out, training)) if work == "forest"
            else booster.predict(held_out.features)
        )
        reply({"seconds": seconds, **quality(shares, held_out.labels)})


if __name__ == "__main__":
    main()
