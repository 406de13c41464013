"""Items of FROM that yield samples. Each is written without its alias."""

from collections.abc import Callable

from . import calls, expressions
from .draft import Draft, scope_of
from .schema import TABLES, VIEWS

_OTHERS = VIEWS + ["vacant", "ONLY parent", "parted_0", "inlined_rows()", "opaque_rows()",
                   "unnest(ARRAY(SELECT s FROM altered s))", "training_rows"]


def relation(draft: Draft, depth: int = 2) -> str:
    if depth == 0 or not draft.is_unusual():
        return draft.favourite_table if draft.chance(0.7) else draft.pick(TABLES)
    makers: dict[Callable[[Draft, int], str], float] = {
        _named: 4, _projection: 6, _union: 1, _values: 1, _join: 1.5, _cte: 1.5, _recursive: 0.5,
        _null_extended: 1,
    }
    return draft.weighted(makers)(draft, depth - 1)


def projection_of(draft: Draft, row: str) -> str:
    values = expressions.all_columns(draft, row)
    if draft.chance(0.1):
        values["word"] = calls.prediction(draft, scope_of(row), "predict")
    return expressions.select_list(values)


def query(draft: Draft, depth: int) -> str:
    row = draft.name("r")
    columns = projection_of(draft, row) if draft.chance(0.7) else f"{row}.*"
    where = draft.maybe(0.3, f" WHERE {row}.id % 5 > 0")
    return f"SELECT {columns} FROM {relation(draft, depth)} {row}{where}"


def _named(draft: Draft, depth: int) -> str:
    return draft.pick(_OTHERS)


def _projection(draft: Draft, depth: int) -> str:
    return f"({query(draft, depth)}{draft.weighted({'': 4, ' OFFSET 0': 1, ' ORDER BY 1': 1})})"


def _union(draft: Draft, depth: int) -> str:
    return f"({query(draft, 0)} UNION ALL {query(draft, 0)})"


def _values(draft: Draft, depth: int) -> str:
    values, row = draft.name("v"), draft.name("r")
    rows = ", ".join(f"((SELECT s FROM ordinary s WHERE id = {number}))"
                     for number in draft.some(range(1, 14), 1, 3))
    return (f"(SELECT {projection_of(draft, row)} "
            f"FROM (SELECT ({values}.column1).* FROM (VALUES {rows}) {values}) {row})")


def _join(draft: Draft, depth: int) -> str:
    kind = draft.pick(["", "LEFT ", "RIGHT ", "FULL "])
    join = f"left_half {draft.name('h')} {kind}JOIN right_half {draft.name('h')} USING (id)"
    # From 16 on, PostgreSQL itself fails on such a join's row if an outer join of a grouped query
    # may make it NULL: "unsupported join alias expression".
    is_broken = draft.version >= 16 and draft.in_grouped_join
    return f"(SELECT * FROM {join})" if is_broken else f"({join})"


def _null_extended(draft: Draft, depth: int) -> str:
    """Its rows of NULLs are not NULL themselves."""
    left, right = draft.name("r"), draft.name("r")
    return (f"(SELECT {right}.* FROM ordinary {left} LEFT JOIN {relation(draft, depth)} {right} "
            f"ON {right}.id = {left}.id + 2)")


def _declared(draft: Draft, name: str, definition: str) -> str:
    if draft.ctes is None:
        return f"(WITH RECURSIVE {name} AS {definition} SELECT * FROM {name})"
    draft.ctes.append(f"{name} AS {definition}")
    return name


def _cte(draft: Draft, depth: int) -> str:
    kind = draft.pick(["", "MATERIALIZED ", "NOT MATERIALIZED "])
    return _declared(draft, draft.name("c"), f"{kind}({query(draft, depth)})")


def _recursive(draft: Draft, depth: int) -> str:
    name = draft.name("c")
    table = draft.pick(["ordinary", "keyed", "altered", "toasted", "parted"])
    return _declared(draft, name, f"(SELECT * FROM {table} WHERE id = 2 UNION ALL "
                                  f"SELECT t.* FROM {name} p JOIN {table} t ON t.id = p.id + 2)")
