// What a person probably meant by a text that the server would read otherwise, or refuse.
import { unquoted } from "../words.js";
import { isNumeric, isTextual } from "./values.js";

const THOUSANDS = /^\s*[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?\s*$/;

// In a shorter word, one other letter makes another word.
const SHORTEST_MISSPELT = 5;

/**
 * Reads back the page's own spellings: NULL, 7,500 and quoted text. A category that is spelled
 * that way comes first.
 * @param {Feature} column
 * @param {string} typed
 * @returns {string | undefined} nothing for NULL
 */
export function meantText({ type, positions }, typed) {
    if (typed === "") {
        return undefined;
    }
    if (/^\s*null\s*$/i.test(typed)) {
        return positions.has(type === "citext" ? typed.toLowerCase() : typed) ? typed : undefined;
    }
    if (isNumeric(type) && THOUSANDS.test(typed)) {
        return typed.replaceAll(",", "");
    }
    const inner = isTextual(type) ? unquoted(typed) : typed;
    return positions.has(typed) && !positions.has(inner) ? typed : inner;
}

/**
 * Drops case, accents and spaces.
 * @param {string} text
 */
function bareLetters(text) {
    return text
        .normalize("NFD")
        .replace(/[\s\u0300-\u036f]/g, "")
        .toLowerCase();
}

/**
 * Whether one letter added, dropped or changed makes them equal.
 * @param {string} a
 * @param {string} b
 */
function differByOne(a, b) {
    let at = 0;
    while (at < a.length && a[at] === b[at]) {
        at++;
    }
    const [restA, restB] = [a.slice(at + 1), b.slice(at + 1)];
    return restA === restB || restA === b.slice(at) || a.slice(at) === restB;
}

/**
 * @param {Feature} column
 * @param {string} text
 */
export function nearCategory({ type, categories = [] }, text) {
    if (!isTextual(type)) {
        return undefined;
    }
    const wanted = bareLetters(text);
    const bare = categories.map(bareLetters);
    const same = bare.indexOf(wanted);
    if (same >= 0 || wanted.length < SHORTEST_MISSPELT) {
        return same >= 0 ? categories[same] : undefined;
    }
    return categories.find((_, i) => differByOne(bare[i], wanted));
}
