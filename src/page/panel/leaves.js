// The leaves or rules as a list that can be ranked and searched.
import { byId, element, note } from "../dom.js";
import { mergedConditions } from "../model/conditions.js";
import { classShare, liftOf, rowsOf } from "../model/lift.js";
import { SortableTable } from "../table.js";
import { conditionText, numberText, rateText, readable, weightName } from "../words.js";

const MOST_LEAVES_LISTED = 100;

/**
 * @param {TreeNode | Rule} leaf
 * @param {number} room for each list of categories
 */
function ruleText(leaf, room) {
    const conditions = "conditions" in leaf ? leaf.conditions : mergedConditions(leaf);
    const text = conditions.map((condition) => conditionText(condition, room)).join(" and ");
    return text.replaceAll("\u00a0", " ") || ("conditions" in leaf ? "otherwise" : "every row");
}

/**
 * @param {Model} model
 * @param {() => number} chosenClass
 * @returns {TableColumn<Outcome>[]}
 */
function outcomeColumns(model, chosenClass) {
    if (model.isRegression) {
        return [
            { name: "Predicts", value: ({ mean }) => mean, cell: ({ mean }) => numberText(mean) },
        ];
    }
    /** @param {Outcome} leaf */
    const value = (leaf) => classShare(leaf, chosenClass());
    /** @param {Outcome} leaf */
    const liftText = (leaf) =>
        rowsOf(leaf) > 0 ? numberText(liftOf(model, leaf, chosenClass()) ?? 0, 2) : "";
    return [
        { name: "Share", value, cell: (leaf) => (rowsOf(leaf) > 0 ? rateText(value(leaf)) : "") },
        ...(model.trees.length > 0 ? [{ name: "Lift", value, cell: liftText }] : []),
    ];
}

/**
 * @template {TreeNode | Rule} Leaf
 * @param {Model} model
 * @param {Leaf[]} leaves
 * @param {(leaf: Leaf) => void} onChoose
 */
function fillLeaves(model, leaves, onChoose) {
    const options = model.classes.map((name) => element("option", {}, [readable(name)]));
    const classes = element("select", { ariaLabel: "Class", hidden: model.isRegression }, options);
    classes.selectedIndex = model.featured ?? model.positive;
    const search = element("input", {
        type: "search",
        ariaLabel: "Search the rules",
        placeholder: "Search the rules",
    });
    /** @type {TableColumn<Leaf>[]} */
    const columns = [
        {
            name: model.rules.length > 0 ? "Rule" : "Leaf",
            value: ({ id }) => id,
            cell: (leaf) => element("button", { onclick: () => onChoose(leaf) }, [String(leaf.id)]),
        },
        {
            name: weightName(model),
            value: rowsOf,
            cell: (leaf) => numberText(rowsOf(leaf), 3),
        },
        ...outcomeColumns(model, () => classes.selectedIndex),
    ];
    const table = new SortableTable(columns, {
        sortedBy: 2,
        mostRows: MOST_LEAVES_LISTED,
        remark: (leaf) => ruleText(leaf, 60),
    });
    const count = Object.assign(note(""), { role: "status" });
    const largestFirst = [...leaves].sort((a, b) => b.weight - a.weight);
    const update = () => {
        const wanted = search.value.trim().toLowerCase();
        const found = largestFirst.filter(
            (leaf) => wanted === "" || ruleText(leaf, Infinity).toLowerCase().includes(wanted),
        );
        const shown = Math.min(found.length, MOST_LEAVES_LISTED);
        count.textContent = `${shown} of ${numberText(leaves.length)} shown.`;
        table.show(found);
    };
    const filters = element("div", { className: "filters", oninput: update }, [classes, search]);
    byId("leaves").append(filters, count, table.element);
    update();
}

/**
 * The list is made when it is first opened, since a large tree's takes a while.
 * @template {TreeNode | Rule} Leaf
 * @param {Model} model
 * @param {Leaf[]} leaves
 * @param {(leaf: Leaf) => void} onChoose
 */
export function connectLeaves(model, leaves, onChoose) {
    const tab = byId("leaves-tab");
    tab.textContent = model.rules.length > 0 ? "Rules" : "Leaves";
    tab.addEventListener("click", () => fillLeaves(model, leaves, onChoose), { once: true });
}
