"""scikit-learn's pipelines, converted by skl2onnx, predict here as there and in ONNX Runtime."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import psycopg
import pytest
from skl2onnx import to_onnx
from sklearn import ensemble, preprocessing, tree
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import boosters
import tables

TOLERANCE = 1e-6
ESTIMATORS = {
    "DecisionTree": (tree, {"max_depth": 9}),
    "RandomForest": (ensemble, {"n_estimators": 15, "max_depth": 7, "max_features": "sqrt"}),
    "ExtraTrees": (ensemble, {"n_estimators": 7, "max_depth": 7}),
    "GradientBoosting": (ensemble, {"n_estimators": 15}),
    "HistGradientBoosting": (ensemble, {"max_iter": 30}),
}


def estimator(family, table, **parameters):
    module, defaults = ESTIMATORS[family]
    kind = getattr(module, family + ("Classifier" if table.has_classes else "Regressor"))
    return kind(random_state=0, **defaults, **parameters)


def one_hot():
    return preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)


def ordinal():
    return preprocessing.OrdinalEncoder(
        handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-2)


def plain_frame(table):
    """Each column is text or doubles, with NaN for NULL."""
    frame = boosters.prepared(table.features)
    return frame.astype({name: object if frame[name].dtype == "category" else float
                         for name in frame})


def narrowed(frame):
    return frame.astype({name: np.float32 for name in frame if frame[name].dtype == float})


def pipeline(frame, for_numbers, for_text, last):
    text = [name for name in frame if frame[name].dtype == object]
    numbers = [name for name in frame if name not in text]
    steps = [(step, names) for step, names in [(for_numbers, numbers), (for_text, text)] if names]
    return make_pipeline(make_column_transformer(*steps), last)


def with_exp(model):
    """This is the step that docs/import-onnx.md gives for a log link."""
    output = model.graph.output[0]
    model.graph.node.append(onnx.helper.make_node("Exp", [output.name], ["mean"]))
    output.name = "mean"
    return model


def runtime_outputs(model, rows):
    """A missing string is given as Python prints it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    if isinstance(rows, pd.DataFrame):
        rows = rows.astype({name: object for name in rows.select_dtypes("str")})
        feed = {name: rows[[name]].to_numpy() for name in rows}
        feed = {name: cells.astype(str) if cells.dtype == object else cells
                for name, cells in feed.items()}
    else:
        feed = {"X": rows}
    last = session.run(None, {item.name: feed[item.name] for item in session.get_inputs()})[-1]
    return pd.DataFrame(last).to_numpy() if isinstance(last, list) else last.squeeze()


def own_outputs(fitted, rows):
    return fitted.predict_proba(rows) if hasattr(fitted, "classes_") else fitted.predict(rows)


def imported(db, model, **options):
    """Saves it as "m", and returns its JSON."""
    boosters.save(db, model.SerializeToString(), **options)
    query = "SELECT import(%s, options => %s)"
    return db.execute(query, [model.SerializeToString(), json.dumps(options)]).fetchone()[0]


def edge_rows(frame, stored):
    """Returns rows around the imported thresholds, then rows with NULLs and new categories."""
    thresholds = {
        (stored["features"][nodes["feature"][parent]]["name"], float(branch))
        for nodes in stored["trees"]
        for parent, branch in zip(nodes["parent"], nodes["branch"]) if isinstance(branch, str)
    }
    near = boosters.near_thresholds(frame, thresholds, most=100)
    odd = frame.sample(300, random_state=0).reset_index(drop=True)
    random = np.random.default_rng(0)
    for name in odd:
        odd.loc[random.random(len(odd)) < 0.15, name] = np.nan
        if odd[name].dtype == object:
            odd.loc[random.random(len(odd)) < 0.15, name] = "never seen"
            # Without NULLs in training, a last category "None" would stand for them.
            if not frame[name].isna().any() and frame[name].max() == "None":
                odd[name] = odd[name].fillna("None")
    return near, odd


