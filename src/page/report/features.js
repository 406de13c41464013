// Which features the model relies on, and what each does to its prediction.
import { barChart } from "../bars.js";
import { note } from "../dom.js";
import { counted, numberText, readable, targetText } from "../words.js";
import { METRICS } from "./metrics.js";
import {
    block,
    classInQuestion,
    figure,
    quotedClass,
    sampleText,
    section,
    shareText,
} from "./parts.js";
import { Plot, shareAxis } from "./plot.js";

const MOST_FEATURES_RANKED = 12;

/**
 * All rises get the places that the highest needs, so that they line up.
 * @param {number} rise
 * @param {number} highest
 */
function riseText(rise, highest) {
    const places = 2 - Math.floor(Math.log10(highest));
    const isPlain = places > 0 && places < 7 && rise >= 10 ** -places;
    return `+${isPlain ? rise.toFixed(places) : numberText(rise, 1)}`;
}

/** @param {ReportData} data */
export function importanceSection(data) {
    const { rows, features } = data.importance;
    const useful = features.filter(([, rise]) => rise > 0);
    const items = useful.slice(0, MOST_FEATURES_RANKED).map(([name, rise]) => ({
        name,
        share: rise,
        colour: "currentcolor",
        text: riseText(rise, useful[0][1]),
    }));
    const [lesser, idle] = [useful.length - items.length, features.length - useful.length];
    const rest = [
        lesser > 0
            ? `${counted(lesser, "more feature matters", "more features matter")} less.`
            : "",
        idle > 0 ? `Shuffling did no harm for ${counted(idle, "feature")}.` : "",
    ];
    const [name] = METRICS[data.model.metric];
    const loss = /^(RMS|Poisson|Tweedie|Huber)/.test(name) ? name : name.toLowerCase();
    return section("importance", "What it relies on", [
        note(
            `How much the ${loss} rises when a feature's values are shuffled among the rows.${sampleText(data, rows)}`,
        ),
        barChart(items, items[0]?.share),
        note(rest.join(" ").trim()),
    ]);
}

/**
 * Times, and numbers that no axis can hold, are spaced evenly.
 * @param {Dependence} feature
 * @param {string[]} values
 * @returns {[Axis, number[]]}
 */
function valueAxis({ kind }, values) {
    const numbers = values.map(Number);
    const last = values.length - 1;
    if (kind === "numbers" && numbers.every((number) => Math.abs(number) < 1e300)) {
        return [{ name: "", low: numbers[0], high: numbers[last], isTight: true }, numbers];
    }
    /** @param {number} place */
    const text = (place) => values[place].slice(0, 16);
    return [{ name: "", low: 0, high: last, ticks: [0, last], text }, [...values.keys()]];
}

/**
 * @param {Dependence} feature
 * @param {Axis} scale of the predictions
 * @param {(prediction: number) => string} text
 */
function dependenceFigure(feature, scale, text) {
    const { name, kind, effects, is_partial: isPartial } = feature;
    const known = effects.filter(([value]) => value !== null);
    if (kind === "categories" || known.length < (kind === "levels" ? 11 : 3)) {
        const items = [...effects]
            .sort(([, a], [, b]) => (kind === "categories" ? b - a : 0))
            .map(([value, share]) => ({
                name: value,
                share,
                colour: "currentcolor",
                text: text(share),
            }));
        const chart = barChart(items, scale.high, Math.min(0, scale.low));
        return figure(readable(name), chart, isPartial ? "Rarer values are left out." : "");
    }
    const values = known.map(([value]) => String(value));
    const [axis, places] = valueAxis(feature, values);
    const plot = new Plot(`The prediction against ${name}`, axis, scale, {
        width: 290,
        height: 190,
    });
    plot.line(known.map(([, prediction], i) => [places[i], prediction]));
    known.forEach(([value, prediction], i) =>
        plot.dot([places[i], prediction], `${value}: ${text(prediction)}`, "hint"),
    );
    const ofNull = effects.find(([value]) => value === null);
    const least = (scale.high - scale.low) / 200;
    const isFlat = effects.every(([, prediction]) => Math.abs(prediction - known[0][1]) <= least);
    const remarks = [
        isFlat ? "It changes little here, but may matter in other cases." : "",
        ofNull ? `If NULL: ${text(ofNull[1])}` : "",
    ];
    return figure(readable(name), plot.element, remarks.join(" ").trim());
}

/** @param {ReportData} data */
export function dependenceSection(data) {
    const { classes, model, dependence } = data;
    const features = dependence.features.filter(({ effects }) => effects.length > 1);
    if (features.length === 0) {
        return "";
    }
    // All charts share one scale, so that a weak effect looks weak.
    const predictions = features.flatMap(({ effects }) => effects.map(([, mean]) => mean));
    const [low, high] = [Math.min(...predictions), Math.max(...predictions)];
    const scale = classes ? shareAxis("", high) : { name: "", low, high };
    const figures = features.map((feature) =>
        dependenceFigure(feature, scale, classes ? shareText : numberText),
    );
    const mean = classes
        ? `probability of ${quotedClass(classInQuestion(classes).name)}`
        : `predicted ${targetText(model)}`;
    return section("dependence", "What the main features do", [
        note(
            `Partial dependence: the mean ${mean} if every row had this value and kept its others. ` +
                `It shows what the model does, which need not be cause and effect.${sampleText(data, dependence.rows)}`,
        ),
        block("columns thirds", figures),
    ]);
}
