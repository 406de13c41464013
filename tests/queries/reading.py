"""Cases that run a SELECT: directly, by a cursor, in a view or function, or with parameters."""

import re

from . import calls, relations, shapes
from .draft import Case, Draft, Parameter, Scope, scope_of
from .schema import CLASSIFIERS, FAMILIES, REGRESSORS
from .sides import either


def _query(draft: Draft) -> str:
    draft.ctes = []
    query = shapes.select(draft, Scope(), draft.weighted({1: 5, 2: 1}))
    if not draft.ctes:
        return query
    if query.startswith("WITH"):
        query = f"SELECT * FROM ({query}) q"
    return f"WITH RECURSIVE {', '.join(draft.ctes)} {query}"


def direct(draft: Draft) -> Case:
    return Case([_query(draft)])


def stored(draft: Draft) -> Case:
    query = _query(draft)
    kind = draft.weighted({"VIEW q": 3, "VIEW q WITH (security_barrier)": 2, "TABLE q": 1,
                           "MATERIALIZED VIEW q": 1})
    where = draft.maybe(0.5, " WHERE k > 0")
    return Case([either(f"CREATE {kind} AS {query}", ""),
                 f"SELECT * FROM {either('', f'({query}) ')}q{where}"])


def cursor(draft: Draft) -> Case:
    query = _query(draft)
    kind, steps, copies = draft.pick([
        ("NO SCROLL CURSOR", ["FETCH 1 c", "FETCH 2 c", "FETCH ALL c"], 1),
        ("SCROLL CURSOR", ["FETCH ALL c", "FETCH BACKWARD ALL c"], 2),
        ("SCROLL CURSOR", ["MOVE 2 c", "MOVE ABSOLUTE 0 c", "FETCH ALL c"], 1),
        ("NO SCROLL CURSOR WITH HOLD", ["FETCH 1 c", "COMMIT", "FETCH ALL c"], 1),
        ("SCROLL CURSOR WITH HOLD", ["FETCH ALL c", "COMMIT", "FETCH BACKWARD ALL c"], 2),
    ])
    return Case([either("; ".join([f"DECLARE c {kind} FOR {query}", *steps]), query)],
                copies=copies)


def _argument(parameter: Parameter, execution: int) -> str:
    name = f"'{parameter.names[execution]}'"
    return name if parameter.type == "text" else f"model({name})"


def parameters(draft: Draft) -> Case:
    declared = draft.parameters = list[Parameter]()
    query = f"SELECT k::integer, v::text FROM ({_query(draft)}) q"
    types = ", ".join(parameter.type for parameter in declared)
    function = f"CREATE FUNCTION f({types}) RETURNS TABLE (key integer, result text) STABLE"
    definition, call = draft.pick([
        (f"PREPARE p ({types}) AS {query}", "EXECUTE p ({})") if declared
        else (f"PREPARE p AS {query}", "EXECUTE p"),
        (f"{function} LANGUAGE sql AS $f$ {query} $f$", "SELECT * FROM f({})"),
        (f"{function} BEGIN ATOMIC {query}; END", "SELECT * FROM f({})"),
        (f"{function} LANGUAGE plpgsql AS $f$ BEGIN RETURN QUERY {query}; END $f$",
         "SELECT * FROM f({})"),
    ])
    statements = [either(definition, "")]
    for execution in range(calls.EXECUTIONS):
        arguments = ", ".join(_argument(parameter, execution) for parameter in declared)
        with_names = re.sub(r"\$(\d+)", lambda n: f"'{declared[int(n[1]) - 1].names[execution]}'",
                            query)
        statements.append(either(call.format(arguments), with_names))
    return Case(statements)


def variables(draft: Draft) -> Case:
    """PL/pgSQL keeps an expression's state while the values of its variables change."""
    family = draft.pick(list(FAMILIES))
    source = relations.relation(draft)
    value = calls.prediction(draft, Scope(("r",), shelves=(("m", family),)))
    loops = draft.some([f"FOR m IN SELECT * FROM {family} LOOP",
                        f"FOR r IN SELECT * FROM {source} s LOOP"], 2, 2)
    definition = (f"CREATE FUNCTION f() RETURNS SETOF text LANGUAGE plpgsql AS $f$ "
                  f"DECLARE m record; r {draft.pick(['record', 'sample'])}; BEGIN "
                  f"{' '.join(loops)} RETURN NEXT {value}::text; END LOOP; END LOOP; END $f$")
    return Case([either(f"{definition}; SELECT f()",
                        f"SELECT {value}::text FROM {family} m, {source} r")])


def inlined(draft: Draft) -> Case:
    table = draft.favourite_table
    value = calls.prediction(draft, scope_of("r"))
    source = f"ordinary o {draft.pick(['', 'LEFT '])}JOIN {table} r ON r.id = o.id + 3"
    return Case([
        either(f"CREATE FUNCTION f(r {table}) RETURNS text STABLE PARALLEL SAFE LANGUAGE sql "
               f"AS $f$ SELECT {value}::text $f$", ""),
        f"SELECT o.id, {either('f(r)', f'{value}::text')} FROM {source}"])


def refused(draft: Draft) -> Case:
    """The shape is simple, since in others it is up to the planner whether a call is reached."""
    function, name, sqlstate = draft.pick([
        ("predict", calls.model_name(draft, REGRESSORS), "42804"),
        ("predict_value", calls.model_name(draft, CLASSIFIERS), "42804"),
        ("predict_leaf", calls.model_name(draft, ["value_ensembles"]), "42804"),
        ("predict_interval", calls.model_name(draft, CLASSIFIERS), "42804"),
        ("anomaly_score", calls.model_name(draft, REGRESSORS), "42804"),
        ("predict_proba", "absent", "42704"),
    ])
    row = calls.row_value(draft, "r")
    return Case([f"SELECT {function}('{name}', {either(row, f'to_jsonb({row})')}) "
                 f"FROM {draft.favourite_table} r"], {sqlstate})
