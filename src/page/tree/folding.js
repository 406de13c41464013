// Which nodes show their children.
import { otherLeaf, pathTo } from "../model/conditions.js";
import { heaviest } from "../model/predict.js";
import { layOut } from "./layout.js";

// More than any screen can show at a readable size.
const MOST_NODES_TRIED = 300;

export class Folding {
    /** @type {Set<TreeNode>} */
    #unfolded = new Set();
    /**
     * Unfolded only for as long as the form's row goes that way.
     * @type {Set<TreeNode>}
     */
    #revealed = new Set();
    /** @type {Map<TreeNode, TreeNode[]>} */
    #children = new Map();

    /** @param {TreeNode[]} nodes */
    constructor(nodes) {
        this.nodes = nodes;
    }

    /** @param {TreeNode} node */
    isOpen(node) {
        return this.#unfolded.has(node) || this.#revealed.has(node);
    }

    /**
     * Its own, and the leaf for any other category.
     * @param {TreeNode} node
     */
    childrenOf(node) {
        let children = this.#children.get(node);
        if (!children) {
            children = node.children.concat(otherLeaf(node) ?? []);
            this.#children.set(node, children);
        }
        return children;
    }

    layOut() {
        return layOut(this.nodes[0], (node) => (this.isOpen(node) ? this.childrenOf(node) : []));
    }

    /** @param {TreeNode} node */
    toggle(node) {
        if (this.isOpen(node)) {
            this.#unfolded.delete(node);
            this.#revealed.delete(node);
        } else {
            this.unfold(node);
        }
    }

    /**
     * Unfolds the nodes above it too.
     * @param {TreeNode} node
     */
    unfold(node) {
        pathTo(node).forEach((above) => this.#unfolded.add(above));
    }

    /** @param {TreeNode | undefined} node */
    reveal(node) {
        this.#revealed = new Set(node?.parent ? pathTo(node.parent) : []);
    }

    /** @param {number} depth */
    unfoldTo(depth) {
        this.#unfolded = new Set(this.nodes.filter((node) => node.test && node.depth < depth));
    }

    /**
     * Unfolds the root, and then the nodes with the most rows for as long as the tree fits.
     * @param {(box: Box) => boolean} fits
     */
    unfoldWhile(fits) {
        this.unfoldTo(1);
        const { children } = this.nodes[0];
        let waiting = fits(this.layOut().box) ? children : [];
        for (let tried = 0; tried < MOST_NODES_TRIED && waiting.length > 0; tried++) {
            const node = heaviest(waiting);
            waiting = waiting.filter((other) => other !== node);
            if (node.test && node.children.length < MOST_NODES_TRIED) {
                this.#unfolded.add(node);
                if (fits(this.layOut().box)) {
                    waiting.push(...node.children);
                } else {
                    this.#unfolded.delete(node);
                }
            }
        }
    }
}
