// One tree on the stage: what is unfolded, selected and lit, and where the camera looks.
import { byId } from "../dom.js";
import { pathTo } from "../model/conditions.js";
import { paintBackdrop } from "./backdrop.js";
import { Camera, OVERVIEW_ZOOM } from "./camera.js";
import { Cards } from "./cards.js";
import { Folding } from "./folding.js";
import { boxAround, CARD_HEIGHT, CARD_WIDTH, LEVEL_HEIGHT } from "./layout.js";

// Text is easy to read at the first zoom, and can still be read at the second.
const EASY_ZOOM = 0.76;
const LEGIBLE_ZOOM = 0.55;

export class TreeView {
    camera = new Camera();
    /**
     * The share of the form's row at each node on its way.
     * @type {Map<TreeNode, number>}
     */
    lit = new Map();
    /** @type {TreeNode | undefined} */
    selected;
    #cards = new Cards(this);
    #frame = 0;

    /**
     * @param {Model} model
     * @param {PageData} options
     * @param {(node: TreeNode) => void} onSelect
     */
    constructor(model, { tree, max_depth: firstDepth }, onSelect) {
        this.model = model;
        this.tree = tree;
        this.firstDepth = firstDepth;
        this.onSelect = onSelect;
        this.root = model.trees[tree][0];
        this.folding = new Folding(model.trees[tree]);
        this.layout = this.folding.layOut();
    }

    /**
     * @param {number} width
     * @param {number} height
     */
    resize(width, height) {
        Object.assign(this.camera, { width, height });
        this.redraw();
    }

    /**
     * However often it is asked, it draws once a frame. A drag may cross empty ground while it is
     * held.
     */
    redraw(isHeld = false) {
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(() => {
            if (!isHeld && this.camera.width > 0) {
                this.#keepInView();
            }
            byId("stage").classList.toggle("has-path", this.lit.size > 0);
            byId("stage").classList.toggle("overview", this.camera.zoom < OVERVIEW_ZOOM);
            paintBackdrop(this);
            this.#cards.update();
        });
    }

    /** If no node is on the stage, the nearest one comes back. */
    #keepInView() {
        const { left, top, right, bottom } = this.camera.visible();
        let nearest = { node: this.root, distance: Infinity };
        for (const [node, { x }] of this.layout.places) {
            const y = node.depth * LEVEL_HEIGHT + CARD_HEIGHT / 2;
            const distance = Math.max(left - x, x - right, top - y, y - bottom);
            if (distance <= 0) {
                return;
            }
            nearest = distance < nearest.distance ? { node, distance } : nearest;
        }
        this.camera.bringIntoView(this.#boxOf([nearest.node]));
    }

    /** Each with its x. */
    nodesInView() {
        const { left, top, right, bottom } = this.camera.visible();
        /** @type {Map<TreeNode, number>} */
        const found = new Map();
        for (const [node, { x }] of this.layout.places) {
            const y = node.depth * LEVEL_HEIGHT;
            const isAcross = x > left - CARD_WIDTH && x < right + CARD_WIDTH;
            if (isAcross && y > top - LEVEL_HEIGHT && y < bottom + LEVEL_HEIGHT) {
                found.set(node, x);
            }
        }
        return found;
    }

