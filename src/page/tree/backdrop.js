// Paints the edges, and in the overview the nodes too. A canvas bears far more of them than
// elements would.
import { outcomeColour } from "../colours.js";
import { byId } from "../dom.js";
import { OVERVIEW_ZOOM } from "./camera.js";
import { CARD_HEIGHT, CARD_WIDTH, LABEL_HEIGHT, LEVEL_HEIGHT } from "./layout.js";

/** @typedef {import("./tree_view.js").TreeView} TreeView */

const WIDEST_EDGE = 26;
const EDGE_COLOUR = "#b9c2cc";
const UNLIT_COLOUR = "#dde2e7";
const TEST_COLOUR = "#7d8894";

/** @param {number} share of the row that goes this way */
function litColour(share) {
    return `hsl(212 22% ${Math.round(68 - 52 * share)}%)`;
}

/**
 * Calls `paint` for each edge that can be seen, with its ends and width in the layout's units.
 * Edges leave their parent side by side, as a river divides.
 * @param {TreeView} view
 * @param {(child: TreeNode, fromX: number, toX: number, width: number) => void} paint
 */
function forEachEdge({ layout: { places }, camera, root, lit }, paint) {
    const { left, top, right, bottom } = camera.visible();
    const pixel = (right - left) / camera.width;
    /** @param {TreeNode} node */
    const widthOf = (node) => (node.isOther ? 0 : (WIDEST_EDGE * node.weight) / root.weight);
    for (const [node, { x, children }] of places) {
        const y = node.depth * LEVEL_HEIGHT;
        if (y > bottom || y + LEVEL_HEIGHT < top) {
            continue;
        }
        let passed = x - widthOf(node) / 2;
        let painted = -Infinity;
        for (const child of children) {
            const width = widthOf(child);
            const end = places.get(child)?.x ?? 0;
            const isInView =
                Math.max(x, end) > left - WIDEST_EDGE && Math.min(x, end) < right + WIDEST_EDGE;
            // Siblings that end within a pixel of each other, or far outside, would look like one.
            const outside = Math.max(left - end, end - right, 0);
            if (isInView && (end - painted > 2 * pixel + outside / 2 || lit.get(child) === 1)) {
                paint(child, passed + width / 2, end, width);
                painted = end;
            }
            passed += width;
        }
    }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {TreeView} view
 * @param {boolean} areLit
 */
function paintEdges(pen, view, areLit) {
    const { scaleY, toX, toY } = view.camera.projection();
    const plain = view.lit.size > 0 ? UNLIT_COLOUR : EDGE_COLOUR;
    forEachEdge(view, (child, fromX, endX, width) => {
        const share = view.lit.get(child);
        if ((share !== undefined) !== areLit) {
            return;
        }
        const y = child.depth * LEVEL_HEIGHT;
        const [from, end] = [toX(fromX), toX(endX)];
        const [start, bend] = [toY(y - LEVEL_HEIGHT + CARD_HEIGHT), toY(y - LABEL_HEIGHT + 4)];
        const middle = (start + bend) / 2;
        pen.strokeStyle = share === undefined ? plain : litColour(share);
        pen.lineWidth = Math.max(width * scaleY, 1 + 1.5 * (share ?? 0));
        pen.setLineDash(child.isOther && Math.abs(end - from) < view.camera.width ? [4, 3] : []);
        pen.beginPath();
        pen.moveTo(from, start);
        pen.bezierCurveTo(from, middle, end, middle, end, bend);
        pen.lineTo(end, toY(y));
        pen.stroke();
    });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {TreeView} view
 */
function paintSpecks(pen, view) {
    const { scaleX, scaleY, toX, toY } = view.camera.projection();
    const [width, height] = [Math.max(CARD_WIDTH * scaleX, 2), Math.max(CARD_HEIGHT * scaleY, 2)];
    for (const [node, x] of view.nodesInView()) {
        pen.fillStyle = node.test ? TEST_COLOUR : outcomeColour(view.model, node);
        pen.fillRect(toX(x) - width / 2, toY(node.depth * LEVEL_HEIGHT), width, height);
    }
}

/** @param {TreeView} view */
export function paintBackdrop(view) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("backdrop"));
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // Setting the size also clears it.
    canvas.width = Math.round(view.camera.width * devicePixelRatio);
    canvas.height = Math.round(view.camera.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    paintEdges(pen, view, false);
    paintEdges(pen, view, true);
    if (view.camera.zoom < OVERVIEW_ZOOM) {
        paintSpecks(pen, view);
    }
}
