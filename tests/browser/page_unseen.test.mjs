// Under "unseen": "typical", a category that training never met is a known value.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertSameAnswers, nodesShown, openPage, plainTexts, written } from "./support/page.mjs";

const categories = ["a", "b", "c", "d"];

// Each node predicts its own number.
function treeOf(nodes, { ordered = false, unseen = "typical" } = {}) {
    return written(
        nodes.map((node, value) => ({ value, ...node })),
        {
            features: [{ name: "x", type: "text", ordered, categories }],
            options: { missing: "learned", unseen },
        },
    );
}

async function valueFor(page, model, x) {
    const [{ value }] = await assertSameAnswers(page, model, [{ x }]);
    return value;
}

async function ruleOf(page, card) {
    await page.click(`${card} .box`);
    return plainTexts(page, ".clause");
}

const twoLevels = [
    { feature: 0, unknown: 1, weight: 4 },
    { parent: 0, branch: [0, 1], feature: 0, unknown: 2, weight: 2 },
    { parent: 1, branch: [0] },
    { parent: 1 },
    { parent: 0, weight: 2 },
];

test("a new category takes the rest branch, whose condition says so", async (t) => {
    const model = treeOf(twoLevels);
    const page = await openPage(t, model);
    assert.equal(await valueFor(page, model, null), 2);
    assert.equal(await valueFor(page, model, "new"), 4);
    assert.deepEqual(await plainTexts(page, ".message"), [
        "Not met in training, so it counts as a category that no branch lists.",
    ]);
    assert.deepEqual(await plainTexts(page, '[data-node="4"] .edge'), ["c, d or unseen"]);
    assert.deepEqual(await ruleOf(page, '[data-node="4"]'), ["x in (c, d) or unseen"]);

    // The list above this rest branch keeps new categories out.
    assert.deepEqual(await plainTexts(page, '[data-node="3"] .edge'), ["b"]);
    assert.deepEqual(await ruleOf(page, '[data-node="3"]'), ["x = b"]);
});

test("where a new category counts as NULL, no condition mentions it", async (t) => {
    const model = treeOf(twoLevels, { unseen: "missing" });
    const page = await openPage(t, model);
    assert.equal(await valueFor(page, model, "new"), 2);
    assert.deepEqual(await ruleOf(page, '[data-node="4"]'), ["x in (c, d)"]);
});

test("a new category ends at a split without a rest branch", async (t) => {
    const splitOver = (branches) =>
        treeOf([
            { feature: 0, unknown: 1, weight: 2 },
            ...branches.map((branch) => ({ parent: 0, branch })),
        ]);
    const complete = splitOver([[0], [1, 2, 3]]);
    const page = await openPage(t, complete);
    assert.equal(await valueFor(page, complete, "new"), 0);
    assert.deepEqual(await nodesShown(page, ".card.lit"), [0]);
    assert.match(await page.innerText("#result"), /From node 0, where no branch takes it/);

    const partial = splitOver([[0], [1, 2]]);
    const other = await openPage(t, partial);
    assert.equal(await valueFor(other, partial, "new"), 0);
    assert.deepEqual(await nodesShown(other, ".other.lit"), [0]);
    assert.deepEqual(await ruleOf(other, ".other"), ["x = d or unseen"]);
});

test("among ordered categories, a new one is the middle one", async (t) => {
    const leaves = ["a", "b", "c", null].map((branch) => ({ parent: 0, branch }));
    const model = treeOf([{ feature: 0, unknown: 1, weight: 4 }, ...leaves], { ordered: true });
    const page = await openPage(t, model);
    assert.equal(await valueFor(page, model, "zebra"), 3);
    assert.deepEqual(await plainTexts(page, ".message"), [
        "Not met in training, so it counts as the middle category, c.",
    ]);
});
