"""Graphs that skl2onnx does not write give what ONNX Runtime gives, or a clear error."""

import itertools

import numpy as np
import onnxruntime
import pandas as pd
import psycopg
import pytest
from onnx import TensorProto, helper, numpy_helper

import boosters
import tables

MODES = ["LEQ", "LT", "GTE", "GT", "EQ", "NEQ"]
PRECISIONS = {TensorProto.FLOAT: np.float32, TensorProto.DOUBLE: np.float64}
EDGES = [float(np.nextafter(kind(0.1), kind(end))) for kind in PRECISIONS.values()
         for end in (0, 0.1, 1)]
ROWS = pd.DataFrame(
    itertools.product([np.nan, -3, 0, 1, 2, 3, 7.5, 1e30, *EDGES], [np.nan, -1, 0.5, 4]),
    columns=["Column_0", "Column_1"])


def ml(kind, inputs, outputs, **attributes):
    return helper.make_node(kind, inputs, outputs, domain="ai.onnx.ml", **attributes)


def tensor(values, kind, name=None):
    return numpy_helper.from_array(np.array(values, kind), name)


def graph(nodes, outputs, element=TensorProto.FLOAT, constants=(), ml_version=3, width=2):
    body = helper.make_graph(
        nodes, "g", [helper.make_tensor_value_info("X", element, [None, width])],
        [helper.make_empty_tensor_value_info(name) for name in outputs], constants)
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("ai.onnx.ml", ml_version)]
    return helper.make_model(body, opset_imports=opsets, ir_version=10)


def two_stumps(mode="LEQ", track=0):
    """They test the first column against 0.1 and the second against 0.5, with ids in no order."""
    return dict(
        nodes_treeids=[7, 7, 7, 2, 2, 2], nodes_nodeids=[0, 2, 1] * 2,
        nodes_modes=[f"BRANCH_{mode}", "LEAF", "LEAF", "BRANCH_LEQ", "LEAF", "LEAF"],
        nodes_featureids=[0, 0, 0, 1, 0, 0], nodes_values=[0.1, 0, 0, 0.5, 0, 0],
        nodes_truenodeids=[1, 0, 0] * 2, nodes_falsenodeids=[2, 0, 0] * 2,
        nodes_missing_value_tracks_true=[track, 0, 0, 1, 0, 0])


def leaves(prefix, weights):
    """`weights` has a row for each of the four leaves, and a column for each target."""
    cells = [(*leaf, target, weight)
             for leaf, row in zip(itertools.product([7, 2], [1, 2]), weights)
             for target, weight in enumerate(row) if weight is not None]
    names = ["treeids", "nodeids", "ids", "weights"]
    return {f"{prefix}_{name}": list(column) for name, column in zip(names, zip(*cells))}


def regressor(source="X", **changes):
    attributes = {**two_stumps(), **leaves("target", [[1.0], [2.0], [4.0], [8.0]]),
                  "n_targets": 1, **changes}
    return ml("TreeEnsembleRegressor", [source], ["Y"], **attributes)


def classifier(weights, classes, **attributes):
    return graph([ml("TreeEnsembleClassifier", ["X"], ["L", "Y"], classlabels_strings=classes,
                     **two_stumps(), **leaves("class", weights), **attributes)], ["L", "Y"])


def check(db, model, classes=None, **options):
    kind = PRECISIONS[model.graph.input[0].type.tensor_type.elem_type]
    session = onnxruntime.InferenceSession(model.SerializeToString())
    expected = session.run(None, {"X": ROWS.to_numpy(kind)})[-1].squeeze()
    assert len(np.unique(expected, axis=0)) > 2
    boosters.save(db, model.SerializeToString(), **options)
    tables.store(db, "rows", ROWS)
    assert boosters.gap(db, expected, classes) <= 1e-6


def refused(db, model, cause):
    with pytest.raises(psycopg.Error, match=cause):
        boosters.save(db, model.SerializeToString())


@pytest.mark.parametrize("element", PRECISIONS)
@pytest.mark.parametrize("track", [0, 1])
@pytest.mark.parametrize("mode", MODES)
def test_modes(db, mode, track, element):
    check(db, graph([regressor(**two_stumps(mode, track))], ["Y"], element))


