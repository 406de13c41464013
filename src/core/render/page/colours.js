// Colours that colour-blind readers can tell apart.

const OKABE_ITO = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];
const PAUL_TOL = ["#332288", "#882255", "#999933", "#44aa99", "#aa4499", "#117733", "#ddcc77"];
export const PALETTE = [...OKABE_ITO, ...PAUL_TOL, "#cc6677", "#88ccee"];

/** @param {number} label */
export function classColour(label) {
    return PALETTE[label % PALETTE.length];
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
    return model.isRegression ? levelColour(meanLevel(model, mean)) : classColour(label);
}
