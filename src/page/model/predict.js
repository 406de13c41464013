// Predicts as core/predict does. Sums keep its order, so that results are equal to the last bit.
import { chooseLabel } from "./decision.js";

/**
 * @param {Values} values
 * @param {Key} key
 */
function admits({ above, upTo, among }, key) {
    return (
        (!above || key > above.key) &&
        (!upTo || key <= upTo.key) &&
        (!among || among.includes(Number(key)))
    );
}

/** @param {Values} branch */
export function isRest({ upTo, among }) {
    return !upTo && !among;
}

/**
 * @param {TreeNode} node
 * @param {Test} test
 * @param {Inputs} inputs
 */
function childBy(node, { feature, branches }, inputs) {
    const key = inputs.get(feature);
    if (key === undefined) {
        return undefined;
    }
    const listed = branches.findIndex((branch) => !isRest(branch) && admits(branch, key));
    return node.children[listed >= 0 ? listed : branches.findIndex(isRest)];
}

/** @param {TreeNode[]} nodes */
export function heaviest(nodes) {
    return nodes.reduce((best, node) => (node.weight > best.weight ? node : best));
}

/**
 * The children that share a row; none if it ends here.
 * @param {Model} model
 * @param {TreeNode} node
 * @param {Inputs} inputs
 */
function childrenTaken(model, node, inputs) {
    if (!node.test) {
        return [];
    }
    const isKnown = inputs.get(node.test.feature) !== undefined;
    for (const test of isKnown ? [node.test] : node.surrogates) {
        const child = childBy(node, test, inputs);
        if (child) {
            return [child];
        }
    }
    if (isKnown) {
        return [];
    }
    if (node.unknown) {
        return [node.unknown];
    }
    return model.blends ? node.children : [heaviest(node.children)];
}

/**
 * @param {Model} model
 * @param {TreeNode} root
 * @param {Inputs} inputs
 * @returns {Walk}
 */
function walkTree(model, root, inputs) {
    const shares = new Map([[root, 1]]);
    const ends = [];
    let leaf = root;
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
        const children = childrenTaken(model, node, inputs);
        const total = children.reduce((sum, child) => sum + child.weight, 0);
        for (const child of children) {
            shares.set(child, (shares.get(node) ?? 0) * (child.weight / total));
            pending.push(child);
        }
        if (children.length === 0) {
            ends.push(node);
        } else if (node === leaf) {
            leaf = heaviest(children);
        }
    }
    return { shares, ends, leaf };
}

/**
 * @param {Outcome} outcome
 * @returns {Estimate}
 */
function estimateOf({ mean, parts, probabilities, weight }) {
    return { mean, parts: probabilities ?? parts.map(([label, part]) => [label, part / weight]) };
}

/**
 * As core/model/blending.hpp: by halves.
 * @param {[number, Estimate][]} siblings each one's training weight and estimate
 * @returns {Estimate}
 */
function blend(siblings) {
    if (siblings.length === 1) {
        return siblings[0][1];
    }
    const middle = Math.floor(siblings.length / 2);
    const halves = [siblings.slice(0, middle), siblings.slice(middle)];
    const weights = halves.map((half) => half.reduce((sum, [weight]) => sum + weight, 0));
    /** @type {Map<number, number>} */
    const probabilities = new Map();
    let mean = 0;
    halves.map(blend).forEach((half, side) => {
        const share = weights[side] / (weights[0] + weights[1]);
        mean += share * half.mean;
        for (const [label, probability] of half.parts) {
            probabilities.set(label, (probabilities.get(label) ?? 0) + share * probability);
        }
    });
    return { mean, parts: [...probabilities].sort(([a], [b]) => a - b) };
}

/** @param {Walk} walk */
function estimateAlong({ shares }) {
    const [root, ...below] = shares.keys();
    /** @type {Map<TreeNode, Estimate>} */
    const estimates = new Map();
    /** @param {TreeNode} node */
    const estimateAt = (node) => {
        /** @type {[number, Estimate][]} */
        const taken = node.children.flatMap((child) => {
            const estimate = estimates.get(child);
            return estimate ? [[child.weight, estimate]] : [];
        });
        return taken.length > 0 ? blend(taken) : estimateOf(node);
    };
    for (const node of below.reverse()) {
        estimates.set(node, estimateAt(node));
    }
    return estimateAt(root);
}

/**
 * @param {Model} model
 * @param {Inputs} inputs
 * @returns {Prediction}
 */
export function predict(model, inputs) {
    const rule = model.rules.find(({ conditions }) =>
        conditions.every((condition) => {
            const key = inputs.get(condition.feature);
            return key !== undefined && admits(condition, key);
        }),
    );
    if (rule) {
        return { ...estimateOf(rule), label: rule.label, walks: [], rule };
    }
    const walks = model.trees.map(([root]) => walkTree(model, root, inputs));
    const [{ ends }] = walks;
    const { mean, parts: sums } = estimateAlong(walks[0]);
    /** @type {Part[]} */
    const parts = sums.map(([label, sum]) => [label, Math.min(1, sum)]);
    const isBlended = ends.length > 1 && !model.isRegression;
    const label = isBlended ? chooseLabel(model, parts) : ends[0].label;
    return { label, mean, parts, walks };
}
