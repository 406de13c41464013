// A tidy layout in linear time: subtrees are pushed together until their outlines touch.
import { lastToFirst } from "../model/load.js";

// style/tree.css gives a card the same size.
export const CARD_WIDTH = 132;
export const CARD_HEIGHT = 58;
export const LABEL_HEIGHT = 44;
export const LEVEL_HEIGHT = 150;
const SPACING = CARD_WIDTH + 12;

/**
 * One side of a subtree: its outermost x at each level, deepest first, to which `shift` is added.
 * @typedef {{xs: number[], shift: number}} Outline
 */

/**
 * @param {Outline} outline
 * @param {number} level from the top
 */
function outlineAt({ xs, shift }, level) {
    return xs[xs.length - 1 - level] + shift;
}

/**
 * The outline of two subtrees from the side of `near`. It reuses the longer array, so that the cost
 * is the shorter one's length.
 * @param {Outline} near
 * @param {Outline} far
 */
function overlay(near, far) {
    if (near.xs.length >= far.xs.length) {
        return near;
    }
    near.xs.forEach((_, level) => {
        far.xs[far.xs.length - 1 - level] = outlineAt(near, level) - far.shift;
    });
    return far;
}

/**
 * Places subtrees side by side under a parent at 0. It uses their outlines up.
 * @param {{left: Outline, right: Outline}[]} subtrees
 */
function pack(subtrees) {
    let { left, right } = subtrees[0] ?? {
        left: { xs: [], shift: 0 },
        right: { xs: [], shift: 0 },
    };
    const offsets = [0];
    for (const next of subtrees.slice(1)) {
        let offset = 0;
        for (let level = 0; level < Math.min(right.xs.length, next.left.xs.length); level++) {
            const touching = outlineAt(right, level) - outlineAt(next.left, level) + SPACING;
            offset = Math.max(offset, touching);
        }
        next.left.shift += offset;
        next.right.shift += offset;
        left = overlay(left, next.left);
        right = overlay(next.right, right);
        offsets.push(offset);
    }
    const middle = offsets[offsets.length - 1] / 2;
    for (const side of [left, right]) {
        side.shift -= middle;
        side.xs.push(-side.shift);
    }
    return { left, right, offsets: offsets.map((offset) => offset - middle) };
}

/**
 * The box around some nodes.
 * @param {Layout["places"]} places
 * @param {Iterable<TreeNode>} nodes
 */
export function boxAround(places, nodes) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const node of nodes) {
        const x = places.get(node)?.x ?? 0;
        const y = node.depth * LEVEL_HEIGHT;
        box.left = Math.min(box.left, x - CARD_WIDTH / 2);
        box.right = Math.max(box.right, x + CARD_WIDTH / 2);
        box.top = Math.min(box.top, node.parent ? y - LABEL_HEIGHT : y);
        box.bottom = Math.max(box.bottom, y + CARD_HEIGHT + 12);
    }
    return box;
}

/**
 * @param {TreeNode} root
 * @param {(node: TreeNode) => TreeNode[]} childrenShown
 * @returns {Layout}
 */
export function layOut(root, childrenShown) {
    /** @type {Layout["places"]} */
    const places = new Map();
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
        const children = childrenShown(node);
        places.set(node, { x: 0, children });
        lastToFirst(children).forEach((child) => pending.push(child));
    }

    // Backwards, a node's subtrees are the last ones packed, and its first child is on top.
    /** @type {ReturnType<typeof pack>[]} */
    const packed = [];
    /** @type {Map<TreeNode, number>} */
    const offsets = new Map();
    for (const { children } of lastToFirst(places.values())) {
        const subtree = pack(packed.splice(packed.length - children.length).reverse());
        children.forEach((child, i) => offsets.set(child, subtree.offsets[i]));
        packed.push(subtree);
    }
    for (const [node, place] of places) {
        place.x = (places.get(node.parent ?? root)?.x ?? 0) + (offsets.get(node) ?? 0);
    }
    return { places, box: boxAround(places, places.keys()) };
}
