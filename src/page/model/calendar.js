// Reads dates and times as core/data/calendar.cpp does, as days or microseconds since 2000.
import { floorDivide, HIGHEST_KEY, LOWEST_KEY } from "./numbers.js";

export const SECOND = 1_000_000n;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;
export const DAY = 24n * HOUR;

// JavaScript's years end before PostgreSQL's do, but the calendar repeats every 400.
const DAYS_PER_ERA = 146_097;
const MILLIS_PER_DAY = 86_400_000;

const CLOCK = /^(\d\d?):([0-5]\d)(?::([0-5]\d|60)(?:\.(\d{1,9}))?)?$/;
const OFFSET = /^([+-])(0\d|1[0-5])(?::?([0-5]\d))?(?::?([0-5]\d))?$/;
const INSTANT = /^(\d{4,7})-(\d\d)-(\d\d)(?:[t ]([\d:.]+) ??([+-][\d:]+|z|utc)?)?( bc)?$/;

export const INFINITIES = new Map([
    ["-infinity", LOWEST_KEY],
    ["infinity", HIGHEST_KEY],
]);

/** @param {bigint | undefined} key */
export function ifInRange(key) {
    return key !== undefined && key >= LOWEST_KEY && key <= HIGHEST_KEY ? key : undefined;
}

/** @param {string[]} fields hours, then perhaps minutes and seconds */
function clockMicros([hours, minutes = "0", seconds = "0"]) {
    return BigInt(hours) * HOUR + BigInt(minutes) * MINUTE + BigInt(seconds) * SECOND;
}

/** @param {string} text */
export function readTime(text) {
    const match = CLOCK.exec(text);
    if (!match) {
        return undefined;
    }
    const tenths = BigInt((match[4] ?? "").padEnd(7, "0").slice(0, 7));
    const micros = clockMicros(match.slice(1)) + (tenths + 5n) / 10n;
    return micros <= DAY ? micros : undefined;
}

/** @param {string} text */
function readOffset(text) {
    const match = OFFSET.exec(text === "z" || text === "utc" ? "+00" : text);
    return match ? BigInt(`${match[1]}1`) * clockMicros(match.slice(2)) : undefined;
}

/**
 * @param {number} year
 * @param {number} month
 * @param {number} day
 */
function daysSince2000(year, month, day) {
    const eras = Math.floor((year - 2000) / 400);
    const date = new Date(Date.UTC(year - 400 * eras, month - 1, day));
    const days = (date.getTime() - Date.UTC(2000, 0, 1)) / MILLIS_PER_DAY + eras * DAYS_PER_ERA;
    return date.getUTCMonth() === month - 1 ? BigInt(days) : undefined;
}

/** @param {string} text */
function readInstant(text) {
    const match = INSTANT.exec(text);
    const year = Number(match?.[1]);
    if (!match || year < 1 || year > 5_874_897) {
        return undefined;
    }
    const [month, day, clock = "0:00", zone = "z", era] = match.slice(2);
    const days = daysSince2000(era ? 1 - year : year, Number(month), Number(day));
    const time = readTime(clock);
    const offset = readOffset(zone);
    if (days === undefined || time === undefined || offset === undefined) {
        return undefined;
    }
    return days * DAY + time - offset;
}

/** @param {string} text */
export function readTimestamp(text) {
    return INFINITIES.get(text) ?? ifInRange(readInstant(text));
}

/** @param {string} text */
export function readDate(text) {
    const micros = readInstant(text);
    return micros === undefined ? INFINITIES.get(text) : floorDivide(micros, DAY);
}

/**
 * As in SQL, an infinite value has no parts. A timestamptz is read in UTC.
 * @param {CalendarPart} part
 * @param {string} type
 * @param {bigint} key
 */
export function calendarPart(part, type, key) {
    if (key === LOWEST_KEY || key === HIGHEST_KEY) {
        return undefined;
    }
    const micros = type === "date" ? key * DAY : key;
    const days = floorDivide(micros, DAY);
    const date = new Date(Date.UTC(2000, 0, 1 + (Number(days) % DAYS_PER_ERA)));
    return {
        hour: Number((micros - days * DAY) / HOUR),
        isodow: date.getUTCDay() || 7,
        day: date.getUTCDate(),
        month: date.getUTCMonth() + 1,
        doy: 1 + (date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / MILLIS_PER_DAY,
    }[part];
}
