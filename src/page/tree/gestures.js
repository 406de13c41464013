// Pan and zoom by mouse, wheel and touch.

// A pointer that has moved less than this, in pixels, is still clicking.
const CLICK_SLACK = 5;

/**
 * @param {HTMLElement} stage
 * @param {import("./camera.js").Camera} camera
 * @param {(isHeld?: boolean) => void} onMove
 */
export function followGestures(stage, camera, onMove) {
    /** @type {Map<number, {x: number, y: number}>} */
    const pointers = new Map();

    /** @param {MouseEvent} event */
    const pointOf = (event) => {
        const { left, top } = stage.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
    };
    const grip = () => {
        const [a, b = a] = pointers.values();
        return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
    };

    stage.addEventListener("pointerdown", (event) => {
        if (event.button === 0) {
            pointers.set(event.pointerId, pointOf(event));
        }
    });
    stage.addEventListener("pointermove", (event) => {
        const last = pointers.get(event.pointerId);
        const point = pointOf(event);
        const isDragging = stage.hasPointerCapture(event.pointerId);
        if (
            !last ||
            (!isDragging && Math.hypot(point.x - last.x, point.y - last.y) < CLICK_SLACK)
        ) {
            return;
        }
        // Capturing also keeps the drag's end from being a click on a node.
        stage.setPointerCapture(event.pointerId);
        const before = grip();
        pointers.set(event.pointerId, point);
        const after = grip();
        camera.pan(after.x - before.x, after.y - before.y);
        if (before.span > 0 && after.span > 0) {
            camera.zoomBy(after.span / before.span, after.x, after.y);
        }
        onMove(true);
    });
    /** @param {PointerEvent} event */
    const release = (event) => {
        if (pointers.delete(event.pointerId)) {
            onMove(pointers.size > 0);
        }
    };
    window.addEventListener("pointerup", release);
    window.addEventListener("pointercancel", release);

    stage.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
            // A pinch on a touchpad arrives as small turns of the wheel with Control.
            const rate = event.ctrlKey ? 0.01 : 0.002;
            const { x, y } = pointOf(event);
            camera.pan(-event.deltaX * pixels, 0);
            camera.zoomBy(Math.exp(-event.deltaY * pixels * rate), x, y);
            onMove();
        },
        { passive: false },
    );
    stage.addEventListener("dblclick", (event) => {
        if (!(event.target instanceof Element && event.target.closest("button"))) {
            const { x, y } = pointOf(event);
            camera.zoomBy(Math.max(2, 0.7 / camera.zoom), x, y);
            onMove();
        }
    });
}
