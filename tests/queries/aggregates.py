"""Calls of aggregates. The plain side gathers the same rows with one of PostgreSQL's own."""

import json

from . import calls
from .draft import Draft, Scope
from .expressions import column_value
from .schema import FEATURES
from .sides import either

_SMALL_MODELS: dict[str, dict[str, object]] = {
    "auto": {}, "cart": {"prune": "none"}, "c4.5": {}, "id3": {"max_depth": 2}, "rules": {},
    "chaid": {"min_leaf": 1}, "forest": {"trees": 2}, "boosting": {"trees": 2},
}


def recipe(draft: Draft) -> tuple[str, str, dict[str, object]]:
    """A target, an algorithm that suits it, and options."""
    algorithm = draft.pick(list(_SMALL_MODELS))
    targets = ["kind", "grade"] + ([] if algorithm in ("c4.5", "id3", "rules") else ["score"])
    return draft.pick(targets), algorithm, dict(_SMALL_MODELS[algorithm])


def aggregate(draft: Draft, scope: Scope, window: str = "") -> str:
    """The scope holds one query's own rows, or the aggregate might belong to an outer query."""
    row = draft.pick(scope.rows)
    # A window needs an aggregate whose final function leaves the state alone.
    function = draft.weighted({"class_counts": 3, "frequency_table": 4, "merge_frequencies": 1,
                               "fit_agg": 0 if window else 3, "pass": 0 if window else 0.5})
    if function == "fit_agg":
        return _fit_agg(draft, row)

    arguments = _arguments(draft, scope, row, function)
    suffix = draft.maybe(0.2, f" FILTER (WHERE {row}.id % 4 > 0)") + window
    distinct = draft.maybe(0.15, "DISTINCT ") if len(arguments) == 1 and not window else ""
    order = "" if window or distinct else draft.maybe(0.1, f" ORDER BY {row}.whole")
    request = "pass_request(), " if function == "pass" else ""
    arrays = ", ".join(f"array_agg({distinct}{argument}){suffix}" for argument in arguments)
    call = either(f"{function}({request}{distinct}{', '.join(arguments)}{order}){suffix}",
                  f"plain_{function}({request}{arrays})")
    if function != "pass" and draft.chance(0.4):
        scores = calls.SCORES if function == "frequency_table" else calls.SCORES[:2]
        return f"{draft.pick(scores)}({call})"
    return call


def _arguments(draft: Draft, scope: Scope, row: str, function: str) -> list[str]:
    if function == "merge_frequencies":
        stored = f"(SELECT frequencies FROM tallies WHERE id = {row}.id)"
        built = f"jsonb_build_object(coalesce({row}.kind, ''), coalesce({row}.id, 1))"
        return [draft.pick([stored, built])]
    if function == "pass":
        return [f"{column_value(draft, row, 'whole')}::integer", f"{row}.flag::boolean"]
    columns = draft.some(FEATURES + ["kind", "grade"], 2, 2)
    values = [column_value(draft, row, column, 0.5) for column in columns]
    if draft.chance(0.15):
        values[0] = calls.prediction(draft, scope, "predict")
    weight = [f"coalesce({row}.weight, 0)"] if draft.chance(0.4) else []
    return values[:1 if function == "class_counts" else 2] + weight


def _fit_agg(draft: Draft, row: str) -> str:
    target, algorithm, options = recipe(draft)
    options["features"] = draft.some(FEATURES, 1, 4)
    if draft.chance(0.3):
        options["weight"] = "weight"
    arguments = draft.weighted({
        f"'{target}'": 1, f"'{target}', '{draft.pick(['auto', 'cart'])}'": 1,
        f"'{target}', '{algorithm}', '{json.dumps(options)}'": 6,
    })
    # A group without a target is an error, and whether a group is reached depends on the plan.
    usable = f"{row}.{target} IS NOT NULL AND {row}.weight IS NOT NULL"
    suffix = f" FILTER (WHERE {usable}{draft.maybe(0.3, f' OR {row} IS NOT DISTINCT FROM NULL')})"
    value = draft.pick([row, f"{row}.*"])
    return either(f"fit_agg({value}, {arguments}){suffix}",
                  f"plain_fit_agg(jsonb_agg({value}){suffix}, {arguments})")
