// Builds the page's elements. Text goes in as text nodes only, so it is never read as markup.

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Iterable<Node | string>} children
 */
export function element(tag, properties = {}, children = []) {
    const made = document.createElement(tag);
    Object.assign(made, properties);
    for (const child of children) {
        made.append(child);
    }
    return made;
}

/**
 * One line that ends in an ellipsis where it must, and has a tooltip.
 * @param {string} text
 */
export function line(text, className = "") {
    return element("span", { className: `line ${className}`, title: text }, [text]);
}

/** @param {string} text */
export function note(text) {
    return element("p", { className: "note" }, [text]);
}
