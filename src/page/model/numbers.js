// Reads numbers exactly as core/data/value.cpp does. Each reader gives undefined for other text.

export const LOWEST_KEY = -(2n ** 63n);
export const HIGHEST_KEY = 2n ** 63n - 1n;

// Where 0 is missing, so is any number this near to it.
export const NEAR_ZERO = Math.fround(1e-35);

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/;
const INFINITY = /^[+-]?inf(inity)?$/;

/**
 * @param {bigint} dividend
 * @param {bigint} divisor
 */
export function floorDivide(dividend, divisor) {
    return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

/**
 * A decimal as an exact fraction. An absurd exponent is cut to one that no type tells from it.
 * @param {string} text
 */
export function readFraction(text) {
    const match = DECIMAL.exec(text);
    if (!match) {
        return undefined;
    }
    const [, sign, whole, places = "", written = "0"] = match;
    const limit = text.length + 400;
    const exponent = Math.max(-limit, Math.min(Number(written) - places.length, limit));
    const digits = BigInt(sign + whole + places);
    const power = 10n ** BigInt(Math.abs(exponent));
    return exponent < 0 ? { over: digits, under: power } : { over: digits * power, under: 1n };
}

/** @param {string} text */
export function readDouble(text) {
    if (INFINITY.test(text)) {
        return text.startsWith("-") ? -Infinity : Infinity;
    }
    return DECIMAL.test(text) ? Number(text) : undefined;
}

/**
 * Rounding to a double first can land halfway between two reals, though the decimal lies to one
 * side. Its digits then decide.
 * @param {string} text
 */
export function readReal(text) {
    const double = readDouble(text);
    const exact = readFraction(text);
    if (double === undefined || !exact || Math.abs(double) >= 2 ** 128) {
        return double === undefined ? undefined : Math.fround(double);
    }
    const nearest = Math.max(-(2 ** 128), Math.min(Math.fround(double), 2 ** 128));
    const opposite = 2 * double - nearest;
    if (opposite === nearest || Math.fround(opposite) !== opposite) {
        return Math.fround(double);
    }
    const excess = (exact.over << 150n) - BigInt(double * 2 ** 150) * exact.under;
    const side = excess > 0n ? Math.max : Math.min;
    return Math.fround(excess === 0n ? double : side(nearest, opposite));
}

/**
 * The key counts quarters: even for whole numbers and halves, which thresholds are, and odd for
 * all that lies between two of those.
 * @param {string} text
 */
export function readInteger(text) {
    const exact = readFraction(INFINITY.test(text) ? text.replace(/inf.*/, "1e99") : text);
    if (!exact) {
        return undefined;
    }
    const halves = floorDivide(2n * exact.over, exact.under);
    const quarters = 2n * halves + (halves * exact.under === 2n * exact.over ? 0n : 1n);
    return quarters < 4n * LOWEST_KEY ? 4n * LOWEST_KEY : quarters;
}
