// The form's field for one column, from which its calendar parts are read too.
import { element, line } from "../dom.js";
import { meantText, nearCategory } from "../model/spelling.js";
import { readValue } from "../model/values.js";
import { readable } from "../words.js";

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
        /** @type {Doubt | undefined} */
        this.doubt = undefined;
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
                line(readable(column.name), column.from ? "name expression" : "name"),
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

    /**
     * @param {string} text one that got a message
     * @returns {Doubt | undefined}
     */
    #doubtOf(text) {
        const near = nearCategory(this.column, text);
        const said = `${readable(this.column.name)} = ${readable(text)}: ${this.message.textContent}`;
        if (near === undefined) {
            return this.isInvalid ? undefined : { text: said };
        }
        const accept = () => {
            this.input.value = readable(near);
            this.input.focus();
            this.input.dispatchEvent(new Event("input", { bubbles: true }));
        };
        return { text: said, match: { text: readable(near), accept } };
    }

    #read() {
        const text = meantText(this.column, this.input.value);
        const known = text === undefined ? [] : this.features;
        const values = known.map((feature) => readValue(this.model, feature, text ?? ""));
        const error = values.find((value) => value.error)?.error;
        this.keys = new Map(known.map((feature, i) => [feature, values[i].key]));
        this.isInvalid = error !== undefined;
        this.message.textContent = error ?? values.find((value) => value.note)?.note ?? "";
        this.doubt =
            text !== undefined && this.message.textContent ? this.#doubtOf(text) : undefined;
        this.input.setAttribute("aria-invalid", String(this.isInvalid));
    }
}
