"""Grows scikit-learn's tree for "bench/run cart-peer", in the peer's environment.

It reads a JSON object with task, min_leaf, seed, rows and targets. It writes the nodes in preorder,
as [feature, threshold, rows] with nulls at a leaf, and the pruning path, as [alpha, impurity].
"""

import importlib
import json
import sys


def main() -> None:
    # The peer is imported by name, so that this file can be type-checked without it.
    trees = importlib.import_module("sklearn.tree")
    request = json.load(sys.stdin)
    is_regression = request["task"] == "regression"
    kind = trees.DecisionTreeRegressor if is_regression else trees.DecisionTreeClassifier
    learner = kind(min_samples_leaf=request["min_leaf"], random_state=request["seed"])
    data = request["rows"], request["targets"]
    tree = learner.fit(*data).tree_
    path = learner.cost_complexity_pruning_path(*data)
    nodes = [
        (int(feature), float(threshold), int(rows)) if feature >= 0 else (None, None, int(rows))
        for feature, threshold, rows in zip(tree.feature, tree.threshold, tree.n_node_samples)
    ]
    steps = list(zip(path.ccp_alphas.tolist(), path.impurities.tolist()))
    json.dump({"nodes": nodes, "path": steps}, sys.stdout)


if __name__ == "__main__":
    main()
