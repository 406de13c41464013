// What the box of a leaf or a rule says.
import { classShare, liftOf, rowsOf } from "./model/lift.js";
import {
    confidence,
    DOT,
    numberText,
    percentText,
    predictionText,
    rateText,
    readable,
    rowsText,
} from "./words.js";

/**
 * The prediction, or the featured class's share.
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function verdictText(model, outcome) {
    const { featured, classes } = model;
    return featured === undefined || rowsOf(outcome) === 0
        ? predictionText(model, outcome)
        : `${rateText(classShare(outcome, featured))} ${readable(classes[featured])}`;
}

/**
 * The rows behind that.
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function supportText(model, outcome) {
    const rows = rowsText(model, outcome);
    if (rowsOf(outcome) === 0) {
        return rows;
    }
    if (model.featured === undefined) {
        return model.isRegression ? rows : rows + DOT + percentText(confidence(outcome));
    }
    const lift = liftOf(model, outcome, model.featured);
    return lift === undefined ? rows : `${rows}${DOT}lift ${numberText(lift, 2)}`;
}
