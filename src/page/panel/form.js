// The form for a row, and its prediction.
import { classChart, swatch } from "../bars.js";
import { classColour } from "../colours.js";
import { byId, element, line, note } from "../dom.js";
import { testedColumns } from "../model/load.js";
import { predict } from "../model/predict.js";
import { counted, predictionText, readable } from "../words.js";
import { Field } from "./field.js";

/** @param {Prediction} prediction */
function originText({ rule, walks }) {
    if (rule) {
        return `From rule ${rule.id}.`;
    }
    const [{ ends, leaf }] = walks;
    if (ends.length > 1) {
        const leaves = counted(ends.length, "leaf", "leaves");
        return `NULLs blend ${leaves}; the heaviest way ends at node ${leaf.id}.`;
    }
    return leaf.test ? `From node ${leaf.id}, where no branch takes it.` : `From leaf ${leaf.id}.`;
}

/**
 * @param {Model} model
 * @param {Prediction} prediction
 * @param {boolean} isBlank
 */
function resultOf(model, prediction, isBlank) {
    const value = model.isRegression ? String(prediction.mean) : model.classes[prediction.label];
    const hasChoice = model.decision !== undefined && !prediction.rule;
    return [
        line(
            `Predicted ${readable(model.target)}${isBlank ? ", with every value NULL" : ""}`,
            "note",
        ),
        element("data", { id: "prediction", value, title: value }, [
            model.isRegression ? "" : swatch(classColour(model, prediction.label)),
            element("span", { className: "line" }, [predictionText(model, prediction, 6)]),
        ]),
        ...classChart(model, prediction.parts, 1),
        note(
            originText(prediction) +
                (hasChoice ? " Class weights and costs choose the class." : ""),
        ),
    ];
}

/** @param {Feature[]} features those that cannot be read */
function refusalOf(features) {
    const names = features.map(({ name }) => readable(name)).join(", ");
    return [element("p", { className: "refusal" }, [`No prediction until you correct ${names}.`])];
}

/**
 * `onChange` gets no prediction while the form is blank or has an error.
 * @param {Model} model
 * @param {(prediction: Prediction | undefined) => void} onChange
 */
export function connectForm(model, onChange) {
    const form = byId("row");
    const fields = testedColumns(model).map((tested, i) => new Field(model, tested, i));
    const update = () => {
        const unread = fields.filter(({ isInvalid }) => isInvalid).map(({ column }) => column);
        const isBlank = fields.every(({ input }) => input.value === "");
        const inputs = new Map(fields.flatMap(({ keys }) => [...keys]));
        const prediction = unread.length > 0 ? undefined : predict(model, inputs);
        byId("result").replaceChildren(
            ...(prediction
                ? resultOf(model, prediction, isBlank && fields.length > 0)
                : refusalOf(unread)),
        );
        onChange(isBlank ? undefined : prediction);
    };
    form.append(...fields.map((field) => field.element));
    form.hidden = fields.length === 0;
    form.addEventListener("input", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    byId("clear").addEventListener("click", () => {
        fields.forEach((field) => field.clear());
        update();
    });
    update();
}
