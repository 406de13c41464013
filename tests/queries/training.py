"""Cases that read a source, which the plain side first copies to a table, or that use a store."""

import json

from . import calls, relations
from .aggregates import recipe
from .draft import Case, Draft, Scope
from .schema import CLASSIFIERS, FAMILIES, FEATURES, ISOLATORS, REGRESSORS, TABLES, VIEWS
from .sides import either

_NO_ROWS = "22000"
_TOO_FEW_FOR_FOLDS = "22023"


def _source(draft: Draft) -> tuple[str, str]:
    """The argument, and the statement that makes the copy."""
    if draft.chance(0.25):
        name = draft.pick(TABLES + VIEWS)
        argument, query = f"'{name}'", f"SELECT * FROM {name}"
    else:
        query = relations.query(draft, 2)
        argument = f"$s${query}$s$"
    return either(argument, "'copied'"), either("", f"CREATE TEMP TABLE copied AS {query}")


def _arguments(draft: Draft) -> tuple[str, str, str]:
    """The target, the choice of columns, and the way of learning."""
    target, algorithm, options = recipe(draft)
    features = ",".join(draft.some(FEATURES, 2, 6))
    return (f"'{target}'", f"features => '{{{features}}}'",
            f"algorithm => '{algorithm}', options => '{json.dumps(options)}'")


def _placed(draft: Draft, call: str) -> str:
    return draft.pick([
        f"SELECT * FROM {call}", f"SELECT {call}",
        f"SELECT n, ARRAY(SELECT f::text FROM {call} f WHERE n > 0) FROM generate_series(0, 2) n",
        f"WITH c AS MATERIALIZED (SELECT {call} AS v) SELECT v FROM c UNION ALL SELECT v FROM c",
        f"SELECT o.id, f FROM ordinary o LEFT JOIN {call} f ON o.id = 1 WHERE o.id < 3",
    ])


def sources(draft: Draft) -> Case:
    source, copy = _source(draft)
    target, columns, learning = _arguments(draft)
    any_model = calls.model(draft, Scope(), list(FAMILIES))
    call = draft.pick([
        f"fit({source}, {target}, {columns}, {learning})",
        f"rank_features({source}, 'kind', {columns})",
        f"cross_validate({source}, {target}, {columns}, {learning}, folds => 2)",
        f"tune({source}, {target}, '{{\"min_leaf\": [1, 3]}}', {columns}, {learning}, folds => 2)",
        f"evaluate({any_model}, {source})",
        f"importance({any_model}, {source})",
        f"confusion_matrix({calls.model(draft, Scope(), CLASSIFIERS)}, {source})",
    ])
    statements = [copy, _placed(draft, call)]
    if call.startswith("fit"):
        statements.append(either("SELECT last_run() ->> 'rows'", "SELECT count(*) FROM copied"))
    return Case(statements, {_NO_ROWS, _TOO_FEW_FOR_FOLDS} if "folds" in call else {_NO_ROWS})


def judging(draft: Draft) -> Case:
    """Each case calls all overloads of one function, which have too many to meet by chance."""
    source, copy = _source(draft)
    classes = ["", ", true", ", 'true'::text"]
    function, endings = draft.pick([
        ("evaluate", [""", '{"by": "grp"}'"""]), ("importance", [", 'log_loss'"]),
        ("curve", classes), ("calibration", [*classes, *(f"{c}, 5" for c in classes[1:])]),
        ("partial_dependence", [f", 'whole'{c}" for c in classes]), ("compare", [""]),
        ("drift", [""]), ("refresh", ["", """, '{"values": false}'"""]),
    ])
    models = ["'two_classes'", either("model('two_classes')", "'two_classes'")]
    if function == "compare":
        models = [f"{first}, {second}" for first in models for second in models]
    return Case([copy, *(_placed(draft, f"{function}({model}, {source}{ending})")
                         for model in models for ending in endings)], {_NO_ROWS})


