"""Trains 300 trees in each library and times its own predictions, for "bench/run imported".

The first line of input is as for one_tree.py. "train" and a peer is answered with the model's file
in base64, and the options that import needs. "predict" is answered with the seconds that the last
model takes for all rows on one thread, and with its mean probability of the last class.
"""

import base64
import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

from one_tree import Array, Data, lightgbm, reply, start_session, xgboost

ensemble = importlib.import_module("sklearn.ensemble")
skl2onnx = importlib.import_module("skl2onnx")
threadpoolctl = importlib.import_module("threadpoolctl")

TREES = 300
TRAINING_ROWS = 100_000
SLOW_TRAINING_ROWS = 20_000

Trained = tuple[bytes, Callable[[Array], Array]]


def rounds(data: Data) -> int:
    return TREES // (data.classes if data.classes > 2 else 1)


def train_lightgbm(data: Data) -> Trained:
    model = lightgbm.LGBMClassifier(n_estimators=rounds(data), verbosity=-1).fit(
        data.features[:TRAINING_ROWS], data.labels[:TRAINING_ROWS],
        categorical_feature=[index for index, is_text in enumerate(data.categorical) if is_text],
    ).booster_
    return model.model_to_string().encode(), lambda rows: model.predict(rows, num_threads=1)


def train_xgboost(data: Data, has_sets: bool) -> Trained:
    kinds = ["c" if is_text and has_sets else "q" for is_text in data.categorical]
    model = xgboost.XGBClassifier(
        n_estimators=rounds(data), feature_types=kinds, enable_categorical=True
    ).fit(data.features[:TRAINING_ROWS], data.labels[:TRAINING_ROWS]).get_booster()
    model.set_param("nthread", 1)
    return bytes(model.save_raw()), model.inplace_predict


def train_sklearn(data: Data, model: Any, rows: int = SLOW_TRAINING_ROWS) -> Trained:
    model.fit(data.features[:rows], data.labels[:rows])
    return skl2onnx.to_onnx(model, data.features[:1]).SerializeToString(), model.predict_proba


TRAINERS: dict[str, Callable[[Data], Trained]] = {
    "LightGBM": train_lightgbm,
    "XGBoost": lambda data: train_xgboost(data, True),
    "XGBoost, text as numbers": lambda data: train_xgboost(data, False),
    "GradientBoosting": lambda data: train_sklearn(
        data, ensemble.GradientBoostingClassifier(n_estimators=rounds(data))),
    "RandomForest": lambda data: train_sklearn(data, ensemble.RandomForestClassifier(TREES)),
}


def main() -> None:
    data, _, _ = start_session()
    for line in sys.stdin:
        work, _, peer = line.strip().partition(" ")
        if work == "train":
            content, predict = TRAINERS[peer](data)
            names = {name: list(values) for name, values in data.categories.items()}
            classes = names.pop("target")
            options = {"features": data.columns, "classes": classes, "categories": names}
            reply({"content": base64.b64encode(content).decode(), "options": options})
            continue
        with threadpoolctl.threadpool_limits(1):
            start = time.perf_counter()
            shares = predict(data.features)
            seconds = time.perf_counter() - start
        last = shares.reshape(len(shares), -1)[:, -1]
        reply({"seconds": seconds, "mean": float(last.mean(dtype="float64"))})


if __name__ == "__main__":
    main()