def misses(db, fitted, model, rows, convert=narrowed):
    """Returns each row's miss of scikit-learn and of ONNX Runtime, over the largest prediction."""
    tables.store(db, "rows", rows)
    ours = tables.outputs(db, "rows", "m", getattr(fitted, "classes_", None))
    return [
        np.abs(ours - theirs).reshape(len(rows), -1).max(axis=1) / np.abs(theirs).max()
        for theirs in (own_outputs(fitted, convert(rows)), runtime_outputs(model, convert(rows)))
    ]


def check(db, frame, target, fitted, record_property, log_link=False, exact_thresholds=True):
    """Where skl2onnx rounds thresholds or scales, only its file counts for the rows near them."""
    fitted.fit(narrowed(frame), target)
    model = to_onnx(fitted, narrowed(frame[:1]))
    model = with_exp(model) if log_link else model
    stored = imported(db, model)
    near, odd = edge_rows(frame, stored)
    own, runtime = misses(db, fitted, model, pd.concat([frame, odd, near], ignore_index=True))
    first_near = len(frame) + len(odd)
    record_property("runtime", runtime.max())
    record_property("sklearn", own[:first_near].max())
    record_property("near rows unlike sklearn", (own[first_near:] > TOLERANCE).mean())
    assert runtime.max() <= TOLERANCE
    assert own[:None if exact_thresholds else first_near].max() <= TOLERANCE
    return stored


@pytest.fixture(scope="module", params=list(tables.GENERATED))
def made(request, db):
    return tables.load(db, request.param)


def test_forest(db, table, record_property):
    frame = plain_frame(table)
    fitted = pipeline(frame, SimpleImputer(), one_hot(), estimator("RandomForest", table))
    assert check(db, frame, table.target, fitted, record_property)["algorithm"] == "forest"


@pytest.mark.parametrize("log_link", [False, True])
def test_boosting(db, table, log_link, record_property):
    if log_link and (table.has_classes or table.target.min() < 0):
        pytest.skip("a log link needs amounts")
    frame = plain_frame(table)
    last = estimator("HistGradientBoosting", table, **({"loss": "poisson"} if log_link else {}))
    stored = check(db, frame, table.target, pipeline(frame, "passthrough", ordinal(), last),
                   record_property, log_link, exact_thresholds=False)
    assert stored["algorithm"] == "boosting"


@pytest.mark.parametrize("family", ["DecisionTree", "ExtraTrees", "GradientBoosting"])
def test_other_estimators(db, made, family, record_property):
    frame = plain_frame(made)
    fitted = pipeline(frame, SimpleImputer(strategy="median"), one_hot(), estimator(family, made))
    check(db, frame, made.target, fitted, record_property)


@pytest.mark.parametrize("scaler", [
    preprocessing.StandardScaler(), preprocessing.MinMaxScaler(clip=True),
    preprocessing.RobustScaler(), preprocessing.MaxAbsScaler()], ids=repr)
def test_scalers(db, made, scaler, record_property):
    frame = plain_frame(made)
    numbers = make_pipeline(SimpleImputer(), scaler)
    fitted = pipeline(frame, numbers, ordinal(), estimator("ExtraTrees", made))
    check(db, frame, made.target, fitted, record_property, exact_thresholds=False)


@pytest.mark.parametrize("precision", [np.float32, np.float64])
@pytest.mark.parametrize("zipmap", [False, True])
def test_matrix(db, made, precision, zipmap):
    frame = plain_frame(made)[["x", "n"]].fillna(0)
    fitted = make_pipeline(preprocessing.StandardScaler(), estimator("GradientBoosting", made))
    matrix = frame.to_numpy(precision)
    fitted.fit(matrix, made.target)
    model = to_onnx(fitted, matrix[:1], options={"zipmap": zipmap} if made.has_classes else None)
    near = edge_rows(frame, imported(db, model, features=["x", "n"]))[0]
    for output in model.graph.output:  # skl2onnx declares doubles, which the runtime refuses.
        output.ClearField("type")
    own, runtime = misses(db, fitted, model, pd.concat([frame, near]),
                          lambda rows: rows.to_numpy(precision))
    assert max(own[:len(frame)].max(), runtime.max()) <= TOLERANCE