    #layOutAgain() {
        this.layout = this.folding.layOut();
        this.camera.bounds = this.layout.box;
        this.redraw();
    }

    /** @param {TreeNode[]} nodes */
    #boxOf(nodes) {
        return boxAround(this.layout.places, nodes);
    }

    /**
     * Shows the whole tree if it can be read, or else these nodes, or at least one of them.
     * @param {TreeNode[]} nodes
     * @param {TreeNode} foremost
     */
    #lookAt(nodes, foremost) {
        const { camera } = this;
        const around = this.#boxOf(nodes);
        if (camera.fittingZoom(this.layout.box) >= LEGIBLE_ZOOM) {
            camera.frame(this.layout.box);
        } else {
            const zoom = camera.fittingZoom(around);
            camera.frame(around, zoom >= LEGIBLE_ZOOM ? Math.min(zoom, 1) : EASY_ZOOM);
            camera.bringIntoView(this.#boxOf([foremost]));
        }
    }

    /** A small tree may be a little harder to read if that shows all of it. */
    #unfoldWhatFits() {
        const { camera, folding } = this;
        folding.unfoldTo(this.root.leaves < 100 ? Infinity : 0);
        if (!folding.isOpen(this.root) || camera.fittingZoom(folding.layOut().box) < LEGIBLE_ZOOM) {
            folding.unfoldWhile((box) => camera.fittingZoom(box) >= EASY_ZOOM);
        }
    }

    reset() {
        this.lit = new Map();
        this.folding.reveal(undefined);
        if (this.firstDepth === null) {
            this.#unfoldWhatFits();
        } else {
            this.folding.unfoldTo(this.firstDepth);
        }
        this.#layOutAgain();
        const levels = Math.max(1, this.camera.height / EASY_ZOOM / LEVEL_HEIGHT);
        const top = [...this.layout.places.keys()].filter(({ depth }) => depth + 1 <= levels);
        this.#lookAt(top, this.root);
    }

    fit() {
        this.camera.frame(this.layout.box);
        this.redraw();
    }

    unfoldAll() {
        this.folding.unfoldTo(Infinity);
        this.#layOutAgain();
        this.fit();
    }

    /**
     * The node stays where it is, unless its children need the room.
     * @param {TreeNode} node
     */
    toggle(node) {
        const before = this.#boxOf([node]);
        this.folding.toggle(node);
        this.#layOutAgain();
        this.camera.x += this.#boxOf([node]).left - before.left;
        const children = this.layout.places.get(node)?.children ?? [];
        if (children.length > 0) {
            this.#makeRoom(node, children);
        } else if (this.camera.zoom < LEGIBLE_ZOOM) {
            this.#lookAt([node], node);
        }
    }

    /**
     * Zooms out as far as text can be read. Of a family that is still too wide, the middle shows.
     * @param {TreeNode} node
     * @param {TreeNode[]} children
     */
    #makeRoom(node, children) {
        const { camera } = this;
        const family = this.#boxOf([node, ...children]);
        const fitting = camera.fittingZoom(family);
        const middle = children[Math.floor(children.length / 2)];
        camera.zoom = Math.min(camera.zoom, Math.max(fitting, LEGIBLE_ZOOM));
        camera.bringIntoView(fitting >= camera.zoom ? family : this.#boxOf([middle]));
    }

    /** @param {TreeNode} node */
    select(node) {
        this.selected = node;
        this.onSelect(node);
        this.redraw();
    }

    /**
     * Selects a node that may be out of view.
     * @param {TreeNode} node
     */
    goTo(node) {
        this.camera.zoom = Math.max(this.camera.zoom, LEGIBLE_ZOOM);
        this.camera.bringIntoView(this.#boxOf([node]));
        this.select(node);
    }

    /**
     * Marks a node that was chosen elsewhere, and unfolds the way to it.
     * @param {TreeNode} node
     */
    show(node) {
        this.selected = node;
        if (node.parent) {
            this.folding.unfold(node.parent);
        }
        this.#layOutAgain();
        this.#lookAt(pathTo(node), node);
    }

    /**
     * Lights every way that the row takes, and unfolds the heaviest.
     * @param {Prediction | undefined} prediction
     */
    light(prediction) {
        const walk = prediction?.walks[this.tree];
        this.lit = new Map(walk?.shares);
        /** @param {TreeNode} end */
        const drawnEnd = (end) => this.folding.childrenOf(end).find((leaf) => leaf.isOther) ?? end;
        for (const end of walk?.ends ?? []) {
            this.lit.set(drawnEnd(end), this.lit.get(end) ?? 0);
        }
        if (walk) {
            const end = drawnEnd(walk.leaf);
            this.selected = end;
            this.folding.reveal(end);
            this.#layOutAgain();
            this.#lookAt(pathTo(end), end);
        }
        this.redraw();
    }
}
