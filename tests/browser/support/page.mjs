// Opens a model's page, and works it as a user would.
import assert from "node:assert/strict";

import { open } from "./browser.mjs";
import { exported, literal, rows, sql } from "./database.mjs";

sql(`CREATE FUNCTION answer(model jsonb, input jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
     BEGIN
         RETURN jsonb_build_object('end', decision_tree.predict_leaf(model, input)) ||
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
            origin: result.lastElementChild.textContent,
            shares: [...result.querySelectorAll("li")].map((item) => [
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
            refused ? /^No prediction/ : new RegExp(`(node|leaf|rule) ${end}[.,]`),
        );
    });
    return answers;
}
