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

/** @param {[Outcome, number][]} ends each place where part of the row ends, and that part */
function blend(ends) {
    /** @type {Map<number, number>} */
    const probabilities = new Map();
    let mean = 0;
    for (const [outcome, share] of ends) {
        mean += share * outcome.mean;
        for (const [label, weight] of outcome.parts) {
            const added = share * (weight / outcome.weight);
            probabilities.set(label, Math.min(1, (probabilities.get(label) ?? 0) + added));
        }
    }
    return { mean, parts: [...probabilities].sort(([a], [b]) => a - b) };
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
        return { ...blend([[rule, 1]]), label: rule.label, walks: [], rule };
    }
    const walks = model.trees.map(([root]) => walkTree(model, root, inputs));
    const [{ shares, ends }] = walks;
    const { mean, parts } = blend(ends.map((end) => [end, shares.get(end) ?? 0]));
    const isBlended = ends.length > 1 && !model.isRegression;
    const label = isBlended ? chooseLabel(model.decision, parts) : ends[0].label;
    return { label, mean, parts, walks };
}
