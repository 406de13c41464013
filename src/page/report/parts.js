// The building blocks of the report's sections, and the words that they share.
import { element, note } from "../dom.js";
import { numberText, readable } from "../words.js";

export const RARE_SHARE = 0.1;

/**
 * @param {string} id
 * @param {string} heading
 * @param {(Node | string)[]} content
 */
export function section(id, heading, content) {
    return element("section", { id }, [element("h2", {}, [heading]), ...content]);
}

/**
 * @param {string} heading
 * @param {Node} content
 * @param {string} remark
 */
export function figure(heading, content, remark) {
    const caption = element("figcaption", {}, [heading]);
    return element("figure", {}, [caption, content, remark && note(remark)]);
}

/**
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export function block(className, content) {
    return element("div", { className }, content);
}

/**
 * Leaves out the facts that have no value.
 * @param {[name: string, value: Node | string | null | undefined][]} facts
 */
export function factList(facts) {
    const pairs = facts.flatMap(([name, value]) =>
        value ? [element("dt", {}, [name]), element("dd", {}, [value])] : [],
    );
    return element("dl", {}, pairs);
}

/**
 * The first cell of each row heads it.
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function plainTable(headings, rows) {
    const top = headings.map((name) => element("th", { scope: "col" }, [name]));
    const lines = rows.map(([first, ...others]) =>
        element("tr", {}, [
            element("th", { scope: "row" }, [first]),
            ...others.map((cell) => element("td", {}, [cell])),
        ]),
    );
    return element("table", {}, [
        element("thead", {}, [element("tr", {}, top)]),
        element("tbody", {}, lines),
    ]);
}

/**
 * A rounded figure that keeps all its digits for a tooltip, or a dash if it is not defined.
 * @param {number | null | undefined} value
 * @param {(value: number) => string} text
 */
export function datum(value, text) {
    return typeof value === "number" && Number.isFinite(value)
        ? element("data", { value: String(value), title: String(value) }, [text(value)])
        : element("span", { title: "It is not defined for these rows." }, ["\u2013"]);
}

/**
 * Keeps the digits of a share near 0 or 1.
 * @param {number} share
 */
export function shareText(share) {
    const rest = Math.min(share, 1 - share);
    const places =
        rest > 1e-12 && rest < 0.01 ? Math.min(6, 1 - Math.floor(Math.log10(100 * rest))) : 1;
    return `${(100 * share).toFixed(places)}%`;
}

/** @param {number} probability */
export function exactPercent(probability) {
    return `${numberText(100 * probability, 6)}%`;
}

/** @param {ClassFigures} classes */
export function classInQuestion({ listed, label }) {
    return /** @type {ListedClass} */ (listed.find((one) => one.label === label));
}

/**
 * In a sentence, a class such as "no" or "1" needs quotes.
 * @param {string} name
 */
export function quotedClass(name) {
    return readable(name) === name ? `\u201c${name}\u201d` : readable(name);
}

/**
 * Says so if a figure rests on fewer rows than were judged.
 * @param {ReportData} data
 * @param {number} rows
 */
export function sampleText(data, rows) {
    return rows < data.rows ? ` From a random sample of ${numberText(rows)} rows.` : "";
}
