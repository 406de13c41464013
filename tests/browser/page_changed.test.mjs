// The page of a model that was given a cutoff or refreshed, and what its summaries add.
import assert from "node:assert/strict";
import { test } from "node:test";

import { sql } from "./support/database.mjs";
import { assertSameAnswers, openPage, plainTexts, trained, typedRows } from "./support/page.mjs";

// For x from 1 to 4, the classes a, b and c have these rows in 10.
sql(`CREATE TABLE shares AS
     SELECT x, (ARRAY['a', 'b', 'c'])[k] target
     FROM (VALUES (1, '{7,3,0}'::int[]), (2, '{1,6,3}'), (3, '{0,1,9}'), (4, '{10,0,0}')) v(x, counts),
          generate_series(1, 3) k, generate_series(1, 5 * counts[k])`);
const inputs = typedRows("SELECT x FROM unnest('{1,2,3,4,NULL}'::int[]) x");
const withCutoff = (model, name, cutoff) =>
    `decision_tree.with_cutoff(${model}, '${name}', ${cutoff})`;
const whole = { prune: "none", missing: "fractional" };

test("a cutoff decides as in predict, and the page says so", async (t) => {
    const tree = trained("shares", "cart", whole);
    // Blended, the classes have 45%, 25% and 30%.
    for (const [name, cutoff, expected] of [
        ["b", 0.3, "bbcaa"],
        ["b", 0.25, "bbcab"],
        ["b", 0.7, "accaa"],
        ["c", 0, "ccccc"],
        ["a", 1, "bbcac"],
    ]) {
        const model = withCutoff(tree, name, cutoff);
        const page = await openPage(t, model);
        const answers = await assertSameAnswers(page, model, inputs);
        assert.equal(answers.map(({ value }) => value).join(""), expected);
        const text = `A cutoff decides: ${name} is predicted from a probability of ${100 * cutoff}% on.`;
        assert.equal(await page.innerText("#cutoff"), text);
        assert.ok((await page.innerText("#origin")).endsWith(text));
    }
});

for (const [algorithm, options] of [
    ["auto", {}],
    ["rules", {}],
    ["cart", { ...whole, costs: { c: { a: 9, b: 9 } } }],
]) {
    test(`so it does for ${algorithm} with ${JSON.stringify(options)}`, async (t) => {
        const model = withCutoff(trained("shares", algorithm, options), "b", 0.2);
        const answers = await assertSameAnswers(await openPage(t, model), model, inputs);
        assert.equal(answers[0].value, "b");
    });
}

test("a leaf that refresh left empty has 0 rows, and still predicts", async (t) => {
    const model = `decision_tree.refresh(${trained("shares", "cart", whole)},
                       'SELECT * FROM shares WHERE x < 4', '{"values": false}')`;
    for (const options of [{}, { class: "b" }]) {
        const page = await openPage(t, model, options);
        const empty = '.leaf:has(.figures[title="0 rows"])';
        assert.deepEqual(await plainTexts(page, `${empty} .line`), ["a", "0 rows"]);
        await page.click(empty);
        assert.match(
            (await page.innerText("#facts")).replace(/\s+/g, " "),
            /Predicts a Rows 0 Share of all 0\.0% /,
        );
        await page.click("#leaves-tab");
        assert.doesNotMatch(await page.textContent("aside"), /e-1\d/);
        await assertSameAnswers(page, model, inputs);
    }
});

test("a list that is cut short names the largest categories", async (t) => {
    sql(`CREATE TABLE towns AS
         SELECT 'town ' || n town, n > 20 target
         FROM generate_series(11, 31) n,
              generate_series(1, CASE n WHEN 20 THEN 90 WHEN 18 THEN 60 WHEN 31 THEN 50 ELSE 10 END)`);
    const model = trained("towns", "chaid");
    const firstEdge = async (one) =>
        (await plainTexts(await openPage(t, one), ".edge")).find((text) => /town 11/.test(text));
    assert.equal(await firstEdge(model), "town 20, town 18, town 11 +7 more");
    assert.equal(await firstEdge(`${model} - 'summaries'`), "town 11, town 12, town 13 +7 more");
});
