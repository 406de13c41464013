"""Shapes of SELECT. Each yields an integer k and a value v, so that any can be put in another."""

from collections.abc import Callable

from . import calls, relations
from .aggregates import aggregate
from .draft import Draft, Scope, scope_of
from .schema import FAMILIES
from .sides import either

Shape = Callable[[Draft, Scope, int], str]


def select(draft: Draft, outer: Scope, depth: int) -> str:
    shapes: dict[Shape, float] = {_scan: 6, _grouped: 5, _windowed: 1, _listed: 1,
                                  _grouped_by_prediction: 0.7}
    if depth > 0:
        shapes |= {_filtered: 6, _rescanned: 5, _combined: 0.7, _shared: 0.5, _limited: 0.7}
    return draft.weighted(shapes)(draft, outer, depth)


def condition(draft: Draft, value: str) -> str:
    is_even = f"hashtext({value}::text) % 2 = 0"
    return draft.pick([f"{value} IS NULL", f"{value} IS NOT NULL", is_even,
                       f"({is_even}) IS NOT FALSE"])


def _match(draft: Draft, row: str, other: str) -> str:
    return f"{row}.id = {other}.id{draft.pick(['', ' + 3', ' - 5', ' * 2'])}"


def _from(draft: Draft, outer: Scope,
          sizes: tuple[int, ...] = (1, 1, 2, 2, 3)) -> tuple[str, Scope, list[str]]:
    """A FROM clause, its own scope, and the conditions that it needs in WHERE."""
    rows = [draft.name("r")]
    sql = f"{relations.relation(draft)} {rows[0]}"
    joined = rows[:]  # ON cannot see what stands before a comma.
    conditions = []
    for _ in range(draft.pick(sizes) - 1):
        row, other = draft.name("r"), draft.pick(joined)
        match = _match(draft, row, other)
        kind = draft.weighted({",": 2, " JOIN": 2, " LEFT JOIN": 4, " RIGHT JOIN": 1,
                               " FULL JOIN": 1})
        if kind in (",", " JOIN", " LEFT JOIN") and draft.is_unusual() and draft.chance(0.4):
            sql += f"{kind} LATERAL {_lateral(draft, other)} {row}"
            match = f"{row}.id > 2"
        else:
            sql += f"{kind} {relations.relation(draft)} {row}"
        rows.append(row)
        if kind == ",":
            joined = [row]
            conditions.append(match)
        else:
            joined.append(row)
            if draft.chance(0.1):
                match += " AND " + condition(draft, calls.prediction(draft, scope_of(*joined)))
            sql += f" ON {match}"
    scope = scope_of(*rows)
    if draft.is_unusual() and draft.chance(0.4):
        shelf, family = draft.name("m"), draft.pick(list(FAMILIES))
        kind = draft.pick(["JOIN", "LEFT JOIN"])
        sql += f" {kind} {family} {shelf} ON {shelf}.number = {joined[0]}.grp"
        scope += Scope(shelves=((shelf, family),))
    if outer.keys and draft.chance(0.3):
        conditions.append(f"{rows[0]}.grp <> {draft.pick(outer.keys)}")
    return sql, scope, conditions


def _grouped_from(draft: Draft, outer: Scope) -> tuple[str, Scope, list[str]]:
    size = draft.weighted({1: 3, 2: 1})
    draft.in_grouped_join = size > 1
    clause = _from(draft, outer, (size,))
    draft.in_grouped_join = False
    return clause


def _lateral(draft: Draft, other: str) -> str:
    if draft.chance(0.4):
        return f"(SELECT {relations.projection_of(draft, other)})"
    row = draft.name("r")
    return (f"(SELECT {relations.projection_of(draft, draft.pick([row, other]))} "
            f"FROM {relations.relation(draft, 1)} {row} WHERE {_match(draft, row, other)}"
            f"{draft.maybe(0.4, ' OFFSET 0')})")