def test_integers_booleans_and_imputed_text(db, made):
    frame = plain_frame(made)
    frame = pd.DataFrame({"n": frame.n.astype(int), "code": frame.zone.str[1:].astype(int),
                          "size": (frame.x.fillna(0) * 1e8).astype(int), "flag": frame.x > 0,
                          "level": frame.x.round(), "colour": frame.colour})

    def convert(rows):
        return narrowed(rows).fillna({"colour": ""})

    text = make_pipeline(SimpleImputer(missing_values="", strategy="most_frequent"), one_hot())
    fitted = make_pipeline(
        make_column_transformer(
            (ordinal(), ["level"]), (preprocessing.OneHotEncoder(drop="first"), ["n"]),
            (ordinal(), ["code"]), ("passthrough", ["size"]), ("passthrough", ["flag"]),
            (text, ["colour"])),
        estimator("RandomForest", made))
    model = to_onnx(fitted.fit(convert(frame), made.target), convert(frame[:1]))
    types = {feature["name"]: feature["type"] for feature in imported(db, model)["features"]}
    assert types == {"n": "integer", "code": "integer", "size": "double precision",
                     "flag": "boolean", "level": "real", "colour": "text"}
    assert np.max(misses(db, fitted, model, frame, convert)) <= TOLERANCE


def test_exponential_loss(db, record_property):
    table = tables.load(db, "made_binary")
    frame = plain_frame(table)
    last = estimator("GradientBoosting", table, loss="exponential")
    check(db, frame, table.target, pipeline(frame, SimpleImputer(), one_hot(), last),
          record_property)


def test_poisson_without_exp_predicts_the_logarithm(db):
    table = tables.load(db, "made_amounts")
    frame = narrowed(plain_frame(table)[["x", "n"]])
    fitted = estimator("HistGradientBoosting", table, loss="poisson").fit(frame, table.target)
    imported(db, to_onnx(fitted, frame.to_numpy()[:1]), features=["x", "n"])
    ours = tables.outputs(db, table.name, "m")
    assert np.exp(ours) == pytest.approx(fitted.predict(frame), rel=TOLERANCE)


def test_strict_encoder_refuses_new_categories(db, made):
    frame = plain_frame(made)[["colour"]]
    fitted = make_pipeline(preprocessing.OneHotEncoder(), estimator("DecisionTree", made))
    imported(db, to_onnx(fitted.fit(frame, made.target), frame[:1]))
    with pytest.raises(psycopg.DataError, match='"pink" of column "colour" was not met'):
        db.execute("""SELECT predict('m', '{"colour": "pink"}')""")


STUMP = tree.DecisionTreeClassifier(max_depth=2)


@pytest.mark.parametrize("steps, options, cause", [
    ([LogisticRegression()], None, '"LinearClassifier" and no trees'),
    ([preprocessing.Normalizer(), STUMP], None, 'operator "Normalizer"'),
    ([SimpleImputer(missing_values=-1.0), STUMP], None, "a value other than NaN is replaced"),
    ([ensemble.BaggingClassifier(STUMP, 2)], None, "2 tree operators"),
    ([ensemble.GradientBoostingClassifier(n_estimators=2)], {"raw_scores": True},
     "not probabilities"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_refusals(db, steps, options, cause):
    matrix = np.random.default_rng(0).normal(size=(50, 2)).astype(np.float32)
    fitted = make_pipeline(*steps).fit(matrix, (matrix[:, 0] > 0).astype(int))
    model = to_onnx(fitted, matrix[:1], options=options and {id(steps[-1]): options})
    with pytest.raises(psycopg.NotSupportedError, match=cause):
        imported(db, model)


def test_example(db):
    example = Path(__file__).parents[2] / "examples" / "import_sklearn.py"
    run = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True)
    assert "2000 of 2000 customers get the same probability" in run.stdout
