"""Trains the peers for "bench/run speed", which runs this file in their environment.

The first line of input is a JSON object with the columns' types, the paths of the training and
held-out CSV files, and the limits of the tree. It is answered with the seconds that loading the
training rows took. Each further line names a peer, and is answered with a JSON object on one fit.
"""

import ctypes
import gc
import importlib
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The peers are imported by name, so that this file can be type-checked without them.
lightgbm = importlib.import_module("lightgbm")
numpy = importlib.import_module("numpy")
pandas = importlib.import_module("pandas")
sklearn = importlib.import_module("sklearn")
sklearn_tree = importlib.import_module("sklearn.tree")
xgboost = importlib.import_module("xgboost")

Array = Any


@dataclass(frozen=True)
class Limits:
    max_depth: int
    min_leaf: int
    max_bins: int
    threads: int


@dataclass(frozen=True)
class Data:
    """The features are float32, which no peer needs to convert. A category is a numeric code."""

    features: Array
    labels: Array
    categorical: list[bool]
    classes: int
    columns: list[str]
    categories: dict[str, Array]


@dataclass(frozen=True)
class Model:
    method: str
    predict: Callable[[Array], Array]
    count_leaves: Callable[[], int]


def load(path: str, types: dict[str, str], categories: dict[str, Array]) -> Data:
    """Reads a CSV file. It encodes text by `categories`, and adds the columns missing there."""
    dtypes = {name: "category" for name, kind in types.items() if kind == "text"}
    frame = pandas.read_csv(
        path, names=list(types), dtype=dtypes, keep_default_na=False, na_values=[""]
    )
    for name, kind in types.items():
        if kind == "text":
            known = categories.setdefault(name, frame[name].cat.categories)
            codes = frame[name].cat.set_categories(known).cat.codes
            frame[name] = codes.where(codes >= 0)
        elif kind == "timestamp with time zone":
            moments = pandas.to_datetime(frame[name], format="ISO8601", utc=True)
            frame[name] = (moments - pandas.Timestamp(0, tz="UTC")).dt.total_seconds()
    labels = frame.pop("target").to_numpy()
    features = numpy.ascontiguousarray(frame.to_numpy(dtype="float32"))
    is_text = [name in dtypes for name in frame]
    return Data(features, labels, is_text, len(categories["target"]), list(frame), categories)


def best_class(scores: Array) -> Array:
    return scores > 0.5 if scores.ndim == 1 else scores.argmax(axis=1)


def fit_lightgbm(data: Data, limits: Limits) -> Model:
    parameters = {
        "max_depth": limits.max_depth, "num_leaves": 2**limits.max_depth,
        "min_data_in_leaf": limits.min_leaf, "max_bin": limits.max_bins,
        "num_threads": limits.threads, "learning_rate": 1, "boost_from_average": False,
        "force_col_wise": True,  # Trying both layouts costs more than one round saves.
        "verbosity": -1,
    }
    if data.classes == 2:
        method = "one tree, by squared error on the class, which is the Gini criterion"
        parameters["objective"] = "regression"
    else:
        method = "one round of `multiclass`: a tree per class, as it has no multi-output tree"
        parameters.update(objective="multiclass", num_class=data.classes)
    categorical = [index for index, is_text in enumerate(data.categorical) if is_text]
    rows = lightgbm.Dataset(data.features, data.labels, categorical_feature=categorical)
    booster = lightgbm.train(parameters, rows, num_boost_round=1, keep_training_booster=True)
    return Model(
        f"{lightgbm.__version__}: {method}",
        lambda features: best_class(booster.predict(features)),
        lambda: sum(tree["num_leaves"] for tree in booster.dump_model()["tree_info"]),
    )


def fit_xgboost(data: Data, limits: Limits) -> Model:
    # Under squared error each row's hessian is 1, so min_child_weight counts rows.
    parameters = {
        "objective": "reg:squarederror", "tree_method": "hist", "max_depth": limits.max_depth,
        "min_child_weight": limits.min_leaf, "max_bin": limits.max_bins,
        "nthread": limits.threads, "eta": 1, "lambda": 0, "base_score": 0.5,
    }
    if data.classes == 2:
        method = "one tree, by squared error on the class, which is the Gini criterion"
        labels = data.labels
    else:
        method = "one multi-output tree, by squared error on one-hot classes, which is Gini"
        labels = numpy.eye(data.classes, dtype="float32")[data.labels]
        parameters["multi_strategy"] = "multi_output_tree"
    rows = xgboost.QuantileDMatrix(
        data.features, labels, max_bin=limits.max_bins, nthread=limits.threads,
        feature_types=["c" if is_text else "q" for is_text in data.categorical],
        enable_categorical=True,
    )
    booster = xgboost.train(parameters, rows, num_boost_round=1)

    def count_leaves() -> int:
        model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        return sum(tree["left_children"].count(-1) for tree in model["trees"])

    return Model(
        f"{xgboost.__version__}: {method}",
        lambda features: best_class(booster.inplace_predict(features)),
        count_leaves,
    )


def fit_sklearn(data: Data, limits: Limits) -> Model:
    tree = sklearn_tree.DecisionTreeClassifier(
        max_depth=limits.max_depth, min_samples_leaf=limits.min_leaf, random_state=0
    ).fit(data.features, data.labels)
    method = "`DecisionTreeClassifier`, which has one thread, no bins, and categories as numbers"
    return Model(f"{sklearn.__version__}: {method}", tree.predict, lambda: int(tree.get_n_leaves()))


PEERS = {"LightGBM": fit_lightgbm, "XGBoost": fit_xgboost, "scikit-learn": fit_sklearn}


def peak_resident_bytes() -> int:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024


def reset_peak() -> None:
    """Resets the peak after releasing free memory, which a fit could otherwise use uncounted."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")


def measure(peer: str, training: Data, held_out: Data, limits: Limits) -> dict[str, object]:
    reset_peak()
    before = peak_resident_bytes()
    start = time.perf_counter()
    model = PEERS[peer](training, limits)
    seconds = time.perf_counter() - start
    peak_memory = peak_resident_bytes() - before
    return {
        "seconds": seconds,
        "peak_memory": peak_memory,
        "accuracy": float((model.predict(held_out.features) == held_out.labels).mean()),
        "leaves": model.count_leaves(),
        "method": model.method,
    }


def reply(answer: object) -> None:
    print(json.dumps(answer), file=sys.__stdout__, flush=True)


def start_session() -> tuple[Data, Data, dict[str, int]]:
    """Answers the first line of input, and returns the training rows, held-out rows and limits."""
    sys.stdout = sys.stderr  # The libraries print warnings, which must not mix with the answers.
    request = json.loads(sys.stdin.readline())
    training_path, held_out_path = request["paths"]
    categories: dict[str, Array] = {}
    start = time.perf_counter()
    training = load(training_path, request["types"], categories)
    seconds = time.perf_counter() - start
    held_out = load(held_out_path, request["types"], categories)
    reply(seconds)
    return training, held_out, request["limits"]


def main() -> None:
    training, held_out, limits = start_session()
    for line in sys.stdin:
        reply(measure(line.strip(), training, held_out, Limits(**limits)))


if __name__ == "__main__":
    main()
