// Turns the stored model's arrays into linked objects. The server has validated it.
import { chooseLabel } from "./decision.js";
import { isTextual, readKey } from "./values.js";

/**
 * @param {any} stored
 * @param {number} importance
 * @param {string} unseen the option of that name
 * @returns {Feature}
 */
function loadFeature(stored, importance, unseen) {
    /** @type {string[]} */
    const categories = stored.categories ?? [];
    const { type, ordered } = stored;
    const positions = new Map(
        categories.map((text, i) => [isTextual(type) ? text : readKey(type, text), i]),
    );
    // A typical category is one that no branch lists or, of ordered ones, the middle one.
    const place = ordered ? Math.floor(categories.length / 2) : categories.length;
    const typical = unseen === "typical" && categories.length > 0 ? place : undefined;
    const isOpenEnded = stored.isImported && type === "integer";
    const zeroIsMissing = stored.isImported && stored.zero_is_missing === true;
    return { ...stored, positions, typical, importance, isOpenEnded, zeroIsMissing };
}

/**
 * @param {Feature} feature
 * @param {string | undefined} text
 * @returns {Bound | undefined}
 */
function loadBound(feature, text) {
    if (text === undefined) {
        return undefined;
    }
    const type = feature.part ? "integer" : feature.type;
    const key = feature.categories ? feature.positions.get(text) : readKey(type, text);
    return { key: /** @type {Key} */ (key), text };
}

/**
 * @param {Feature} feature
 * @param {string | number[] | null} stored
 * @returns {Values}
 */
function loadBranch(feature, stored) {
    return Array.isArray(stored)
        ? { among: stored }
        : { upTo: loadBound(feature, stored ?? undefined) };
}

/**
 * An array and an object both list their positions in ascending order.
 * @param {any} value
 */
function loadParts(value) {
    /** @type {Part[]} */
    const parts = Object.entries(value).map(([label, weight]) => [Number(label), Number(weight)]);
    return parts.filter(([, weight]) => weight > 0);
}

/**
 * @param {Model} model
 * @param {any} tree
 * @param {number} id
 * @returns {TreeNode}
 */
function loadNode(model, tree, id) {
    const parts = model.isRegression ? [] : loadParts(tree.value[id]);
    const probabilities = tree.probabilities && loadParts(tree.probabilities[id]);
    const feature = model.features[tree.feature[id]];
    return {
        id,
        weight: tree.weight[id],
        parts,
        probabilities,
        label: model.isRegression ? 0 : chooseLabel(model, probabilities ?? parts),
        mean: model.isRegression ? tree.value[id] : 0,
        squaredError: tree.squared_error?.[id] ?? NaN,
        events: tree.events?.[id],
        parent: undefined,
        depth: 0,
        branch: {},
        children: [],
        leaves: feature ? 0 : 1,
        test: feature && { feature, branches: [] },
        surrogates: (tree.surrogates?.[id] ?? []).map((/** @type {any} */ stored) => {
            const standIn = model.features[stored.feature];
            const branches = [0, 1].map((side) => loadBranch(standIn, stored.branch[side]));
            return { feature: standIn, branches };
        }),
        unknown: undefined,
        gain: tree.gain[id],
    };
}

/**
 * @param {Model} model
 * @param {any} tree
 */
function loadTree(model, tree) {
    const nodes = Array.from(tree.parent, (_, id) => loadNode(model, tree, id));
    for (const node of nodes) {
        const parent = nodes[tree.parent[node.id]];
        node.unknown = nodes[tree.unknown[node.id]];
        if (parent?.test) {
            const { feature, branches } = parent.test;
            node.parent = parent;
            node.depth = parent.depth + 1;
            node.branch = loadBranch(feature, tree.branch[node.id]);
            if (feature.ordered && !node.branch.among) {
                // At most one branch between them has no bound: that of the unknowns.
                node.branch.above = branches.at(-1)?.upTo ?? branches.at(-2)?.upTo;
            }
            branches.push(node.branch);
            parent.children.push(node);
        }
    }
    for (const { parent, leaves } of lastToFirst(nodes)) {
        if (parent) {
            parent.leaves += leaves;
        }
    }
    return nodes;
}

