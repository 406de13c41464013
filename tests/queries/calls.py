"""Calls of the functions that take a model. The plain side gives a name, and jsonb for a row."""

from collections.abc import Sequence

from . import expressions
from .draft import Draft, Parameter, Scope
from .schema import (CLASSIFIERS, FAMILIES, FAMILY_SIZE, FEATURES, ISOLATORS, REGRESSORS, SINGLE,
                     TREES)
from .sides import either

EXECUTIONS = 2

# Each has the families that it suits, and the twin that takes columns.
PREDICTIONS = {
    "predict": (CLASSIFIERS, "predict_columns"),
    "predict_value": (REGRESSORS, "predict_value_columns"),
    "predict_leaf": (SINGLE, "predict_leaf_columns"),
    "predict_proba": (CLASSIFIERS, "predict_proba_columns"),
}
SCORES = ["entropy", "gini", "information_gain", "split_info", "gain_ratio", "gini_gain",
          "chi_square", "chi_square_p"]


def model_name(draft: Draft, families: Sequence[str]) -> str:
    return f"{draft.pick(families)}_{draft.random.randrange(FAMILY_SIZE)}"


def model(draft: Draft, scope: Scope, families: Sequence[str]) -> str:
    shelves = [alias for alias, family in scope.shelves if family in families]
    if shelves and draft.chance(0.8):
        shelf = draft.pick(shelves)
        return either(f"{shelf}.{draft.pick(['model', 'model', 'name'])}", f"{shelf}.name")
    if draft.parameters is not None and draft.chance(0.7):
        names = [model_name(draft, families) for _ in range(EXECUTIONS)]
        draft.parameters.append(Parameter(draft.pick(["text", "jsonb"]), names))
        return f"${len(draft.parameters)}"
    family = draft.pick(families)
    if scope.keys and draft.chance(0.15):
        return _varying_model(draft, family, f"abs({draft.pick(scope.keys)}) % {FAMILY_SIZE}")
    name = f"'{model_name(draft, [family])}'"
    return either(draft.weighted({
        name: 5, f"constant_model({name})": 3, f"model({name})": 1, f"model({name}, 1)": 0.5,
        f"(SELECT model({name}))": 1, f"(SELECT model FROM {family} WHERE name = {name})": 1,
    }), name)


def _varying_model(draft: Draft, family: str, number: str) -> str:
    name = f"('{family}_' || {number})"
    constants = " ".join(f"WHEN {i} THEN constant_model('{family}_{i}')"
                         for i in range(FAMILY_SIZE))
    return either(draft.pick([
        name, f"model({name})", f"CASE {number} {constants} END",
        f"(SELECT model FROM {family} WHERE number = {number})",
        f"(SELECT model || '{{}}' FROM {family} WHERE number = {number})",
    ]), name)


def row_value(draft: Draft, row: str) -> str:
    if not draft.is_unusual():
        return draft.pick([row, f"{row}.*"])
    values = expressions.all_columns(draft, row)
    inner = draft.name("x")
    return draft.pick([
        f"ROW({', '.join(values.values())})::sample",
        f"(SELECT {inner} FROM (SELECT {expressions.select_list(values)}) {inner})",
        f"CASE WHEN {row}.id % 3 > 0 THEN {row} END", f"coalesce({row}, NULL)", f"(SELECT {row})",
    ])


def _input(draft: Draft, row: str) -> str:
    value = row_value(draft, row)
    as_jsonb = f"to_jsonb({value})"
    if draft.is_unusual() and draft.chance(0.6):
        value = draft.weighted({as_jsonb: 1, f"to_json({value})": 1, f"to_json({value})::text": 6})
    return either(value, as_jsonb)


