// What can be seen in a window of 390 by 720.
import assert from "node:assert/strict";
import { test } from "node:test";

import { sql } from "./support/database.mjs";
import { drawn, field, openPage, trained } from "./support/page.mjs";

sql(`CREATE TABLE bits AS
     SELECT i % 2 a, i / 2 % 2 b, i / 4 % 2 c, i / 8 % 2 d, (i % 16)::text target
     FROM generate_series(0, 159) i`);
const tree = trained("bits", "c4.5");
const phone = { viewport: { width: 390, height: 720 }, hasTouch: true };

/** For each match, whether its top and bottom are on the screen, neither cut off nor covered. */
async function visibility(page, selector) {
    await drawn(page);
    return page.$$eval(selector, (all) =>
        all.map((each) => {
            const { x, width, top, bottom } = each.getBoundingClientRect();
            const whole = each.closest(".card") ?? each;
            return [top + 2, bottom - 2].every((y) =>
                whole.contains(document.elementFromPoint(x + width / 2, y)),
            );
        }),
    );
}

test("the nodes that a tap unfolds come into view", async (t) => {
    const page = await openPage(t, tree, { max_depth: 0 }, phone);
    // In a full tree of depth 4, these are the children of nodes 0, 1, 2 and 3.
    for (const [node, second] of [16, 9, 6, 5].entries()) {
        await page.tap(`[data-node="${node}"] .fold`);
        const children = `[data-node="${node + 1}"] .box, [data-node="${second}"] .box`;
        assert.deepEqual(await visibility(page, children), [true, true], `under node ${node}`);
    }
});

test("the whole result can be read beside the field", async (t) => {
    const page = await openPage(t, tree, {}, phone);
    await field(page, "a").pressSequentially("1");
    await field(page, "d").pressSequentially("1");
    assert.deepEqual(
        await visibility(page, ":focus, #prediction, #result .chart li, #origin, #ends"),
        Array(8).fill(true),
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a result that grows leaves the field uncovered", async (t) => {
    const source = "SELECT 'town ' || a || b town, c, a + b + c + 0.5 target FROM bits";
    const page = await openPage(t, trained(source, "cart"), {}, phone);
    await field(page, "town").pressSequentially("Town 01");
    assert.deepEqual(
        await visibility(page, ":focus, #prediction, .doubt, #origin"),
        Array(4).fill(true),
    );
});

test("a rule shows its number", async (t) => {
    const page = await openPage(t, trained("bits", "rules"), {}, phone);
    assert.deepEqual(await visibility(page, "#rules li:first-child .number"), [true]);
});

test("the tree stays in view when it is dragged away or folded", async (t) => {
    const page = await openPage(t, tree, {}, phone);
    await page.click("#unfold-all");
    for (let i = 0; i < 5; i++) {
        await page.click("#zoom-in");
    }
    const stage = await page.locator("#stage").boundingBox();
    for (let i = 0; i < 5; i++) {
        await page.mouse.move(20, stage.y + 20);
        await page.mouse.down();
        await page.mouse.move(370, stage.y + stage.height - 20, { steps: 2 });
        await page.mouse.up();
        await drawn(page);
    }
    assert.ok((await visibility(page, ".box .name")).includes(true));

    await page.press("#stage", "Shift+ArrowDown");
    await page.click("#unfold-all");
    await page.press("#stage", "Enter");
    assert.deepEqual(await visibility(page, ".box"), [true]);
});