def _where(draft: Draft, scope: Scope, conditions: list[str]) -> str:
    if draft.chance(0.15):
        conditions = conditions + [condition(draft, calls.prediction(draft, scope))]
    return " WHERE " + " AND ".join(conditions) if conditions else ""


def _scan(draft: Draft, outer: Scope, depth: int) -> str:
    source, own, conditions = _from(draft, outer)
    value = calls.prediction(draft, own + outer)
    if draft.chance(0.2):
        value = f"concat({value}, ' ', {calls.prediction(draft, own + outer)})"
    return (f"SELECT {draft.maybe(0.1, 'DISTINCT ')}{draft.pick(own.keys)} AS k, {value} AS v "
            f"FROM {source}{_where(draft, own, conditions)}{draft.maybe(0.1, ' ORDER BY 2')}")


def sublink(draft: Draft, outer: Scope) -> str:
    """A condition with a subquery, which the planner may hash, join, or run for each row."""
    source, own, conditions = _from(draft, Scope(), sizes=(1, 2, 2, 2, 3))
    seen = own + outer if draft.chance(0.15) else own
    conditions.append(condition(draft, calls.prediction(draft, seen)))
    inner_key, outer_key = f"{draft.pick(own.rows)}.id", f"{draft.pick(outer.rows)}.id"
    body = f"FROM {source} WHERE {' AND '.join(conditions)}"
    test = draft.maybe(0.25, "NOT ") + draft.weighted({
        f"EXISTS (SELECT {body} AND {inner_key} = {outer_key})": 5,
        f"{outer_key} IN (SELECT {inner_key} {body})": 2,
        f"{outer_key} < ALL (SELECT {inner_key} {body})": 0.5,
    })
    return f"({outer_key} % 5 = 0 OR {test})" if draft.chance(0.6) else test


def _filtered(draft: Draft, outer: Scope, depth: int) -> str:
    source, own, conditions = _from(draft, outer)
    value = sublink(draft, own)
    if draft.chance(0.7):
        conditions.append(value)
        value = calls.prediction(draft, own) if draft.chance(0.3) else draft.pick(own.keys)
    return (f"SELECT {own.rows[0]}.id AS k, {value} AS v "
            f"FROM {source}{_where(draft, own, conditions)}")


def _grouped(draft: Draft, outer: Scope, depth: int) -> str:
    source, own, conditions = _grouped_from(draft, outer)
    key = f"{draft.pick(own.rows)}.{draft.weighted({'grp': 6, 'id': 1})}"
    second = f"{draft.pick(own.rows)}.flag"
    grouping = draft.weighted({
        key: 8, f"{key}, {second}": 1, f"ROLLUP ({key})": 1, f"CUBE ({key}, {second})": 0.3,
        f"GROUPING SETS (({key}), ({second}))": 1, "": 2,
    })
    value = aggregate(draft, own)
    if draft.chance(0.15):
        value = f"concat({value}, ' ', {aggregate(draft, own)})"
    return (f"SELECT {key if grouping else 1} AS k, {value} AS v "
            f"FROM {source}{_where(draft, own, conditions)}"
            + (f" GROUP BY {grouping}" if grouping else "")
            + draft.maybe(0.1, f" HAVING {condition(draft, value)}"))


def _grouped_by_prediction(draft: Draft, outer: Scope, depth: int) -> str:
    source, own, conditions = _grouped_from(draft, outer)
    row = draft.pick(own.rows)
    function = draft.pick(list(calls.PREDICTIONS))
    model = calls.model(draft, Scope(), calls.PREDICTIONS[function][0])
    value = f"{function}({model}, {either(row, f'to_jsonb({row})')})"
    grouping = draft.pick(["{}", "ROLLUP ({})"]).format(draft.pick([value, row]))
    return (f"SELECT count(*)::integer AS k, {value} AS v "
            f"FROM {source}{_where(draft, own, conditions)} GROUP BY {grouping}")


