"""Predicts and explains by LightGBM's and XGBoost's models, for "bench/run large-models".

The first line of input is as for one_tree.py, with the limits "trees" and "leaves". The second is
"forest" or "boosting", and is answered with the leaves of each peer's model. Each further line is
"predict" or "explain", a peer and a number of rows, and is answered with the seconds on one thread.
"""

import sys
import time
from typing import Any

from one_tree import Data, lightgbm, reply, start_session, xgboost


def train_lightgbm(data: Data, limits: dict[str, int], is_forest: bool) -> Any:
    parameters: dict[str, object] = {
        "objective": "binary", "num_leaves": limits["leaves"], "num_threads": limits["threads"],
        "verbosity": -1,
    }
    if data.classes > 2:
        parameters.update(objective="multiclass", num_class=data.classes)
    if is_forest:
        parameters.update(
            boosting="rf", bagging_freq=1, bagging_fraction=0.632, feature_fraction_bynode=0.4,
            min_data_in_leaf=1,
        )
    categorical = [index for index, is_text in enumerate(data.categorical) if is_text]
    rows = lightgbm.Dataset(data.features, data.labels, categorical_feature=categorical)
    return lightgbm.train(parameters, rows, num_boost_round=rounds(data, limits))


def train_xgboost(data: Data, limits: dict[str, int], is_forest: bool) -> Any:
    parameters: dict[str, object] = {
        "objective": "binary:logistic", "max_leaves": limits["leaves"], "max_depth": 0,
        "grow_policy": "lossguide", "eta": 0.1, "nthread": limits["threads"],
    }
    if data.classes > 2:
        parameters.update(objective="multi:softprob", num_class=data.classes)
    if is_forest:  # Tiny steps leave the trees as independent as a forest's.
        parameters.update(eta=1e-6, subsample=0.632, colsample_bynode=0.4, min_child_weight=0)
    booster = xgboost.train(parameters, matrix(data, len(data.labels)), rounds(data, limits))
    booster.set_param("nthread", 1)
    return booster


def rounds(data: Data, limits: dict[str, int]) -> int:
    return limits["trees"] // (data.classes if data.classes > 2 else 1)


def matrix(data: Data, rows: int) -> Any:
    kinds = ["c" if is_text else "q" for is_text in data.categorical]
    return xgboost.DMatrix(
        data.features[:rows], data.labels[:rows], feature_types=kinds, enable_categorical=True
    )


def main() -> None:
    data, _, limits = start_session()
    is_forest = sys.stdin.readline().strip() == "forest"
    light = train_lightgbm(data, limits, is_forest)
    extreme = train_xgboost(data, limits, is_forest)
    reply({
        "LightGBM": sum(
            int(line.removeprefix("num_leaves="))
            for line in light.model_to_string().splitlines() if line.startswith("num_leaves=")
        ),
        "XGBoost": sum(tree.count("leaf=") for tree in extreme.get_dump()),
    })
    for work, peer, count in map(str.split, sys.stdin):
        explains = work == "explain"
        rows = data.features[:int(count)] if peer == "LightGBM" else matrix(data, int(count))
        start = time.perf_counter()
        if peer == "LightGBM":
            light.predict(rows, pred_contrib=explains, num_threads=1)
        else:
            extreme.predict(rows, pred_contribs=explains)
        reply(time.perf_counter() - start)


if __name__ == "__main__":
    main()
