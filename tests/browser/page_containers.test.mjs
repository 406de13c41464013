// Features from inside a column read as SQL on the page, and a reader can try them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { literal, rows, sql } from "./support/database.mjs";
import { openPage, plainTexts, trained } from "./support/page.mjs";

const key = "it's \"\\\n</script>日本";
sql(`CREATE TABLE shop AS
     SELECT jsonb_build_object(${literal(key)}, plan, 'usage', jsonb_build_object('seats', seats)) attrs,
            CASE WHEN on_sale THEN '{sale}' ELSE '{}' END::text[] tags,
            CASE WHEN on_sale THEN 'a' WHEN seats > 6 THEN 'b' WHEN plan = 'pro' THEN 'c' ELSE 'd' END target
     FROM generate_series(1, 10) seats, unnest('{pro,free}'::text[]) plan,
          unnest('{t,f}'::boolean[]) on_sale, generate_series(1, 5)`);
const model = trained("shop", "cart", { expand: true, prune: "none" });
const plan = String.raw`attrs ->> E'it''s "\\\n</script>日本'`;

test("a rule reads as SQL, and its copy selects the leaf's rows", async (t) => {
    const context = { permissions: ["clipboard-read", "clipboard-write"] };
    const page = await openPage(t, model, {}, context);
    assert.deepEqual(
        new Set(await plainTexts(page, ".edge")),
        new Set(["yes", "no", "≤ 6.5", "> 6.5", "'pro'", "'free'"]),
    );
    await page.click('.leaf:has(.name[title="c"])');
    assert.equal(
        (await page.innerText(".clauses")).replace(/\s+/g, " ").trim(),
        `NOT 'sale' = ANY (tags) and (attrs -> 'usage' ->> 'seats')::numeric ≤ 6.5 and ${plan} = 'pro'`,
    );
    await page.getByText("Copy as SQL").click();
    await page.getByText("Copied.").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(
        copied.split(" AND ").slice(0, 2).join(" AND "),
        "NOT 'sale' = ANY (tags) AND (attrs -> 'usage' ->> 'seats')::float8 <= 6.5",
    );
    assert.deepEqual(rows(`SELECT target, count(*) FROM shop WHERE ${copied} GROUP BY 1`), [
        { target: "c", count: 30 },
    ]);
    assert.equal(await page.locator("script").count(), 2);
});

test("the form has a field for each tested feature", async (t) => {
    const page = await openPage(t, model);
    for (const [name, typed, predicted] of [
        ["'sale' = ANY (tags)", "true", "a"],
        ["'sale' = ANY (tags)", "no"],
        ["attrs -> 'usage' ->> 'seats'", "7", "b"],
        ["attrs -> 'usage' ->> 'seats'", "6"],
        [plan, "pro", "c"],
        [plan, "free", "d"],
    ]) {
        await page.getByLabel(name).and(page.locator("input")).fill(typed);
        if (predicted) {
            assert.equal(await page.$eval("#prediction", ({ value }) => value), predicted);
        }
    }
});

test("a rule set negates a membership in words of SQL", async (t) => {
    const page = await openPage(t, trained("shop", "rules", { expand: true }));
    assert.ok((await plainTexts(page, ".condition")).includes("NOT 'sale' = ANY (tags)"));
});
