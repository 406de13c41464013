// Text that one format or another could take for its own syntax, and models that are full of it.
import { identifier, literal, sql } from "./database.mjs";

/** Pairs of a text and how a picture shows it. */
export const awkward = [
    ...[
        "</script><b>x</b>",
        "'); DROP TABLE x; --",
        'say "hi" \\',
        "\\N \\n \\G \\\\l",
        "&amp; &#65; &nbsp;",
        "`a` **b** _c_ ~~d~~",
        "#quot; #35;",
        "%% %%{init: {}}%% 5%%",
        "$$x^2$$",
        "]]> [a](b) {c} |d|",
        "--> end",
        "direction TB",
        "fa:fa-user style:#f;",
        "1. www.example.org",
        "日本語のとても長い名前です",
        "Жёлтый ψ é ≤ 😀",
        "WWWWWWWWWWWWWWWWWWWWmmmmm@@@@@",
    ].map((text) => [text, text]),
    ["two\nlines\x01", "E'two\\nlines\\x01'"],
    [" padded ", "' padded '"],
    ["not xml \uFFFF", "not xml \uFFFD"],
];

/** A tree, as an SQL expression, in which the text names the column, a category and a class. */
export function treeNamed(text) {
    const source = `SELECT v AS ${identifier(text)}, v AS y
                    FROM unnest(ARRAY[${literal(text)}, 'plain']) v`;
    return `decision_tree.fit(${literal(source)}, 'y', algorithm => 'id3')`;
}

/** One in which it names the target. */
export function treeFor(text) {
    return `jsonb_set(${treeNamed("x")}, '{target,name}', to_jsonb(${literal(text)}::text))`;
}

sql(`
    CREATE TABLE mixed AS
    SELECT (ARRAY[${awkward.map(([text]) => literal(text))}])[1 + a % ${awkward.length}] AS word,
           nullif(b % 50, 7) AS "a number with a name too long for its box",
           timestamptz '2024-01-01 00:00:00.123456+00' + c % 400 * interval '1 day' AS seen,
           'class ' || (a % ${awkward.length} % 3 + b % 50 / 20 + c % 400 / 300) AS class,
           'kind ' || b % 50 AS kind,
           (a % ${awkward.length} * 1000 + c % 400 * 70)::float8 AS amount
    FROM generate_series(1, 2000) i,
         LATERAL (SELECT abs(hashint4(i)), abs(hashint4(-i)), abs(hashint4(i << 12))) h(a, b, c)`);

let trained = 0;

function fitted(target, algorithm, options = {}) {
    const others = ["class", "kind", "amount"].filter((column) => column !== target);
    const name = literal(`model ${trained++}`);
    sql(`SELECT decision_tree.train(${name}, 'mixed', '${target}', exclude => '{${others}}',
             algorithm => '${algorithm}', options => ${literal(JSON.stringify(options))})`);
    return name;
}

/** A model of each kind, as SQL expressions. */
export const models = {
    "a binary tree": fitted("class", "cart"),
    "a multiway tree": fitted("class", "c4.5"),
    "a CHAID tree": fitted("class", "chaid"),
    "a regression tree": fitted("amount", "cart"),
    "a tree of 50 classes and branches": fitted("kind", "id3", {
        max_depth: 1,
        categorical: ["a number with a name too long for its box"],
    }),
    "a lone leaf": fitted("class", "cart", { max_depth: 0 }),
    "a rule set": fitted("class", "rules"),
};
