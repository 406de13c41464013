// The page and the report of a tree of rates, of boosting under a loss, and of an interval.
import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./support/browser.mjs";
import { sql } from "./support/database.mjs";
import { assertSameAnswers, openPage, plainTexts, trained } from "./support/page.mjs";

// In 200 years each, the city has 100 claims and the country 20.
sql(`CREATE TABLE policies AS
     SELECT area, 2 years, (i <= claims)::integer target
     FROM (VALUES ('city', 100), ('country', 20)) p(area, claims), generate_series(1, 100) i`);

const counts = { loss: "poisson", exposure: "years" };
const rates = trained("policies", "auto", counts);
const ranged = trained("policies", "cart", { task: "regression", interval: 0.9 });
const inputs = [{ area: "city" }, { area: "country" }, { area: "moon" }, {}];

async function openReport(t, model) {
    const html = sql(`SELECT decision_tree.report(${model}, 'policies')`);
    const { page, errors } = await open(t, html);
    assert.deepEqual(errors, []);
    return page;
}

test("a tree of rates gives events and exposure in place of rows", async (t) => {
    const page = await openPage(t, rates);
    assert.equal(await page.title(), "Decision tree for target per unit of years");
    assert.match(await page.innerText("#summary"), /120 events in an exposure of 400/);
    assert.match(await page.innerText("#legend"), /width: exposure/);
    // The rate is (20 + 1) / (200 + 400 / 120).
    assert.deepEqual((await plainTexts(page, ".leaf .line")).sort(), [
        "0.1033",
        "0.4967",
        "100 events in 200",
        "20 events in 200",
    ]);
    await page.click("#details-tab");
    const facts = (await page.innerText("#facts")).replace(/\s+/g, " ");
    assert.match(facts, /^Node 0 Predicts 0\.3 Events 120 Exposure 400 /);
    await page.click("#leaves-tab");
    assert.match(await page.innerText("#leaves thead"), /Exposure/);
    await assertSameAnswers(page, rates, inputs);
});

test("a boosted tree under a log link says that it adds to a logarithm", async (t) => {
    const model = trained("policies", "boosting", { ...counts, trees: 2 });
    const page = await openPage(t, model, { tree: 0 });
    assert.match(await page.title(), /logarithm of target, tree 0 alone"$/);
    assert.match(await page.innerText("#legend"), /width: weight/);
});

test("a model with an interval predicts on the page, and reports its coverage", async (t) => {
    await assertSameAnswers(await openPage(t, ranged), ranged, inputs);
    const report = await openReport(t, ranged);
    assert.match(await report.innerText("#findings"), /Its intervals hold [\d.]+% of the actual/);
});

test("the report of a quantile does not expect means", async (t) => {
    const options = { loss: "quantile", quantile: 0.9, trees: 2 };
    const page = await openReport(t, trained("policies", "boosting", options));
    assert.match(await page.innerText("#findings"), /It predicts the 0\.9 quantile of target/);
    assert.doesNotMatch(await page.innerText("#errors"), /should lie on/);
});

test("the report of a rate leads with its deviance", async (t) => {
    const page = await openReport(t, rates);
    assert.equal((await plainTexts(page, ".tile .note"))[0], "Poisson deviance");
    assert.match(await page.innerText("#findings"), /one unit of years, which is 0\.3 overall/);
    assert.match(await page.innerText("#importance"), /How much the Poisson deviance rises/);
});
