// A table that a click on a column's heading sorts.
import { element } from "./dom.js";

/** @template Row */
export class SortableTable {
    element = element("table");
    #isDescending = true;
    /** @type {Row[]} */
    #rows = [];

    /**
     * @param {TableColumn<Row>[]} columns
     * @param {{sortedBy: number, mostRows: number, remark: (row: Row) => string}} options
     */
    constructor(columns, options) {
        this.columns = columns;
        this.options = options;
        this.sortedBy = options.sortedBy;
        this.headings = columns.map(({ name }, i) =>
            element("th", { scope: "col" }, [
                element("button", { onclick: () => this.#sortBy(i) }, [name]),
            ]),
        );
        this.element.createTHead().append(element("tr", {}, this.headings));
    }

    /** @param {Row[]} rows in the order that settles ties */
    show(rows) {
        this.#rows = rows;
        const { value } = this.columns[this.sortedBy];
        const [sign, order] = this.#isDescending ? [-1, "descending"] : [1, "ascending"];
        const sorted = [...rows].sort((a, b) => sign * (value(a) - value(b)));
        this.headings.forEach((heading, i) => {
            heading.ariaSort = i === this.sortedBy ? order : null;
        });
        // The headings stay, so that they keep the focus.
        [...this.element.tBodies].forEach((body) => body.remove());
        this.element.append(
            ...sorted.slice(0, this.options.mostRows).map((row) => this.#body(row)),
        );
    }

    /** @param {number} column */
    #sortBy(column) {
        this.#isDescending = column !== this.sortedBy || !this.#isDescending;
        this.sortedBy = column;
        this.show(this.#rows);
    }

    /** @param {Row} row */
    #body(row) {
        const cells = this.columns.map(({ cell }) => element("td", {}, [cell(row)]));
        const remark = element("td", { className: "note", colSpan: cells.length }, [
            this.options.remark(row),
        ]);
        return element("tbody", {}, [element("tr", {}, cells), element("tr", {}, [remark])]);
    }
}
