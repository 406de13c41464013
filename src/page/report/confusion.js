// Actual classes against predicted ones.
import { element, line, note } from "../dom.js";
import { counted, numberText, readable } from "../words.js";
import { block, datum, plainTable, section, shareText } from "./parts.js";

/**
 * A cell's shade is its share of its row, so that a rare class shows as clearly as a common one.
 * @param {string[]} names
 * @param {number[][]} cells by actual and then predicted class
 */
export function confusionMatrix(names, cells) {
    const rows = cells.map((row, actual) => [
        line(names[actual]),
        ...row.map((weight) => datum(weight, numberText)),
    ]);
    const table = plainTable(["Actual", ...names], rows);
    table.className = "matrix";
    const [headings] = table.rows;
    [...headings.cells].slice(1).forEach((cell, i) => cell.replaceChildren(line(names[i])));
    const above = element("th", { colSpan: names.length, scope: "colgroup" }, ["Predicted"]);
    headings.before(element("tr", {}, [element("td"), above]));
    cells.forEach((row, actual) => {
        const all = row.reduce((sum, weight) => sum + weight);
        row.forEach((weight, predicted) => {
            const cell = table.tBodies[0].rows[actual].cells[predicted + 1];
            cell.className = actual === predicted ? "right" : "wrong";
            cell.style.setProperty("--share", String(all > 0 ? weight / all : 0));
        });
    });
    return table;
}

/**
 * The model's own decisions among all its classes.
 * @param {ReportData} data
 * @param {ClassFigures} classes
 */
export function classesSection({ is_weighted: isWeighted }, { count, listed, confusion, unseen }) {
    const nameOf = new Map(listed.map(({ label, name }) => [label, readable(name)]));
    const names = confusion.labels.map((label) => nameOf.get(label) ?? "");
    if (count > names.length || unseen > 0) {
        names.push("(others)");
    }
    const cells = confusion.cells.slice(0, names.length).map((row) => row.slice(0, names.length));
    const counts = confusionMatrix(names, cells);
    if (names.length > confusion.labels.length) {
        // One of the others may have been taken for another.
        counts.querySelector("tbody tr:last-child td:last-child")?.removeAttribute("class");
    }
    const matrix = block("wide", [counts]);
    Object.assign(matrix, { tabIndex: 0, role: "group", ariaLabel: "Confusion matrix" });

    const rows = listed.map(({ name, actual, predicted, both }) => [
        line(readable(name)),
        datum(actual, numberText),
        datum(both / predicted, shareText),
        datum(both / actual, shareText),
        datum((2 * both) / (actual + predicted), (f1) => f1.toFixed(3)),
    ]);
    const table = plainTable(
        ["Class", isWeighted ? "Weight" : "Rows", "Precision", "Recall", "F1"],
        rows,
    );
    table.id = "by-class";
    const more = count - listed.length;
    return section("classes", "Class by class", [
        matrix,
        table,
        more > 0 ? note(`and ${counted(more, "rarer class", "rarer classes")}`) : "",
    ]);
}
