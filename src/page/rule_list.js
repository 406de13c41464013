// A rule set, as the list in which its rules are tried.
import { outcomeBar } from "./bars.js";
import { outcomeColour } from "./colours.js";
import { byId, element, line } from "./dom.js";
import { supportText, verdictText } from "./verdict.js";
import { conditionParts, conditionText } from "./words.js";

/** @param {Condition} condition */
function conditionLine(condition) {
    const [tested, values] = conditionParts(condition, 80);
    return element("span", { className: "line condition", title: conditionText(condition, 600) }, [
        element("b", {}, [tested]),
        values,
    ]);
}

/**
 * @param {Model} model
 * @param {Rule} rule
 */
function ruleButton(model, rule) {
    const tests = rule.conditions.flatMap((condition, i) => [
        ...(i > 0 ? [element("span", { className: "keyword" }, ["and"])] : []),
        conditionLine(condition),
    ]);
    const keyword = tests.length === 0 ? "otherwise" : rule.id === 0 ? "if" : "else if";
    const verdict = element("span", { className: "box leaf" }, [
        line(verdictText(model, rule), "name"),
        outcomeBar(model, rule),
        line(supportText(model, rule), "figures"),
    ]);
    verdict.style.setProperty("--colour", outcomeColour(model, rule));
    return element("button", { className: "rule" }, [
        element("span", { className: "number" }, [String(rule.id)]),
        element("span", { className: "keyword" }, [keyword]),
        element("span", { className: "conditions" }, tests),
        verdict,
    ]);
}

export class RuleList {
    /**
     * @param {Model} model
     * @param {(rule: Rule) => void} onSelect
     */
    constructor(model, onSelect) {
        const list = byId("rules");
        this.buttons = model.rules.map((rule) => {
            const button = ruleButton(model, rule);
            button.addEventListener("click", () => {
                this.#mark("selected", rule);
                onSelect(rule);
            });
            list.append(element("li", {}, [button]));
            return button;
        });
        list.hidden = false;
    }

    /** @param {Prediction | undefined} prediction */
    light(prediction) {
        byId("rules").classList.toggle("has-path", Boolean(prediction));
        this.#mark("lit", prediction?.rule);
        if (prediction?.rule) {
            this.show(prediction.rule);
        }
    }

    /**
     * Only the list scrolls, or a phone would leave the field that is being typed in.
     * @param {Outcome} rule
     */
    show(rule) {
        this.#mark("selected", rule);
        const { scrollX, scrollY } = window;
        this.buttons[rule.id].scrollIntoView({ block: "nearest" });
        window.scrollTo(scrollX, scrollY);
    }

    /**
     * @param {string} className
     * @param {Outcome | undefined} rule
     */
    #mark(className, rule) {
        byId("rules").querySelector(`.${className}`)?.classList.remove(className);
        const button = rule && this.buttons[rule.id];
        button?.classList.add(className);
    }
}