def test_doubles_as_tensors(db):
    node = regressor(
        nodes_values=None, nodes_values_as_tensor=tensor([0.1, 0, 0, 0.5, 0, 0], float),
        target_weights=None, target_weights_as_tensor=tensor([1, 2, 4, 8], float),
        base_values_as_tensor=tensor([0.3], float))
    check(db, graph([node], ["Y"], TensorProto.DOUBLE))


@pytest.mark.parametrize("aggregate", ["SUM", "AVERAGE"])
@pytest.mark.parametrize("last", ["Identity", "Exp", "Sigmoid"])
def test_steps_after_the_trees(db, aggregate, last):
    nodes = [regressor(aggregate_function=aggregate, base_values=[0.5]),
             helper.make_node("Sub", ["Y", "c"], ["a"]), helper.make_node("Div", ["a", "c"], ["b"]),
             helper.make_node(last, ["b"], ["Z"])]
    model = graph(nodes, ["Z"], constants=[tensor([3], np.float32, "c")])
    check(db, model, [0, 1] if last == "Sigmoid" else None)


def test_a_factor_after_exp(db):
    nodes = [regressor(), helper.make_node("Exp", ["Y"], ["a"]),
             helper.make_node("Mul", ["a", "c"], ["Z"])]
    check(db, graph(nodes, ["Z"], constants=[tensor([0.3], np.float32, "c")]))


def test_packed_lists(db):
    """Python writes an attribute's list as a field for each item, and others as one field."""
    def field(number, payload):
        size = len(payload)
        return bytes([number << 3 | 2, size & 127 | 128, size >> 7]) + payload

    node = regressor()
    model = graph([], ["Y"])
    packed = b"".join(
        field(5, field(1, item.name.encode()) + field(7, np.array(item.floats, "<f4").tobytes())
              if item.floats else field(1, item.name.encode()) + field(8, bytes(item.ints))
              if item.ints else item.SerializeToString())
        for item in node.attribute)
    plain = graph([node], ["Y"]).SerializeToString()
    node.ClearField("attribute")
    body = field(1, node.SerializeToString() + packed) + model.graph.SerializeToString()
    model.ClearField("graph")
    files = [plain, model.SerializeToString() + field(7, body)]
    assert db.execute("SELECT import(%s) = import(%s)", files).fetchone()[0]


@pytest.mark.parametrize("mode", MODES[:4])
def test_a_negative_factor_turns_the_test(db, mode):
    nodes = [helper.make_node("Mul", ["c", "X"], ["a"]), regressor("a", **two_stumps(mode, 1))]
    check(db, graph(nodes, ["Y"], constants=[tensor([-1 / 30, 2], np.float32, "c")]))


@pytest.mark.parametrize("weights, attributes", [
    ([[0.1], [0.5], [0.0], [0.3]], {}),
    ([[0.1], [0.4], [0.0], [0.3]], {"base_values": [0.05]}),
    ([[-1.0], [0.5], [0.0], [2.0]], {"base_values": [0.4], "post_transform": "LOGISTIC"}),
    ([[0.1, 0.4], [0.5, 0.0], [0.25, 0.25], [0.2, 0.3]], {}),
    ([[1.0, -2.0], [3.0, 0.5], [None, 1.0], [0.2, 0.3]], {"post_transform": "SOFTMAX"}),
    ([[1.0, None, 2.0], [None, -1.0], [0.5], [1.5]],
     {"base_values": [0.1, 0.2, 0.3], "post_transform": "SOFTMAX"}),
])
def test_classifiers(db, weights, attributes):
    classes = ["z", "a", "m"][:max(2, len(weights[0]))]
    check(db, classifier(weights, classes, **attributes), classes)


