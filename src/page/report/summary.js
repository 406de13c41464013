// What a reader must know first: the main figures in words, and why they may mislead.
import { element, note } from "../dom.js";
import { counted, numberText, percentText, readable } from "../words.js";
import { recallAmongTop } from "./curves.js";
import { METRICS } from "./metrics.js";
import { block, classInQuestion, datum, quotedClass, RARE_SHARE, shareText } from "./parts.js";

const FEW_ROWS = 30;

/** @param {ReportData} data */
function warnings({ model, rows, weight, is_weighted: isWeighted, classes, metrics, baseline }) {
    const texts = [];
    if (model.rows === rows) {
        texts.push(
            "These are probably the rows that the model was trained on, since there are just as many. " +
                "If so, the figures flatter it. Judge it on rows that it has not seen.",
        );
    }
    const own = classes && classInQuestion(classes);
    if (rows < FEW_ROWS) {
        texts.push(`With only ${counted(rows, "row")}, the figures are very uncertain.`);
    } else if (own && (own.actual / weight) * rows < FEW_ROWS) {
        const few = counted(Math.round((own.actual / weight) * rows), "row is", "rows are");
        texts.push(
            `Only ${isWeighted ? "the worth of " : ""}${few} ${quotedClass(own.name)}, so the figures about that class are very uncertain.`,
        );
    }
    if (classes && classes.unseen > 0) {
        texts.push(
            `${shareText(classes.unseen / weight)} of the rows have a class that training never met. They count as errors.`,
        );
    }
    const loss = model.metric;
    const [ofModel, ofBaseline] = [metrics[loss] ?? 0, baseline[loss] ?? 0];
    if (ofBaseline > 0 && ofModel >= ofBaseline * (1 - 1e-9)) {
        texts.push(
            `On these rows the model's ${classes ? "probabilities" : "predictions"} are no better than the baseline's.`,
        );
    }
    return texts.map((text) => element("p", { className: "warning" }, [text]));
}

/**
 * @param {ReportData} data
 * @param {ClassFigures} classes
 */
function classFindings({ weight, model }, classes) {
    const { name, actual, predicted, both } = classInQuestion(classes);
    const quoted = quotedClass(name);
    const share = `${shareText(actual / weight)} of the rows have ${readable(model.target)} ${quoted}.`;
    if (classes.curve.length === 0) {
        return [share];
    }
    const top = recallAmongTop(classes.curve, 0.1);
    return [
        `${share} The tenth that the model ranks likeliest holds about ${percentText(top)} of them, ` +
            `${numberText(top / 0.1, 2)} times as many as a random tenth.`,
        predicted > 0
            ? `As it decides now, it finds ${percentText(both / actual)} of the ${quoted} rows, and is right ${percentText(both / predicted)} of the time when it predicts ${quoted}.`
            : `As it decides now, it never predicts ${quoted}. It needs a lower cutoff to do so.`,
        ...(classes.count === 2 && actual < RARE_SHARE * weight
            ? ["Accuracy says little about so rare a class. Go by average precision and lift."]
            : []),
    ];
}

/**
 * @param {ReportData} data
 * @param {NumberFigures} numbers
 */
function numberFindings({ model, metrics }, { misses: [median, high], mean }) {
    const target = readable(model.target);
    const coverage =
        typeof metrics.coverage === "number"
            ? [`Its intervals hold ${shareText(metrics.coverage)} of the actual values.`]
            : [];
    if (model.exposure !== null) {
        return [
            `All figures are rates: ${target} for one unit of ${readable(model.exposure)}, which is ${numberText(mean)} overall. ` +
                "A single row's rate is mostly chance, so go by the deviance and by the means of groups.",
        ];
    }
    if (model.metric === "pinball_loss") {
        return [
            `It predicts the ${model.quantile} quantile of ${target}, not the mean. ` +
                "So go by the pinball loss: the other figures count its intended distance from the mean as an error.",
            ...coverage,
        ];
    }
    return [
        `Half of the predictions are within ${numberText(median)} of the actual value, and 9 in 10 are within ${numberText(high)}. ` +
            `The mean ${target} is ${numberText(mean)}.`,
        ...coverage,
    ];
}

/** @param {ReportData} data */
function featureFindings({ importance }) {
    const main = importance.features.filter(([, rise]) => rise > 0).slice(0, 3);
    const names = new Intl.ListFormat("en-GB").format(main.map(([name]) => readable(name)));
    return main.length > 0 ? [`It relies most on ${names}.`] : [];
}

/** @param {ReportData} data */
function mainMetrics({ classes, model: { metric } }) {
    if (classes) {
        return ["auc", "average_precision", "accuracy"];
    }
    return ["mae", "rmse"].includes(metric) ? ["mae", "rmse", "r2"] : [metric, "mae", "rmse"];
}

/** @param {ReportData} data */
export function summarySection(data) {
    const { metrics, baseline, classes, numbers } = data;
    const tiles = mainMetrics(data).map((key) => {
        const [name, , text] = METRICS[key];
        const beside = note("baseline ");
        beside.append(datum(baseline[key], text));
        return block("tile", [
            note(name),
            element("strong", {}, [datum(metrics[key], text)]),
            beside,
        ]);
    });
    const findings = [
        ...(classes ? classFindings(data, classes) : []),
        ...(numbers ? numberFindings(data, numbers) : []),
        ...featureFindings(data),
    ];
    return element("section", { id: "findings", ariaLabel: "In short" }, [
        ...warnings(data),
        block("tiles", tiles),
        element(
            "ul",
            {},
            findings.map((text) => element("li", {}, [text])),
        ),
    ]);
}
