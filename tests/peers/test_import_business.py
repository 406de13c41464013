"""Imported boosters predict and explain whole tables as their libraries do."""

import numpy as np
import pandas as pd
import pytest

import boosters
import tables

OBJECTIVES = {
    boosters.Lightgbm: ["binary", "multiclass", "regression", "poisson"],
    boosters.Xgboost: ["binary:logistic", "multi:softprob", "reg:squarederror", "count:poisson"],
}


def contributions(db, frame, label):
    arguments = ", %s::text" * (label is not None)
    rows = tables.column(
        db, "explained",
        f"(SELECT json_object_agg(feature, contribution) FROM contributions('m', t.*{arguments}))",
        [] if label is None else [label],
    )
    return np.array([[row.get(name, 0) for name in frame] for row in rows])


@pytest.mark.parametrize("library", OBJECTIVES)
@pytest.mark.parametrize("log_link", [False, True])
def test_predictions_and_contributions(db, table, library, log_link, record_property):
    binary, many, squared, poisson = OBJECTIVES[library]
    frame = boosters.prepared(table.features)
    classes = None
    if log_link and (table.has_classes or table.target.min() < 0):
        pytest.skip("a log link needs amounts")
    if table.has_classes:
        # In reverse, so that the file's order of classes is not ours.
        classes = sorted(table.target.unique(), reverse=True)
        kind = {"objective": many, "num_class": len(classes)}
        kind = kind if len(classes) > 2 else {"objective": binary}
        peer = library(frame, table.target.map(classes.index), **kind)
    else:
        peer = library(frame, table.target, objective=poisson if log_link else squared)

    rows = pd.concat([frame, boosters.near_thresholds(frame, peer.thresholds())])
    tables.store(db, "rows", rows)
    expected = peer.predict(rows)
    for content in peer.files():
        boosters.save(db, content, classes=classes, features=list(frame))
        gap = boosters.gap(db, expected, classes)
        record_property("prediction", gap)
        assert gap <= peer.tolerance

    sample = frame.sample(200, random_state=0)
    tables.store(db, "explained", sample)
    theirs = peer.contributions(sample)
    for margin in range(theirs.shape[1]):
        label = classes and classes[1 if len(classes) == 2 else margin]
        miss = np.abs(contributions(db, frame, label) - theirs[:, margin, :-1]).max()
        record_property("contribution", miss / np.abs(theirs).max())
        assert miss <= peer.tolerance * np.abs(theirs).max()
