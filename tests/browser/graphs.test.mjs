// The dot and mermaid exports, as Graphviz and Mermaid draw them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { awkward, models, treeFor, treeNamed } from "./support/awkward.mjs";
import { open } from "./support/browser.mjs";
import { exported, literal } from "./support/database.mjs";

const mermaidScript = fileURLToPath(
    new URL("../../node_modules/mermaid/dist/mermaid.min.js", import.meta.url),
);

// Each renderer gives a function that draws a model, and returns the number of its cards and the
// lines of its text.
async function graphviz(t) {
    const { page } = await open(t, "<!doctype html>");
    return (model) => {
        const input = exported(model, "dot");
        const dot = spawnSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
        assert.deepEqual([dot.status, dot.stderr], [0, ""]);
        return page.evaluate((markup) => {
            const svg = new DOMParser().parseFromString(markup, "image/svg+xml");
            return {
                cards: svg.querySelectorAll(".node").length,
                lines: [...svg.querySelectorAll("text")].map((text) => text.textContent),
                tooltips: [...svg.querySelectorAll("a")].map((a) => a.getAttribute("xlink:title")),
            };
        }, dot.stdout);
    };
}

async function mermaid(t) {
    const { page, errors, requests } = await open(t, "<!doctype html>");
    await page.addScriptTag({ path: mermaidScript });
    return async (model) => {
        const drawn = await page.evaluate(
            async (chart) => {
                document.body.innerHTML = (await globalThis.mermaid.render("chart", chart)).svg;
                return {
                    cards: document.querySelectorAll(".node:not([id*=caption])").length,
                    lines: [...document.querySelectorAll("foreignObject")].flatMap((label) =>
                        label.firstChild.innerText.split("\n"),
                    ),
                };
            },
            exported(model, "mermaid"),
        );
        assert.deepEqual([...errors, ...requests], []);
        return drawn;
    };
}

function cardsInSvg(model) {
    return exported(model, "svg").match(/data-kind="(?!edge|legend)/g).length;
}

for (const renderer of [graphviz, mermaid]) {
    test(`${renderer.name} draws the same cards as the svg has`, async (t) => {
        const draw = await renderer(t);
        for (const [name, model] of Object.entries(models)) {
            assert.equal((await draw(model)).cards, cardsInSvg(model), name);
        }
    });

    test(`${renderer.name} shows awkward text as it is`, async (t) => {
        const draw = await renderer(t);
        for (const [text, shown] of awkward) {
            const { lines } = await draw(treeNamed(text));
            const found = lines.join("\n");
            const { lines: titled } = await draw(treeFor(text));
            assert.ok(titled.includes(`Decision tree for ${shown}`), titled.join("\n"));
            // On the edge, in the test and in the leaf.
            assert.equal(lines.filter((line) => line === shown).length, 3, `${shown} in\n${found}`);
        }
    });
}

test("graphviz keeps awkward text in tooltips", async (t) => {
    const draw = await graphviz(t);
    for (const text of ['say "hi" \\', "\\N \\n \\G \\\\l", "&amp; &#65; <b>", "日本語 😀"]) {
        const { tooltips } = await draw(treeNamed(text));
        assert.ok(tooltips.includes(`${text} = ${text}`), `${text} in\n${tooltips.join("\n")}`);
    }
});

test("graphviz reads a branch of thousands of categories", async (t) => {
    const draw = await graphviz(t);
    const source = `SELECT ''é€'' || i % 4000 AS x, i % 2 = 0 AS y FROM generate_series(1, 40000) i`;
    const { cards, lines } = await draw(`decision_tree.fit('${source}', 'y', algorithm => 'cart')`);
    assert.equal(cards, 3);
    assert.ok(lines.some((line) => /\+1,99\d more$/.test(line)));
});

test("mermaid gets no more text than it accepts", async (t) => {
    // 30 rules, which list categories whose every letter must be escaped.
    const categories = [0, 1, 2, 3].map((number) => "~".repeat(20) + number);
    const features = [..."abcdefgh"].map((name) => ({
        name,
        type: "text",
        ordered: false,
        categories,
    }));
    const conditions = features.map((_, feature) => ({ feature, categories: [0, 1, 2, 3] }));
    const outcome = { class: 0, weight: 1, value: [1, 0] };
    const model = `(${treeNamed("x")} || ${literal(
        JSON.stringify({
            features,
            algorithm: "rules",
            trees: [],
            rules: [...Array(30).fill({ conditions, ...outcome }), { conditions: [], ...outcome }],
        }),
    )})`;
    const { cards, lines } = await (await mermaid(t))(model);
    assert.ok(cards > 10 && cards < cardsInSvg(model), `${cards} cards`);
    assert.ok(lines.some((line) => /^\d+ rules hidden$/.test(line)));
});
