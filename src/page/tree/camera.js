// Maps the layout to the screen.

const MARGIN = 24;
const CLOSEST_ZOOM = 3;
const LARGEST_FIT = 1.15;

/** Below this zoom no text could be read, and nodes are only specks of colour. */
export const OVERVIEW_ZOOM = 0.28;

export class Camera {
    zoom = 1;
    // The point of the layout that is in the middle of the stage.
    x = 0;
    y = 0;
    width = 1;
    height = 1;
    /**
     * The whole tree.
     * @type {Box}
     */
    bounds = { left: 0, top: 0, right: 1, bottom: 1 };

    /** @param {Box} box */
    #fittingScales({ left, top, right, bottom }) {
        return [
            Math.max(this.width - 2 * MARGIN, MARGIN) / (right - left),
            Math.max(this.height - 2 * MARGIN, MARGIN) / (bottom - top),
        ];
    }

    /** @param {Box} box */
    fittingZoom(box) {
        return Math.min(LARGEST_FIT, ...this.#fittingScales(box));
    }

    /** In the overview an axis stops shrinking once it fits, or a wide tree would be a line. */
    scales() {
        return this.#fittingScales(this.bounds).map((fitting) =>
            Math.max(this.zoom, Math.min(fitting, OVERVIEW_ZOOM)),
        );
    }

    /** Functions from the layout's coordinates to the stage's. */
    projection() {
        const [scaleX, scaleY] = this.scales();
        return {
            scaleX,
            scaleY,
            toX: (/** @type {number} */ x) => (x - this.x) * scaleX + this.width / 2,
            toY: (/** @type {number} */ y) => (y - this.y) * scaleY + this.height / 2,
        };
    }

    /**
     * The part of the layout that is on the stage.
     * @returns {Box}
     */
    visible() {
        const [scaleX, scaleY] = this.scales();
        const [reachX, reachY] = [this.width / 2 / scaleX, this.height / 2 / scaleY];
        const { x, y } = this;
        return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
    }

    /**
     * The middle stays within the tree, so that it cannot be lost.
     * @param {number} dx
     * @param {number} dy
     */
    pan(dx, dy) {
        const [scaleX, scaleY] = this.scales();
        const { left, top, right, bottom } = this.bounds;
        // After a fold it may lie outside, and must not jump back.
        const clamp = (/** @type {number[]} */ [from, to, least, most]) =>
            Math.max(Math.min(least, from), Math.min(to, Math.max(most, from)));
        this.x = clamp([this.x, this.x - dx / scaleX, left, right]);
        this.y = clamp([this.y, this.y - dy / scaleY, top, bottom]);
    }

    /**
     * Keeps one point of the stage still.
     * @param {number} factor
     */
    zoomBy(factor, atX = this.width / 2, atY = this.height / 2) {
        const before = this.scales();
        const farthest = Math.min(this.zoom, OVERVIEW_ZOOM, this.fittingZoom(this.bounds));
        this.zoom = Math.max(farthest, Math.min(this.zoom * factor, CLOSEST_ZOOM));
        const after = this.scales();
        this.x += (atX - this.width / 2) * (1 / before[0] - 1 / after[0]);
        this.y += (atY - this.height / 2) * (1 / before[1] - 1 / after[1]);
    }

    /** @param {Box} box */
    frame(box, zoom = this.fittingZoom(box)) {
        this.zoom = zoom;
        this.x = (box.left + box.right) / 2;
        this.y = (box.top + box.bottom) / 2;
    }

    /**
     * Moves no more than it must.
     * @param {Box} box
     */
    bringIntoView(box) {
        const { left, top, right, bottom } = this.visible();
        const [marginX, marginY] = this.scales().map((scale) => MARGIN / scale);
        this.x += Math.min(box.left - marginX - left, Math.max(0, box.right + marginX - right));
        this.y += Math.min(box.top - marginY - top, Math.max(0, box.bottom + marginY - bottom));
    }
}
