// Whatever a column, a category or a class is called, the page shows it as text.
import assert from "node:assert/strict";
import { test } from "node:test";

import { exported, identifier, literal, sql } from "./support/database.mjs";
import { assertSameAnswers, drawn, openPage, trained, typedRows } from "./support/page.mjs";

const texts = [
    "</script><script>alert(1)//",
    "<!--<script>",
    "<img src=x onerror=alert(1)>",
    "&amp;",
    "'); DROP TABLE x; --",
    '"quoted" \\ `${1}`',
    "two\nlines",
    "__proto__",
    "constructor",
    "line\u2028separator",
    "日本語 Ελληνικά עברית 🌳",
];

// In the rows of each class only one column stands out, so a tree needs all but one of them.
const columns = texts.map(
    (text, i) => `CASE n WHEN ${i} THEN ${literal(text)} ELSE 'plain' END ${identifier(text)}`,
);
sql(`CREATE TABLE hostile AS
     SELECT ${columns}, coalesce((ARRAY[${texts.map(literal)}])[n + 1], 'none') target
     FROM generate_series(0, ${texts.length}) n, generate_series(1, 10 + 3 * n)`);

async function textsOf(page, selector) {
    const shown = await page.locator(selector).allTextContents();
    return new Set(shown.map((text) => (text.startsWith('"') ? JSON.parse(text) : text)));
}

for (const [algorithm, names] of [
    ["id3", ".test .name"],
    ["rules", ".condition b"],
]) {
    test(`hostile text stays text with ${algorithm}`, async (t) => {
        const model = trained("hostile", algorithm);
        assert.match(exported(model, "html"), /^[\n -~]+$/, "the page is ASCII");
        const page = await openPage(t, model, { max_depth: algorithm === "id3" ? 99 : null });
        if (algorithm === "id3") {
            await page.click("#fit");
            await drawn(page);
            assert.deepEqual(await textsOf(page, ".edge"), new Set([...texts, "plain"]));
        }
        const classes = new Set([...texts, "none"]);
        assert.deepEqual(await textsOf(page, names), new Set(texts));
        assert.deepEqual(await textsOf(page, ".field .name"), new Set(texts));
        assert.deepEqual(await textsOf(page, ".leaf .name"), classes);
        assert.deepEqual(await textsOf(page, "#legend .line"), classes);

        await page.$$eval(".box", (boxes) => boxes.forEach((box) => box.click()));
        const answers = await assertSameAnswers(
            page,
            model,
            typedRows("SELECT DISTINCT * FROM hostile"),
        );
        assert.deepEqual(new Set(answers.map(({ value }) => value)), classes);
        assert.equal(await page.locator("script, img").count(), 2);
    });
}

test("the target's name is text in the title", async (t) => {
    const name = `</title>${texts[0]}`;
    const source = `SELECT 1 x, 'a' ${identifier(name)}`;
    const model = `decision_tree.fit(${literal(source)}, ${literal(name)})`;
    const page = await openPage(t, model);
    assert.equal(await page.title(), `Decision tree for ${name}`);
    assert.equal(await page.textContent("h1"), `Decision tree for ${name}`);
});
