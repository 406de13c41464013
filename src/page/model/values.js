// Converts typed text to what a model's tests compare, as core/predict/input.cpp does.
import { readable } from "../words.js";
import { calendarPart, readDate, readTime, readTimestamp } from "./calendar.js";
import { readInterval } from "./intervals.js";
import { NEAR_ZERO, readDouble, readInteger, readReal } from "./numbers.js";

const FALSE_THEN_TRUE = ["false", "true", "f", "t", "no", "yes", "n", "y", "off", "on", "0", "1"];
const UUID = /^([\da-f]{8})(-?)([\da-f]{4})\2([\da-f]{4})\2([\da-f]{4})\2([\da-f]{12})$/;

/** @param {string} text */
function readBoolean(text) {
    const found = FALSE_THEN_TRUE.indexOf(text);
    return found < 0 ? undefined : found % 2;
}

/** @param {string} text */
function readUuid(text) {
    const match = UUID.exec(lowerAscii(text).replace(/^\{(.*)\}$/, "$1"));
    return match ? [match[1], ...match.slice(3)].join("-") : undefined;
}

/** @param {string} text */
function lowerAscii(text) {
    return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

const A_NUMBER = "a number, as in -12.5";
const AN_INSTANT = "a date and time, as in 2024-03-01 14:30";

/** @type {Record<string, [read: (text: string) => Key | undefined, wanted: string]>} */
const KEYED_TYPES = {
    boolean: [readBoolean, "true or false"],
    integer: [readInteger, A_NUMBER],
    real: [readReal, A_NUMBER],
    "double precision": [readDouble, A_NUMBER],
    numeric: [readDouble, A_NUMBER],
    date: [readDate, "a date, as in 2024-03-01"],
    time: [readTime, "a time, as in 14:30:00"],
    timestamp: [readTimestamp, AN_INSTANT],
    timestamptz: [readTimestamp, `${AN_INSTANT}+01`],
    interval: [readInterval, "an interval, as in 3 days 04:00:00 or P3DT4H"],
};

/** @type {Record<string, (text: string) => string | undefined>} */
const TEXTUAL_TYPES = {
    text: (text) => text,
    enum: (text) => text,
    char: (text) => text.replace(/ +$/, ""),
    citext: lowerAscii,
    uuid: readUuid,
};

/** @param {string} type */
export function isTextual(type) {
    return type in TEXTUAL_TYPES;
}

/** @param {string} type */
export function isNumeric(type) {
    return KEYED_TYPES[type]?.[1] === A_NUMBER;
}

/**
 * @param {string} type one that is not textual
 * @param {string} text
 */
export function readKey(type, text) {
    const trimmed = text.replace(/^[ \t]+|[ \t]+$/g, "");
    return KEYED_TYPES[type][0](type === "interval" ? trimmed : lowerAscii(trimmed));
}

/**
 * The server folds letters outside ASCII by its locale, which the model does not record.
 * @param {Feature} feature
 * @param {string} text
 */
function hangsOnLocale(feature, text) {
    /** @param {string} spelling */
    const folded = (spelling) =>
        [...spelling].map((letter) => [...letter.toLowerCase()][0]).join("");
    const spellings = [text.toLowerCase(), folded(text)];
    return feature.type === "citext" && spellings.some((lower) => feature.positions.has(lower));
}

/**
 * With no key the value is unknown, and with an error there is no prediction.
 * @param {Model} model
 * @param {Feature} feature
 * @param {string} text
 * @returns {{key?: Key, note?: string, error?: string}}
 */
export function readValue(model, feature, text) {
    const { type } = feature;
    const isFlag = feature.isImported && isNumeric(type) && (text === "true" || text === "false");
    const spelled = isFlag ? String(Number(text === "true")) : text;
    const value = isTextual(type) ? TEXTUAL_TYPES[type](text) : readKey(type, spelled);
    if (value === undefined) {
        const wanted = KEYED_TYPES[type]?.[1] ?? "a uuid, of 32 hexadecimal digits";
        const isNan = isNumeric(type) && /^ *nan *$/i.test(text);
        return isNan ? { note: "NaN counts as NULL." } : { error: `Write ${wanted}.` };
    }
    if (feature.zeroIsMissing && Math.abs(Number(value)) <= NEAR_ZERO) {
        return { note: "0 counts as NULL." };
    }
    if (feature.part) {
        const number = calendarPart(feature.part, type, /** @type {bigint} */ (value));
        return number === undefined
            ? { note: "An infinite value has no calendar parts, so they count as NULL." }
            : { key: readInteger(String(number)) };
    }
    const key = feature.categories ? feature.positions.get(value) : /** @type {Key} */ (value);
    if (key !== undefined) {
        return { key };
    }
    if (hangsOnLocale(feature, text)) {
        return { error: "Write it in lower case: how these letters fold depends on the database." };
    }
    const cause = feature.isOpenEnded ? "Not listed by the model" : "Not met in training";
    if (feature.typical !== undefined) {
        const middle = feature.categories?.[feature.typical];
        const meaning =
            middle === undefined
                ? "a category that no branch lists"
                : `the middle category, ${readable(middle)}`;
        return { key: feature.typical, note: `${cause}, so it counts as ${meaning}.` };
    }
    return model.refusesUnseen
        ? { error: `${cause}, and this model refuses such values.` }
        : { note: `${cause}, so it counts as NULL.` };
}
