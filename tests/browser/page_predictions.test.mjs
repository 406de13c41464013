// The form predicts as the server does, for every algorithm and every way with unknowns.
import assert from "node:assert/strict";
import { test } from "node:test";

import { sql } from "./support/database.mjs";
import {
    assertSameAnswers,
    field,
    nodesShown,
    openPage,
    trained,
    typedRows,
} from "./support/page.mjs";

sql(`SELECT setseed(0.25);
     CREATE TYPE size AS ENUM ('tiny', 'small', 'medium', 'large');
     CREATE FUNCTION often(value anyelement) RETURNS anyelement LANGUAGE sql
         AS 'SELECT CASE WHEN random() < 0.85 THEN value END';
     CREATE TABLE everyone AS
     SELECT n, often(age) age, often((age / 7.0 + random())::real) height,
            often(CASE WHEN random() < 0.05 THEN 'NaN' ELSE score END) score,
            often(chr(97 + town)) town, often(town % 2 = 0 OR random() < 0.1) coastal,
            often((enum_range(NULL::size))[1 + size]) size,
            age / 30.0 + 2 * score + town % 3 + size / 2.0 + random() amount
     FROM (SELECT n, (18 + 60 * random())::int age, random() score,
                  floor(9 * random() ^ 2)::int town, floor(4 * random())::int size
           FROM generate_series(1, 750) n) drawn;
     CREATE VIEW known AS SELECT age, height, score, town, coastal, size, amount FROM everyone
                          WHERE n <= 600;
     CREATE VIEW numbers AS
     SELECT age, height, score, town, coastal, size, amount target FROM known;
     CREATE VIEW classes AS
     SELECT age, height, score, town, coastal, size, 'c' || width_bucket(amount, 4, 6, 2) target
     FROM known`);

const sample = typedRows("SELECT * FROM everyone WHERE n > 600");
const inputs = [{}, ...sample, ...sample.slice(0, 20).map((row) => ({ ...row, town: "new" }))];
const costs = { c0: { c1: 6, c2: 0.5 }, c3: { c2: 4 } };

for (const [source, algorithm, options] of [
    ["classes", "auto", {}],
    ["classes", "auto", { costs, missing: "fractional" }],
    ["classes", "auto", { prune: "none", ordered: ["town"] }],
    ["classes", "id3", {}],
    ["classes", "id3", { unseen: "typical" }],
    ["classes", "c4.5", { categories: "grouped" }],
    ["classes", "c4.5", { costs, class_weight: { c1: 2 } }],
    ["classes", "c4.5", { class_weight: "balanced", unseen: "error" }],
    ["classes", "cart", { prune: "none", costs, ordered: ["town", "size"] }],
    ["classes", "cart", { prune: "none", missing: "surrogate" }],
    ["classes", "cart", { prune: "none", missing: "drop", categorical: ["age"] }],
    ["classes", "cart", { prune: "none", missing: "surrogate", unseen: "typical" }],
    ["classes", "chaid", {}],
    ["classes", "chaid", { unseen: "typical" }],
    ["classes", "rules", {}],
    ["numbers", "auto", {}],
    ["numbers", "cart", { missing: "fractional" }],
    ["numbers", "chaid", {}],
]) {
    test(`the form predicts ${source} by ${algorithm} ${JSON.stringify(options)}`, async (t) => {
        const model = trained(source, algorithm, options);
        const answers = await assertSameAnswers(await openPage(t, model), model, inputs);
        assert.ok(new Set(answers.map(({ end }) => end)).size > 4, "the rows spread out");
        assert.equal(
            answers.some(({ refused }) => refused),
            options.unseen === "error",
        );
    });
}

test("the page of one boosted tree says which it is", async (t) => {
    const model = trained("numbers", "boosting", { trees: 3 });
    const page = await openPage(t, model, { tree: 2 });
    assert.match(await page.title(), /target, tree 2 alone/);
    assert.equal(
        await page.innerText("#ensemble"),
        "Tree 2 is 1 of 3 in the model, and is shown alone.",
    );
    assert.ok((await nodesShown(page)).length > 3);
});

