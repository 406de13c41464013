// Folding, panning, zooming, details and importance.
import assert from "node:assert/strict";
import { test } from "node:test";

import { exported, rows, sql } from "./support/database.mjs";
import { drawn, field, nodesShown, openPage, trained } from "./support/page.mjs";

// A staircase in x, and in its top step a test of colour.
sql(`CREATE TABLE steps AS
     SELECT x, colour, CASE WHEN x <= 40 THEN 'a' WHEN x <= 65 THEN 'b' WHEN x <= 80 THEN 'c'
                            WHEN colour = 'red' THEN 'd' ELSE 'e' END target
     FROM generate_series(1, 90) x, unnest('{red, blue}'::text[]) colour;
     SELECT setseed(0.5);
     CREATE TABLE noise AS
     SELECT random() x, repeat(chr(97 + floor(5 * random())::int), 25) colour,
            floor(3 * random())::text target
     FROM generate_series(1, 45)`);
const model = trained("steps", "cart", { prune: "none" });
const everyNode = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const box = (page, node) => page.locator(`.card[data-node="${node}"] .box`);
const fold = (page, node) => page.locator(`.card[data-node="${node}"] .fold`);

async function place(page, node = 2) {
    await drawn(page);
    const { x, y, width } = await box(page, node).boundingBox();
    return { x: Math.round(x), y: Math.round(y), width: Math.round(width) };
}

test("a small tree starts whole, with its conditions and a legend", async (t) => {
    const page = await openPage(t, model);
    assert.deepEqual(await nodesShown(page), everyNode);
    assert.deepEqual(await nodesShown(page, ".card:has(.test)"), [0, 2, 4, 6]);
    assert.equal(await page.textContent('[data-node="1"] .edge'), "≤\u00a040.5");
    assert.match(await box(page, 1).innerText(), /^a\s+80 rows · 100%$/);
    assert.match(await page.innerText("#legend"), /^a\s+b\s+c\s+d\s+e\s+test\s+leaf/);
    assert.equal(await page.innerText("#summary"), "cart · 180 rows · 5 leaves · depth 4");
});

test("the page's policy forbids requests", async (t) => {
    const page = await openPage(t, model);
    const policy = await page.getAttribute('[http-equiv="Content-Security-Policy"]', "content");
    assert.match(policy, /^default-src 'none';/);
    assert.doesNotMatch(policy, /\*|https?:|'self'|connect-src/);
});

test("a node folds and unfolds where it stands", async (t) => {
    const page = await openPage(t, model);
    const before = await place(page);
    await fold(page, 2).click();
    assert.deepEqual(await nodesShown(page), [0, 1, 2]);
    assert.equal(await fold(page, 2).innerText(), "+ 4 leaves");
    assert.deepEqual(await place(page), before);
    await fold(page, 2).click();
    assert.deepEqual(await nodesShown(page), everyNode);
});

test("max_depth folds the tree, and the form unfolds its row's path", async (t) => {
    const page = await openPage(t, model, { max_depth: 1 });
    assert.deepEqual(await nodesShown(page), [0, 1, 2]);
    await field(page, "x").fill("70");
    assert.deepEqual(await nodesShown(page, ".card.lit"), [0, 2, 4, 5]);
    assert.equal(await page.innerText("#prediction"), "c");
    await field(page, "x").fill("7");
    assert.deepEqual(await nodesShown(page), [0, 1, 2]);
    await page.click("#unfold-all");
    assert.deepEqual(await nodesShown(page), everyNode);
    await page.click("#reset");
    assert.deepEqual(await nodesShown(page), [0, 1, 2]);
});

