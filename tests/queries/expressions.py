"""Computed columns. Each keeps its column's base type, and none fails when applied again."""

from .draft import Draft
from .schema import COLUMNS

# In these, {x} is the column and {r} its row.
_OF_ANY_TYPE = [
    "{x}::{column}_domain", "CASE WHEN {r}.id % 4 > 0 THEN {x} END", "(ARRAY[{x}])[1]",
    "opaque({x})", "(SELECT {x})", "coalesce({x}, NULL)",
]
_OF_INTEGERS = ["-{x}", "~{x}", "{x} >> 1", "{x}::text::{type}", "{x}::numeric::{type}"]
_OF_COLUMN = {
    "grade": ["({x} % 100)::smallint::integer", "{x}::oid::integer", "hashint4({x})", "-{x}"],
    "score": ["-{x}", "{x} / 2"],
    "small": _OF_INTEGERS + ["{x} / 2::smallint - 9::smallint", "{x} # (-77)::smallint",
                             "(hashint4({r}.id) % 30000)::smallint"],
    "whole": _OF_INTEGERS + ["hashtext({r}.word)", "hashint4({r}.id)", "hashint8({r}.big)",
                             "{r}.small::integer", "{x}::oid::integer", "{x}::bit(32)::integer"],
    "big": _OF_INTEGERS + ["hashtextextended({r}.code, 0) / 2", "hashint4({r}.id)::bigint"],
    "single": ["-{x}", "{x} / 3::real", "{r}.id::real"],
    "precise": ["-{x}", "{x} / 3", "{r}.whole::float8", "{r}.single::float8"],
    "amount": ["-{x}", "round({x}, 1)", "{x} * 1.000", "{r}.small / 300.0"],
    "flag": ["NOT {x}", "{r}.whole < 0", "{r}.word IS NULL", "({r}.id & 2)::boolean"],
    "word": ["lower({x})", "{x} || ''", "{r}.code::text", '{x} COLLATE "default"'],
    "code": ["left({x}, 2)::varchar", "('c' || {r}.grp)::varchar(5)"],
    "letter": ["{x}::text::char(3)", "{x}::char(1)::char(3)"],
    "mood": ["{x}::text::mood", "(enum_range(NULL::mood))[{r}.grp + 1]"],
    "token": ["md5({r}.grp::text)::uuid", "{x}::text::uuid"],
    "born": ["{x} - 4000", "{r}.stamp::date", "date '2000-01-01' + hashint4({r}.id) % 3000"],
    "clock": ["{x} + interval '7 h'", "{r}.stamp::time"],
    "stamp": ["{x} - interval '9 days'", "{r}.moment AT TIME ZONE 'UTC'", "{r}.born::timestamp"],
    "moment": ["{x} + interval '100 h'", "{r}.stamp AT TIME ZONE 'Asia/Tokyo'"],
    "span": ["-{x}", "justify_days({x})", "{r}.clock - time '12:00'"],
    "nick": ["upper({x}::text)::citext", "{r}.word::citext"],
    "note": ["{x} || ''", "left({x}, 3000)"],
}

# A prediction accepts these types in place of the one that was trained, without loss.
_CONVERSIONS = {
    "small": ["integer", "bigint", "float8", "text"], "whole": ["bigint", "numeric", "float8"],
    "big": ["numeric", "text"], "flag": ["text"], "word": ["varchar"], "code": ["text"],
    "mood": ["text"], "token": ["text"], "clock": ["text"], "nick": ["text"],
}


def computed(draft: Draft, row: str, column: str) -> str:
    own = _OF_COLUMN.get(column)
    template = draft.pick(own if own and draft.chance(0.7) else _OF_ANY_TYPE)
    return "(" + template.format(x=f"{row}.{column}", r=row, column=column,
                                 type=COLUMNS[column]) + ")"


def column_value(draft: Draft, row: str, column: str, share_computed: float = 0.25) -> str:
    return computed(draft, row, column) if draft.chance(share_computed) else f"{row}.{column}"


def converted(draft: Draft, row: str, column: str) -> str:
    value = column_value(draft, row, column)
    if column in _CONVERSIONS and draft.chance(0.2):
        return f"{value}::{draft.pick(_CONVERSIONS[column])}"
    return value


def all_columns(draft: Draft, row: str) -> dict[str, str]:
    share = draft.pick([0.1, 0.3])
    return {column: column_value(draft, row, column, share) for column in COLUMNS}


def select_list(values: dict[str, str]) -> str:
    return ", ".join(value if value.endswith(f".{column}") else f"{value} AS {column}"
                     for column, value in values.items())
