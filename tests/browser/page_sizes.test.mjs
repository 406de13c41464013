// The page stays usable at the model's limits. The models are built directly, to save training.
import assert from "node:assert/strict";
import { test } from "node:test";

import { literal, sql } from "./support/database.mjs";
import { assertSameAnswers, drawn, field, nodesShown, openPage } from "./support/page.mjs";

// Of processor time, which a busy machine does not stretch. It catches a freeze, and the report
// gives the times.
const PATIENCE_MS = 15_000;

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const number = (name) => ({ name, type: "integer", ordered: true });
const category = (name, count) => ({
    name,
    type: "text",
    ordered: false,
    categories: upTo(count).map((i) => `v${i}`),
});

/**
 * Saves a regression tree whose leaves predict the whole numbers below `leaves`. For a node that
 * holds a range of them, `divide` gives its feature and each child's branch and range.
 */
function saved(name, features, leaves, divide) {
    const nodes = [];
    const pending = [{ parent: null, branch: null, from: 0, to: leaves }];
    while (pending.length > 0) {
        const { parent, branch, from, to } = pending.pop();
        const [feature, children] = to - from > 1 ? divide(from, to) : [null, []];
        children.reverse().forEach((child) => pending.push({ ...child, parent: nodes.length }));
        nodes.push({
            parent,
            branch,
            feature,
            unknown: null,
            gain: 1,
            weight: to - from,
            value: from,
            squared_error: 0,
        });
    }
    const tree = Object.fromEntries(
        Object.keys(nodes[0]).map((key) => [key, nodes.map((node) => node[key])]),
    );
    const model = {
        format: 1,
        algorithm: "cart",
        task: "regression",
        target: { name: "y", type: "real" },
        classes: [],
        weight: null,
        features,
        options: { missing: "fractional", unseen: "missing" },
        trees: [tree],
    };
    sql(`SELECT decision_tree.save('${name}', ${literal(JSON.stringify(model))})`);
    return `decision_tree.model('${name}')`;
}

const cut = (from, at, to, branch = String(at - 1)) => [
    { branch, from, to: at },
    { branch: null, from: at, to },
];

const wide = saved("wide", [number("x")], 10_000, (from, to) => [
    0,
    cut(from, (from + to) >> 1, to),
]);
const deep = saved("deep", [category("x", 10_001)], 10_001, (from, to) => [
    0,
    cut(from, from + 1, to, [from]),
]);
const fan = saved("fan", [category("x", 50_000)], 50_000, () => [
    0,
    upTo(50_000).map((i) => ({ branch: [i], from: i, to: i + 1 })),
]);
const columns = saved(
    "columns",
    upTo(1000).map((i) => number(i ? `x${i}` : "x")),
    1001,
    (from, to) => [from, cut(from, from + 1, to)],
);

for (const [name, model, x] of [
    ["10,000 leaves", wide, "7777"],
    ["10,000 levels", deep, "v9999"],
    ["50,000 categories", fan, "v43210"],
    ["1,000 features", columns, "0"],
]) {
    test(`the page answers promptly with ${name}`, async (t) => {
        const page = await openPage(t, model);
        const session = await page.context().newCDPSession(page);
        await session.send("Performance.enable");
        const threadMs = async () => {
            const { metrics } = await session.send("Performance.getMetrics");
            return 1000 * metrics.find((metric) => metric.name === "ThreadTime").value;
        };
        const promptly = async (what, act) => {
            const start = await threadMs();
            await act();
            await drawn(page);
            const taken = Math.round((await threadMs()) - start);
            t.diagnostic(`${what}: ${taken} ms`);
            assert.ok(taken < PATIENCE_MS, `${what} took ${taken} ms`);
        };
        await promptly("loading", () => page.reload());
        assert.ok((await nodesShown(page)).includes(0));
        await promptly("unfolding", () => page.click("#unfold-all"));
        await promptly("panning", () => page.press("#stage", "ArrowRight"));
        await promptly("typing", () => field(page, "x").fill(x));

        const [, { end }] = await assertSameAnswers(page, model, [{}, { x }]);
        assert.ok((await nodesShown(page, ".card.lit")).includes(end));
        assert.ok((await nodesShown(page)).length < 200, "only the nodes in view are elements");
        await promptly("details", () => page.click(`[data-node="${end}"] .box`));
        assert.equal(await page.innerText("#facts h2"), `Leaf ${end}`);
    });
}
