// A tree's own probabilities decide its predictions, and its counts are still shown.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertSameAnswers, openPage, plainTexts, written } from "./support/page.mjs";

// The first leaf has only rows of "b", yet "a" is the more probable there.
const nodes = [
    { feature: 0, weight: 8, value: [6, 2], probabilities: [0.75, 0.25] },
    { parent: 0, branch: "5", weight: 2, value: [0, 2], probabilities: [0.625, 0.375] },
    { parent: 0, weight: 6, value: [6, 0], probabilities: [0.875, 0.125] },
];
const keys = {
    classes: ["a", "b"],
    features: [{ name: "x", type: "integer", ordered: true }],
    options: { missing: "fractional", unseen: "typical" },
};
const inputs = [{ x: "1" }, { x: "9" }, {}];

test("the form gives a node's probabilities, and blends them", async (t) => {
    const model = written(nodes, keys);
    assert.deepEqual(await assertSameAnswers(await openPage(t, model), model, inputs), [
        { end: 1, value: "a", shares: { a: 0.625, b: 0.375 } },
        { end: 2, value: "a", shares: { a: 0.875, b: 0.125 } },
        { end: 2, value: "a", shares: { a: 0.8125, b: 0.1875 } },
    ]);
});

test("class weights apply to the probabilities", async (t) => {
    // By its counts, the second leaf could never predict "b".
    const model = written(nodes, { ...keys, decision: { class_weights: [1, 8], costs: [] } });
    const answers = await assertSameAnswers(await openPage(t, model), model, inputs);
    assert.deepEqual(
        answers.map(({ value }) => value),
        ["b", "b", "b"],
    );
});

test("cards show the counts, and details add the probabilities that differ", async (t) => {
    const page = await openPage(t, written(nodes, keys));
    assert.deepEqual(await plainTexts(page, "#facts h3"), ["Rule", "Classes"]);
    assert.deepEqual(await plainTexts(page, '[data-node="1"] .box .line'), ["a", "2 rows · 0%"]);
    await page.click('[data-node="1"] .box');
    const facts = (await page.innerText("#facts")).replace(/\s+/g, " ");
    assert.match(facts, /^Leaf 1 Predicts a Rows 2 Errors 2 /);
    assert.match(facts, /Classes b 100\.0% Predicted probabilities a 62\.5% b 37\.5%$/i);
});
