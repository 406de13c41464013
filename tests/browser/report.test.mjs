// The report, as a reviewer reads and works it. sql/report.sql checks its figures.
import assert from "node:assert/strict";
import { test } from "node:test";

import { awkward } from "./support/awkward.mjs";
import { open } from "./support/browser.mjs";
import { identifier, literal, rows, sql } from "./support/database.mjs";
import { plainTexts } from "./support/page.mjs";

// The plans have 10, 30 and 80 leavers in 100.
sql(`CREATE TABLE plans AS
     SELECT plan, CASE WHEN i <= leavers THEN 'it''s over' ELSE 'at home' END target
     FROM (VALUES ('gold', 10), ('silver', 30), ('trial', 80)) p(plan, leavers), generate_series(1, 100) i;
     SELECT decision_tree.train('churn', 'plans', 'target', algorithm => 'id3');
     CREATE TABLE sales AS
     SELECT nullif(a % 50, 3) size, (ARRAY['red', 'green', 'blue', NULL])[1 + b % 4] colour,
            timestamp '2024-01-01' + c % 90 * interval '1 day' sold,
            1000.0 * (a % 50 + 10 * (b % 4) + c % 90 + i % 7) amount
     FROM generate_series(1, 900) i,
          LATERAL (SELECT abs(hashint4(i)), abs(hashint4(-i)), abs(hashint4(i << 12))) h(a, b, c)`);

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const phone = { viewport: { width: 390, height: 720 } };
const labelled = (target) => `SELECT size, colour, sold, ${target} target FROM sales`;
const fitted = (source, algorithm, options = {}) =>
    `decision_tree.fit(${literal(source)}, 'target', algorithm => '${algorithm}',
                       options => ${literal(JSON.stringify(options))})`;

/** The test fails if the page ever logs an error or makes a request. */
async function openReport(t, model, source, options = {}, context = {}) {
    const settings = literal(JSON.stringify(options));
    const html = sql(`SELECT decision_tree.report(${model}, ${literal(source)}, ${settings})`);
    const { page, errors, requests } = await open(t, html, context);
    assert.deepEqual(errors, []);
    t.after(() => assert.deepEqual({ errors, requests }, { errors: [], requests: [] }));
    return page;
}

const matrix = (page) => plainTexts(page, "#cutoff .matrix tbody td");
const sections = (page) => page.$$eval("section", (all) => all.map(({ id }) => id).join(" "));

test("a report gives its findings in words, and warns of the training rows", async (t) => {
    const page = await openReport(t, "'churn'", "plans");
    assert.equal(await page.title(), "Model report: churn");
    // Of 120 by 180 pairs, 80 * 160 + 30 * 90 are won and 80 * 20 + 30 * 70 + 10 * 90 are tied.
    assert.deepEqual(await plainTexts(page, ".tile data"), [
        "0.824",
        "0.500",
        "0.704",
        "0.400",
        "80.0%",
        "60.0%",
    ]);
    assert.deepEqual(await plainTexts(page, "#findings li"), [
        "40.0% of the rows have target “it's over”. The tenth that the model ranks likeliest holds about 20% of them, 2 times as many as a random tenth.",
        "As it decides now, it finds 67% of the “it's over” rows, and is right 80% of the time when it predicts “it's over”.",
        "It relies most on plan.",
    ]);
    assert.match(
        await page.innerText(".warning"),
        /probably the rows that the model was trained on/,
    );
    assert.deepEqual(await plainTexts(page, "#dependence li"), [
        "trial80.0%",
        "silver30.0%",
        "gold10.0%",
    ]);
    assert.ok(await page.$eval("#picture img", (image) => image.naturalWidth > 100));

    const other = await openReport(t, "'churn'", "SELECT * FROM plans WHERE plan <> 'silver'");
    assert.equal(await other.locator(".warning").count(), 0);
});

test("the keyboard moves the cutoff, and copies a call that gives the same matrix", async (t) => {
    const page = await openReport(t, "'churn'", "plans", {}, clipboard);
    assert.deepEqual(await matrix(page), ["80", "40", "20", "160"]);
    const ring = () => page.getAttribute("#curves .marker >> nth=0", "cy");
    const before = Number(await ring());
    for (const key of ["Tab", ...Array(20).fill("ArrowLeft"), "Tab", "Tab", "Enter"]) {
        await page.keyboard.press(key);
    }
    assert.equal(await page.getAttribute("#slider", "aria-valuetext"), "30%");
    assert.deepEqual(await matrix(page), ["110", "10", "90", "90"]);
    assert.deepEqual(await plainTexts(page, "#rates data"), ["66.7%", "55.0%", "91.7%", "50.0%"]);
    assert.ok(Number(await ring()) < before);

    assert.equal(await page.innerText(".copy .note:not(:empty)"), "Copied.");
    const call = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(call, "decision_tree.with_cutoff('churn', 'it''s over', 0.3)");
    const counts = rows(`SELECT count FROM decision_tree.confusion_matrix(${call}, 'plans')
                         ORDER BY actual DESC, predicted DESC`);
    assert.deepEqual(
        counts.map(({ count }) => count),
        [110, 10, 90, 90],
    );

    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    assert.equal(await page.innerText("#chosen"), "50%");
});

