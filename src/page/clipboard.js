// A button that copies a text.
import { element } from "./dom.js";

/**
 * Where the browser keeps the clipboard from the page, the text is shown selected instead.
 * @param {string} name
 * @param {string} text
 */
export function copyButton(name, text) {
    const status = element("span", { className: "note", role: "status" });
    const onclick = async () => {
        try {
            await navigator.clipboard.writeText(text);
            status.replaceChildren("Copied.");
        } catch {
            const code = element("code", {}, [text]);
            status.replaceChildren("Copy the selected text: ", code);
            getSelection()?.selectAllChildren(code);
        }
    };
    return element("p", { className: "copy" }, [element("button", { onclick }, [name]), status]);
}
