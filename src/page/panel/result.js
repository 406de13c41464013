// The form's answer, and how it came about.
import { classChart, swatch } from "../bars.js";
import { classColour } from "../colours.js";
import { element, line, note } from "../dom.js";
import {
    counted,
    cutoffText,
    numberText,
    percentText,
    predictionText,
    readable,
    targetText,
} from "../words.js";

const MOST_ENDS_LISTED = 40;

/** @param {Prediction} prediction */
function originText({ rule, walks }) {
    if (rule) {
        return `From rule ${rule.id}.`;
    }
    const [{ ends, leaf, shares }] = walks;
    if (ends.length > 1) {
        const forks = [...shares.keys()].filter(
            ({ children }) => children.filter((child) => shares.has(child)).length > 1,
        );
        const names = new Set(forks.map(({ test }) => readable(test?.feature.name ?? "")));
        const unknown = new Intl.ListFormat("en", { type: "disjunction" }).format(names);
        const heaviestWay = `The heaviest way ends at node ${leaf.id}.`;
        const leaves = counted(ends.length, "leaf", "leaves");
        return `With no known ${unknown}, the row divides among ${leaves}. ${heaviestWay}`;
    }
    return leaf.test ? `From node ${leaf.id}, where no branch takes it.` : `From leaf ${leaf.id}.`;
}

/**
 * The leaves that divide the row, the largest share first.
 * @param {Walk} walk
 */
function endList({ ends, shares }) {
    /** @param {TreeNode} end */
    const shareOf = (end) => shares.get(end) ?? 0;
    const largest = [...ends].sort((a, b) => shareOf(b) - shareOf(a)).slice(0, MOST_ENDS_LISTED);
    const texts = largest.map(
        (end) => `${end.test ? "node" : "leaf"} ${end.id}: ${percentText(shareOf(end))}`,
    );
    if (ends.length > largest.length) {
        texts.push(`${numberText(ends.length - largest.length)} more`);
    }
    return element(
        "ul",
        { id: "ends" },
        texts.map((text) => element("li", {}, [text])),
    );
}

/** @param {Doubt} doubt */
function doubtNote({ text, match }) {
    const offer = match
        ? [" ", element("button", { onclick: match.accept }, [`Use ${match.text}`])]
        : [];
    return element("p", { className: "doubt" }, [text, ...offer]);
}

/**
 * @param {Model} model
 * @param {Prediction} prediction
 * @param {{isBlank: boolean, doubts: Doubt[]}} form
 */
export function resultOf(model, prediction, { isBlank, doubts }) {
    const value = model.isRegression ? String(prediction.mean) : model.classes[prediction.label];
    const hasCosts = model.decision !== undefined && !prediction.rule;
    const choice =
        cutoffText(model) || (hasCosts ? "Class weights and costs choose the class." : "");
    const origin = `${originText(prediction)} ${choice}`.trimEnd();
    return [
        line(`Predicted ${targetText(model)}${isBlank ? ", with every value NULL" : ""}`, "note"),
        element("data", { id: "prediction", value, title: value }, [
            model.isRegression ? "" : swatch(classColour(model, prediction.label)),
            element("span", { className: "line" }, [predictionText(model, prediction, 6)]),
        ]),
        ...doubts.map(doubtNote),
        ...classChart(model, prediction.parts, 1),
        Object.assign(note(origin), { id: "origin" }),
        ...prediction.walks.filter(({ ends }) => ends.length > 1).map(endList),
    ];
}

/**
 * @param {Feature[]} features those that cannot be read
 * @param {Doubt[]} doubts
 */
export function refusalOf(features, doubts) {
    const names = features.map(({ name }) => readable(name)).join(", ");
    return [
        element("p", { className: "refusal" }, [`No prediction until you correct ${names}.`]),
        ...doubts.map(doubtNote),
    ];
}
