// Says what the colours and shapes mean.
import { swatch } from "./bars.js";
import { classColour, levelColour } from "./colours.js";
import { byId, element, line } from "./dom.js";
import { numberText, readable } from "./words.js";

const MOST_CLASSES_IN_LEGEND = 32;

/**
 * @param {Model} model
 * @returns {(Node | string)[][]}
 */
function colourKeys(model) {
    const { isRegression, means, classes, palette } = model;
    if (isRegression) {
        const ramp = swatch(`linear-gradient(to right, ${levelColour(0)}, ${levelColour(1)})`);
        ramp.classList.add("ramp");
        return [[`mean ${numberText(means[0])}`, ramp, numberText(means[1])]];
    }
    const shown = classes.slice(0, MOST_CLASSES_IN_LEGEND);
    const more = classes.length - shown.length;
    return [
        ...shown.map((name, label) => [swatch(classColour(model, label)), line(readable(name))]),
        ...(more > 0 ? [[`+${numberText(more)} more`]] : []),
        ...(classes.length > palette.length ? [["(colours repeat)"]] : []),
    ];
}

/** @param {Model} model */
export function showLegend(model) {
    const shapes = [
        ["test-key", "test"],
        ["leaf-key", "leaf"],
        ["edge-key", model.isWeighted ? "width: weight" : "width: rows"],
    ].map(([className, name]) => [element("span", { className }), name]);
    const hasShapes = model.trees.some((nodes) => nodes.length > 1);
    const keys = [...colourKeys(model), ...(hasShapes ? shapes : [])];
    byId("legend").append(...keys.map((key) => element("li", {}, key)));
}