/**
 * Of nodes in preorder, this gives children before parents.
 * @template T
 * @param {Iterable<T>} items
 */
export function lastToFirst(items) {
    return [...items].reverse();
}

/**
 * @param {Model} model
 * @param {any} stored
 * @param {number} id
 * @returns {Rule}
 */
function loadRule(model, stored, id) {
    const conditions = stored.conditions.map((/** @type {any} */ condition) => {
        const feature = model.features[condition.feature];
        const above = loadBound(feature, condition.above);
        const upTo = loadBound(feature, condition.up_to);
        return { feature, above, upTo, among: condition.categories };
    });
    const { weight, class: label } = stored;
    const parts = loadParts(stored.value);
    return { id, weight, parts, label, mean: 0, squaredError: 0, conditions };
}

/** @param {PageData} data */
export function loadModel(data) {
    const { model: stored, importance, palette, columns, commonest } = data;
    const hasRates = stored.trees[0]?.events !== undefined;
    const unseen = stored.algorithm === "isolation" ? "typical" : stored.options.unseen;
    const isImported = stored.imported !== undefined;
    // A calendar part is stored without the origin that it shares with its whole.
    const origins = new Map(
        lastToFirst(stored.features).map((/** @type {any} */ { name, from }) => [name, from]),
    );
    /** @type {Model} */
    const model = {
        algorithm: stored.algorithm,
        target: stored.target.name,
        isRegression: stored.task === "regression",
        isWeighted: stored.weight !== null || stored.exposure !== undefined,
        exposure: hasRates ? stored.exposure : undefined,
        hasRates,
        isImported,
        hasCovers: stored.imported?.weights === "hessians",
        classes: stored.classes,
        palette,
        features: importance.map((share, i) =>
            loadFeature(
                {
                    ...stored.features[i],
                    from: origins.get(stored.features[i].name),
                    isImported,
                    sqlName: columns[i],
                    expression: data.expressions?.[i] ?? undefined,
                    ranks: new Map(commonest[i].map((category, rank) => [category, rank])),
                },
                share,
                unseen,
            ),
        ),
        trees: [],
        rules: [],
        decision: stored.decision,
        cutoff: stored.cutoff,
        blends: stored.options.missing === "fractional",
        refusesUnseen: unseen === "error",
        declaresOrdered: Object.keys(stored.options.ordered ?? []).length > 0,
        positive: stored.classes.length === 2 ? (stored.positive ?? 1) : 0,
        featured: data.featured ?? undefined,
        means: [Infinity, -Infinity],
    };
    model.trees = Array.from(stored.trees, (tree) => loadTree(model, tree));
    data.chi_squares.forEach((text, id) => (model.trees[0][id].chiSquare = text ?? undefined));
    model.rules = Array.from(stored.rules ?? [], (rule, id) => loadRule(model, rule, id));
    for (const { mean } of model.trees.flat()) {
        model.means = [Math.min(model.means[0], mean), Math.max(model.means[1], mean)];
    }
    return model;
}

/**
 * The columns that a prediction reads, whole or in part, the most important first.
 * @param {Model} model
 * @returns {TestedColumn[]}
 */
export function testedColumns(model) {
    const tests = model.trees.flat().flatMap((node) => [node.test, ...node.surrogates]);
    const conditions = model.rules.flatMap((rule) => rule.conditions);
    const tested = new Set([...tests, ...conditions].map((test) => test?.feature));
    /** @type {Map<string, TestedColumn>} */
    const byName = new Map();
    for (const feature of model.features) {
        // A column comes before its parts.
        const entry = byName.get(feature.name) ?? { column: feature, features: [] };
        byName.set(feature.name, entry);
        if (tested.has(feature)) {
            entry.features.push(feature);
        }
    }
    return [...byName.values()]
        .filter(({ features }) => features.length > 0)
        .sort((a, b) => b.column.importance - a.column.importance);
}
