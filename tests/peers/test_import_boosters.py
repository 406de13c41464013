"""The less usual models of LightGBM and XGBoost keep their meaning, or are refused."""

import json
import pickle

import lightgbm
import numpy as np
import pandas as pd
import psycopg
import pytest
import xgboost

import boosters
import tables
from boosters import Lightgbm, Xgboost

ROWS = 1500


@pytest.fixture
def frame():
    random = np.random.default_rng(1)
    return pd.DataFrame({
        "x": np.where(random.random(ROWS) < 0.8, random.normal(size=ROWS), np.nan),
        "sparse": random.choice([0, 0, 0, 1e-36, -1e-36, -2, -1, 1, 2], ROWS),
        "n": random.integers(0, 9, ROWS),
        "flag": random.random(ROWS) < 0.3,
        "zone": pd.Categorical(random.choice([7 * i + 100 for i in range(70)], ROWS)),
        "colour": pd.Categorical(random.choice(["red", "grün", "緑", 'a "NaN"', None], ROWS)),
    })


def signal(frame):
    return (frame.x.fillna(2) + 2 * (frame["sparse"] == 0) + frame.n % 3 + frame.flag
            + frame.zone.astype(int) % 3 + frame.colour.isin(["red", "緑"]))


def check(db, peer, frame, classes=None, **options):
    """Compares on the rows, on those near thresholds, and with NULL where training had none."""
    rows = pd.concat([frame, boosters.near_thresholds(frame, peer.thresholds())])
    rows = pd.concat([rows, frame[:50].assign(sparse=np.nan)[frame.columns]])
    tables.store(db, "rows", rows)
    for content in peer.files():
        boosters.save(db, content, **options)
        assert boosters.gap(db, peer.predict(rows), classes) <= peer.tolerance


def refusal(db, content, **options):
    with pytest.raises(psycopg.Error) as raised:
        boosters.save(db, content, **options)
    return raised.value.diag.message_primary


@pytest.mark.parametrize("library, parameters", [
    *((Lightgbm, {"objective": name}) for name in
      ["regression_l1", "huber", "fair", "mape", "quantile", "gamma", "tweedie"]),
    (Lightgbm, {"zero_as_missing": True}),
    (Lightgbm, {"use_missing": False}),
    (Lightgbm, {"boosting": "dart"}),
    (Lightgbm, {"boosting": "rf", "bagging_freq": 1, "bagging_fraction": 0.5}),
    (Lightgbm, {"min_data_in_leaf": ROWS}),
    *((Xgboost, {"objective": name}) for name in
      ["reg:absoluteerror", "reg:pseudohubererror", "reg:squaredlogerror", "reg:gamma",
       "reg:tweedie", "survival:cox"]),
    (Xgboost, {"objective": "reg:quantileerror", "quantile_alpha": 0.8}),
    (Xgboost, {"rate_drop": 0.3}),
    (Xgboost, {"num_parallel_tree": 3, "subsample": 0.5}),
    (Xgboost, {"gamma": 1e9}),
    (Xgboost, {"max_cat_to_onehot": 100}),
], ids=str)
def test_numbers(db, frame, library, parameters):
    check(db, library(frame, signal(frame) + 5, 20, **parameters), frame)


@pytest.mark.parametrize("library, count, parameters", [
    (Lightgbm, 2, {"objective": "binary", "sigmoid": 0.3}),
    (Lightgbm, 2, {"objective": "cross_entropy"}),
    (Lightgbm, 2, {"objective": "multiclass", "num_class": 2}),
    (Lightgbm, 12, {"objective": "multiclass", "num_class": 12}),
    (Lightgbm, 3, {"objective": "multiclass", "num_class": 3, "boosting": "rf", "bagging_freq": 1,
                   "bagging_fraction": 0.5}),
    (Xgboost, 2, {"objective": "reg:logistic"}),
    (Xgboost, 2, {"objective": "multi:softprob", "num_class": 2}),
    (Xgboost, 12, {"objective": "multi:softprob", "num_class": 12, "num_parallel_tree": 2}),
], ids=str)
def test_classes_by_number(db, frame, library, count, parameters):
    labels = pd.qcut(signal(frame).rank(method="first"), count, labels=False)
    check(db, library(frame, labels, 5, **parameters), frame, range(count))


def test_raw_scores(db, frame):
    check(db, Xgboost(frame, signal(frame) > 4, 5, objective="binary:logitraw"), frame)


def test_pruned_nodes_stay_in_the_file(db, frame):
    numbers = frame[["x", "sparse", "n"]]
    check(db, Xgboost(numbers, signal(frame), 5, tree_method="exact", gamma=30), numbers)


