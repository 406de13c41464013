// The svg export, as Chromium draws it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { awkward, models, treeFor, treeNamed } from "./support/awkward.mjs";
import { open } from "./support/browser.mjs";
import { exported } from "./support/database.mjs";

// Runs in the page. Lists the text that leaves its box or the picture, or runs into other text.
function misplacedText(svg, font) {
    svg.setAttribute("font-family", font);
    const texts = [...svg.querySelectorAll("text")].map((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        // The box of a line has some empty room above and below its letters.
        return { element, left, right, top: top + 1, bottom: bottom - 1 };
    });
    const within = (a, b) =>
        a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isMisplaced = (text) => {
        const group = text.element.closest("[data-kind]:not([data-kind=legend])");
        const frame = group ? [...group.querySelectorAll("rect[rx], rect[stroke]")].at(-1) : svg;
        return (
            !within(text, frame.getBoundingClientRect()) ||
            !within(text, svg.getBoundingClientRect()) ||
            texts.some((other) => other !== text && meet(text, other))
        );
    };
    return texts.filter(isMisplaced).map((text) => text.element.textContent);
}

// The font that is asked for, and the widest that commonly stands in for it.
async function assertTextFits(picture) {
    for (const font of ["Liberation Sans", "DejaVu Sans"]) {
        assert.deepEqual(await picture.evaluate(misplacedText, font), [], `in ${font}`);
    }
}

for (const [name, model] of Object.entries(models)) {
    test(`the text of ${name} stays in its boxes`, async (t) => {
        for (const options of [{}, { max_depth: 5 }]) {
            const svg = exported(model, "svg", options);
            const { page, errors, requests } = await open(t, svg, { extension: "svg" });
            assert.ok((await page.locator("[data-kind] text").count()) > 2);
            await assertTextFits(page.locator("svg"));
            assert.deepEqual([...errors, ...requests], []);
        }
    });
}

test("awkward text stays text, in a page and as XML", async (t) => {
    const pictures = awkward.flatMap(([text]) =>
        [treeNamed(text), treeFor(text)].map((tree) => exported(tree, "svg")),
    );
    const { page, errors, requests } = await open(t, `<!doctype html>${pictures.join("")}`);
    for (const [index, [, shown]] of awkward.entries()) {
        const [picture, titled] = [0, 1].map((i) => page.locator("svg").nth(2 * index + i));
        await assertTextFits(picture);
        await assertTextFits(titled);
        const texts = await picture.locator("text").allTextContents();
        assert.equal(
            await titled.locator("text").first().textContent(),
            `Decision tree for ${shown}`,
        );
        // In the legend, on the edge, in the test and in the leaf.
        assert.equal(texts.filter((text) => text === shown).length, 4, shown);
    }
    const xml = await open(t, `<all>${pictures.join("")}</all>`, { extension: "xml" });
    assert.deepEqual(
        await xml.page.locator("svg").allTextContents(),
        await page.locator("svg").allTextContents(),
    );
    const tags = await page.$$eval("body *", (all) => [...new Set(all.map((one) => one.tagName))]);
    assert.deepEqual(tags.sort(), ["g", "path", "rect", "svg", "text", "title"]);
    assert.deepEqual([...errors, ...requests], []);
});
