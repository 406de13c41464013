// Says what the colours and shapes mean.
import { swatch } from "./bars.js";
import { classColour, levelColour, shareColour } from "./colours.js";
import { byId, element, line } from "./dom.js";
import { baseRate } from "./model/lift.js";
import { numberText, rateText, readable, weightName } from "./words.js";

const MOST_CLASSES_IN_LEGEND = 32;

/** @param {(level: number) => string} colourAt */
function ramp(colourAt) {
    const made = swatch(`linear-gradient(to right, ${colourAt(0)}, ${colourAt(1)})`);
    made.classList.add("ramp");
    return made;
}

/** @param {Model} model */
function featuredKeys(model) {
    const { featured, classes } = model;
    if (featured === undefined) {
        return [];
    }
    const base = baseRate(model, featured);
    return [
        [
            line(`share of ${readable(classes[featured])}`),
            ramp((share) => shareColour(model, featured, share)),
        ],
        ...(base > 0 ? [[`lift 1 = ${rateText(base)}`]] : []),
    ];
}

/**
 * @param {Model} model
 * @returns {(Node | string)[][]}
 */
function colourKeys(model) {
    const { isRegression, means, classes, palette } = model;
    if (isRegression) {
        return [[`predicts ${numberText(means[0])}`, ramp(levelColour), numberText(means[1])]];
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
        ["edge-key", `width: ${weightName(model).toLowerCase()}`],
    ].map(([className, name]) => [element("span", { className }), name]);
    const hasShapes = model.trees.some((nodes) => nodes.length > 1);
    const keys = [...colourKeys(model), ...featuredKeys(model), ...(hasShapes ? shapes : [])];
    byId("legend").append(...keys.map((key) => element("li", {}, key)));
}
