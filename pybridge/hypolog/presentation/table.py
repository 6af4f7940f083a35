"""Plain tables for a terminal, a pipe or a page of the manual."""

from collections.abc import Collection, Iterable, Sequence


def table_text(header: Sequence[str], rows: Iterable[Sequence[object]], left: Collection[int] = ()) -> str:
    """Columns two spaces apart, flush right unless their index is in `left`. Nothing is cut or wrapped."""
    from rich.cells import cell_len

    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        padding = " " * (widths[index] - cell_len(cell))
        return cell + padding if index in left else padding + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)
