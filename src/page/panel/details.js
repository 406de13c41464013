// All that the model knows of one node or rule.
import { classChart } from "../bars.js";
import { copyButton } from "../clipboard.js";
import { byId, element, note } from "../dom.js";
import { edgeCondition, mergedConditions } from "../model/conditions.js";
import { classShare, liftOf, rowsOf } from "../model/lift.js";
import { heaviest } from "../model/predict.js";
import { ruleSql } from "../model/sql.js";
import {
    conditionText,
    confidence,
    featureText,
    numberText,
    percentText,
    predictionText,
    rateText,
    readable,
    weightName,
} from "../words.js";

const ROOM_FOR_CATEGORIES = 2000;

/** @typedef {[name: string, value: string]} Fact */

/**
 * @param {Model} model
 * @param {Outcome} outcome
 * @returns {Fact[]}
 */
function outcomeFacts(model, outcome) {
    const { weight, squaredError, events } = outcome;
    if (events !== undefined) {
        return [
            ["Events", numberText(events)],
            ["Exposure", numberText(rowsOf(outcome))],
        ];
    }
    if (rowsOf(outcome) === 0) {
        return [[model.hasCovers ? "Cover" : "Rows", "0"]];
    }
    /** @type {Fact} */
    const fit = model.isRegression
        ? ["RMS error", numberText(Math.sqrt(squaredError / weight))]
        : ["Errors", numberText(weight * (1 - confidence(outcome)))];
    const isFitKnown = !model.isRegression || !Number.isNaN(squaredError); // not for boosting
    return [
        [weightName(model), numberText(weight)],
        ...(isFitKnown ? [fit] : []),
        ...featuredFacts(model, outcome),
    ];
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 * @returns {Fact[]}
 */
function featuredFacts(model, outcome) {
    const { featured, classes } = model;
    if (featured === undefined) {
        return [];
    }
    const lift = liftOf(model, outcome, featured);
    /** @type {Fact} */
    const share = [
        `Share of ${readable(classes[featured])}`,
        rateText(classShare(outcome, featured)),
    ];
    return lift === undefined ? [share] : [share, ["Lift", numberText(lift, 2)]];
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
function errorNotes({ algorithm, hasRates, isImported }, { squaredError }) {
    if (hasRates) {
        return [
            note(
                "The rate is the events over the exposure, moved a little towards the overall rate.",
            ),
        ];
    }
    const error = `RMS error is how far the ${isImported ? "" : "training "}rows here lie from the prediction.`;
    const smoothing = "The prediction is smoothed, so it need not be their mean.";
    const mayBeSmoothed = algorithm === "auto" || algorithm === "best";
    return Number.isNaN(squaredError)
        ? []
        : [note(mayBeSmoothed ? `${error} ${smoothing}` : error)];
}

/**
 * @param {Model} model
 * @param {TreeNode} node
 */
function unknownText(model, { surrogates, unknown, children }) {
    const branch = conditionText(edgeCondition(unknown ?? heaviest(children)), 60);
    const last = unknown || !model.blends ? `takes the branch ${branch}` : "blends all branches";
    const names = surrogates.map(({ feature }) => featureText(feature)).join(", then ");
    return names ? `goes by ${names}; failing that, ${last}` : last;
}

/**
 * @param {Model} model
 * @param {TreeNode} node
 * @returns {Fact[]}
 */
function testFacts(model, node) {
    if (!node.test) {
        return [];
    }
    /** @type {Fact[]} */
    const significance = node.chiSquare ? [["Significance", `${node.chiSquare} (unadjusted)`]] : [];
    /** @type {Fact[]} */
    const gain = model.algorithm === "isolation" ? [] : [["Gain", numberText(node.gain)]];
    return [
        ["Tests", featureText(node.test.feature)],
        ...significance,
        ...gain,
        ["Leaves below", numberText(node.leaves)],
        ["A NULL", unknownText(model, node)],
    ];
}

/**
 * The classes of the training rows, and the predicted probabilities if more than rounding sets
 * them apart.
 * @param {Model} model
 * @param {Outcome} outcome
 */
function classSections(model, { parts, probabilities = [], weight }) {
    const counts = new Map(parts);
    const differ = probabilities.some(
        ([label, probability]) => Math.abs(probability - (counts.get(label) ?? 0) / weight) > 1e-9,
    );
    const predicted = [
        element("h3", {}, ["Predicted probabilities"]),
        ...classChart(model, probabilities, 1),
    ];
    return [
        element("h3", {}, ["Classes"]),
        ...classChart(model, parts, weight),
        ...(differ ? predicted : []),
    ];
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 * @param {{title: string, facts: Fact[], conditions: Condition[], remark: string}} parts
 */
function showDetails(model, outcome, { title, facts, conditions, remark }) {
    const listed = [["Predicts", predictionText(model, outcome, 6)], ...facts].flatMap(
        ([name, value]) => [element("dt", {}, [name]), element("dd", {}, [value])],
    );
    const tests = conditions.map((condition, i) =>
        element("li", {}, [
            i > 0 ? element("span", { className: "keyword" }, ["and "]) : "",
            element("span", { className: "clause" }, [
                conditionText(condition, ROOM_FOR_CATEGORIES),
            ]),
        ]),
    );
    byId("facts").replaceChildren(
        element("h2", {}, [title]),
        element("dl", {}, listed),
        ...(model.isRegression ? errorNotes(model, outcome) : []),
        element("h3", {}, ["Rule"]),
        element("ul", { className: "clauses" }, tests),
        ...(remark ? [note(remark)] : []),
        ...(conditions.length > 0 ? [copyButton("Copy as SQL", ruleSql(model, conditions))] : []),
        ...(model.isRegression || rowsOf(outcome) === 0 ? [] : classSections(model, outcome)),
    );
}

/**
 * @param {Model} model
 * @param {TreeNode} root
 * @param {TreeNode} node
 */
export function showNode(model, root, node) {
    const conditions = mergedConditions(node);
    if (node.isOther) {
        const remark = `No training row came this way, so node ${node.id} decides.`;
        showDetails(model, node, { title: "Any other value", facts: [], conditions, remark });
        return;
    }
    showDetails(model, node, {
        title: `${node.test ? "Node" : "Leaf"} ${node.id}`,
        facts: [
            ...outcomeFacts(model, node),
            ["Share of all", percentText(rowsOf(node) / root.weight, 1)],
            ["Depth", numberText(node.depth)],
            ...testFacts(model, node),
        ],
        conditions,
        remark: node.parent ? "" : "Every row starts here.",
    });
}

/**
 * @param {Model} model
 * @param {Rule} rule
 */
export function showRule(model, rule) {
    const { id, conditions } = rule;
    const remark =
        conditions.length > 0
            ? "Its counts include the rows that an earlier rule takes. A NULL meets no condition."
            : "It takes the rows that meet no other rule.";
    const facts = outcomeFacts(model, rule);
    showDetails(model, rule, { title: `Rule ${id}`, facts, conditions, remark });
}
