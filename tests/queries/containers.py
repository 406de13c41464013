"""Trains on generated JSON, arrays, tsvector and money, and compares the ways to predict."""

import json
from collections.abc import Callable
from random import Random

from .server import Failure, Server

# A maker gives one place's value in each row. A table has few, so that paths and elements recur.
Maker = Callable[[], object]

WORDS = ["a", "b", "A", "", " ", "a.b", "it's", '"', "\\", "a b", "日本", "é", "0", "7", "-1", "true",
         "null", "NULL", "{}", "a,b", "%s", "$1", "\n", "&", "a:*", "--", "select", "k" * 201]
SCALARS: list[list[object]] = [
    [*WORDS], [*range(-3, 9)], [True, False], [0.5, -0.0, 7.0, 7, 1e-30, 1e30, 0.1, 2**63 + 1],
    ["2024-02-29", "2024-03-01", "1999-12-31", "2024-07-14"],
    ["2024-02-29T23:59:59.5", "2024-03-01 08:00:00", "2024-03-02", "2024-03-01T08:30"],
    ["2024-02-29T23:59:59Z", "2024-03-01T08:00:00+05:30", "2024-03-01 08:00:00-11"],
    ["2024-02-29", "2024-02-30", "2024-03-01T08:00:00Z"],
]
FLOATS = ["0", "-0", "0.1", "1.5", "-2", "1e-30", "1e30", "16777217", "NaN", "Infinity",
          "-Infinity"]
ELEMENTS = {
    "text": WORDS, "varchar": WORDS, "mood": ["sad", "calm", "glad", "wild"],
    "smallint": ["-32768", "0", "1", "7"], "integer": ["-2147483648", "-1", "0", "7", "70"],
    "bigint": ["-9223372036854775808", "9223372036854775807", "0", "9007199254740993"],
    "real": FLOATS, "float8": FLOATS, "numeric": FLOATS,
}
RECIPES: list[tuple[str, dict[str, object]]] = [
    ("auto", {"prune": "none"}), ("cart", {"prune": "none"}),
    ("cart", {"prune": "none", "missing": "surrogate"}), ("c4.5", {"max_depth": 3}),
    ("id3", {"max_depth": 2}), ("chaid", {"min_leaf": 3, "alpha_split": 1}), ("rules", {}),
    ("forest", {"trees": 2, "max_leaves": 8}), ("boosting", {"trees": 2, "min_leaf": 2}),
]
COLUMN_NAMES = ["c", "select", "C", "a.b", "it's \"日本\""]


def _literal(text: str | None) -> str:
    return "NULL" if text is None else "'" + text.replace("'", "''") + "'"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _some(random: Random, values: list[str]) -> list[str]:
    return random.sample(values, random.randint(1, min(5, len(values))))


def _json_maker(random: Random, depth: int) -> Maker:
    kind = random.choices(["scalar", "array", "object", "mixed", "deep"],
                          [2 * depth + 1, 2, 0 if depth > 2 else 6 - 2 * depth, 2, 0.3])[0]
    if kind == "scalar" or depth > 4:
        values = random.choice(SCALARS)
        values = [*random.sample(values, min(6, len(values))), None]
        return lambda: random.choice(values)
    if kind == "object":
        members = {key: _json_maker(random, depth + 1) for key in _some(random, WORDS)}
        return lambda: {key: make() for key, make in members.items() if random.random() < 0.85}
    usual, other = _json_maker(random, depth + 2), _json_maker(random, depth + 2)
    if kind == "array":
        return lambda: [usual() for _ in range(random.randrange(4))]
    if kind == "mixed":
        return lambda: usual() if random.random() < 0.75 else other()
    levels = random.randint(6, 9)
    return lambda: json.loads('{"a": ' * levels + json.dumps(usual()) + "}" * levels)


