// Each column's share of the gain, which includes that of its calendar parts.
import { barChart } from "../bars.js";
import { byId, note } from "../dom.js";
import { counted } from "../words.js";

/** @param {Model} model */
export function showImportance({ algorithm, features, isImported }) {
    if (algorithm === "isolation") {
        byId("importance").append(note("The splits are random, so they have no importance."));
        return;
    }
    const columns = features.filter(({ part }) => !part);
    const items = columns
        .filter(({ importance }) => importance > 0)
        .sort((a, b) => b.importance - a.importance)
        .map(({ name, importance }) => ({ name, share: importance, colour: "var(--muted)" }));
    const idle = columns.length - items.length;
    byId("importance").append(
        note(`Each feature's share of the gain${isImported ? "" : " on the training rows"}.`),
        barChart(items, items[0]?.share),
        idle > 0 ? note(`${counted(idle, "feature")} gained nothing.`) : "",
    );
}
