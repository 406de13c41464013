// Puts the page together.
import { byId } from "./dom.js";
import { showLegend } from "./legend.js";
import { loadModel } from "./model/load.js";
import { showNode, showRule } from "./panel/details.js";
import { connectForm } from "./panel/form.js";
import { showImportance } from "./panel/importance.js";
import { connectLeaves } from "./panel/leaves.js";
import { connectTabs, showTab } from "./panel/tabs.js";
import { RuleList } from "./rule_list.js";
import { connectControls } from "./tree/controls.js";
import { TreeView } from "./tree/tree_view.js";
import { counted, cutoffText, DOT, numberText, rowsText, targetText } from "./words.js";

/**
 * @param {Model} model
 * @param {TreeNode} root
 */
function totalText(model, root) {
    return root.events === undefined
        ? rowsText(model, root)
        : `${counted(root.events, "event")} in an exposure of ${numberText(root.weight, 3)}`;
}

/**
 * @param {Model} model
 * @param {PageData} data
 */
function showHeading(model, data) {
    const nodes = model.trees.at(data.tree);
    const title = data.title ?? `${nodes ? "Decision tree" : "Rules"} for ${targetText(model)}`;
    const sizes = nodes
        ? [
              data.tool ? `imported from ${data.tool}` : model.algorithm,
              totalText(model, nodes[0]),
              counted(nodes[0].leaves, "leaf", "leaves"),
              `depth ${numberText(nodes.reduce((most, { depth }) => Math.max(most, depth), 0))}`,
          ]
        : [counted(model.rules.length, "rule"), "the first that a row meets decides"];
    document.title = byId("title").textContent = byId("title").title = title;
    byId("summary").textContent = sizes.join(DOT);
    const covers = model.hasCovers ? " A cover is a sum of hessians, and not a count." : "";
    byId("ensemble").textContent = data.origin + covers;
    byId("cutoff").textContent = cutoffText(model);
}

/**
 * @param {Model} model
 * @param {PageData} data
 */
function startTree(model, data) {
    const [root] = model.trees[data.tree];
    const view = new TreeView(model, data, (node) => {
        showNode(model, root, node);
        showTab("details");
    });
    connectControls(view);
    showNode(model, root, root);
    const leaves = model.trees[data.tree].filter(({ test }) => !test);
    connectLeaves(model, leaves, (leaf) => {
        view.show(leaf);
        showNode(model, root, leaf);
    });
    connectForm(model, (prediction) => {
        view.light(prediction);
        showNode(model, root, view.selected ?? root);
    });
}

/** @param {Model} model */
function startRules(model) {
    showRule(model, model.rules[0]);
    const list = new RuleList(model, (rule) => {
        showRule(model, rule);
        showTab("details");
    });
    connectLeaves(model, model.rules, (rule) => {
        list.show(rule);
        showRule(model, rule);
    });
    connectForm(model, (prediction) => {
        list.light(prediction);
        if (prediction?.rule) {
            showRule(model, prediction.rule);
        }
    });
}

function start() {
    /** @type {PageData} */
    const data = JSON.parse(byId("data").textContent ?? "");
    const model = loadModel(data);
    document.body.classList.toggle("featuring", model.featured !== undefined);
    showHeading(model, data);
    showLegend(model);
    showImportance(model);
    connectTabs();
    if (model.rules.length > 0) {
        startRules(model);
    } else {
        startTree(model, data);
    }
}

start();
