// How much more often a class occurs at a node than among all rows.

/**
 * @param {Outcome} outcome
 * @param {number} label
 */
export function classShare({ parts, weight }, label) {
    return (parts.find(([part]) => part === label)?.[1] ?? 0) / weight;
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
