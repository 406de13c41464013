// Shares, drawn as bars.
import { classColour, meanLevel, outcomeColour } from "./colours.js";
import { element, line, note } from "./dom.js";
import { counted, percentText, readable } from "./words.js";

const MOST_CLASSES_LISTED = 40;

// Thousands of slivers would slow the painting, and none could be seen.
const THINNEST_SHARE = 0.002;

/** @param {[colour: string, share: number][]} segments */
function bar(segments) {
    const made = element("span", { className: "bar" });
    let filled = 0;
    const stops = segments.map(([colour, share]) => `${colour} 0 ${100 * (filled += share)}%`);
    made.style.backgroundImage = `linear-gradient(to right, ${stops}, transparent 0)`;
    return made;
}

/** @param {string} colour */
export function swatch(colour) {
    const made = element("span", { className: "swatch" });
    made.style.background = colour;
    return made;
}

/**
 * The classes' shares side by side, or the mean's place among all the means.
 * @param {Model} model
 * @param {Outcome} outcome
 */
export function outcomeBar(model, outcome) {
    if (model.isRegression) {
        return bar([[outcomeColour(model, outcome), 0.04 + 0.96 * meanLevel(model, outcome.mean)]]);
    }
    const visible = outcome.parts.filter(([, weight]) => weight >= THINNEST_SHARE * outcome.weight);
    return bar(
        visible.map(([label, weight]) => [classColour(model, label), weight / outcome.weight]),
    );
}

/**
 * An item without a text gives its share, and one without a name stands for NULL.
 * @param {{name: string | null, colour: string, share: number, text?: string}[]} items
 * @param {number} full
 * @param {number} empty
 */
export function barChart(items, full = 1, empty = 0) {
    const rows = items.map(({ name, colour, share, text }) =>
        element("li", {}, [
            line(name === null ? "NULL" : readable(name)),
            bar([[colour, (share - empty) / (full - empty)]]),
            element("data", { value: String(share), title: String(share) }, [
                text ?? percentText(share, 1),
            ]),
        ]),
    );
    return element("ul", { className: "chart" }, rows);
}

/**
 * The largest classes first.
 * @param {Model} model
 * @param {Part[]} parts
 * @param {number} total
 */
export function classChart(model, parts, total) {
    const largest = [...parts].sort(([, a], [, b]) => b - a).slice(0, MOST_CLASSES_LISTED);
    const chart = barChart(
        largest.map(([label, weight]) => ({
            name: model.classes[label],
            colour: classColour(model, label),
            share: weight / total,
        })),
    );
    const more = parts.length - largest.length;
    return more > 0
        ? [chart, note(`and ${counted(more, "rarer class", "rarer classes")}`)]
        : [chart];
}
