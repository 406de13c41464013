// The form for a row.
import { byId } from "../dom.js";
import { testedColumns } from "../model/load.js";
import { predict } from "../model/predict.js";
import { Field } from "./field.js";
import { refusalOf, resultOf } from "./result.js";

/** On a phone the result floats over the form, and may grow over the field that is being typed in. */
function uncoverFocus() {
    const field = document.activeElement?.closest(".field");
    if (field && getComputedStyle(byId("result")).position === "sticky") {
        const covered =
            field.getBoundingClientRect().bottom - byId("result").getBoundingClientRect().top;
        window.scrollBy(0, Math.max(0, covered));
    }
}

/**
 * `onChange` is first called when the form is entered, so that a page opens on the plain tree. It
 * gets no prediction while the form has an error.
 * @param {Model} model
 * @param {(prediction: Prediction | undefined) => void} onChange
 */
export function connectForm(model, onChange) {
    const form = byId("row");
    const fields = testedColumns(model).map((tested, i) => new Field(model, tested, i));
    const answer = () => {
        const unread = fields.filter(({ isInvalid }) => isInvalid).map(({ column }) => column);
        const isBlank = fields.length > 0 && fields.every(({ keys }) => keys.size === 0);
        const doubts = fields.flatMap(({ doubt }) => doubt ?? []);
        const inputs = new Map(fields.flatMap(({ keys }) => [...keys]));
        const prediction = unread.length > 0 ? undefined : predict(model, inputs);
        byId("result").replaceChildren(
            ...(prediction
                ? resultOf(model, prediction, { isBlank, doubts })
                : refusalOf(unread, doubts)),
        );
        return prediction;
    };
    const update = () => {
        onChange(answer());
        uncoverFocus();
    };
    form.append(...fields.map((field) => field.element));
    form.hidden = fields.length === 0;
    form.addEventListener("focusin", update, { once: true });
    form.addEventListener("focusin", uncoverFocus);
    form.addEventListener("input", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    byId("clear").addEventListener("click", () => {
        fields.forEach((field) => field.clear());
        update();
    });
    answer();
}
