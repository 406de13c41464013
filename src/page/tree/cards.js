// The elements of the nodes. Only those in view exist.
import { outcomeBar } from "../bars.js";
import { outcomeColour } from "../colours.js";
import { byId, element, line } from "../dom.js";
import { edgeCondition } from "../model/conditions.js";
import { supportText, verdictText } from "../verdict.js";
import {
    conditionText,
    counted,
    featureLabel,
    featureText,
    numberText,
    percentText,
    predictionText,
    rowsText,
    valuesText,
} from "../words.js";
import { OVERVIEW_ZOOM } from "./camera.js";
import { CARD_WIDTH, LEVEL_HEIGHT } from "./layout.js";

/**
 * @param {Model} model
 * @param {TreeNode} node
 */
function figuresText(model, node) {
    if (node.isOther) {
        return "no training rows";
    }
    if (!node.test || model.featured !== undefined) {
        return supportText(model, node);
    }
    return model.isRegression ? `predicts ${predictionText(model, node)}` : rowsText(model, node);
}

/** @param {TreeNode} node */
function edgeLabel(node) {
    const condition = edgeCondition(node);
    const room = 30 - (condition.orNull ? 8 : 0) - (condition.orUnseen ? 10 : 0);
    return element("span", { className: "edge", title: conditionText(condition, 600) }, [
        node.isOther ? "any other" : valuesText(condition, room, true),
    ]);
}

export class Cards {
    /** @type {Map<TreeNode, HTMLElement>} */
    #made = new Map();

    /** @param {import("./tree_view.js").TreeView} view */
    constructor(view) {
        this.view = view;
    }

    /** @param {TreeNode} node */
    #make(node) {
        const { view } = this;
        const { model } = view;
        const name = node.test ? featureLabel(node.test.feature) : verdictText(model, node);
        const heading = line(name, name.length > 15 ? "name long" : "name");
        if (node.test?.feature.from) {
            heading.title = featureText(node.test.feature);
        }
        const box = element(
            "button",
            {
                className: `box ${node.test ? "test" : "leaf"}`,
                tabIndex: -1,
                onclick: () => view.select(node),
            },
            [heading, outcomeBar(model, node), line(figuresText(model, node), "figures")],
        );
        const card = element("div", { className: node.isOther ? "card other" : "card" }, [
            ...(node.parent ? [edgeLabel(node)] : []),
            box,
            element("span", { className: "tag id" }, node.isOther ? [] : [String(node.id)]),
            element("span", { className: "tag share", title: "The share of the typed row" }),
        ]);
        if (node.test) {
            const onclick = () => view.toggle(node);
            card.append(element("button", { className: "fold", tabIndex: -1, onclick }));
        }
        card.dataset.node = String(node.id);
        card.style.setProperty("--colour", outcomeColour(model, node));
        return byId("cards").appendChild(card);
    }

    /**
     * @param {HTMLElement} card
     * @param {TreeNode} node
     */
    #showState(card, node) {
        const { folding, lit, selected } = this.view;
        card.classList.toggle("lit", lit.has(node));
        card.classList.toggle("selected", node === selected);
        const share = lit.get(node) ?? 1;
        card.querySelector(".share")?.replaceChildren(share < 1 ? percentText(share) : "");
        const fold = card.querySelector(".fold");
        const isOpen = folding.isOpen(node);
        if (fold && fold.getAttribute("aria-expanded") !== String(isOpen)) {
            const leaves = counted(node.leaves, "leaf", "leaves");
            fold.setAttribute("aria-expanded", String(isOpen));
            fold.setAttribute("title", `${isOpen ? "Fold" : "Unfold"} ${leaves}`);
            fold.textContent = isOpen ? "\u2212" : `+ ${numberText(node.leaves)} leaves`;
        }
    }

    update() {
        const { camera } = this.view;
        const { toX, toY } = camera.projection();
        const inView = camera.zoom < OVERVIEW_ZOOM ? new Map() : this.view.nodesInView();
        for (const [node, card] of this.#made) {
            if (!inView.has(node)) {
                card.remove();
                this.#made.delete(node);
            }
        }
        for (const [node, x] of inView) {
            const card = this.#made.get(node) ?? this.#make(node);
            this.#made.set(node, card);
            const [left, top] = [toX(x - CARD_WIDTH / 2), toY(node.depth * LEVEL_HEIGHT)];
            card.style.transform = `translate(${left}px, ${top}px) scale(${camera.zoom})`;
            this.#showState(card, node);
        }
    }
}