def tree_ensemble(kind, mode, targets=(0, 0, 0, 0), **attributes):
    """The first tree tests Column_0 and then Column_1, and the second is a lone leaf.

    That leaf has the same place as its root, since ONNX Runtime confuses the two.
    """
    return ml(
        "TreeEnsemble", ["X"], ["Y"], n_targets=max(targets) + 1, tree_roots=[0, 2],
        nodes_modes=tensor([mode, 0, 0], np.uint8), nodes_featureids=[0, 1, 1],
        nodes_splits=tensor([0.1, 0.5, 0], kind), nodes_missing_value_tracks_true=[0, 1, 0],
        nodes_truenodeids=[0, 1, 2], nodes_trueleafs=[1, 1, 1],
        nodes_falsenodeids=[1, 3, 2], nodes_falseleafs=[0, 1, 1],
        membership_values=tensor([1, 3, 7.5, np.nan], kind) if mode == 6 else None,
        leaf_targetids=targets, leaf_weights=tensor([1, 2, -1, 0.5], kind), **attributes)


@pytest.mark.parametrize("element", PRECISIONS)
@pytest.mark.parametrize("mode", range(7))
def test_tree_ensemble(db, mode, element):
    check(db, graph([tree_ensemble(PRECISIONS[element], mode)], ["Y"], element, ml_version=5))


def test_tree_ensemble_numbers_its_transforms_as_specified(db):
    """ONNX Runtime has the numbers of SOFTMAX and LOGISTIC the other way round."""
    node = tree_ensemble(np.float32, 0, (0, 1, 2, 1), post_transform=1)
    boosters.save(db, graph([node], ["Y"], ml_version=5).SerializeToString())
    row = '{"Column_0": 0, "Column_1": 0}'
    shares = db.execute("SELECT predict_proba('m', %s::jsonb)", [row]).fetchone()[0]
    powers = np.exp([1, 0, -1])
    assert [shares[label] for label in "012"] == pytest.approx(powers / powers.sum())


def test_tree_ensemble_of_named_classes(db):
    nodes = [tree_ensemble(np.float32, 6, (0, 1, 2, 1)), helper.make_node("Softmax", ["Y"], ["P"]),
             helper.make_node("ArgMax", ["Y"], ["place"], axis=1),
             helper.make_node("Gather", ["names", "place"], ["L"])]
    names = helper.make_tensor("names", TensorProto.STRING, [3], [b"z", b"a", b"m"])
    check(db, graph(nodes, ["L", "P"], constants=[names], ml_version=5), ["z", "a", "m"])


@pytest.mark.parametrize("ml_version", [3, 4])
def test_label_encoder_of_nan(db, ml_version):
    encoder = ml("LabelEncoder", ["X"], ["a"], keys_floats=[0.1, 4.0, np.nan],
                 values_floats=[0.0, 0.0, 0.0], default_float=1.0)
    check(db, graph([encoder, regressor("a")], ["Y"], ml_version=ml_version))


def test_null_passes_through_clip(db):
    nodes = [helper.make_node("Clip", ["X", "low", "high"], ["a"]), regressor("a")]
    bounds = [tensor(0, np.float32, "low"), tensor(1, np.float32, "high")]
    check(db, graph(nodes, ["Y"], constants=bounds))


def chain(values, true_children, mode="EQ"):
    """Each test of Column_0 leads on to the next. Two leaves follow the last."""
    count = len(values)
    return ml(
        "TreeEnsembleRegressor", ["X"], ["Y"], n_targets=1, nodes_treeids=[0] * (count + 2),
        nodes_nodeids=range(count + 2), nodes_featureids=[0] * (count + 2),
        nodes_modes=[f"BRANCH_{mode}"] * count + ["LEAF"] * 2, nodes_values=[*values, 0.0, 0.0],
        nodes_truenodeids=[*true_children, 0, 0], nodes_falsenodeids=[*range(1, count + 1), 0, 0],
        target_treeids=[0, 0], target_nodeids=[count, count + 1], target_ids=[0, 0],
        target_weights=[10.0, 20.0])


def test_a_chain_of_equalities_is_one_split_that_the_option_names(db):
    model = graph([chain([3.0, 0.0], [3, 3])], ["Y"])
    boosters.save(db, model.SerializeToString(), categories={"Column_0": ["a", "b", "c", "d"]})
    query = """SELECT array_agg(predict_value('m', jsonb_build_object('Column_0', name))
                                ORDER BY name),
                      (SELECT count(*) FROM nodes('m')) FROM unnest('{a,b,c,d,e}'::text[]) name"""
    assert db.execute(query).fetchone() == ([20, 10, 10, 20, 10], 3)