def test_best_iteration(db, frame):
    labels = np.digitize(signal(frame) + np.random.default_rng(2).normal(0, 2, ROWS), [3, 5])
    peer = xgboost.XGBClassifier(early_stopping_rounds=5, enable_categorical=True)
    peer.fit(frame[:1000], labels[:1000], eval_set=[(frame[1000:], labels[1000:])], verbose=False)
    booster = peer.get_booster()
    assert peer.best_iteration + 1 < booster.num_boosted_rounds()
    tables.store(db, "rows", frame)
    boosters.save(db, bytes(booster.save_raw()))
    assert boosters.gap(db, peer.predict_proba(frame), range(3)) <= 1e-6
    boosters.save(db, bytes(booster.save_raw()), best_iteration=False)
    assert boosters.gap(db, booster.predict(Xgboost.matrix(frame)), range(3)) <= 1e-6


@pytest.mark.parametrize("library", [Lightgbm, Xgboost])
def test_categories_known_only_by_number(db, frame, library):
    matrix = np.column_stack([frame.x, frame.zone.cat.codes])
    new = np.vstack([matrix, [[0, 70], [0, 500], [0, -3], [0, np.nan]]])
    if library is Lightgbm:
        peer = Lightgbm(matrix, signal(frame), 20, {"categorical_feature": [1]}, cat_smooth=1)
        expected = peer.predict(new)
    else:
        peer = xgboost.XGBRegressor(feature_types=["q", "c"], enable_categorical=True)
        expected = peer.fit(matrix, signal(frame)).predict(new)
    content = peer.files()[0] if library is Lightgbm else bytes(peer.get_booster().save_raw())
    tables.store(db, "rows", pd.DataFrame(new, columns=["x", "zone"]))
    boosters.save(db, content, features=["x", "zone"])
    assert boosters.gap(db, expected) <= library.tolerance

    tables.store(db, "rows", frame)
    names = {"zone": frame.zone.cat.categories.tolist()}
    boosters.save(db, content, features=["x", "zone"], categories=names)
    assert boosters.gap(db, expected[:ROWS]) <= library.tolerance


def test_new_category_is_missing(db, frame):
    for peer in Lightgbm(frame, signal(frame), 20), Xgboost(frame, signal(frame), 20):
        tables.store(db, "rows", frame.assign(colour="violet"))
        boosters.save(db, peer.files()[0])
        unknown = frame.assign(colour=pd.Categorical([None] * ROWS, dtype=frame.colour.dtype))
        assert boosters.gap(db, peer.predict(unknown)) <= peer.tolerance


def test_lists_of_pandas_find_their_columns(db, frame):
    target = signal(frame)
    grades = pd.Categorical.from_codes(frame.n % 3, ["low", "mid", "high"], ordered=True)
    frame = frame.drop(columns="n").assign(same=pd.Categorical(["one"] * ROWS), grade=grades)
    check(db, Lightgbm(frame, target, 20), frame)

    # Here the list of the grades would also fit the numbers beside them.
    frame = frame.assign(level=(np.arange(ROWS) % 3).astype(float))
    peer = Lightgbm(frame, target + frame.level, 20)
    assert "does not say which" in refusal(db, peer.files()[0])
    check(db, peer, frame, categories={"grade": ["low", "mid", "high"]})


def test_what_has_no_counterpart_is_refused(db, frame):
    numbers, target = frame[["x", "n"]], signal(frame) + 5
    both = np.column_stack([target, -target])
    labels = np.digitize(target, [8, 10])
    for peer, cause in [
        (Lightgbm(numbers, target, 2, linear_tree=True), "linear leaves"),
        (Lightgbm(numbers, target, 2, reg_sqrt=True), "reg_sqrt"),
        (Lightgbm(numbers, labels, 2, objective="multiclassova", num_class=3), "multiclassova"),
        (Lightgbm(numbers, target, 2, objective=lambda p, _: (p - target, p * 0 + 1)), "custom"),
        (Xgboost(numbers, target, 2, booster="gblinear"), "linear model"),
        (Xgboost(numbers, labels > 0, 2, objective="binary:hinge"), "binary:hinge"),
        (Xgboost(numbers, both, 2), "several targets"),
        (Xgboost(numbers, labels, 2, objective="multi:softprob", num_class=3,
                 multi_strategy="multi_output_tree"), "several values in a leaf"),
    ]:
        for content in peer.files():
            assert cause in refusal(db, content)
    assert "pickle" in refusal(db, pickle.dumps(lightgbm.LGBMRegressor()))
    booster = Xgboost(numbers, target, 2).booster
    assert "configuration" in refusal(db, booster.save_config())
    dump = booster.get_dump(dump_format="json")
    assert "dump" in refusal(db, json.dumps(list(map(json.loads, dump))))