def _class(draft: Draft, row: str, family: str) -> str:
    if family == "grade_trees":
        known = f"CASE WHEN {row}.grade IN (1, -2) THEN {row}.grade END"
        return draft.pick(["1", "-2", "(-2)::smallint", "(-2)::oid::integer", "'1'::text", known])
    return draft.pick(["'oak'", "'ash'::varchar", f"{row}.kind", f"{row}.kind::varchar"])


def explanation(chosen_model: str, value: str) -> str:
    """A path spells values as its input did, so the plain side turns its jsonb back into a row."""
    copy = f"jsonb_populate_record(NULL::sample, to_jsonb({value}))"
    return f"explain({chosen_model}, {either(value, copy)})"


def prediction(draft: Draft, scope: Scope, function: str | None = None) -> str:
    function = function or draft.weighted({**dict.fromkeys(PREDICTIONS, 2), "class_proba": 3,
                                           "explain": 1, "predict_interval": 1, "anomaly_score": 1})
    row = draft.pick(scope.rows)
    extra = ""
    if function == "explain":
        chosen = model(draft, scope, [*FAMILIES, *ISOLATORS])
        if draft.chance(0.6):
            return explanation(chosen, row_value(draft, row))
        return f"(explain({chosen}, {_input(draft, row)}) - 'path')"
    if function == "predict_interval":
        call = f"predict_interval({model(draft, scope, REGRESSORS)}, {_input(draft, row)})"
        return draft.pick([f"({call}).low", f"({call}).high", f"({call}::text)"])
    if function == "anomaly_score":
        return f"anomaly_score({model(draft, scope, list(ISOLATORS))}, {_input(draft, row)})"
    if function == "class_proba":
        families = [draft.pick(["class_trees", "grade_trees", "rule_sets"])]
        function, twin = "predict_proba", "class_proba_columns"
        extra = ", " + _class(draft, row, families[0])
    else:
        families, twin = PREDICTIONS[function]
    chosen = model(draft, scope, families)
    if not (draft.is_unusual() and draft.chance(0.2)):
        return f"{function}({chosen}, {_input(draft, row)}{extra})"

    names = draft.some(FEATURES, len(FEATURES), len(FEATURES))
    values = [expressions.converted(draft, row, name) for name in names]
    pairs = ", ".join(f"'{name}', {value}" for name, value in zip(names, values))
    return either(f"{twin}({chosen}, '{{{','.join(names)}}}'{extra}, {', '.join(values)})",
                  f"{function}({chosen}, jsonb_build_object({pairs}){extra})")


STUMP = "\n".join([
    "tree", "version=v4", "num_tree_per_iteration=1", "max_feature_idx=0", "objective=regression",
    "feature_names=x", "Tree=0", "num_leaves=1", "leaf_value=@", "end of trees",
])


def listing(draft: Draft, scope: Scope) -> str:
    """A call that reads a model or a frequency table, and may stand in FROM."""
    function = draft.pick(["show", "export", "nodes", "rules", "pruning_path", "importance",
                           "features", "thresholds", "export_onnx", "import"])
    if function == "import":
        stump = f"replace($${STUMP}$$, '@', coalesce({draft.pick(scope.keys)}, 0)::text)"
        content = draft.pick([stump, f"convert_to({stump}, 'UTF8')"])
        return f"import({either(content, stump)})"
    if function == "thresholds":
        stored = f"(SELECT frequencies FROM tallies WHERE id = {draft.pick(scope.keys)} + 1)"
        return f"thresholds({either(stored, stored + '::text::jsonb')})"
    families, arguments = {
        "show": draft.pick([(SINGLE, ""), (TREES, ", 2"), (["value_ensembles"], ", tree => 1")]),
        "export": (TREES, ", '{}'".format(draft.pick(["text", "nested", "code", "sql", "dot",
                                                      "mermaid", "svg"]))),
        "rules": (SINGLE, ""),
        "pruning_path": (TREES, ""),
    }.get(function, (list(FAMILIES), ""))
    return f"{function}({model(draft, scope, families)}{arguments})"
