// Predicted numbers against actual ones, and the residuals.
import { note } from "../dom.js";
import { numberText } from "../words.js";
import { block, figure, sampleText, section, shareText } from "./parts.js";
import { Plot, shareAxis } from "./plot.js";

/**
 * The edge below a bin.
 * @param {Bins<unknown>} bins
 * @param {number} bin
 */
function edgeOf({ start, width }, bin) {
    return start + bin * width;
}

/**
 * @param {Bins<unknown>} bins
 * @param {number} bin
 */
function binText(bins, bin) {
    return `${numberText(edgeOf(bins, bin), 6)} to ${numberText(edgeOf(bins, bin + 1), 6)}`;
}

/**
 * @param {string} name
 * @param {Bins<unknown>} bins
 * @returns {Axis}
 */
function binAxis(name, bins) {
    return { name, low: bins.start, high: edgeOf(bins, bins.shares.length), isTight: true };
}

/**
 * @param {NumberFigures} numbers
 * @param {boolean} predictsMeans
 */
function gridFigure({ grid, bands }, predictsMeans) {
    const axis = binAxis("Predicted", grid);
    const plot = new Plot(
        "Actual against predicted values",
        axis,
        { ...axis, name: "Actual" },
        { height: 400 },
    );
    const most = Math.max(...grid.shares.flat());
    grid.shares.forEach((column, x) =>
        column.forEach((share, y) => {
            if (share > 0) {
                plot.rectangle(
                    [edgeOf(grid, x), edgeOf(grid, y)],
                    [edgeOf(grid, x + 1), edgeOf(grid, y + 1)],
                    `${shareText(share)}: predicted ${binText(grid, x)}, actual ${binText(grid, y)}`,
                    0.06 + 0.94 * Math.sqrt(share / most),
                );
            }
        }),
    );
    plot.line(
        [
            [axis.low, axis.low],
            [axis.high, axis.high],
        ],
        "guide",
    );
    // A wild value can drag a mean off the chart.
    const within = bands.filter((band) =>
        band.slice(0, 2).every((mean) => mean >= axis.low && mean <= axis.high),
    );
    for (const [predicted, actual] of within) {
        plot.dot(
            [predicted, actual],
            `predicted ${numberText(predicted)}, actual ${numberText(actual)}`,
            "mean",
        );
    }
    const remark =
        "Darker squares hold more rows. The dots are the means of rows with like predictions" +
        (predictsMeans ? ", and should lie on the dashed line." : ".");
    return figure("Predicted against actual", plot.element, remark);
}

/** @param {NumberFigures} numbers */
function histogramFigure({ residuals, mean_residual: mean }) {
    const plot = new Plot(
        "Histogram of the residuals",
        binAxis("Actual less predicted", residuals),
        shareAxis("Share of rows", Math.max(...residuals.shares)),
        { height: 180 },
    );
    residuals.shares.forEach((share, bin) =>
        plot.rectangle(
            [edgeOf(residuals, bin), 0],
            [edgeOf(residuals, bin + 1), share],
            `${shareText(share)}: ${binText(residuals, bin)}`,
        ),
    );
    plot.line(
        [
            [0, 0],
            [0, plot.up.high],
        ],
        "guide",
    );
    const bias =
        mean === 0
            ? ""
            : `On average it predicts ${numberText(Math.abs(mean), 3)} too ${mean > 0 ? "low" : "high"}.`;
    return figure("Residuals", plot.element, bias);
}

/** @param {NumberFigures} numbers */
function spreadFigure({ bands }) {
    if (bands.length < 2) {
        return "";
    }
    /** @type {PlotPoint[][]} */
    const [means, lows, highs] = [
        bands.map(([predicted, actual]) => [predicted, actual - predicted]),
        bands.map(([predicted, , low]) => [predicted, low]),
        bands.map(([predicted, , , high]) => [predicted, high]),
    ];
    const residuals = [0, ...[means, lows, highs].flat().map(([, residual]) => residual)];
    const plot = new Plot(
        "Residuals against the prediction",
        { name: "Predicted", low: bands[0][0], high: bands[bands.length - 1][0], isTight: true },
        { name: "Residual", low: Math.min(...residuals), high: Math.max(...residuals) },
        { height: 180 },
    );
    plot.line([...lows, ...highs.reverse()], "band");
    plot.line(
        [
            [plot.across.low, 0],
            [plot.across.high, 0],
        ],
        "guide",
    );
    plot.line(means);
    return figure(
        "Residuals by prediction",
        plot.element,
        "The line is their mean, and the band holds 8 rows in 10.",
    );
}

/**
 * @param {ReportData} data
 * @param {NumberFigures} numbers
 */
export function errorsSection(data, numbers) {
    const predictsMeans = !["mae", "huber_loss", "pinball_loss"].includes(data.model.metric);
    const residuals = block("stack", [histogramFigure(numbers), spreadFigure(numbers)]);
    return section("errors", "How far off it is", [
        note(
            `The outermost bins also hold the few rows beyond them.${sampleText(data, numbers.rows)}`,
        ),
        block("columns", [gridFigure(numbers, predictsMeans), residuals]),
    ]);
}
