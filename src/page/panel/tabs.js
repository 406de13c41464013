// The side panel shows one of its sections at a time.
import { byId } from "../dom.js";

const TABS = ["predict", "details", "leaves", "importance"];

/** @param {string} chosen */
export function showTab(chosen) {
    for (const name of TABS) {
        byId(name).hidden = name !== chosen;
        byId(`${name}-tab`).setAttribute("aria-selected", String(name === chosen));
    }
}

export function connectTabs() {
    for (const name of TABS) {
        byId(`${name}-tab`).addEventListener("click", () => showTab(name));
    }
    showTab(TABS[0]);
}
