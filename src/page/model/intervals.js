// Reads an interval as microseconds, at 30 days a month. It takes the common part of PostgreSQL's
// syntax, and refuses the rest, along with whatever the server would round.
import { DAY, HOUR, ifInRange, INFINITIES, MINUTE, SECOND } from "./calendar.js";
import { readFraction } from "./numbers.js";

const MONTH = 30n * DAY;
const YEAR = 12n * MONTH;

/** @type {[RegExp, bigint][]} */
const UNITS = [
    [/^(y|yrs?|years?)$/, YEAR],
    [/^(mons?|months?)$/, MONTH],
    [/^(w|weeks?)$/, 7n * DAY],
    [/^(d|days?)$/, DAY],
    [/^(h|hrs?|hours?)$/, HOUR],
    [/^(m|mins?|minutes?)$/, MINUTE],
    [/^(s|secs?|seconds?)$/, SECOND],
];

const AMOUNT = String.raw`\d+(?:\.\d+)?`;
const IN_WORDS = new RegExp(
    String.raw`^(?:@ )?((?:[+-]?${AMOUNT} ?[a-z]+ )*?)` +
        String.raw`(?:([+-]?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? )?(ago )?$`,
);
const IN_ISO = new RegExp("^P#Y#M#W#D(?:T#H#M#S)?$".replace(/#(.)/g, `(?:(-?${AMOUNT})$1)?`));

/** @param {[amount: string, unit: bigint | undefined][]} terms */
function addTerms(terms) {
    let sum = 0n;
    for (const [amount, unit] of terms) {
        const exact = readFraction(amount);
        const grain = unit === YEAR ? MONTH : 1n;
        if (!exact || !unit || (exact.over * unit) % (exact.under * grain) !== 0n) {
            return undefined;
        }
        sum += (exact.over * unit) / exact.under;
    }
    const units = new Set(terms.map(([, unit]) => unit));
    return terms.length > 0 && units.size === terms.length ? ifInRange(sum) : undefined;
}

/** @param {string} text */
function readWords(text) {
    const match = IN_WORDS.exec(`${text.replace(/ +/g, " ")} `);
    if (!match) {
        return undefined;
    }
    const [, words, sign, hours, minutes, seconds = "0", ago] = match;
    /** @type {Parameters<typeof addTerms>[0]} */
    const terms = [...words.matchAll(/([-+\d.]+) ?([a-z]+)/g)].map(([, amount, name]) => [
        amount,
        UNITS.find(([names]) => names.test(name))?.[1],
    ]);
    if (hours) {
        terms.push([sign + hours, HOUR], [sign + minutes, MINUTE], [sign + seconds, SECOND]);
    }
    const sum = addTerms(terms);
    return sum && ago ? -sum : sum;
}

/** @param {string} text as it was typed, since ISO 8601 wants capitals */
export function readInterval(text) {
    const amounts = IN_ISO.exec(text)?.slice(1);
    if (amounts) {
        return addTerms(amounts.flatMap((amount, i) => (amount ? [[amount, UNITS[i][1]]] : [])));
    }
    return INFINITIES.get(text.toLowerCase()) ?? readWords(text.toLowerCase());
}
