// How much more often a class occurs at a node than among all rows.

// A node that refresh left without rows keeps this, which must not pass for a count.
const TOKEN_WEIGHT = 1e-12;

/** @param {Outcome} outcome */
export function rowsOf({ weight }) {
    return Math.abs(weight / TOKEN_WEIGHT - 1) > 1e-6 ? weight : 0;
}

/**
 * @param {Outcome} outcome
 * @param {number} label
 */
export function classShare(outcome, label) {
    const weight = rowsOf(outcome);
    return weight > 0 ? (outcome.parts.find(([part]) => part === label)?.[1] ?? 0) / weight : 0;
}

/**
 * The class's share of all rows, or 0 for a rule set, which does not record that.
 * @param {Model} model
 * @param {number} label
 */
export function baseRate({ trees }, label) {
    return trees.length > 0 ? classShare(trees[0][0], label) : 0;
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 * @param {number} label
 */
export function liftOf(model, outcome, label) {
    const base = baseRate(model, label);
    return base > 0 ? classShare(outcome, label) / base : undefined;
}
