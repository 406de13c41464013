"""Boosts with LightGBM and XGBoost for "bench/run boosting-speed".

The first line of input is as for one_tree.py. Each further line names a peer and its settings, and
is answered with the seconds of 100 rounds of 31 leaves and their held-out quality.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

from many_trees import boost, quality
from one_tree import Array, Data, reply, start_session, xgboost

Predict = Callable[[Array], Array]


def with_lightgbm(data: Data, threads: int, **settings: object) -> Predict:
    predict: Predict = boost(data, threads, **settings).predict
    return predict


def with_xgboost(data: Data, threads: int) -> Predict:
    parameters: dict[str, object] = {
        "objective": "binary:logistic", "tree_method": "hist", "grow_policy": "lossguide",
        "max_leaves": 31, "max_depth": 0, "eta": 0.1, "nthread": threads,
    }
    if data.classes > 2:
        parameters.update(objective="multi:softprob", num_class=data.classes)
    rows = xgboost.QuantileDMatrix(
        data.features, data.labels, nthread=threads, enable_categorical=True,
        feature_types=["c" if is_text else "q" for is_text in data.categorical],
    )
    predict: Predict = xgboost.train(parameters, rows, num_boost_round=100).inplace_predict
    return predict


PEERS: dict[str, Callable[[Data, int], Predict]] = {
    "LightGBM by rows": partial(with_lightgbm, force_row_wise=True),
    "LightGBM by columns": partial(with_lightgbm, force_col_wise=True),
    "LightGBM quantised": partial(with_lightgbm, force_row_wise=True, use_quantized_grad=True),
    "LightGBM with GOSS": partial(with_lightgbm, force_row_wise=True, data_sample_strategy="goss"),
    "XGBoost": with_xgboost,
}


def main() -> None:
    training, held_out, limits = start_session()
    for peer in map(str.strip, sys.stdin):
        start = time.perf_counter()
        predict = PEERS[peer](training, limits["threads"])
        seconds = time.perf_counter() - start
        reply({"seconds": seconds, **quality(predict(held_out.features), held_out.labels)})


if __name__ == "__main__":
    main()
