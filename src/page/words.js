// The page's words for names, numbers and conditions.
import { classShare, rowsOf } from "./model/lift.js";
import { admittedAnswer, isMembership } from "./model/membership.js";

const UNSEEN_LETTERS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

export const DOT = " \u00b7 ";

/** @type {Record<CalendarPart, string>} */
const PART_LABELS = {
    hour: "hour",
    isodow: "ISO weekday",
    day: "day",
    month: "month",
    doy: "day of year",
};

/**
 * A name, category or class on one line: as it is, or as a JSON string if it could be misread.
 * @param {string} text
 */
export function readable(text) {
    if (!/^$|^["\s]|\s$|, |^null$/i.test(text) && text.search(UNSEEN_LETTERS) < 0) {
        return text;
    }
    return JSON.stringify(text).replace(
        UNSEEN_LETTERS,
        (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/**
 * The text behind what `readable` put in quotes.
 * @param {string} text
 */
export function unquoted(text) {
    try {
        return /^".*"$/s.test(text) ? String(JSON.parse(text)) : text;
    } catch {
        return text;
    }
}

/**
 * An SQL literal that is on one line, and valid whatever standard_conforming_strings is.
 * @param {string} text
 */
export function sqlLiteral(text) {
    const escaped = text.replace(/[\\\p{Cc}]/gu, (letter) =>
        letter === "\\" ? "\\\\" : `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    return `${escaped === text ? "" : "E"}'${escaped.replaceAll("'", "''")}'`;
}

/**
 * SQL has quotes of its own, so it gets more only for a letter that cannot be seen.
 * @param {string} sql
 */
function readableSql(sql) {
    return sql.search(UNSEEN_LETTERS) < 0 ? sql : readable(sql);
}

/**
 * A category or a bound. That of a feature from inside a column is an SQL literal.
 * @param {Feature} feature
 * @param {string} text
 */
function valueText({ from, type, part }, text) {
    if (!from) {
        return readable(text);
    }
    const isQuoted = !part && (/^(text|date|timestamp)/.test(type) || text.endsWith("Infinity"));
    return isQuoted ? readableSql(sqlLiteral(text)) : text;
}

/**
 * Names what a condition tests, as core/render/phrases.cpp does.
 * @param {Feature} feature
 */
export function featureText({ name, type, part, expression }) {
    if (expression) {
        return readableSql(expression);
    }
    const zone = type === "timestamptz" ? " AT TIME ZONE 'UTC'" : "";
    return part ? `extract(${part} FROM ${readable(name)}${zone})` : readable(name);
}

/**
 * A card has little room, and what tells two paths apart comes last.
 * @param {Feature} feature one from inside a column
 */
function briefSql({ name, part, from }) {
    const key = from?.path?.at(-1);
    if (key === undefined || (name.length <= 18 && !part)) {
        return name;
    }
    const element = from?.bare_element ?? JSON.stringify(from?.element);
    if (element) {
        return `\u2026 @> ${sqlLiteral(element)}`;
    }
    return `\u2026${part ? "" : " ->> "}${sqlLiteral(key)}`;
}

/**
 * Names it more briefly, for a card.
 * @param {Feature} feature
 */
export function featureLabel(feature) {
    const { name, part, from } = feature;
    const whole = from ? readableSql(briefSql(feature)) : readable(name);
    return part ? `${PART_LABELS[part]} of ${whole}` : whole;
}

/**
 * Rounds to some digits, but never within the whole part.
 * @param {number} number
 */
export function numberText(number, digits = 4) {
    const size = Math.abs(number);
    if (size >= 1e15 || (size > 0 && size < 1e-4)) {
        return Number(number.toPrecision(digits)).toExponential();
    }
    const rounded = size >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits));
    return String(rounded).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
    const number = numberText(count, 3);
    return `${number} ${number === "1" ? one : many}`;
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function rowsText(model, outcome) {
    const weight = rowsOf(outcome);
    if (outcome.events !== undefined) {
        return `${counted(outcome.events, "event")} in ${numberText(weight, 3)}`;
    }
    if (model.hasCovers) {
        return `cover ${numberText(weight, 3)}`;
    }
    return model.isWeighted ? `weight ${numberText(weight, 3)}` : counted(weight, "row");
}

/**
 * What the nodes' weights count.
 * @param {Model} model
 */
export function weightName({ hasRates, hasCovers, isWeighted }) {
    if (hasRates || hasCovers) {
        return hasRates ? "Exposure" : "Cover";
    }
    return isWeighted ? "Weight" : "Rows";
}

/** @param {{target: string, exposure?: string | null}} model */
export function targetText({ target, exposure }) {
    return readable(target) + (exposure ? ` per unit of ${readable(exposure)}` : "");
}

/**
 * Only all or nothing shows as 100% or 0%.
 * @param {number} share
 */
export function percentText(share, places = 0) {
    const step = 10 ** -places;
    const percent = Number((100 * share).toFixed(places));
    if (percent === 0 && share > 0) {
        return `<${step}%`;
    }
    return percent === 100 && share < 1 - 1e-9 ? `>${100 - step}%` : `${percent.toFixed(places)}%`;
}

/**
 * Keeps the digits of a rare class.
 * @param {number} share
 */
export function rateText(share) {
    return share < 0.1 ? `${numberText(100 * share, 2)}%` : percentText(share);
}

/**
 * @param {Model} model
 * @param {{label: number, mean: number}} outcome
 */
export function predictionText(model, { label, mean }, digits = 4) {
    return model.isRegression ? numberText(mean, digits) : readable(model.classes[label]);
}

/** @param {Model} model */
export function cutoffText({ cutoff, classes }) {
    return cutoff
        ? `A cutoff decides: ${readable(classes[cutoff.class])} is predicted from a probability of ${numberText(100 * cutoff.probability, 6)}% on.`
        : "";
}

/**
 * The share of the rows that have the predicted class.
 * @param {Outcome} outcome
 */
export function confidence(outcome) {
    return classShare(outcome, outcome.label);
}

/**
 * @param {string} text
 * @param {number} room
 */
function shortened(text, room) {
    const letters = [...text];
    return letters.length > room ? `${letters.slice(0, room - 1).join("")}\u2026` : text;
}

/**
 * @param {Feature} feature
 * @param {number[]} categories
 * @param {number} room in characters
 */
function listText(feature, categories, room) {
    /** @param {number[]} listed */
    const asManyAsFit = (listed) => {
        let text = "";
        for (const [shown, category] of listed.entries()) {
            const name = valueText(feature, feature.categories?.[category] ?? "");
            if (shown > 0 && text.length + name.length > room) {
                return { text, left: listed.length - shown };
            }
            text += shown > 0 ? `, ${name}` : shortened(name, room);
        }
        return { text, left: 0 };
    };
    const inOrder = asManyAsFit(categories);
    if (inOrder.left === 0) {
        return inOrder.text;
    }
    // A list that is cut short names the largest categories.
    const { ranks } = feature;
    const { text, left } = asManyAsFit(
        [...categories].sort((a, b) => (ranks.get(a) ?? ranks.size) - (ranks.get(b) ?? ranks.size)),
    );
    return left > 0 ? `${text} +${numberText(left)}\u00a0more` : text;
}

/**
 * The operator is left out where the values can stand alone, as on an edge.
 * @param {Condition} condition
 * @param {number} room
 * @param {boolean} standsAlone
 */
function knownText({ feature, above, upTo, among, except }, room, standsAlone) {
    const categories = among ?? except;
    if (!categories?.length) {
        const bounds = [
            above && `>\u00a0${valueText(feature, above.text)}`,
            upTo && `\u2264\u00a0${valueText(feature, upTo.text)}`,
        ];
        return bounds.filter(Boolean).join(" and ");
    }
    const list = listText(feature, categories, room);
    if (among && standsAlone) {
        return list;
    }
    if (categories.length === 1) {
        return `${among ? "=" : "\u2260"} ${list}`;
    }
    const operator = among ? "in" : "not in";
    return `${feature.from ? operator.toUpperCase() : operator} (${list})`;
}

/**
 * Whether 0 lies in the range, but goes another way, with the NULLs.
 * @param {Condition} condition
 */
function leavesOutZero({ feature, above, upTo, orNull }) {
    const isInRange = (!above || above.key < 0) && (!upTo || upTo.key >= 0);
    return feature.zeroIsMissing && !orNull && isInRange;
}

/**
 * @param {Condition} condition
 * @param {number} room for a list of categories, in characters
 */
export function valuesText(condition, room, standsAlone = false) {
    const unknown = condition.feature.zeroIsMissing ? "NULL or\u00a00" : "NULL";
    if (condition.among?.length === 0) {
        return condition.orNull ? `is ${unknown}` : "has no known value";
    }
    const answer = admittedAnswer(condition);
    if (answer !== undefined) {
        return `${answer ? "yes" : "no"}${condition.orNull ? " or\u00a0NULL" : ""}`;
    }
    const known = knownText(condition, room, standsAlone);
    const butZero = leavesOutZero(condition) ? " and not\u00a00" : "";
    if (known === "") {
        return condition.orNull ? "is anything" : `is not NULL${butZero}`;
    }
    const choices = [known + butZero, condition.orUnseen && "unseen", condition.orNull && unknown];
    return choices.filter(Boolean).join(" or\u00a0");
}

/**
 * What is tested, and the words that follow it.
 * @param {Condition} condition
 * @param {number} room
 */
export function conditionParts(condition, room) {
    const { feature, orNull } = condition;
    const tested = featureText(feature);
    const answer = admittedAnswer(condition);
    if (answer !== undefined) {
        return [answer ? tested : `NOT ${tested}`, orNull ? " or\u00a0NULL" : ""];
    }
    return [isMembership(feature) ? `(${tested})` : tested, ` ${valuesText(condition, room)}`];
}

/**
 * @param {Condition} condition
 * @param {number} room
 */
export function conditionText(condition, room) {
    return conditionParts(condition, room).join("");
}
