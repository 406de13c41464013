// The values that lead to a node, from its parent or from the root.
import { isRest } from "./predict.js";

/**
 * The nodes from the root down to this one.
 * @param {TreeNode} node
 */
export function pathTo(node) {
    const path = [node];
    for (let above = node.parent; above; above = above.parent) {
        path.push(above);
    }
    return path.reverse();
}

/**
 * @param {TreeNode} node one with a parent
 * @returns {Condition}
 */
function branchCondition(node) {
    const parent = /** @type {Required<TreeNode>} */ (node.parent);
    const { feature, branches } = parent.test;
    const orNull = parent.unknown === node && parent.surrogates.length === 0;
    const takesOthers = !feature.ordered && isRest(node.branch);
    const except = takesOthers ? branches.flatMap(({ among }) => among ?? []) : undefined;
    return { ...node.branch, feature, except, orNull };
}

/**
 * @param {Condition[]} conditions on one feature
 * @returns {Condition}
 */
function intersect(conditions) {
    /** @type {Condition} */
    const all = { feature: conditions[0].feature, orNull: conditions.every((one) => one.orNull) };
    for (const { above, upTo, among } of conditions) {
        all.above = !above || (all.above && all.above.key > above.key) ? all.above : above;
        all.upTo = !upTo || (all.upTo && all.upTo.key < upTo.key) ? all.upTo : upTo;
        if (among) {
            const kept = new Set(all.among ?? among);
            all.among = among.filter((category) => kept.has(category));
        }
    }
    const excluded = new Set(conditions.flatMap(({ except }) => except ?? []));
    if (all.among) {
        all.among = all.among.filter((category) => !excluded.has(category));
    } else if (excluded.size > 0) {
        all.except = [...excluded].sort((a, b) => a - b);
    }
    return all;
}

/**
 * The categories that take a rest branch, given the tests above. Only the nearest list among those
 * matters, so the search stops there.
 * @param {TreeNode} node
 */
function restCondition(node) {
    const conditions = [branchCondition(node)];
    for (let at = node.parent; at?.parent && !conditions.at(-1)?.among; at = at.parent) {
        if (at.parent.test?.feature === conditions[0].feature) {
            conditions.push(branchCondition(at));
        }
    }
    return intersect(conditions);
}

/** @param {Condition} condition */
function categoryCount({ feature, among, except = [] }) {
    return among?.length ?? feature.positions.size - except.length;
}

/**
 * Names the categories that are left in place of those that are not, where that is no longer.
 * @param {Condition} condition
 * @param {Condition} left
 * @returns {Condition}
 */
function shorterOf(condition, left) {
    const count = left.feature.isOpenEnded ? 0 : categoryCount(left);
    if (!condition.except?.length || count === 0 || count > Math.max(condition.except.length, 3)) {
        return condition;
    }
    const excluded = new Set(left.except);
    const among =
        left.among ?? [...left.feature.positions.values()].filter((i) => !excluded.has(i));
    // A typical category gets this far only if no list above has kept it out.
    const orUnseen = left.feature.typical !== undefined && !left.among;
    return { ...condition, among, except: undefined, orUnseen };
}

/** @param {TreeNode} node one with a parent */
export function edgeCondition(node) {
    const condition = branchCondition(node);
    return condition.except ? shorterOf(condition, restCondition(node)) : condition;
}

/**
 * A node's rule, with one condition for each feature.
 * @param {TreeNode} node
 */
export function mergedConditions(node) {
    /** @type {Map<Feature, Condition[]>} */
    const byFeature = new Map();
    for (const condition of pathTo(node).slice(1).map(branchCondition)) {
        const same = byFeature.get(condition.feature) ?? [];
        same.push(condition);
        byFeature.set(condition.feature, same);
    }
    return [...byFeature.values()].map(intersect).map((merged) => shorterOf(merged, merged));
}

/**
 * A leaf for the categories that can reach the node but have no branch there, if there are any.
 * @param {TreeNode} node
 * @returns {TreeNode | undefined}
 */
export function otherLeaf(node) {
    if (!node.test || node.test.branches.some(isRest)) {
        return undefined;
    }
    const bare = { test: undefined, children: [], surrogates: [], branch: {}, leaves: 0 };
    const leaf = { ...node, ...bare, parent: node, depth: node.depth + 1, isOther: true };
    return categoryCount(restCondition(leaf)) > 0 ? leaf : undefined;
}
