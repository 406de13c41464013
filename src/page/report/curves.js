// The ROC, precision-recall, lift and calibration curves of one class.
import { note } from "../dom.js";
import { numberText } from "../words.js";
import {
    block,
    classInQuestion,
    figure,
    quotedClass,
    RARE_SHARE,
    section,
    shareText,
} from "./parts.js";
import { Plot, shareAxis } from "./plot.js";

/** @type {PlotPoint[]} */
const DIAGONAL = [
    [0, 0],
    [1, 1],
];

// Among fewer of the rows, lift is mostly noise.
const LEAST_SHARE_FOR_LIFT = 0.01;

/**
 * Rows that tie are taken in random order, so tp and fp rise evenly between two cutoffs. Precision
 * and lift then bend, and need more points.
 * @param {ClassFigures["curve"]} curve
 * @returns {PlotPoint[]}
 */
function withPointsBetween(curve) {
    const parts = Math.ceil(300 / curve.length);
    return curve.flatMap(([tp, fp], i) => {
        const [lastTp, lastFp] = curve[i - 1] ?? [0, 0];
        return Array.from({ length: parts }, (_, part) => {
            const share = (part + 1) / parts;
            return /** @type {PlotPoint} */ ([
                lastTp + share * (tp - lastTp),
                lastFp + share * (fp - lastFp),
            ]);
        });
    });
}

/**
 * The class's share of its rows that lie among this share of all rows, the likeliest first.
 * @param {ClassFigures["curve"]} curve
 * @param {number} share
 */
export function recallAmongTop(curve, share) {
    const [positives, negatives] = curve[curve.length - 1];
    const wanted = share * (positives + negatives);
    const next = curve.findIndex(([tp, fp]) => tp + fp >= wanted);
    const [[lastTp, lastFp], [tp, fp]] = [curve[next - 1] ?? [0, 0], curve[next]];
    const part = (wanted - lastTp - lastFp) / (tp + fp - lastTp - lastFp);
    return (lastTp + part * (tp - lastTp)) / positives;
}

/**
 * An axis of square roots, on which the small shares of a rare class do not all lie in the corner.
 * @param {number} highest share
 * @returns {Axis}
 */
function rootAxis(highest) {
    const round = [1, 0.75, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 2e-4, 5e-5];
    const high = Math.sqrt(Math.min(1, ...round.filter((share) => share >= highest)));
    const ticks = [high];
    for (const root of round.map(Math.sqrt)) {
        if (root > high / 10 && root < ticks[0] - high / 8) {
            ticks.unshift(root);
        }
    }
    /** @param {number} root */
    const text = (root) => `${numberText(100 * root ** 2)}%`;
    return { name: "", low: 0, high, ticks: [0, ...ticks], text };
}

/**
 * @param {ClassFigures} classes
 * @param {boolean} isRare
 */
function calibrationFigure({ calibration }, isRare) {
    const high = Math.max(...calibration.flatMap(([, predicted, actual]) => [predicted, actual]));
    const axis = isRare ? rootAxis(high) : shareAxis("", high);
    const plot = new Plot(
        "Calibration: the actual share against the predicted probability",
        { ...axis, name: `Predicted probability${isRare ? " (square-root scale)" : ""}` },
        { ...axis, name: "Actual share" },
    );
    /** @type {(predicted: number, actual: number) => PlotPoint} */
    const place = (predicted, actual) =>
        isRare ? [Math.sqrt(predicted), Math.sqrt(actual)] : [predicted, actual];
    const end = Math.min(plot.across.high, plot.up.high);
    plot.line(
        [
            [0, 0],
            [end, end],
        ],
        "guide",
    );
    plot.line(calibration.map(([, predicted, actual]) => place(predicted, actual)));
    for (const [weight, predicted, actual] of calibration) {
        const shares = `predicted ${shareText(predicted)}, actual ${shareText(actual)}`;
        plot.dot(place(predicted, actual), `${numberText(weight)} rows: ${shares}`);
    }
    const remark = "Groups of rows. On the dashed line, probabilities hold true.";
    return figure("Calibration", plot.element, remark);
}

/**
 * Returns the section, and a function that marks a cutoff's counts on its curves.
 * @param {ClassFigures} classes
 * @returns {[HTMLElement, (counts: CutoffCounts) => void]}
 */
export function curvesSection(classes) {
    const { curve, count } = classes;
    const name = quotedClass(classInQuestion(classes).name);
    const heading = `How well it finds ${name}`;
    if (curve.length === 0) {
        const reason = `There are no curves, since they need both rows that are ${name} and rows that are not.`;
        return [section("curves", heading, [note(reason)]), () => {}];
    }
    const [positives, negatives] = curve[curve.length - 1];
    const all = positives + negatives;
    const base = positives / all;
    /** @type {Record<string, (counts: PlotPoint) => PlotPoint>} */
    const place = {
        roc: ([tp, fp]) => [fp / negatives, tp / positives],
        precision: ([tp, fp]) => [tp / positives, tp / (tp + fp)],
        lift: ([tp, fp]) => [(tp + fp) / all, tp / (tp + fp) / base],
    };
    const points = withPointsBetween(curve);

    const roc = new Plot("ROC curve", shareAxis("False positive rate"), shareAxis("Recall"));
    roc.line(DIAGONAL, "guide");
    roc.line([[0, 0], ...curve.map(place.roc)]);

    const precisions = points.map(place.precision);
    const highest = Math.max(...precisions.map(([, share]) => share));
    const precision = new Plot(
        "Precision against recall",
        shareAxis("Recall"),
        shareAxis("Precision", highest),
    );
    precision.line(
        [
            [0, base],
            [1, base],
        ],
        "guide",
    );
    precision.line([[0, precisions[0][1]], ...precisions]);

    /** @type {PlotPoint[]} */
    const lifts = [
        [LEAST_SHARE_FOR_LIFT, recallAmongTop(curve, LEAST_SHARE_FOR_LIFT) / LEAST_SHARE_FOR_LIFT],
        ...points.map(place.lift).filter(([share]) => share > LEAST_SHARE_FOR_LIFT),
    ];
    const lift = new Plot("Lift curve", shareAxis("Share of rows, the likeliest first"), {
        name: "Lift",
        low: 0,
        high: Math.max(...lifts.map(([, times]) => times)),
    });
    lift.line(
        [
            [0, 1],
            [1, 1],
        ],
        "guide",
    );
    lift.line(lifts);

    const markers = Object.entries({ roc, precision, lift }).map(([key, plot]) => ({
        key,
        move: plot.marker(),
    }));
    const figures = [
        figure(
            "ROC curve",
            roc.element,
            `The ${name} rows that it finds, against the others that it flags.`,
        ),
        figure(
            "Precision and recall",
            precision.element,
            `How many of the flagged rows are ${name}, as it finds more of them.`,
        ),
        figure(
            "Lift",
            lift.element,
            `The rate of ${name} among the likeliest rows, over that among all.`,
        ),
        calibrationFigure(classes, base < RARE_SHARE),
    ];
    const others = count > 2 ? " The report's option \u201cclass\u201d chooses another class." : "";
    const key = note(
        `In the first three, the dashed line is a random guess, and the ring is the cutoff above.${others}`,
    );
    return [
        section("curves", heading, [key, block("columns", figures)]),
        ([, tp, fp]) =>
            markers.forEach(({ key: curveName, move }) => move(place[curveName]([tp, fp]))),
    ];
}
