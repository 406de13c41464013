// A slider for the cutoff, with the confusion matrix and the call that go with it.
import { copyButton } from "../clipboard.js";
import { element, note } from "../dom.js";
import { readable, sqlLiteral } from "../words.js";
import { confusionMatrix } from "./confusion.js";
import {
    block,
    classInQuestion,
    datum,
    exactPercent,
    plainTable,
    quotedClass,
    section,
    shareText,
} from "./parts.js";

/**
 * @param {CutoffCounts} counts
 * @param {string} name
 */
function ratesTable([, tp, fp, fn, tn], name) {
    /** @type {[name: string, meaning: string, share: number][]} */
    const rates = [
        ["Flagged", `of all rows are predicted ${name}`, (tp + fp) / (tp + fp + fn + tn)],
        ["Precision", `of the flagged rows are ${name}`, tp / (tp + fp)],
        ["Recall", `of the ${name} rows are flagged`, tp / (tp + fn)],
        ["False positives", "of the other rows are flagged", fp / (fp + tn)],
    ];
    const table = plainTable(
        [],
        rates.map(([rate, meaning, share]) => [rate, datum(share, shareText), meaning]),
    );
    table.deleteTHead();
    table.id = "rates";
    return table;
}

/** @param {number | null} own */
function ownCutoffText(own) {
    return own === null
        ? "The model has no cutoff for this class, and chooses among all classes."
        : `The model's own cutoff is ${exactPercent(own)}.`;
}

/**
 * @param {ReportData} data
 * @param {ClassFigures} classes
 * @param {(counts: CutoffCounts) => void} onChange
 */
export function cutoffSection({ history }, classes, onChange) {
    const { cutoffs, own_cutoff: own, count, listed, label, unseen } = classes;
    const { name } = classInQuestion(classes);
    const other = count === 2 && unseen === 0 ? readable(listed[1 - label].name) : "(others)";
    const start = String(cutoffs.findIndex(([cutoff]) => cutoff === (own ?? 0.5)));
    const slider = element("input", {
        id: "slider",
        type: "range",
        max: String(cutoffs.length - 1),
        value: start,
    });
    const shown = element("strong", { id: "chosen" });
    const outcome = block("columns", []);
    const call = block("call", []);

    const update = () => {
        const counts = cutoffs[slider.valueAsNumber];
        const [cutoff, tp, fp, fn, tn] = counts;
        shown.textContent = slider.ariaValueText = exactPercent(cutoff);
        outcome.replaceChildren(
            confusionMatrix(
                [readable(name), other],
                [
                    [tp, fn],
                    [fp, tn],
                ],
            ),
            ratesTable(counts, quotedClass(name)),
        );
        const model = history ? sqlLiteral(history.name) : "model";
        const sql = `decision_tree.with_cutoff(${model}, ${sqlLiteral(name)}, ${cutoff})`;
        call.replaceChildren(element("code", {}, [sql]), copyButton("Copy", sql));
        onChange(counts);
    };
    const reset = () => {
        slider.value = start;
        update();
    };
    slider.oninput = update;
    update();

    const sentence = [`Predict ${quotedClass(name)} from a probability of `, shown, " on"];
    return section("cutoff", "Choosing a cutoff", [
        note(
            `A lower cutoff finds more of ${quotedClass(name)}, and raises more false alarms. ${ownCutoffText(own)}`,
        ),
        element("label", { htmlFor: "slider" }, sentence),
        block("slider", [slider, element("button", { onclick: reset }, ["Reset"])]),
        outcome,
        call,
    ]);
}