def editing(draft: Draft) -> Case:
    """A name and the model that it stands for must give the same new model."""
    models = ["'two_classes'", either("model('two_classes')", "'two_classes'")]
    return Case([
        *(_placed(draft, f"with_cutoff({model}, {label}, 0.3)")
          for model in models for label in ("true", "'true'::text")),
        *(_placed(draft, f"prune_at({model}, 0)") for model in models),
        *(f"SELECT report({model}, 'ordinary') LIKE '<!doctype html>%'" for model in models),
    ])


def reasons(draft: Draft) -> Case:
    """The values are left out, since a row and its JSON may spell them differently."""
    source = relations.relation(draft)
    return Case([
        f"SELECT r.id, feature, contribution FROM {source} r, contributions("
        + either(f"{model}, {row}{label}", "'two_classes', to_jsonb(r)") + ")"
        for model in ("'two_classes'", "model('two_classes')")
        for row in ("r", "to_jsonb(r)::text") for label in ("", ", true", ", 'true'::text")])


def scoring(draft: Draft) -> Case:
    """Every overload stands in FROM, where the fields of an interval are columns."""
    source = relations.relation(draft)
    function, families = draft.pick([("predict_interval", REGRESSORS),
                                     ("anomaly_score", list(ISOLATORS))])
    name = f"'{calls.model_name(draft, families)}'"
    return Case([
        f"SELECT r.id, f.* FROM {source} r, "
        f"{function}({either(f'{model}, {row}', f'{name}, to_jsonb(r)')}) f"
        for model in (name, f"model({name})") for row in ("r", "to_jsonb(r)::text")])


def retraining(draft: Draft) -> Case:
    """A name must mean the new version as soon as that is stored."""
    source, copy = _source(draft)
    arguments = ", ".join((source, *_arguments(draft)))
    name = f"'{calls.model_name(draft, list(FAMILIES))}'"
    training = f"train({name}, {arguments})"
    fitted = f"(SELECT fit({arguments}))"
    if draft.chance(0.5):
        judge = draft.pick(["evaluate", "importance"])
        use = either(f"SELECT j.* FROM {training} t, {judge}(t.name, 'ordinary') j",
                     f"SELECT * FROM {judge}({fitted}, 'ordinary')")
    else:
        use = (f"SELECT {either(f'version FROM {training}', '2')}; "
               f"SELECT {calls.explanation(either(name, fitted), 'r')} FROM keyed r")
    return Case([copy, f"SELECT * FROM importance({name})", use], {_NO_ROWS},
                written="models")


def storing(draft: Draft) -> Case:
    """The plain side works out from the table of a family what the store must hold."""
    family = draft.pick(list(FAMILIES))
    is_default = draft.chance(0.6)
    name = "'kept'" if is_default else "'shop.kept'"
    new_store = "CREATE SCHEMA shop; SELECT create_store('shop')"
    dropped = draft.random.randint(1, 3)
    newest = f"(SELECT model FROM {family} WHERE number = {1 if dropped == 3 else 2})"
    return Case([
        "" if is_default else either(new_store, "SELECT ''"),
        f"SELECT {either(f'save({name}, model)', 'number + 1')} "
        f"FROM (SELECT * FROM {family} ORDER BY number) m",
        f"SELECT {either(f'model({name}, number + 1)', 'model')} FROM {family}",
        either(f"SELECT annotate({name}, 2, 'checked')", "SELECT ''"),
        either(f"SELECT version, note FROM catalog({'' if is_default else repr('shop')}) "
               f"WHERE name = {name}",
               f"SELECT number + 1, CASE number WHEN 1 THEN 'checked' END FROM {family}"),
        f"SELECT {either(f'drop_model({name}, {dropped})', '1')}",
        f"SELECT {calls.explanation(either(name, newest), 'r')} FROM {relations.relation(draft)} r",
        f"SELECT {either(f'drop_model({name})', '2')}",
    ], written="models")
