"""Prints Markdown tables and paragraphs."""

from collections.abc import Sequence

MEGABYTE = 2**20


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:,.1f} MB"


def print_paragraph(text: str) -> None:
    print(text, end="\n\n", flush=True)


class Table:
    """Prints a row at a time, since a row may take a while."""

    def __init__(self, *headings: str) -> None:
        self.widths = [16, *(max(len(heading), 7) for heading in headings[1:])]
        self.row(*headings)
        self.row("-" * self.widths[0], *("-" * (width - 1) + ":" for width in self.widths[1:]))

    def row(self, name: str, *figures: object) -> None:
        cells = [str(figure).rjust(width) for figure, width in zip(figures, self.widths[1:])]
        print("|", " | ".join([name.ljust(self.widths[0]), *cells]), "|", flush=True)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints finished rows, with each column as wide as its longest cell."""
    widths = [max(map(len, column)) for column in zip(headings, *rows)]
    for cells in (headings, ["-" * width for width in widths], *rows):
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(cells, widths)), "|")