test("the mouse pans and zooms, and Fit undoes both", async (t) => {
    const page = await openPage(t, model);
    const start = await place(page);
    await page.mouse.move(start.x + 20, start.y + 20);
    await page.mouse.down();
    await page.mouse.move(start.x + 80, start.y + 50, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(await place(page), { ...start, x: start.x + 60, y: start.y + 30 });
    assert.deepEqual(await nodesShown(page, ".card.selected"), [], "a drag is no click");

    await page.mouse.move(start.x + 60, start.y + 30);
    await page.mouse.wheel(0, -300);
    const zoomed = await place(page);
    assert.ok(zoomed.width > 1.5 * start.width);
    assert.ok(
        Math.hypot(zoomed.x - start.x - 60, zoomed.y - start.y - 30) < 2,
        "about the pointer",
    );
    await page.click("#fit");
    assert.deepEqual(await place(page), start);
});

test("a finger pans, and two zoom", async (t) => {
    const page = await openPage(t, model, {}, { hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const swipe = async (from, to) => {
        for (const [type, xs] of [
            ["touchStart", from],
            ["touchMove", to],
            ["touchEnd", []],
        ]) {
            const touchPoints = xs.map((x, id) => ({ x, y: 300, id }));
            await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
    };
    const start = await place(page);
    await swipe([100], [160]);
    assert.deepEqual(await place(page), { ...start, x: start.x + 60 });
    await swipe([450, 650], [400, 700]);
    assert.ok(Math.abs((await place(page)).width - 1.5 * start.width) < 2);
});

test("the keyboard pans, zooms, selects and folds", async (t) => {
    const page = await openPage(t, model);
    const start = await place(page);
    const press = async (...keys) => {
        for (const key of keys) {
            await page.press("#stage", key);
        }
    };
    await press("ArrowLeft");
    assert.deepEqual(await place(page), { ...start, x: start.x + 80 });
    await press("-");
    assert.ok((await place(page)).width < start.width);
    await press("0");
    assert.deepEqual(await place(page), start);
    await press("Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowRight", "Enter");
    assert.deepEqual(await nodesShown(page, ".card.selected"), [2]);
    assert.deepEqual(await nodesShown(page), [0, 1, 2]);
});

test("a click shows a node's details, with its rule merged", async (t) => {
    const page = await openPage(t, model);
    const rule = async (node) => {
        await box(page, node).click();
        const clauses = await page.locator(".clause:visible").allTextContents();
        return clauses.map((clause) => clause.replaceAll("\u00a0", " "));
    };
    assert.deepEqual(await rule(5), ["x > 65.5 and ≤ 80.5"]);
    assert.match(await page.innerText("#facts"), /^Leaf 5\s+Predicts\s+c\s+Rows\s+30\s+Errors\s+0/);
    const [{ node }] = rows(`SELECT node FROM decision_tree.nodes(${model})
                             WHERE is_leaf AND prediction = 'd'`);
    assert.deepEqual(await rule(node), ["x > 80.5", "colour = red"]);
});

test("importance shows each feature's share of the gain", async (t) => {
    const page = await openPage(t, model);
    await page.click("#importance-tab");
    const [{ share }] = rows(`SELECT sum(gain * weight) FILTER (WHERE feature = 'x') /
                                     sum(gain * weight) share FROM decision_tree.nodes(${model})`);
    const percents = [share, 1 - share].map((part) => `${(100 * part).toFixed(1)}%`);
    const listed = await page.innerText("#importance ul");
    assert.deepEqual(listed.split(/\s+/), ["x", percents[0], "colour", percents[1]]);
});

test("no node or label overlaps another in an uneven tree", async (t) => {
    const bushy = trained("noise", "id3", { min_leaf: 1 });
    const viewport = { width: 2400, height: 1200 };
    const page = await openPage(t, bushy, { max_depth: 99 }, { viewport });
    await page.click("#fit");
    await drawn(page);
    const boxes = await page.$$eval(".box, .edge", (all) =>
        all.map((each) => each.getBoundingClientRect().toJSON()),
    );
    assert.ok(boxes.length > 60);
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(
        boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b))),
        [],
    );
});

test("a narrow window holds both the tree and the form", async (t) => {
    const page = await openPage(t, model, {}, { viewport: { width: 380, height: 800 } });
    const [stage, form] = await Promise.all(
        ["#stage", "#row"].map((id) => page.locator(id).boundingBox()),
    );
    assert.deepEqual([stage.width, form.width], [380, 380]);
    assert.ok(stage.height > 250 && form.y > stage.y + stage.height);
    assert.ok((await place(page, 0)).width > 70);
});

test("export is repeatable, and refuses a bad depth or tree", () => {
    assert.equal(exported(model, "html"), exported(model, "html", { tree: 0 }));
    assert.throws(() => exported(model, "html", { max_depth: -1 }), /max_depth is -1/);
    assert.throws(() => exported(model, "html", { tree: 1 }), /no tree 1/);
    assert.throws(() => exported(trained("steps", "rules"), "html", { tree: 1 }), /a rule set/);
});
