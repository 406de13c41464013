// Colours that colour-blind readers can tell apart.
import { baseRate, classShare } from "./model/lift.js";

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
 * From grey to the class's colour by the lift's logarithm, or a rare class would always be pale.
 * @param {Model} model
 * @param {number} label
 * @param {number} share
 */
export function shareColour(model, label, share) {
    const base = baseRate(model, label);
    const level = base > 0 ? Math.log1p(share / base) / Math.log1p(1 / base) : share;
    return `color-mix(in srgb, ${classColour(model, label)} ${Math.round(100 * level)}%, #d5dbe1)`;
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function outcomeColour(model, outcome) {
    const { label, mean } = outcome;
    if (model.featured !== undefined) {
        return shareColour(model, model.featured, classShare(outcome, model.featured));
    }
    return model.isRegression ? levelColour(meanLevel(model, mean)) : classColour(model, label);
}
