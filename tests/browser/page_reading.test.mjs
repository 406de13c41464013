// What the page says about a typed row, its leaves and a featured class.
import assert from "node:assert/strict";
import { test } from "node:test";

import { sql } from "./support/database.mjs";
import { field, nodesShown, openPage, plainTexts, trained, written } from "./support/page.mjs";

// Of 1,000 rows, 20 are "yes".
const nodes = [
    { feature: 0, weight: 1000, value: [980, 20] },
    { parent: 0, branch: "7000", weight: 800, value: [796, 4] },
    { parent: 0, feature: 1, weight: 200, value: [184, 16] },
    { parent: 2, branch: [0], weight: 50, value: [35, 15] },
    { parent: 2, branch: [1], weight: 150, value: [149, 1] },
];
const model = written(nodes, {
    classes: ["no", "yes"],
    features: [
        { name: "amount", type: "integer", ordered: true },
        { name: "town", type: "text", ordered: false, categories: ["London", "Paris"] },
    ],
    options: { missing: "fractional", unseen: "missing" },
});

test("a divided row names the empty fields and each leaf's share", async (t) => {
    const page = await openPage(t, model);
    await field(page, "amount").focus();
    assert.deepEqual(await nodesShown(page, ".card.lit"), [0, 1, 2, 3, 4]);
    assert.match(await page.innerText("#origin"), /^With no known amount or town, .* 3 leaves\./);
    assert.deepEqual(await plainTexts(page, "#ends li"), [
        "leaf 1: 80%",
        "leaf 4: 15%",
        "leaf 3: 5%",
    ]);
    await field(page, "amount").fill("9000");
    assert.match(await page.innerText("#origin"), /^With no known town, .* 2 leaves\./);
    assert.deepEqual(await plainTexts(page, '[data-node="3"] .tag'), ["3", "25%"]);
    await page.click("#reset");
    assert.deepEqual(await nodesShown(page, ".card.lit"), []);
});

test("a field takes NULL and thousands as the page prints them", async (t) => {
    const page = await openPage(t, model);
    await field(page, "town").fill("Paris");
    for (const [typed, origin] of [
        ["7,500", /^From leaf 4\./],
        ["6,999.5", /^From leaf 1\./],
        ["NULL", /^With no known amount, the/],
        ["7,50", /^No prediction/],
        ["0,750", /^No prediction/],
    ]) {
        await field(page, "amount").fill(typed);
        assert.match(await page.innerText("#origin, .refusal"), origin, typed);
    }
});

test("the result names an unknown value, and offers the near match", async (t) => {
    const page = await openPage(t, model);
    await field(page, "amount").fill("9000");
    await field(page, "town").fill("Rome");
    assert.deepEqual(await plainTexts(page, "#result .doubt"), [
        "town = Rome: Not met in training, so it counts as NULL.",
    ]);
    for (const typed of ["london", "London ", "Lundon"]) {
        await field(page, "town").fill(typed);
        assert.deepEqual(await plainTexts(page, ".doubt button"), ["Use London"], typed);
    }
    await page.press(".doubt button", "Enter");
    assert.equal(await page.inputValue(":focus"), "London");
    assert.deepEqual(await plainTexts(page, ".doubt, #origin"), ["From leaf 3."]);
    await page.click("#details-tab");
    assert.equal(await page.innerText("#facts h2"), "Leaf 3");
});

test("the details follow the rule that fires", async (t) => {
    sql("CREATE TABLE thirds AS SELECT x, (x / 30)::text target FROM generate_series(0, 89) x");
    const page = await openPage(t, trained("thirds", "rules"));
    const titles = new Set();
    for (const x of ["0", "45", "89"]) {
        await field(page, "x").fill(x);
        const title = await page.textContent("#facts h2");
        assert.equal(await page.innerText("#origin"), `From ${title.toLowerCase()}.`);
        titles.add(title);
    }
    assert.equal(titles.size, 3);
});

test("the leaves can be ranked, searched and visited by keyboard", async (t) => {
    const page = await openPage(t, model, { max_depth: 1 });
    const listed = () => plainTexts(page, "#leaves td button");
    await page.press("#leaves-tab", "Enter");
    assert.deepEqual(await listed(), ["3", "4", "1"]);
    assert.deepEqual(await plainTexts(page, "tbody:first-of-type td"), [
        "3",
        "50",
        "30%",
        "15",
        "amount > 7000 and town = London",
    ]);
    await page.press('th button:text("Rows")', "Enter");
    assert.deepEqual(await listed(), ["1", "4", "3"]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await listed(), ["3", "4", "1"]);
    await page.selectOption("#leaves select", "no");
    await page.fill("#leaves input", "LONDON");
    assert.deepEqual((await plainTexts(page, "td")).slice(0, -1), ["3", "50", "70%", "0.71"]);
    await page.press("#leaves td button", "Enter");
    assert.deepEqual(await nodesShown(page, ".card.selected"), [3]);
});

test("a rare class is featured, or the one that is asked for", async (t) => {
    const card = '[data-node="3"] .box .line';
    assert.deepEqual(await plainTexts(await openPage(t, model), card), [
        "30% yes",
        "50 rows · lift 15",
    ]);
    const title = "</script><b>Fraud</b> é";
    const page = await openPage(t, model, { class: "no", title });
    assert.deepEqual(await plainTexts(page, card), ["70% no", "50 rows · lift 0.71"]);
    assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
});

test("a number's details call it a prediction and its error", async (t) => {
    const page = await openPage(
        t,
        written([{ weight: 4, value: 10, squared_error: 36 }], { features: [] }),
    );
    assert.deepEqual((await plainTexts(page, "dt, dd")).slice(0, 6), [
        "Predicts",
        "10",
        "Rows",
        "4",
        "RMS error",
        "3",
    ]);
    assert.match(await page.textContent("#facts"), /smoothed/);
});

test("a CHAID split's details give its test", async (t) => {
    const source = `SELECT i < 100 x, i % 100 < CASE WHEN i < 100 THEN 60 ELSE 40 END target
                    FROM generate_series(0, 199) i`;
    const page = await openPage(t, trained(source, "chaid"));
    assert.match(await page.textContent("#facts"), /χ² 8, df 1, p = 0\.0047 \(unadjusted\)/);
});