def _array(random: Random, elements: list[str], has_odd_shapes: bool) -> str:
    count = random.randrange(5)
    items = ["NULL" if random.random() < 0.05 else _quoted(random.choice(elements))
             for _ in range(count)]
    text = "{" + ",".join(items) + "}"
    if count == 0 or not has_odd_shapes or random.random() < 0.5:
        return text
    first = random.choice([-2, 0, 3, -2**31, 2**31 - 6])
    return random.choice([f"[{first}:{first + count - 1}]={text}", f"{{{text},{text}}}"])


def _column(random: Random) -> tuple[str, Callable[[], str], bool]:
    """A type, a maker of its values as text, and whether to_jsonb keeps all that they hold."""
    kind = random.choices(["jsonb", "json", "array", "tsvector", "money"], [8, 2, 7, 2, 1])[0]
    if kind == "money":
        return kind, lambda: random.choice(["0", "-1.25", "1234.56", "92233720368547758.07"]), True
    if kind == "tsvector":
        words = ["'" + word.replace("\\", "\\\\").replace("'", "''") + "'" + random.choice(
            ["", ":1", ":2A,5"]) for word in _some(random, [word for word in WORDS if word])]
        return kind, lambda: " ".join(random.choices(words, k=random.randrange(4))), True
    if kind == "array":
        element = random.choice(list(ELEMENTS))
        elements, is_odd = _some(random, ELEMENTS[element]), random.random() < 0.3
        return f"{element}[]", lambda: _array(random, elements, is_odd), not is_odd
    make = _json_maker(random, 0)
    return kind, lambda: json.dumps(make(), ensure_ascii=random.random() < 0.5), True


def script(seed: int, number: int) -> str:
    """Its result is whether the model tests anything, and then what disagrees."""
    random = Random(f"{seed} {number}")
    names = ['"' + name.replace('"', '""') + '"'
             for name in random.sample(COLUMN_NAMES, random.randint(1, 2))]
    columns = [_column(random) for _ in names]
    rows = ",\n".join(
        "(" + "".join(_literal(make() if random.random() < 0.93 else None) + ", "
                      for _, make, _ in columns) + f"{random.choice('01')}, {row % 3})"
        for row in range(random.randint(20, 70)))
    algorithm, options = random.choice(RECIPES)
    arguments = (f"'y', exclude => '{{k}}', algorithm => '{algorithm}', "
                 f"options => '{json.dumps({**options, 'expand': True})}'")
    as_json = "to_jsonb(t)" if all(is_kept for _, _, is_kept in columns) else "t"
    # JSON cannot tell a column that holds JSON's null from one that is NULL.
    is_plain = " AND ".join(f"{name}::text IS DISTINCT FROM 'null'" for name in names)
    declared = ", ".join(f"{name} {column[0]}" for name, column in zip(names, columns))
    return f"""
        CREATE TEMP TABLE packed ({declared}, y integer, k integer);
        INSERT INTO packed VALUES {rows};
        CREATE TEMP TABLE fitted AS SELECT fit('packed', {arguments}) AS m;
        SELECT jsonb_path_exists(m, '$.trees[*].parent[1]') OR m #> '{{rules,1}}' IS NOT NULL
        FROM fitted;
        SELECT 'another order of the rows' FROM fitted
        WHERE m <> fit('SELECT * FROM packed ORDER BY k DESC, y', {arguments})
        UNION ALL SELECT 'the export, on ' || export_differs_on(m, 'packed') FROM fitted
        UNION ALL SELECT 'a JSON row, on ' || t::text FROM fitted, packed t
        WHERE {is_plain} AND predict_proba(m, t) IS DISTINCT FROM predict_proba(m, {as_json});
        SELECT evaluate(m, 'packed'), features(m) FROM fitted;
        SELECT explain(m, t) FROM fitted, packed t LIMIT 3"""


def check(server: Server, seed: int, number: int) -> tuple[bool, list[str]]:
    """Whether the model tests anything, and the faults."""
    outcome = server.attempt(script(seed, number))
    if isinstance(outcome, Failure):
        return False, [str(outcome)]
    return outcome[0] == [(b"t",)], [(fault or b"").decode() for fault, in outcome[1]][:3]
