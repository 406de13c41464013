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


def labels(db):
    return list(tables.column(db, "rows", "predict(%s::text, t.*)", ["m"]))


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
    if hasattr(fitted, "classes_"):
        tables.store(db, "rows", frame)
        assert labels(db) == [str(label) for label in fitted.predict(narrowed(frame))]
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


def random_rows(seed=0):
    """Returns 400 rows, in which "a" is often missing, and two classes that depend on them all."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({
        "a": np.where(random.random(400) < 0.5, np.nan, random.normal(size=400)),
        "b": random.normal(size=400).round(2), "price": random.uniform(0, 100, 400).round(1),
        "n": random.integers(9, size=400), "k": random.integers(30, size=400),
        "c": pd.Series(random.choice(list("pqrs"), 400), dtype=object)})
    signal = frame.a.isna() + frame.b + (frame.c == "q") + frame.n / 4 + random.normal(size=400)
    return frame, (signal > signal.median()).astype(int)


def assert_as_sklearn(db, fitted, sample, rows):
    imported(db, to_onnx(fitted, sample), features=list(rows))
    tables.store(db, "rows", rows)
    ours = tables.outputs(db, "rows", "m", fitted.classes_)
    assert ours == pytest.approx(fitted.predict_proba(rows), abs=TOLERANCE)
    assert labels(db) == [str(label) for label in fitted.predict(rows)]


def forest(trees=10, **parameters):
    return ensemble.RandomForestClassifier(trees, random_state=0, **parameters)


@pytest.mark.parametrize("last", [
    forest(), ensemble.GradientBoostingClassifier(random_state=0),
    ensemble.HistGradientBoostingClassifier(max_iter=20)], ids=lambda last: type(last).__name__)
def test_indicators_are_refused_though_no_tree_tests_past_the_row(db, last):
    frame, target = random_rows()
    frame = narrowed(frame[["a", "b", "c"]])
    encoder = one_hot().set_params(categories=[list("pqrsz")])
    fitted = pipeline(frame, SimpleImputer(add_indicator=True), encoder, last).fit(frame, target)
    with pytest.raises(psycopg.NotSupportedError, match="add_indicator"):
        imported(db, to_onnx(fitted, frame[:1]))


@pytest.mark.parametrize("strategy", ["mean", "most_frequent", "constant"])
def test_an_empty_column(db, strategy):
    frame, target = random_rows()
    frame = narrowed(frame[["a", "b", "price"]].assign(a=np.nan))
    fitted = make_pipeline(SimpleImputer(strategy=strategy), forest()).fit(frame, target)
    with pytest.raises(psycopg.NotSupportedError, match="keep_empty_features=True"):
        imported(db, to_onnx(fitted, frame[:1]))
    fitted.set_params(simpleimputer__keep_empty_features=True).fit(frame, target)
    assert_as_sklearn(db, fitted, frame[:1], frame)


def test_an_empty_column_of_text(db):
    frame, target = random_rows()
    frame = frame[["c"]].assign(empty="").astype(object)
    imputer = SimpleImputer(missing_values="", strategy="most_frequent")
    fitted = pipeline(frame, None, make_pipeline(imputer, one_hot()), forest()).fit(frame, target)
    with pytest.raises(psycopg.NotSupportedError, match="keep_empty_features=True"):
        imported(db, to_onnx(fitted, frame[:1]))


@pytest.mark.parametrize("step, names, precision", [
    (SimpleImputer(), ["a", "b"], np.float32),
    (SimpleImputer(), ["a", "b"], np.float64),
    (preprocessing.StandardScaler(), ["b", "n"], np.float32),
    (preprocessing.StandardScaler(), ["b", "price"], np.float64),
    (preprocessing.StandardScaler(), ["n", "k"], np.float32),
], ids=str)
def test_a_step_on_a_whole_frame(db, step, names, precision):
    frame, target = random_rows()
    frame = frame.astype(dict.fromkeys(["a", "b", "price"], precision))[names]
    last = ensemble.ExtraTreesClassifier(5, max_depth=5, random_state=0)
    assert_as_sklearn(db, make_pipeline(step, last).fit(frame, target), frame[:1], frame)


def test_null_in_a_frame_of_integers_is_imputed(db):
    frame, target = random_rows()
    frame = frame[["n", "k"]]
    fitted = make_pipeline(SimpleImputer(strategy="most_frequent"), forest()).fit(frame, target)
    assert_as_sklearn(db, fitted, frame[:1], frame.assign(n=frame.n.where(frame.k > 9)))


def test_fractions_after_a_column_of_integers(db):
    frame, target = random_rows()
    frame = narrowed(frame[["n", "b"]])
    last = ensemble.ExtraTreesClassifier(5, max_depth=5, random_state=0)
    fitted = make_pipeline(preprocessing.StandardScaler(), last).fit(frame, target)
    with pytest.raises(psycopg.NotSupportedError, match="cuts fractions"):
        imported(db, to_onnx(fitted, frame[:1]))
    assert_as_sklearn(db, fitted, frame[:1].astype(np.float32), frame)


@pytest.mark.parametrize("positives", [12, 18, 21])
@pytest.mark.parametrize("fitted", [
    ensemble.HistGradientBoostingClassifier(max_iter=3),
    ensemble.GradientBoostingClassifier(n_estimators=1, min_samples_split=99),
    ensemble.GradientBoostingClassifier(n_estimators=1, min_samples_split=99, loss="exponential"),
], ids=["histograms", "log_loss", "exponential"])
def test_boosting_without_negative_weights(db, fitted, positives):
    frame = narrowed(random_rows()[0][["b", "price"]][:30])
    fitted.fit(frame, (np.arange(30) < positives).astype(int))
    assert_as_sklearn(db, fitted, frame.to_numpy()[:1], frame)


def test_a_float32_sample_suits_a_forest_trained_on_doubles(db):
    frame, target = random_rows()
    frame, new = frame[["b", "price"]], random_rows(1)[0][["b", "price"]]
    assert_as_sklearn(db, forest(5).fit(frame, target), frame.to_numpy(np.float32)[:1], new)


@pytest.mark.parametrize("classes", [[0, 1], [2, 5, 7], ["Z", "a", "b"]], ids=str)
def test_ties_go_to_the_first_class(db, classes):
    frame = random_rows()[0][["n", "k"]].astype(np.float32)
    fitted = forest().fit(frame, np.random.default_rng(0).choice(classes, len(frame)))
    rows = pd.DataFrame(np.mgrid[0:9:0.4, 0:30:0.4].reshape(2, -1).T, columns=["n", "k"])
    rows = rows.astype(np.float32)
    second, first = np.sort(fitted.predict_proba(rows))[:, -2:].T
    assert (first == second).any()
    # Where its own sums miss a tie by a rounding, scikit-learn's label is arbitrary.
    rows = rows[(first == second) | (first - second > 1e-12)]
    assert_as_sklearn(db, fitted, frame.to_numpy()[:1], rows)


STUMP = tree.DecisionTreeClassifier(max_depth=2)


@pytest.mark.parametrize("steps, options, cause", [
    ([LogisticRegression()], None, '"LinearClassifier" and no trees'),
    ([preprocessing.Normalizer(), STUMP], None, 'operator "Normalizer"'),
    ([SimpleImputer(missing_values=-1.0), STUMP], None, "a value other than NaN is replaced"),
    ([ensemble.BaggingClassifier(STUMP, 2)], None, "(?s)2 tree operators.*bagging"),
    ([ensemble.AdaBoostClassifier(n_estimators=1)], None, "HINT.*AdaBoost"),
    ([ensemble.HistGradientBoostingClassifier(max_iter=2, min_samples_leaf=99)],
     {"raw_scores": True}, "not probabilities"),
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