def test_list_of_a_column_that_was_not_declared(db, frame):
    frame = pd.DataFrame({"size": pd.Categorical(frame.n % 5 + 1), "shop": frame.index % 4})
    target = frame["size"].astype(int) + frame.shop % 2 * 10
    peer = Lightgbm(frame, target, 5, {"categorical_feature": ["shop"]})
    assert "does not say which" in refusal(db, peer.files()[0])
    check(db, peer, frame, categories={"size": [1, 2, 3, 4, 5]})


@pytest.mark.parametrize("library, dtype, values, sql_type", [
    (Xgboost, "uint16", [1, 40000, 50000, 60000], "integer"),
    (Xgboost, "uint32", [1, 2**31, 2**31 + 7, 2**32 - 1], "bigint"),
    (Lightgbm, "float32", [0.1, 1, 2.7, 3.3], "real"),
    (Lightgbm, "float32", [0.1, 1, 2.7, 3.3], "float8"),
    (Lightgbm, "object", ["US ", "GBR", "Ö  ", "   "], "char(3)"),
    (Xgboost, "object", ["US ", "GBR", "Ö  ", "   "], "text"),
], ids=str)
def test_categories_of_other_types(db, library, dtype, values, sql_type):
    codes = np.arange(ROWS) % 4
    frame = pd.DataFrame({"c": pd.Categorical(np.array(values, dtype)[codes])})
    peer = library(frame, codes * 10.0, 5)
    tables.store(db, "rows", frame)
    db.execute(f"ALTER TABLE rows ALTER c TYPE {sql_type} USING c::{sql_type}")
    for content in peer.files():
        boosters.save(db, content)
        assert boosters.gap(db, peer.predict(frame)) <= peer.tolerance


def test_extreme_base_scores(db, frame):
    tiny = {"base_score": 1e-9, "min_child_weight": 0, "max_delta_step": 4}
    for labels, parameters in (signal(frame) > 4, tiny), (np.zeros(ROWS), {}):
        peer = Xgboost(frame, labels, 4, objective="binary:logistic", **parameters)
        check(db, peer, frame, range(2))
    boosters.save(db, Xgboost(frame, np.zeros(ROWS), 2, objective="count:poisson").files()[0])
    assert tables.outputs(db, "rows", "m").max() < 1e-100


def test_rare_last_category_keeps_its_list(db, frame):
    cities = [f"c{i % 59:02}" for i in range(ROWS - 1)] + ["last"]
    frame = pd.DataFrame({
        "city": pd.Categorical(cities), "age": frame.n + 18,
        "size": pd.Categorical.from_codes(frame.n % 3, ["S", "M", "L"], ordered=True),
    })
    target = frame.city.cat.codes % 5 + frame.age + 9 * frame["size"].cat.codes
    check(db, Lightgbm(frame, target, 5), frame)


@pytest.mark.parametrize("weight", [0, 1])
def test_declared_integers_leave_the_lists_to_others(db, frame, weight):
    rows = np.arange(ROWS)
    frame = pd.DataFrame({
        "shop": rows // 9 % 50,
        "size": pd.Categorical.from_codes(rows % 3, [10, 20, 30], ordered=True),
        "grade": pd.Categorical.from_codes(rows // 3 % 3, [1, 2, 3], ordered=True),
    })
    target = weight * (frame.shop % 2) + frame["size"].cat.codes + 5 * frame.grade.cat.codes
    check(db, Lightgbm(frame, target, 5, {"categorical_feature": ["shop"]}, num_leaves=9), frame)


def test_declared_integers_beside_one_list(db, frame):
    rows = np.arange(ROWS)
    frame = pd.DataFrame({
        "shop": rows // 9 % 50,
        "size": pd.Categorical.from_codes(rows % 3, [10, 20, 30], ordered=True),
        "flag": rows // 3 % 2,
    })
    target = frame["size"].cat.codes + 5 * frame.flag
    check(db, Lightgbm(frame, target, 5, {"categorical_feature": ["shop"]}), frame)

    # The list would fit this column as well.
    frame = frame.assign(flag=rows // 3 % 3)
    peer = Lightgbm(frame, target + frame.flag, 5, {"categorical_feature": ["shop", "flag"]})
    assert "does not say which" in refusal(db, peer.files()[0])
