// A chart with two axes, as SVG.
import { numberText } from "../words.js";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, children = []) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
        made.setAttribute(name, String(value));
    }
    made.append(...children);
    return made;
}

/**
 * @param {Axis} axis
 * @param {number} most steps
 * @returns {Axis & Required<Pick<Axis, "ticks" | "text">>}
 */
function withTicks(axis, most) {
    const size = Math.max(Math.abs(axis.low), Math.abs(axis.high));
    const span = axis.high - axis.low > 1e-12 * size ? axis.high - axis.low : size || 1;
    const unit = 10 ** Math.floor(Math.log10(span / most));
    const step = unit * ([1, 2, 5].find((times) => times * unit * most >= span * 0.999) ?? 10);
    const first = Math.floor(axis.low / step + 1e-9);
    const steps = Math.max(1, Math.ceil(axis.high / step - 1e-9) - first);
    const ticks = Array.from({ length: steps + 1 }, (_, i) => (first + i) * step);
    /** @param {number} tick */
    const text = (tick) =>
        step >= 5000 && size < 1e15
            ? tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 12 })
            : numberText(tick, 12).replace(/^(\d),(\d{3})$/, "$1$2"); // It may be a year.
    if (axis.isTight && span === axis.high - axis.low) {
        return { text, ...axis, ticks: ticks.filter((at) => at >= axis.low && at <= axis.high) };
    }
    return axis.ticks
        ? { text, ...axis, ticks: axis.ticks }
        : { text, ...axis, ticks, low: ticks[0], high: ticks[steps] };
}

/**
 * @param {string} name
 * @param {number} high
 * @returns {Axis}
 */
export function shareAxis(name, high = 1, low = 0) {
    return { name, low, high, text: (share) => `${numberText(100 * share, 6)}%` };
}

export class Plot {
    /**
     * @param {string} description for those who cannot see it
     * @param {Axis} across
     * @param {Axis} up
     */
    constructor(description, across, up, { width = 420, height = 280 } = {}) {
        this.across = withTicks(across, Math.floor(width / (across.isTight ? 45 : 65)));
        this.up = withTicks(up, Math.floor(height / 45));
        const longest = Math.max(...this.up.ticks.map((tick) => this.up.text(tick).length));
        this.box = {
            left: (up.name ? 28 : 10) + 7 * longest,
            top: 10,
            right: width - 20,
            bottom: height - (across.name ? 42 : 24),
        };
        const viewBox = `0 0 ${width} ${height}`;
        this.element = shape("svg", {
            class: "plot",
            viewBox,
            role: "img",
            "aria-label": description,
        });
        this.#drawAxes(height);
    }

    /** @param {number} value */
    x(value) {
        const { low, high } = this.across;
        return this.box.left + ((value - low) / (high - low)) * (this.box.right - this.box.left);
    }

    /** @param {number} value */
    y(value) {
        const { low, high } = this.up;
        return this.box.bottom - ((value - low) / (high - low)) * (this.box.bottom - this.box.top);
    }

    /** @param {number} height */
    #drawAxes(height) {
        const { across, up, element } = this;
        const { left, top, right, bottom } = this.box;
        for (const tick of across.ticks) {
            const x = this.x(tick);
            const text = across.text(tick);
            // A long label at an end would run off the chart.
            const side = text.length < 7 ? "" : x > right - 1 ? "end" : x < left + 1 ? "start" : "";
            element.append(
                shape("path", { class: "grid", d: `M${x},${top}V${bottom}` }),
                shape("text", { class: side, x, y: bottom + 17 }, [text]),
            );
        }
        for (const tick of up.ticks) {
            const y = this.y(tick);
            element.append(
                shape("path", { class: "grid", d: `M${left},${y}H${right}` }),
                shape("text", { class: "end", x: left - 6, y: y + 4 }, [up.text(tick)]),
            );
        }
        const transform = `translate(12 ${(top + bottom) / 2}) rotate(-90)`;
        element.append(
            shape("text", { class: "axis", x: (left + right) / 2, y: height - 6 }, [across.name]),
            shape("text", { class: "axis", transform }, [up.name]),
        );
    }

    /**
     * @param {string} tag
     * @param {Record<string, string | number>} attributes
     */
    #add(tag, attributes, tooltip = "") {
        const children = tooltip ? [shape("title", {}, [tooltip])] : [];
        return this.element.appendChild(shape(tag, attributes, children));
    }

    /**
     * @param {PlotPoint[]} points
     * @param {"series" | "guide" | "band"} kind
     */
    line(points, kind = "series") {
        const places = points.map(([x, y]) => `${this.x(x).toFixed(1)},${this.y(y).toFixed(1)}`);
        this.#add("polyline", { class: kind, points: places.join(" ") });
    }

    /**
     * @param {PlotPoint} point
     * @param {string} tooltip
     */
    dot([x, y], tooltip, kind = "dot") {
        this.#add("circle", { class: kind, cx: this.x(x), cy: this.y(y), r: 3.5 }, tooltip);
    }

    /**
     * @param {PlotPoint} lowerLeft
     * @param {PlotPoint} upperRight
     * @param {string} tooltip
     */
    rectangle([left, bottom], [right, top], tooltip, opacity = 1) {
        const [x, y] = [this.x(left), this.y(top)];
        const [width, height] = [this.x(right) - x, this.y(bottom) - y];
        this.#add("rect", { x, y, width, height, opacity }, tooltip);
    }

    /** Returns a function that moves a ring, or hides it where the point is not defined. */
    marker() {
        const ring = this.#add("circle", { class: "marker", r: 0 });
        /** @param {PlotPoint} point */
        return ([x, y]) => {
            const isShown = Number.isFinite(x + y) && y <= this.up.high;
            ring.setAttribute("r", isShown ? "5.5" : "0");
            ring.setAttribute("cx", String(isShown ? this.x(x) : 0));
            ring.setAttribute("cy", String(isShown ? this.y(y) : 0));
        };
    }
}
