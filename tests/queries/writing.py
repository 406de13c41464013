"""Cases that predict while they change a table, or from an expression that the table stores."""

from . import calls, expressions, relations, shapes
from .draft import Case, Draft, scope_of
from .schema import COLUMNS, FEATURES
from .sides import either

_TARGETS = ["ordinary", "keyed", "altered", "toasted", "typed", "parted", "parent"]

# A row that is joined twice would be changed by whichever partner came first.
_UNIQUE_SOURCES = ["sparse", "keyed", "altered", "parted", "simple_view", "opaque_rows()"]


def _returning(draft: Draft, rows: list[str], version: int = 0) -> str:
    if draft.version < version:
        return ""
    if draft.version >= 18:
        rows = rows + ["old", "new"]
    return f" RETURNING t.id, {calls.prediction(draft, scope_of(*rows))}"


def _assignment(draft: Draft, *rows: str) -> str:
    column = draft.pick([feature for feature in FEATURES if feature != "word"])
    return (f"word = {calls.prediction(draft, scope_of(*rows))}::text, "
            f"{column} = {expressions.computed(draft, draft.pick(rows), column)}"
            + draft.maybe(0.3, ", grp = (t.grp + 1) % 3"))


def _test(draft: Draft, *rows: str) -> str:
    return shapes.condition(draft, calls.prediction(draft, scope_of(*rows)))


def _source(draft: Draft) -> str:
    source = draft.pick(_UNIQUE_SOURCES)
    if draft.chance(0.4):
        source = f"(SELECT {relations.projection_of(draft, 'u')} FROM {source} u)"
    return f"{source} s"


def _case(draft: Draft, table: str, statement: str) -> Case:
    if " RETURNING " in statement and draft.chance(0.2):
        statement = f"WITH w AS ({statement}) SELECT * FROM w"
    return Case([statement, f"SELECT id, grp, word FROM {table}"], written=table)


def change(draft: Draft) -> Case:
    kind = draft.pick(["INSERT", "ON CONFLICT", "UPDATE", "DELETE"])
    table = draft.pick([target for target in _TARGETS if (kind, target) != ("INSERT", "keyed")])
    if kind == "INSERT":
        return _case(draft, table, f"INSERT INTO {table} AS t {relations.query(draft, 1)}"
                                   + _returning(draft, ["t"]))
    if kind == "ON CONFLICT":
        return _case(draft, "keyed",
                     f"INSERT INTO keyed AS t SELECT * FROM {_source(draft)} WHERE s.id > 0 "
                     f"ON CONFLICT (id) DO UPDATE SET {_assignment(draft, 't', 'excluded')}"
                     + draft.maybe(0.5, f" WHERE {_test(draft, 't', 'excluded')}")
                     + _returning(draft, ["t"]))
    rows = ["t", "s"] if draft.chance(0.5) else ["t"]
    start, joiner = ((f"UPDATE {table} t SET {_assignment(draft, *rows)}", "FROM")
                     if kind == "UPDATE" else (f"DELETE FROM {table} t", "USING"))
    join = f" {joiner} {_source(draft)} WHERE s.id = t.id + 2 AND" if "s" in rows else " WHERE"
    test = shapes.sublink(draft, scope_of(*rows)) if draft.chance(0.3) else _test(draft, *rows)
    return _case(draft, table, f"{start}{join} {test}{_returning(draft, rows)}")


def merge(draft: Draft) -> Case:
    table = draft.pick(_TARGETS)
    actions = [
        f"MATCHED AND {_test(draft, 't', 's')} THEN DELETE",
        f"MATCHED AND t.id > 0 THEN UPDATE SET {_assignment(draft, 't', 's')}",
        f"NOT MATCHED THEN INSERT (id, grp, word) "
        f"VALUES (s.id + 100, s.grp, {calls.prediction(draft, scope_of('s'))}::text)",
    ]
    if draft.version >= 17:
        actions.append(f"NOT MATCHED BY SOURCE THEN UPDATE SET {_assignment(draft, 't')}")
    return _case(draft, table,
                 f"MERGE INTO {table} t USING {_source(draft)} ON t.id = s.id + 3"
                 + draft.maybe(0.2, f" AND {_test(draft, 't', 's')}")
                 + "".join(f" WHEN {action}" for action in draft.some(actions, 1, len(actions)))
                 + _returning(draft, ["t", "s"], version=17))


def _immutable_call(draft: Draft) -> str:
    function = draft.pick(list(calls.PREDICTIONS))
    name = calls.model_name(draft, calls.PREDICTIONS[function][0])
    return either(f"{function}(constant_model('{name}'), {{0}})",
                  f"{function}('{name}', to_jsonb({{0}}))")


def index(draft: Draft) -> Case:
    # PostgreSQL cannot index whole rows of partitions that differ in their order of columns.
    table = draft.pick([target for target in _TARGETS if target != "parted"])
    call = _immutable_call(draft)
    indexed, value = call.format(table), call.format("t")
    test = f"{value} >= (SELECT {call.format('o')} FROM ordinary o WHERE id = 5)"
    definition = draft.pick([f"(({indexed}))", f"(id) WHERE {indexed} IS NOT NULL"])
    creation = f"CREATE INDEX ON {table} {definition}; SET LOCAL enable_seqscan = off"
    return Case([either(creation, ""),
                 f"UPDATE {table} SET whole = ~whole, small = -small WHERE grp = 1",
                 f"SELECT t.id, {value} FROM {table} t WHERE {test} ORDER BY 2"], written=table)


def generated(draft: Draft) -> Case:
    """A generated column and a trigger both see a row that is not stored yet."""
    call = _immutable_call(draft)
    if draft.chance(0.5):
        columns = ", ".join(COLUMNS)
        definition = (f"CREATE TABLE w (LIKE sample, v text GENERATED ALWAYS AS "
                      f"({call.format(f'ROW({columns})::sample')}::text) STORED)")
    else:
        definition = ("CREATE TABLE w (LIKE sample, v text); "
                      "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS "
                      f"$f$ BEGIN NEW.v := {call.format('NEW')}::text; RETURN NEW; END $f$; "
                      "CREATE TRIGGER f BEFORE INSERT ON w FOR EACH ROW EXECUTE FUNCTION f()")
    source = relations.query(draft, 1)
    return Case([either(f"{definition}; INSERT INTO w {source} RETURNING id, v",
                        f"SELECT id, {call.format('s')}::text FROM ({source}) s")])