test("the slider starts at the model's cutoff", async (t) => {
    const page = await openReport(
        t,
        "decision_tree.with_cutoff('churn', 'at home', 0.775)",
        "plans",
    );
    assert.equal(await page.innerText("#chosen"), "77.5%");
    assert.deepEqual(await matrix(page), ["90", "90", "10", "110"]);
    assert.equal(
        await page.innerText(".call code"),
        "decision_tree.with_cutoff(model, 'at home', 0.775)",
    );
});

const two = labelled("amount > 90000");
const many = labelled("(amount / 4000)::int::text");
const numbers = labelled("amount");
const constant = labelled("7.5");
const oneClass = labelled("true");
for (const [name, model, source, expected] of [
    ["a forest", fitted(two, "forest", { trees: 10 }), two, "cutoff curves importance dependence"],
    ["rules", fitted(two, "rules"), two, "cutoff curves importance dependence picture"],
    [
        "many classes",
        fitted(many, "cart", { prune: "none" }),
        many,
        "classes cutoff curves importance dependence picture",
    ],
    [
        "numbers",
        fitted(numbers, "boosting", { trees: 20 }),
        numbers,
        "errors importance dependence",
    ],
    ["one leaf", fitted(two, "cart", { max_depth: 0 }), two, "cutoff curves importance picture"],
    ["a constant", fitted(constant, "cart"), constant, "errors importance picture"],
    [
        "a model of one class",
        fitted(oneClass, "cart"),
        oneClass,
        "classes curves importance picture",
    ],
    ["a single row", fitted(two, "cart"), `${two} LIMIT 1`, "cutoff curves importance picture"],
    ["a single number", fitted(numbers, "cart"), `${numbers} LIMIT 1`, "errors importance picture"],
]) {
    test(`the report of ${name} is whole, and fits a phone`, async (t) => {
        const page = await openReport(t, model, source, {}, phone);
        assert.equal(await sections(page), `findings origin metrics ${expected}`);
        const markup = await page.$eval("main", (main) => main.outerHTML);
        assert.doesNotMatch(markup.replace(/src="[^"]*"/, ""), /NaN|undefined|Infinity|null/);
        const outside = await page.$$eval("main *:not(.wide *)", (all) =>
            all.filter((one) => one.getBoundingClientRect().right > 390).map((one) => one.tagName),
        );
        assert.deepEqual(outside, []);
    });
}

test("a phone shows the findings at once, and the slider with its matrix", async (t) => {
    const page = await openReport(t, "'churn'", "plans", {}, phone);
    const bottomOf = (selector) =>
        page.$eval(selector, (one) => one.getBoundingClientRect().bottom);
    assert.ok((await bottomOf("#findings")) <= 720);
    await page.$eval("#cutoff", (section) => section.scrollIntoView());
    assert.ok((await bottomOf("#cutoff .copy")) <= 720);
});

test("on paper the controls are gone, and nothing is cut off", async (t) => {
    const viewport = { width: 688, height: 1000 }; // A4 within its margins
    const page = await openReport(t, fitted(many, "cart"), many, {}, { viewport });
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
    assert.ok(await page.isVisible("#chosen"));
    const cut = await page.$$eval(
        "html, .wide",
        (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length,
    );
    assert.equal(cut, 0);
});

test("users' text stays text", async (t) => {
    const text = awkward[0][0] + "<img src=x onerror=alert(1)>";
    const source = `SELECT v AS ${identifier(text)}, v AS target
                    FROM unnest(ARRAY[${literal(text)}, 'plain']) v, generate_series(1, 9)`;
    sql(`SELECT decision_tree.train('<b>name', ${literal(source)}, 'target', algorithm => 'id3');
         SELECT decision_tree.annotate('<b>name', 1, ${literal(text)}, jsonb_build_object(${literal(text)}, 1))`);
    const page = await openReport(t, "'<b>name'", source, { title: text, class: text });
    assert.equal(await page.innerText("h1"), text);
    assert.equal(await page.textContent("#origin code"), source);
    assert.equal(await page.innerText("#dependence figcaption"), text);
    assert.equal(await page.locator("b, img:not(#picture img)").count(), 0);
});
