// Puts the report together.
import { byId, element, note } from "../dom.js";
import { counted, DOT, readable } from "../words.js";
import { classesSection } from "./confusion.js";
import { curvesSection } from "./curves.js";
import { cutoffSection } from "./cutoff.js";
import { errorsSection } from "./errors.js";
import { dependenceSection, importanceSection } from "./features.js";
import { metricsSection } from "./metrics.js";
import { kindText, originSection } from "./origin.js";
import { block, section } from "./parts.js";
import { summarySection } from "./summary.js";

/**
 * @param {ReportData} data
 * @param {ClassFigures} classes
 */
function sectionsOfClasses(data, classes) {
    const [curves, mark] = curvesSection(classes);
    // Of two classes, the cutoff's matrix is the whole one.
    const needsMatrix = classes.count !== 2 || classes.unseen > 0;
    return [
        needsMatrix ? classesSection(data, classes) : "",
        classes.count > 1 ? cutoffSection(data, classes, mark) : "",
        curves,
    ];
}

/**
 * As an image, the picture's text cannot become part of the page.
 * @param {ReportData} data
 */
function pictureSection({ picture, model }) {
    if (picture === null) {
        const lack = `It cannot be drawn, since its ${model.tool} file lacked the nodes' weights. refresh with {"values": false} supplies them.`;
        return model.kind === "tree" ? section("picture", "The tree", [note(lack)]) : "";
    }
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    const frame = block("wide", [element("img", { src, alt: kindText(model) })]);
    Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "Picture" });
    return section("picture", model.kind === "rules" ? "The rules" : "The tree", [frame]);
}

function start() {
    /** @type {ReportData} */
    const data = JSON.parse(byId("data").textContent ?? "");
    const { model, history, classes, numbers } = data;
    const title = data.title ?? `Model report: ${readable(history?.name ?? model.target)}`;
    document.title = byId("title").textContent = title;
    byId("summary").textContent = [
        kindText(model),
        `predicts ${readable(model.target)}`,
        `judged on ${counted(data.rows, "row")}`,
    ].join(DOT);
    byId("report").append(
        summarySection(data),
        originSection(data),
        metricsSection(data),
        ...(classes ? sectionsOfClasses(data, classes) : []),
        numbers ? errorsSection(data, numbers) : "",
        importanceSection(data),
        dependenceSection(data),
        pictureSection(data),
    );
}

start();
