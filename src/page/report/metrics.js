// The model's metrics beside those of a guess that knows no feature.
import { element, note } from "../dom.js";
import { numberText, targetText } from "../words.js";
import { datum, plainTable, quotedClass, section, shareText } from "./parts.js";

/** @param {number} value */
const threePlaces = (value) => (Math.abs(value) < 0.01 ? numberText(value, 2) : value.toFixed(3));

// Where outcomes are mostly chance, even a good model is close to the baseline.
/** @param {number} value */
const fiveDigits = (value) => numberText(value, 5);

/** @type {Record<string, [name: string, meaning: string, text: (value: number) => string]>} */
export const METRICS = {
    auc: ["AUC", "How well it ranks a class's rows above the others; 1 is best", threePlaces],
    average_precision: ["Average precision", "Precision over all cutoffs; 1 is best", threePlaces],
    accuracy: ["Accuracy", "The share of predictions that are right", shareText],
    balanced_accuracy: [
        "Balanced accuracy",
        "The same, with all classes counting alike",
        shareText,
    ],
    kappa: ["Kappa", "Agreement beyond chance; 1 is best", threePlaces],
    log_loss: ["Log loss", "The error of the probabilities; lower is better", threePlaces],
    brier: ["Brier score", "Their squared error; lower is better", threePlaces],
    cost: ["Cost", "The mean cost of a prediction; lower is better", threePlaces],
    poisson_deviance: ["Poisson deviance", "The error of the counts; lower is better", fiveDigits],
    gamma_deviance: ["Gamma deviance", "The error of the ratios; lower is better", fiveDigits],
    tweedie_deviance: ["Tweedie deviance", "The error of the amounts; lower is better", fiveDigits],
    pinball_loss: ["Pinball loss", "The error of the quantile; lower is better", fiveDigits],
    huber_loss: [
        "Huber loss",
        "An error that wild values sway little; lower is better",
        fiveDigits,
    ],
    mae: ["Mean absolute error", "How far a prediction is off, on average", numberText],
    rmse: ["RMS error", "The same, with large errors counting more", numberText],
    r2: ["R\u00b2", "The share of the variance that it explains; 1 is best", threePlaces],
};

/** @param {ClassFigures} classes */
function classesText({ count, listed, positive, unseen }) {
    if (count > 2 || unseen > 0) {
        return " AUC and average precision are means over the classes.";
    }
    return count === 2
        ? ` Average precision is that of ${quotedClass(listed[positive].name)}.`
        : "";
}

/** @type {Record<string, string>} */
const OTHER_BASELINES = {
    pinball_loss: " For the pinball loss, it predicts their own quantile.",
    huber_loss: " For the Huber loss, it predicts their median.",
};

/** @param {ReportData} data */
export function metricsSection({ metrics, baseline, classes, numbers, model }) {
    const rows = Object.entries(METRICS)
        .filter(([key]) => key in baseline)
        .map(([key, [name, meaning, text]]) => [
            element("span", {}, [name, element("span", { className: "note" }, [meaning])]),
            datum(metrics[key], text),
            datum(baseline[key], text),
        ]);
    const mean =
        numbers && `the mean ${targetText(model)} of these rows, ${numberText(numbers.mean)}`;
    const remark = classes
        ? "The baseline gives every row the commonest class of these rows, and the classes' shares as probabilities." +
          classesText(classes)
        : `The baseline always predicts ${mean}.${OTHER_BASELINES[model.metric] ?? ""}`;
    return section("metrics", "Against the baseline", [
        plainTable(["Metric", "Model", "Baseline"], rows),
        note(remark),
    ]);
}
