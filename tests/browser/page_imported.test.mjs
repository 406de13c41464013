// The page and the report of a model that came from another tool.
import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./support/browser.mjs";
import { sql } from "./support/database.mjs";
import { assertSameAnswers, openPage, plainTexts, written } from "./support/page.mjs";

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };

function imported(format, weights, nodes, keys) {
    return written(nodes, {
        algorithm: "boosting",
        link: "identity",
        base: [0],
        options: { missing: "learned", unseen: "missing" },
        imported: { format, weights, single_precision: false },
        features: [{ name: "x", type: "double precision", ordered: true }],
        ...keys,
    });
}

const stump = [
    { feature: 0, unknown: 2, weight: 2, value: 1.5 },
    { parent: 0, branch: "5", value: 1 },
    { parent: 0, value: 2 },
];

// Each node predicts its own number.
const lightgbm = imported(
    "lightgbm",
    "rows",
    [
        { feature: 0, unknown: 4, weight: 3 },
        { parent: 0, branch: "5", feature: 1, unknown: 3, weight: 2 },
        { parent: 1, branch: [0] },
        { parent: 1 },
        { parent: 0 },
    ].map((node, value) => ({ value, ...node })),
    {
        features: [
            { name: "x", type: "double precision", ordered: true, zero_is_missing: true },
            { name: "colour", type: "integer", ordered: false, categories: ["1", "2"] },
        ],
    },
);

test("0 goes with the NULLs, and a rest branch takes numbers that no split lists", async (t) => {
    const page = await openPage(t, lightgbm, { tree: 0 }, clipboard);
    const edge = async (node) => (await plainTexts(page, `[data-node="${node}"] .edge`))[0];
    assert.deepEqual(
        [await edge(1), await edge(3), await edge(4)],
        ["\u2264 5 and not 0", "\u2260 1 or NULL", "> 5 or NULL or 0"],
    );
    assert.match(await page.innerText("#summary"), /^imported from LightGBM . 3 rows/);

    const numbers = ["0", "-1e-36", "1e-34", "6", null, "true", "false"];
    const inputs = [...numbers.map((x) => ({ x, colour: "1" })), { x: "1", colour: "7" }];
    const answers = await assertSameAnswers(page, lightgbm, inputs);
    assert.deepEqual(
        answers.map(({ value }) => value),
        [4, 4, 2, 4, 4, 2, 4, 3],
    );
    assert.ok(
        (await plainTexts(page, ".message")).includes(
            "Not listed by the model, so it counts as NULL.",
        ),
    );

    sql(`CREATE TABLE grid AS
         SELECT x, colour FROM unnest('{0,1e-36,1e-34,-3,6,NULL}'::float8[]) x, unnest('{1,2,7,NULL}'::int[]) colour`);
    for (const leaf of [2, 3, 4]) {
        await page.click(`[data-node="${leaf}"] .box`);
        await page.getByRole("button", { name: "Copy as SQL" }).click();
        const rule = await page.evaluate(() => navigator.clipboard.readText());
        const differs = `(${rule}) IS TRUE <> (decision_tree.predict_value(${lightgbm}, g) = ${leaf})`;
        assert.equal(sql(`SELECT count(*) FROM grid g WHERE ${differs}`), "0", rule);
    }
});

test("XGBoost's weights are covers, and never rows", async (t) => {
    const page = await openPage(t, imported("xgboost", "hessians", stump), { tree: 0 });
    assert.deepEqual(await plainTexts(page, ".leaf .figures"), ["cover 1", "cover 1"]);
    await page.click("#leaves-tab");
    const shown = await plainTexts(page, "header, main, aside");
    assert.match(shown[0], /imported from XGBoost . cover 2.*sum of hessians/s);
    assert.doesNotMatch(shown.join(" "), /rows/i);
});

async function reportOn(t, model) {
    const source = "'SELECT x, x AS target FROM generate_series(1, 9) x'";
    const html = sql(`SELECT decision_tree.report(${model(source)}, ${source})`);
    const { page, errors } = await open(t, html);
    assert.deepEqual(errors, []);
    return page;
}

test("a report names the tool, and claims no training rows or options", async (t) => {
    const loss = { name: "quantile", parameter: 0.9 };
    const model = imported("lightgbm", "rows", stump, { loss });
    const page = await reportOn(
        t,
        (source) => `decision_tree.refresh(${model}, ${source}, '{"values": false}')`,
    );
    const origin = await page.textContent("#origin");
    assert.match(origin, /Ensemble of 1 treeImported fromLightGBM.*Trained onNot recorded/s);
    assert.doesNotMatch(origin, /Options|Algorithm/);
    const findings = await page.textContent("#findings");
    assert.match(findings, /the 0\.9 quantile/);
    assert.doesNotMatch(findings, /was trained on/);
});

test("a report says why a tree without weights is not drawn", async (t) => {
    const page = await reportOn(t, () => imported("onnx", "none", stump, { algorithm: "cart" }));
    assert.match(await page.textContent("#picture"), /ONNX file lacked the nodes' weights/);
});
