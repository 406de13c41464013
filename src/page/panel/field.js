// The form's field for one feature.
import { element, line } from "../dom.js";
import { isTextual, readValue } from "../model/values.js";
import { readable, unquoted } from "../words.js";

const MOST_SUGGESTIONS = 200;

export class Field {
    /**
     * @param {Model} model
     * @param {Feature} feature
     * @param {number} position
     */
    constructor(model, feature, position) {
        this.model = model;
        this.feature = feature;
        /** @type {ReturnType<typeof readValue>} */
        this.value = {};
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
                line(readable(feature.name), "name"),
                line(feature.type, "type"),
            ]),
            this.input,
            this.message,
        ]);
        if (feature.categories) {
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
        for (const category of this.feature.categories ?? []) {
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
        const { type, positions } = this.feature;
        const typed = this.input.value;
        const inner = isTextual(type) ? unquoted(typed) : typed;
        return positions.has(typed) && !positions.has(inner) ? typed : inner;
    }

    #read() {
        const isEmpty = this.input.value === "";
        this.value = isEmpty ? {} : readValue(this.model, this.feature, this.#text());
        this.message.textContent = this.value.error ?? this.value.note ?? "";
        this.input.setAttribute("aria-invalid", String(Boolean(this.value.error)));
    }
}
