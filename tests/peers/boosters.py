"""Trains LightGBM and XGBoost as their users do, and sets their answers beside ours."""

import json

import lightgbm
import numpy as np
import pandas as pd
import xgboost

import tables


def prepared(features):
    """Text becomes categories, and a date its seconds."""
    frame = features.copy()
    for name in frame:
        kind = pd.api.types.infer_dtype(frame[name])
        if kind in ("date", "datetime", "datetime64"):
            frame[name] = (pd.to_datetime(frame[name]) - pd.Timestamp(0)).dt.total_seconds()
        elif kind == "string":
            frame[name] = frame[name].astype("category")
    return frame


class Lightgbm:
    tolerance = 1e-12

    def __init__(self, frame, target, rounds=100, dataset=None, **parameters):
        rows = lightgbm.Dataset(frame, target, **(dataset or {}))
        self.booster = lightgbm.train({"verbose": -1, **parameters}, rows, rounds)

    def files(self):
        return [self.booster.model_to_string(), json.dumps(self.booster.dump_model())]

    def predict(self, frame):
        return self.booster.predict(frame)

    def contributions(self, frame):
        """The axes are the row, the margin, and the feature or, last, the baseline."""
        flat = self.booster.predict(frame, pred_contrib=True)
        return flat.reshape(len(frame), -1, frame.shape[1] + 1)

    def thresholds(self):
        nodes = self.booster.trees_to_dataframe().query("decision_type == '<='")
        return set(zip(nodes.split_feature, nodes.threshold))


class Xgboost:
    tolerance = 1e-6

    def __init__(self, frame, target, rounds=100, **parameters):
        self.booster = xgboost.train(parameters, self.matrix(frame, target), rounds)

    @staticmethod
    def matrix(frame, target=None):
        return xgboost.DMatrix(frame, target, enable_categorical=True)

    def files(self):
        return [bytes(self.booster.save_raw("ubj")), self.booster.save_raw("json").decode()]

    def predict(self, frame):
        return self.booster.predict(self.matrix(frame))

    def contributions(self, frame):
        flat = self.booster.predict(self.matrix(frame), pred_contribs=True)
        return flat.reshape(len(frame), -1, frame.shape[1] + 1)

    def thresholds(self):
        learner = json.loads(self.booster.save_raw("json"))["learner"]
        return {
            (learner["feature_names"][feature], float(np.float32(condition)))
            for tree in learner["gradient_booster"]["model"]["trees"]
            for feature, condition, child, kind in zip(
                tree["split_indices"], tree["split_conditions"], tree["left_children"],
                tree["split_type"])
            if child >= 0 and kind == 0
        }


def save(db, content, **options):
    """Imports the file as the model "m"."""
    db.execute("SELECT save('m', import(%s, options => %s))", [content, json.dumps(options)])


def near_thresholds(frame, thresholds, most=400):
    """Returns rows with a value on a threshold, or a step of 64 or 32 bits to either side."""
    random = np.random.default_rng(0)
    usable = sorted(pair for pair in thresholds if frame[pair[0]].dtype.kind == "f")
    cells = []
    for place in random.permutation(len(usable))[:most]:
        name, threshold = usable[place]
        with np.errstate(over="ignore"):
            single = np.float32(threshold)
        below, above = (float(np.nextafter(single, np.float32(end))) for end in (-np.inf, np.inf))
        for value in (threshold, (below + float(single)) / 2, (above + float(single)) / 2):
            cells += [(name, near) for near in np.nextafter(value, [-np.inf, value, np.inf])]
        cells += [(name, below), (name, above)]
    rows = frame.iloc[random.integers(len(frame), size=len(cells))].reset_index(drop=True)
    for name, changes in pd.DataFrame(cells, columns=["name", "value"]).groupby("name"):
        rows.loc[changes.index, name] = changes["value"].where(np.abs(changes["value"]) < 1e38)
    return rows


def gap(db, expected, classes=None, source="rows"):
    """Returns the widest miss of the model "m", as a share of the largest prediction."""
    ours = tables.outputs(db, source, "m", classes)
    ours = ours[:, 1] if ours.ndim > expected.ndim else ours
    return np.abs(ours - expected).max() / np.abs(expected).max()
