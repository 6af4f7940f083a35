"""Plain tables for a terminal, a pipe or a page of the manual."""

import re
from collections.abc import Collection, Iterable, Sequence

#: A spreadsheet runs a cell that starts so, unless it is a number.
_FORMULA = re.compile(r"(?![-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?\Z)(?:[\t\n]|\s*[-+=@＝＋－＠])")


def spreadsheet_cell(value: object) -> str:
    """The text for a cell of a CSV file, with an apostrophe before what would be taken for a formula."""
    text = "" if value is None else str(value).replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(text) else text


def table_text(header: Sequence[str], rows: Iterable[Sequence[object]], left: Collection[int] = ()) -> str:
    """Columns two spaces apart, flush right unless their index is in `left`. Nothing is cut or wrapped."""
    from rich.cells import cell_len

    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        padding = " " * (widths[index] - cell_len(cell))
        return cell + padding if index in left else padding + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)
