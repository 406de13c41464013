// Connects the buttons, the keys and the pointer to a tree's view.
import { byId } from "../dom.js";
import { followGestures } from "./gestures.js";

const ZOOM_STEP = 1.4;
const PAN_STEP = 80;

/** @type {Record<string, [dx: number, dy: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import("./tree_view.js").TreeView} view
 * @param {number} dx
 * @param {number} dy
 */
function moveSelection(view, dx, dy) {
    const node = view.selected;
    if (!node || !view.layout.places.has(node)) {
        view.goTo(view.root);
        return;
    }
    if (dy > 0 && node.test && !view.folding.isOpen(node)) {
        view.toggle(node);
    }
    const level = [...view.layout.places.keys()].filter(({ depth }) => depth === node.depth);
    const vertical = dy < 0 ? node.parent : node.children[0];
    view.goTo((dy === 0 ? level[level.indexOf(node) + dx] : vertical) ?? node);
}

/**
 * Whether the key meant anything.
 * @param {import("./tree_view.js").TreeView} view
 * @param {KeyboardEvent} event
 */
function pressKey(view, { key, shiftKey }) {
    const { camera, selected } = view;
    if (key in ARROWS) {
        const [dx, dy] = ARROWS[key];
        if (shiftKey) {
            moveSelection(view, dx, dy);
        } else {
            camera.pan(-dx * PAN_STEP, -dy * PAN_STEP);
        }
    } else if (key === "+" || key === "=" || key === "-") {
        camera.zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    } else if (key === "0") {
        view.fit();
    } else if (key === "Enter" && selected?.test && view.layout.places.has(selected)) {
        view.toggle(selected);
    } else {
        return false;
    }
    return true;
}

/**
 * Shows the stage, with the tree as it starts.
 * @param {import("./tree_view.js").TreeView} view
 */
export function connectControls(view) {
    const stage = byId("stage");
    for (const id of ["stage", "tools", "keys"]) {
        byId(id).hidden = false;
    }
    const actions = {
        "zoom-in": () => view.camera.zoomBy(ZOOM_STEP),
        "zoom-out": () => view.camera.zoomBy(1 / ZOOM_STEP),
        fit: () => view.fit(),
        "unfold-all": () => view.unfoldAll(),
        reset: () => view.reset(),
    };
    for (const [id, act] of Object.entries(actions)) {
        byId(id).addEventListener("click", () => {
            act();
            view.redraw();
        });
    }
    stage.addEventListener("keydown", (event) => {
        if (!event.ctrlKey && !event.metaKey && !event.altKey && pressKey(view, event)) {
            event.preventDefault();
            view.redraw();
        }
    });
    // A card would take the focus with it when it leaves the view.
    stage.addEventListener("focusin", () => stage.focus({ preventScroll: true }));
    followGestures(stage, view.camera, (isHeld) => view.redraw(isHeld));

    // In a hidden frame the stage has no size at first.
    let hasStarted = false;
    new ResizeObserver(() => {
        view.resize(stage.clientWidth, stage.clientHeight);
        if (!hasStarted && stage.clientWidth > 0) {
            hasStarted = true;
            view.reset();
        }
    }).observe(stage);
}
