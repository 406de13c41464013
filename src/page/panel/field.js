// The form's field for one column, from which its calendar parts are read too.
import { element, line } from "../dom.js";
import { isTextual, readValue } from "../model/values.js";
import { readable, unquoted } from "../words.js";

const MOST_SUGGESTIONS = 200;

export class Field {
    /**
     * @param {Model} model
     * @param {TestedColumn} tested
     * @param {number} position
     */
    constructor(model, { column, features }, position) {
        this.model = model;
        this.column = column;
        this.features = features;
        /** @type {Inputs} */
        this.keys = new Map();
        this.isInvalid = false;
        this.message = element("p", { id: `message-${position}`, className: "message" });
        this.input = element("input", {
            id: `field-${position}`,
            type: "search",
            placeholder: "NULL",
            spellcheck: false,
            autocapitalize: "off",
        });
        this.input.setAttribute("aria-describedby", this.message.id);
        this.input.addEventListener("input", () => this.#read());
        this.element = element("div", { className: "field" }, [
            element("label", { htmlFor: this.input.id }, [
                line(readable(column.name), "name"),
                line(column.type, "type"),
            ]),
            this.input,
            this.message,
        ]);
        if (column.categories) {
            const list = this.element.appendChild(element("datalist", { id: `list-${position}` }));
            this.input.setAttribute("list", list.id);
            for (const type of ["focus", "input"]) {
                this.input.addEventListener(type, () => list.replaceChildren(...this.#suggest()));
            }
        }
    }

    clear() {
        this.input.value = "";
        this.#read();
    }

    #suggest() {
        const typed = this.input.value.toLowerCase();
        const options = [];
        for (const category of this.column.categories ?? []) {
            const value = readable(category);
            if (value.toLowerCase().includes(typed)) {
                options.push(element("option", { value }));
            }
            if (options.length === MOST_SUGGESTIONS) {
                break;
            }
        }
        return options;
    }

    /** Quotes spell what a field cannot hold, unless they are part of the only such category. */
    #text() {
        const { type, positions } = this.column;
        const typed = this.input.value;
        const inner = isTextual(type) ? unquoted(typed) : typed;
        return positions.has(typed) && !positions.has(inner) ? typed : inner;
    }

    #read() {
        const known = this.input.value === "" ? [] : this.features;
        const values = known.map((feature) => readValue(this.model, feature, this.#text()));
        const error = values.find((value) => value.error)?.error;
        this.keys = new Map(known.map((feature, i) => [feature, values[i].key]));
        this.isInvalid = error !== undefined;
        this.message.textContent = error ?? values.find((value) => value.note)?.note ?? "";
        this.input.setAttribute("aria-invalid", String(this.isInvalid));
    }
}
