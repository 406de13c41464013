"""Writes tests/fixtures/lightgbm and xgboost: small models, rows, and the libraries' predictions.

Run it from the project's root with: scripts/with-peers tests/peers/make_booster_fixtures.py
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

import boosters

random = np.random.default_rng(0)
ROWS = 600
frame = pd.DataFrame({
    "x": np.where(random.random(ROWS) < 0.8, random.normal(size=ROWS).round(2), np.nan),
    "n": random.integers(-2, 3, ROWS).astype(float),
    "colour": pd.Categorical(random.choice(["red", "grün", "it's", "blue", "grey", None], ROWS)),
})
signal = frame.x.fillna(2) + 2 * frame.colour.isin(["red", "grün"]) + 2 * (frame.n == 0)
binary, three, amounts = signal > 1.5, np.digitize(signal, [0.5, 2.5]), np.exp(signal / 2 + 9)

LIGHT = {"num_leaves": 5, "min_data_per_group": 5, "cat_smooth": 1}
EXTREME = {"max_depth": 2}
MODELS = {
    "lightgbm": {
        "binary.txt": boosters.Lightgbm(frame, binary, 2, objective="binary", sigmoid=0.7, **LIGHT),
        "classes.json": boosters.Lightgbm(
            frame, three, 1, objective="multiclass", num_class=3, **LIGHT),
        "forest.txt": boosters.Lightgbm(
            frame, signal, 2, boosting="rf", bagging_freq=1, bagging_fraction=0.5, **LIGHT),
        "zeros.txt": boosters.Lightgbm(
            frame, amounts, 2, objective="tweedie", zero_as_missing=True, **LIGHT),
    },
    "xgboost": {
        "binary.json": boosters.Xgboost(frame, binary, 3, objective="binary:logistic", **EXTREME),
        "classes.ubj": boosters.Xgboost(
            frame, three, 1, objective="multi:softprob", num_class=3, **EXTREME),
        "dart.json": boosters.Xgboost(frame, signal, 3, rate_drop=0.9, **EXTREME),
        "gamma.ubj": boosters.Xgboost(frame, amounts, 4, objective="reg:gamma", **EXTREME),
    },
}

for library, models in MODELS.items():
    folder = Path("tests/fixtures") / library
    folder.mkdir(exist_ok=True)
    recorded = []
    for name, peer in models.items():
        content = peer.files()[name.endswith(".json")]
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        rows = pd.concat([frame[:20], boosters.near_thresholds(frame, peer.thresholds(), 3)])
        outputs = peer.predict(rows).reshape(len(rows), -1).tolist()
        recorded.append(rows.assign(file=name, outputs=list(map(json.dumps, outputs))))
    pd.concat(recorded).to_csv(folder / "predictions.csv", index=False)