def _windowed(draft: Draft, outer: Scope, depth: int) -> str:
    source, own, conditions = _from(draft, outer, sizes=(1, 1, 2))
    row = draft.pick(own.rows)
    # Frames of ROWS would depend on the order of ties.
    frame = draft.pick(["", " RANGE BETWEEN 3 PRECEDING AND 1 FOLLOWING", " GROUPS 2 PRECEDING",
                        " GROUPS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW"])
    window = f" OVER ({draft.maybe(0.5, f'PARTITION BY {row}.grp ')}ORDER BY {row}.id{frame})"
    value = (aggregate(draft, own, window) if draft.chance(0.7)
             else f"max({calls.prediction(draft, own)}::text){window}")
    return f"SELECT {row}.id AS k, {value} AS v FROM {source}{_where(draft, own, conditions)}"


def _few_rows(draft: Draft) -> tuple[str, Scope]:
    alias, family = draft.name("d"), draft.pick(list(FAMILIES))
    return draft.pick([
        (f"generate_series(0, 2) {alias}(n)", Scope(keys=(f"{alias}.n",))),
        (f"(VALUES (1), (1), (0)) {alias}(n)", Scope(keys=(f"{alias}.n",))),
        (f"{family} {alias}", Scope(keys=(f"{alias}.number",), shelves=((alias, family),))),
        (f"(SELECT * FROM ordinary WHERE id < 4) {alias}", scope_of(alias)),
    ])


def _listed(draft: Draft, outer: Scope, depth: int) -> str:
    source, own = _few_rows(draft)
    call, alias = calls.listing(draft, own + outer), draft.name("f")
    return f"SELECT {own.keys[0]} AS k, " + draft.pick([
        f"{call}::text AS v FROM {source}",
        f"{alias}::text AS v FROM {source}, {call} {alias}",
        f"{alias}::text AS v FROM {source} LEFT JOIN {call} WITH ORDINALITY {alias} ON true",
        f"ARRAY(SELECT {call}::text LIMIT 2) AS v FROM {source}",
    ])


def _rescanned(draft: Draft, outer: Scope, depth: int) -> str:
    """The subquery runs again for each outer row, whether or not it depends on that row."""
    source, own = _few_rows(draft)
    alias, key = draft.name("s"), draft.pick(own.keys)
    inner = select(draft, own + outer if draft.chance(0.5) else outer, depth - 1)
    inner = f"({inner}{draft.maybe(0.6, ' OFFSET 0')}) {alias}"
    match = f"{alias}.k {draft.pick(['=', '>=', '<>'])} {key}"
    return f"SELECT {key} AS k, " + draft.pick([
        f"(SELECT sum(hashtext({alias}.v::text)) FROM {inner} WHERE {match}) AS v FROM {source}",
        f"EXISTS (SELECT FROM {inner} WHERE {match} AND {condition(draft, f'{alias}.v')}) AS v "
        f"FROM {source}",
        f"{alias}.v FROM {source} {draft.pick(['', 'LEFT '])}JOIN LATERAL {inner} ON {match}",
    ])


def _as_text(draft: Draft, query: str) -> str:
    return f"SELECT k, v::text FROM ({query}) {draft.name('s')}"


def _combined(draft: Draft, outer: Scope, depth: int) -> str:
    first, second = (_as_text(draft, select(draft, outer, depth - 1)) for _ in range(2))
    return f"{first} {draft.pick(['UNION ALL', 'UNION', 'EXCEPT ALL'])} {second}"


def _shared(draft: Draft, outer: Scope, depth: int) -> str:
    name = draft.name("c")
    kind = draft.pick(["MATERIALIZED", "NOT MATERIALIZED"])
    return (f"WITH {name} AS {kind} ({select(draft, outer, depth - 1)}) "
            f"SELECT k, v FROM {name} WHERE k - 1 NOT IN (SELECT k FROM {name} WHERE v IS NULL)")


def _limited(draft: Draft, outer: Scope, depth: int) -> str:
    inner = _as_text(draft, select(draft, outer, depth - 1))
    return f"SELECT * FROM ({inner} ORDER BY 1, 2 LIMIT 4) {draft.name('s')}"
