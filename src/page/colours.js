// Colours that colour-blind readers can tell apart.

/**
 * @param {Model} model
 * @param {number} label
 */
export function classColour({ palette }, label) {
    return palette[label % palette.length];
}

/**
 * Where a mean lies among the model's, from 0 to 1.
 * @param {Model} model
 * @param {number} mean
 */
export function meanLevel({ means: [least, greatest] }, mean) {
    return greatest > least ? (mean - least) / (greatest - least) : 0.5;
}

/**
 * From pale to dark blue.
 * @param {number} level
 */
export function levelColour(level) {
    return `hsl(205 75% ${Math.round(80 - 56 * level)}%)`;
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function outcomeColour(model, { label, mean }) {
    return model.isRegression ? levelColour(meanLevel(model, mean)) : classColour(model, label);
}