test("the page of one tree of a forest predicts as a forest of that tree", async (t) => {
    const model = trained("classes", "forest", { trees: 1 });
    const page = await openPage(t, model, { tree: 0 });
    await assertSameAnswers(page, model, inputs);
});

test("the page of one tree of best predicts that tree's part of the sum", async (t) => {
    const model = trained("numbers", "best");
    const page = await openPage(t, model, { tree: 1 });
    assert.match(await page.innerText("#summary"), /^best /);
    const alone = `jsonb_concat(${model}, jsonb_build_object(
                       'base', '[0]'::jsonb, 'trees', jsonb_build_array(${model} #> '{trees,1}')))`;
    const answers = await assertSameAnswers(page, alone, inputs);
    assert.ok(new Set(answers.map(({ value }) => value)).size > 1);
});

test("a tie goes to the first class, even where blending rounds", async (t) => {
    // Summed over these leaves, the share of "a" comes out a little below a half.
    const counts = "(1, 'a', 2), (1, 'b', 4), (2, 'a', 5), (2, 'b', 3)";
    const source = `SELECT x::text, target FROM (VALUES ${counts}) v(x, target, n),
                    generate_series(1, n)`;
    const model = trained(source, "id3");
    const [{ value, shares }] = await assertSameAnswers(await openPage(t, model), model, [{}]);
    assert.ok(shares.a < shares.b);
    assert.equal(value, "a");
});

test("a category with no branch lights the leaf for any other", async (t) => {
    const model = trained(
        `SELECT side, colour, target FROM generate_series(1, 5), (VALUES ('left', 'red', 'a'),
             ('left', 'blue', 'b'), ('right', 'red', 'c'), ('right', 'blue', 'c'),
             ('right', 'green', 'c')) v(side, colour, target)`,
        "id3",
    );
    const page = await openPage(t, model);
    const [{ end }] = await assertSameAnswers(page, model, [{ side: "left", colour: "green" }]);
    assert.deepEqual(await nodesShown(page, ".other.lit"), [end]);
    assert.equal(await page.textContent(".other .edge"), "any other");
    assert.equal(await page.getAttribute(".other .edge", "title"), "colour = green");
});

test("a lone leaf predicts without a form", async (t) => {
    const model = trained("classes", "cart", { max_depth: 0 });
    const page = await openPage(t, model);
    await assertSameAnswers(page, model, [{}]);
    assert.deepEqual(await nodesShown(page, ".card:has(.leaf)"), [0]);
    assert.equal(await page.isVisible("#row"), false);
});

test("the rule that fires lights up, and a click shows its conditions", async (t) => {
    const model = trained("classes", "rules");
    const page = await openPage(t, model);
    for (const row of sample.slice(0, 5)) {
        const [{ end }] = await assertSameAnswers(page, model, [row]);
        assert.deepEqual(await page.locator(".rule.lit .number").allTextContents(), [`${end}`]);
    }
    const second = page.locator(".rule").nth(1);
    await second.click();
    assert.equal(await page.innerText("#facts h2"), "Rule 1");
    assert.deepEqual(
        await page.locator(".clause").allTextContents(),
        await second.locator(".condition").allTextContents(),
    );
});

test("a value that cannot be read gets a message by its field, and no answer", async (t) => {
    const page = await openPage(t, trained("classes", "id3"));
    const messages = () => page.locator(".message:not(:empty)").allInnerTexts();
    await field(page, "age").fill("forty");
    assert.deepEqual(await messages(), ["Write a number, as in -12.5."]);
    assert.equal(await field(page, "age").getAttribute("aria-invalid"), "true");
    assert.equal(await page.innerText("#result"), "No prediction until you correct age.");
    assert.deepEqual(await nodesShown(page, ".card.lit"), []);

    await page.click("#clear");
    await field(page, "town").fill("nowhere");
    assert.deepEqual(await messages(), ["Not met in training, so it counts as NULL."]);
    assert.match(await page.innerText("#result"), /town.*divides among \d+ leaves/);
});
