// A rule reaches the clipboard whole, as text or as SQL.
import assert from "node:assert/strict";
import { test } from "node:test";

import { rows, sql } from "./support/database.mjs";
import { openPage, trained } from "./support/page.mjs";

sql(`CREATE TABLE steps AS
     SELECT x, "order", CASE WHEN x <= 6 THEN 'a' WHEN "order" = 'it''s' THEN 'b' ELSE 'c' END target
     FROM generate_series(1, 10) x, unnest(ARRAY['it''s', 'plain']) "order", generate_series(1, 5);
     CREATE TYPE size AS ENUM ('small', 'medium', 'large');
     CREATE TABLE kinds AS
     SELECT (nullif(a % 9, 0) / 10.0)::real "Real", (ARRAY[E'a\\\\b', E'two\\nlines', 'it''s', 'd', NULL])[1 + b % 5] word,
            (enum_range(NULL::size))[1 + c % 3] size, date '2024-01-01' + c % 4 "day", a % 2 = 0 flag,
            (a % 9 / 4 + b % 5 / 2 + c % 3 + c % 4 / 2 + a % 2)::text target
     FROM generate_series(1, 600) i,
          LATERAL (SELECT abs(hashint4(i)), abs(hashint4(-i)), abs(hashint4(i << 12))) h(a, b, c)`);
const model = trained("steps", "cart", { prune: "none" });
const context = { permissions: ["clipboard-read", "clipboard-write"] };
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const leafOfB = '.leaf:has(.name[title="b"])';

test("selected conditions are copied with their and", async (t) => {
    const page = await openPage(t, model, {}, context);
    await page.click(leafOfB);
    await page.locator(".clauses").selectText();
    await page.keyboard.press("Control+C");
    assert.equal((await clipboard(page)).replace(/\s+/g, " ").trim(), "x > 6.5 and order = it's");
});

test("the keyboard alone finds a node and copies its rule as SQL", async (t) => {
    const page = await openPage(t, model, {}, context);
    // Five buttons come before the tree, and four tabs after it.
    const keys = [
        ...Array(6).fill("Tab"),
        "Shift+ArrowDown",
        "Shift+ArrowDown",
        "Shift+ArrowRight",
        "Shift+ArrowDown",
        ...Array(5).fill("Tab"),
        "Enter",
    ];
    for (const key of keys) {
        await page.keyboard.press(key);
    }
    assert.equal(await page.innerText(":focus"), "Copy as SQL");
    assert.equal(await page.innerText(".copy .note:not(:empty)"), "Copied.");
    assert.equal(await clipboard(page), `x > 6.5 AND "order" = 'it''s'`);
});

test("without a clipboard, the SQL is shown selected", async (t) => {
    const page = await openPage(t, model);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await page.click('[data-node="2"] .box');
    await page.click(".copy button");
    assert.equal(await page.evaluate(() => String(getSelection())), "x > 6.5");
});

for (const [algorithm, options] of [
    ["cart", { max_depth: 5 }],
    ["auto", { max_leaves: 20, calendar: false }],
    ["chaid", { min_leaf: 10 }],
]) {
    test(`the SQL of each leaf of ${algorithm} selects its training rows`, async (t) => {
        const tree = trained("kinds", algorithm, options);
        const page = await openPage(t, tree, {}, context);
        await page.click("#leaves-tab");
        const copied = await page.$$eval("#leaves td button", async (buttons) => {
            const texts = {};
            for (const button of buttons) {
                button.click();
                document.querySelector(".copy button").click();
                texts[button.textContent] = await navigator.clipboard.readText();
            }
            return texts;
        });
        const counts = Object.entries(copied).map(
            ([node, rule]) => `SELECT ${node} node, count(*) weight FROM kinds WHERE ${rule}`,
        );
        assert.ok(counts.length > 5);
        assert.deepEqual(
            rows(`${counts.join(" UNION ALL ")} ORDER BY 1`),
            rows(`SELECT node, weight FROM decision_tree.nodes(${tree}) WHERE is_leaf ORDER BY 1`),
        );
    });
}
