// What the model is, what it was trained on, and what it is judged on.
import { element, note } from "../dom.js";
import { counted, numberText, readable, targetText } from "../words.js";
import { block, exactPercent, factList, quotedClass, section } from "./parts.js";

const MOST_FEATURES_NAMED = 24;

/** @param {ReportedModel} model */
export function kindText({ kind, size, tool }) {
    if (tool && kind !== "tree") {
        // A file says how its trees are combined, but not how they were learned.
        return `Ensemble of ${counted(size, "tree")}`;
    }
    return {
        tree: `Decision tree with ${counted(size, "leaf", "leaves")}`,
        rules: `List of ${counted(size, "rule")}`,
        forest: `Random forest of ${counted(size, "tree")}`,
        boosting: `Gradient boosting with ${counted(size, "tree")}`,
    }[kind];
}

/**
 * An object's members as "name value", without those that are empty.
 * @param {unknown} members
 */
function membersText(members) {
    /** @param {unknown} value */
    const valueText = (value) =>
        typeof value === "number"
            ? numberText(value)
            : typeof value === "string"
              ? value
              : JSON.stringify(value);
    return Object.entries(members ?? {})
        .filter(([, value]) => !["null", "[]", "{}"].includes(JSON.stringify(value)))
        .map(([name, value]) => `${name}\u00a0${valueText(value)}`)
        .join(", ");
}

/** @param {ModelHistory} history */
function trainingText({ trained_at: at, trained_by: by }) {
    const time = at?.replace(/T(\d\d:\d\d):[\d.]+/, " $1 ").replace("+00:00", "UTC");
    return [time, by && `by ${readable(by)}`].filter(Boolean).join(" ");
}

/** @param {ReportData} data */
function featuresText({ importance: { features } }) {
    const names = features.slice(0, MOST_FEATURES_NAMED).map(([name]) => readable(name));
    const more = features.length - names.length;
    return names.join(", ") + (more > 0 ? ` and ${numberText(more)} more` : "");
}

/** @param {ReportData} data */
function judgedText({ rows, skipped, weight, is_weighted: isWeighted, model }) {
    const needed = ["target", isWeighted && "weight", model.exposure && "exposure"];
    const reason = `with no ${needed.filter(Boolean).join(" or ")}`;
    return [
        counted(rows, "row"),
        isWeighted ? ` of weight ${numberText(weight)}; all counts below are weights` : "",
        model.weight !== null && !isWeighted ? ", without weights" : "",
        skipped > 0 ? ` (and ${numberText(skipped)} left out, ${reason})` : "",
    ].join("");
}

/** @param {ReportData} data */
export function originSection(data) {
    const { model, history, classes } = data;
    const { cutoff, rows, weight } = model;
    const outcome = classes ? counted(classes.count, "class", "classes") : "a number";
    const weighting = weight === null ? "" : `, weighted by ${readable(weight)}`;
    const ofModel = factList([
        ["Stored as", history && `${readable(history.name)}, version ${history.version}`],
        ["Model", kindText(model)],
        model.tool ? ["Imported from", model.tool] : ["Algorithm", readable(model.algorithm)],
        ["Predicts", `${targetText(model)} (${outcome})`],
        ["Cutoff", cutoff && `${quotedClass(cutoff[0])} from ${exactPercent(cutoff[1])} on`],
    ]);
    const ofData = factList([
        ["Trained on", rows === null ? "Not recorded" : counted(rows, "row") + weighting],
        ["Source", history?.source && element("code", {}, [history.source])],
        [model.tool ? "Stored" : "Trained", history && trainingText(history)],
        ["Scored", membersText(history?.scores ?? model.scores)],
        ["Judged on", judgedText(data)],
    ]);
    const options = membersText(model.options);
    const ofBoth = factList([
        ["Note", history?.note],
        ["Features", featuresText(data)],
        ["Options", options && note(options)],
    ]);
    return section("origin", "The model and its data", [
        block("columns", [ofModel, ofData]),
        ofBoth,
    ]);
}