def test_the_option_gives_an_open_width(db):
    model = graph([regressor()], ["Y"], width=None)
    refused(db, model, "whose width is open")
    check(db, model, features=["Column_0", "Column_1"])


def changed(model, change):
    change(model)
    return model


def doublings(step, count):
    names = ["X", *map(str, range(count))]
    steps = [step(source, result) for source, result in zip(names, names[1:])]
    return graph([*steps, regressor(names[-1])], ["Y"])


def joined(source, result):
    return helper.make_node("Concat", [source, source], [result], axis=1)


def imputed(source, result):
    return ml("Imputer", [source], [result], imputed_value_floats=[0.0],
              replaced_value_float=np.nan)


REFUSALS = {
    "IR version 99": changed(graph([regressor()], ["Y"]), lambda m: setattr(m, "ir_version", 99)),
    "ai.onnx.ml opset version 6": graph([regressor()], ["Y"], ml_version=6),
    'aggregate_function "MAX"': graph([regressor(aggregate_function="MAX")], ["Y"]),
    'post_transform "PROBIT"': graph([regressor(post_transform="PROBIT")], ["Y"]),
    "which ONNX Runtime ignores": graph([regressor(post_transform="LOGISTIC")], ["Y"]),
    "several targets": graph([regressor(n_targets=2)], ["Y"]),
    '"Tanh", as it is used after':
        graph([regressor(), helper.make_node("Tanh", ["Y"], ["Z"])], ["Z"]),
    "several different outputs":
        graph([regressor(), helper.make_node("Exp", ["Y"], ["Z"])], ["Y", "Z"]),
    "both as a number and as a category":
        graph([regressor(**{**two_stumps("EQ"), "nodes_featureids": [0] * 6})], ["Y"]),
    "equality on a scaled": graph(
        [ml("Scaler", ["X"], ["a"], offset=[1.0], scale=[2.0]), regressor("a", **two_stumps("EQ"))],
        ["Y"]),
    '"Add" on anything but a column and constant':
        graph([helper.make_node("Add", ["X", "X"], ["a"]), regressor("a")], ["Y"]),
    "not probabilities": classifier([[0.1], [0.9], [0.0], [0.3]], ["a", "b"]),
    "leaves undefined": classifier([[0.1], [None, 0.2], [0.0], [0.3]], ["a", "b"]),
    "form a cycle": graph([chain([1.0, 2.0], [3, 0], "LEQ")], ["Y"]),
    "lacks node 9": graph([chain([1.0], [9])], ["Y"]),
    "number 5 of a row that has only 2": graph([regressor(nodes_featureids=[5] * 6)], ["Y"]),
    "expands too far": graph([chain([0.5] * 80, range(2, 82), "LEQ")], ["Y"]),
    "values in a row of a tensor": doublings(joined, 60),
    "steps for one input": doublings(imputed, 60),
    "1000000000000 features": graph([regressor()], ["Y"], width=10**12),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals(db, cause):
    refused(db, REFUSALS[cause], cause)


@pytest.mark.parametrize("padding", [0, 1_500_000])
def test_shared_sets_are_refused(db, padding):
    encoder = ml("LabelEncoder", ["X"], ["a"], keys_int64s=range(60_000),
                 values_floats=[float(key % 30) for key in range(60_000)])
    trees = chain([float(value) for value in range(28)], range(2, 30))
    trees.input[0] = "a"
    model = graph([encoder, trees], ["Y"], TensorProto.INT64, width=1)
    model.doc_string = "x" * padding
    refused(db, model, "expands too far")


def test_a_vectorizer_must_not_pad(db):
    nodes = [ml("FeatureVectorizer", ["X"], ["a"], inputdimensions=[3]), regressor("a")]
    refused(db, graph(nodes, ["Y"]), "inputdimensions that do not match")


def test_the_runtime_ignores_a_transform_of_one_target():
    session = onnxruntime.InferenceSession(
        REFUSALS["which ONNX Runtime ignores"].SerializeToString())
    assert session.run(None, {"X": np.zeros((1, 2), np.float32)})[0] == 1 + 4
