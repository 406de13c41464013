// Opens a model's page, and works it as a user would.
import assert from "node:assert/strict";

import { open } from "./browser.mjs";
import { exported, literal, rows, sql } from "./database.mjs";

sql(`CREATE FUNCTION answer(model jsonb, input jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
     BEGIN
         -- An ensemble has no one leaf to name.
         RETURN CASE WHEN model->>'algorithm' IN ('forest', 'boosting', 'best') THEN '{}'
                 ELSE jsonb_build_object('end', decision_tree.predict_leaf(model, input))
             END ||
             CASE model->>'task' WHEN 'regression'
                 THEN jsonb_build_object('value', decision_tree.predict_value(model, input))
                 ELSE jsonb_build_object('value', decision_tree.predict(model, input),
                                         'shares', decision_tree.predict_proba(model, input))
             END;
     EXCEPTION WHEN data_exception THEN
         RETURN '{"refused": true}';
     END $$`);

let models = 0;

/** Trains on the column "target" of a table or query. Returns the model, as an SQL expression. */
export function trained(source, algorithm, options = {}) {
    const name = literal(`model ${models++}`);
    sql(`SELECT decision_tree.train(${name}, ${literal(source)}, 'target',
             algorithm => '${algorithm}', options => ${literal(JSON.stringify(options))})`);
    return `decision_tree.model(${name})`;
}

/**
 * A model of one tree that is written by hand, as an SQL expression. `nodes` are in preorder, and
 * have the keys of a tree's arrays. `keys` are the model's; without `classes` it is a regression.
 */
export function written(nodes, keys) {
    const plain = { parent: null, branch: null, feature: null, unknown: null, gain: 1, weight: 1 };
    const whole = nodes.map((node) => ({ ...plain, squared_error: 0, ...node }));
    const model = {
        format: 2,
        algorithm: "auto",
        task: keys.classes ? "classification" : "regression",
        target: { name: "target", type: keys.classes ? "text" : "real" },
        classes: [],
        weight: null,
        options: { missing: "learned", unseen: "typical" },
        trees: [
            Object.fromEntries(
                Object.keys(whole[0]).map((key) => [key, whole.map((node) => node[key])]),
            ),
        ],
        ...keys,
    };
    const name = literal(`model ${models++}`);
    sql(`SELECT decision_tree.save(${name}, ${literal(JSON.stringify(model))})`);
    return `decision_tree.model(${name})`;
}

/** The texts of what a selector matches, with every space a plain one. */
export async function plainTexts(page, selector) {
    await drawn(page);
    const texts = await page.locator(selector).allTextContents();
    return texts.map((text) => text.replaceAll("\u00a0", " "));
}

/** Waits until the page has drawn what it was asked to. */
export function drawn(page) {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
    });
}

/** `options` are export's. The test fails if the page ever logs an error or makes a request. */
export async function openPage(t, model, options = {}, context = {}) {
    const { page, errors, requests } = await open(t, exported(model, "html", options), context);
    assert.deepEqual(errors, []);
    t.after(() => assert.deepEqual({ errors, requests }, { errors: [], requests: [] }));
    await drawn(page);
    return page;
}

/** The input for a feature with a plain name. */
export function field(page, name) {
    return page.locator(`.field:has(.name[title="${name}"]) input`);
}

/** The numbers of the nodes whose cards match a selector, in ascending order. */
export async function nodesShown(page, selector = ".card") {
    await drawn(page);
    const ids = await page.$$eval(selector, (cards) => cards.map((card) => card.dataset.node));
    return ids.map(Number).sort((a, b) => a - b);
}

/** Rows of a query as a user would type them: each value as text, or null. */
export function typedRows(query) {
    return rows(`SELECT (SELECT json_object_agg(key, value) FROM json_each_text(to_json(r))) typed
                 FROM (${query}) r`).map(({ typed }) => typed);
}

// Runs in the browser. Events are sent directly, since real typing takes too long for many rows.
function answersInForm(json) {
    const unquoted = (text) => (text.startsWith('"') ? JSON.parse(text) : text);
    const spelled = (text) => (/^$|^"|[\n\r]/.test(text) ? JSON.stringify(text) : text);
    return JSON.parse(json).map((row) => {
        for (const each of document.querySelectorAll(".field")) {
            const value = new Map(Object.entries(row)).get(
                unquoted(each.querySelector(".name").title),
            );
            const input = each.querySelector("input");
            input.value = typeof value === "string" ? spelled(value) : "";
            input.dispatchEvent(new Event("input", { bubbles: !each.nextElementSibling }));
        }
        const result = document.querySelector("#result");
        return {
            value: result.querySelector("#prediction")?.value,
            origin: result.querySelector("#origin, .refusal").textContent,
            shares: [...result.querySelectorAll(".chart li")].map((item) => [
                unquoted(item.querySelector(".line").textContent),
                Number(item.querySelector("data").value),
            ]),
        };
    });
}

/** Asserts that the form and the server agree exactly on each row. Returns the server's answers. */
export async function assertSameAnswers(page, model, inputs) {
    const json = JSON.stringify(inputs);
    const answers = rows(`SELECT answer(m, input)
                          FROM ${model} m, jsonb_array_elements(${literal(json)}) input`).map(
        ({ answer }) => answer,
    );
    const shown = await page.evaluate(answersInForm, json);
    assert.equal(answers.length, inputs.length);
    answers.forEach(({ refused, value, end, shares = {} }, i) => {
        const input = JSON.stringify(inputs[i]);
        const { origin, ...found } = shown[i];
        const expected = {
            value: refused ? undefined : String(value),
            shares: new Map(Object.entries(shares).filter(([, share]) => share > 0)),
        };
        assert.deepEqual(
            { input, ...found, shares: new Map(found.shares) },
            { input, ...expected },
        );
        assert.match(
            origin,
            refused ? /^No prediction/ : new RegExp(`(node|leaf|rule) ${end ?? "\\d+"}[.,]`),
        );
    });
    return answers;
}
