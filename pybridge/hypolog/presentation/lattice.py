"""A lattice of hypotheses as SVG and as DOT, with the more general ones higher up."""

from collections.abc import Callable
from graphlib import TopologicalSorter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from hypolog.errors import InputError, Place
from hypolog.result.space import Lattice, Node, Standing


class _Look(NamedTuple):
    fill: str
    ink: str
    #: Stands before the label, so that colour is not the only sign.
    mark: str = ""


_LOOKS = {
    Standing.GENERAL: _Look("#ffd9a8", "#222222", "G: "),
    Standing.SPECIFIC: _Look("#b5dcf7", "#222222", "S: "),
    Standing.BOTH: _Look("#b9e8c5", "#222222", "S = G: "),
    Standing.BETWEEN: _Look("#ffffff", "#222222"),
    Standing.REFUTED: _Look("#f1f1f1", "#777777"),
}
_LEGEND = {
    Standing.GENERAL: "most general",
    Standing.SPECIFIC: "most specific",
    Standing.BOTH: "both",
    Standing.BETWEEN: "member",
    Standing.REFUTED: "refuted",
}
_PARTIAL = "refuted (not all are shown)"
_LABEL_LENGTH = 120
_FONT, _LETTER, _LINE, _PADDING, _GAP, _ROW_GAP = 12, 7.3, 15, 6, 12, 56
_SWEEPS = 8


def lattice_writer(path: str | Path) -> Callable[[Lattice], str]:
    """The format that `path` asks for."""
    writers = {".svg": lattice_svg, ".dot": lattice_dot, ".gv": lattice_dot}
    if (suffix := Path(path).suffix.lower()) not in writers:
        raise InputError("a lattice is drawn as .svg or .dot", Place(str(path)), "Change the name's ending.")
    return writers[suffix]


def lattice_dot(lattice: Lattice) -> str:
    lines = ["digraph space {", "  rankdir=BT;", '  node [shape=box, fontname="monospace"];']
    if not lattice.whole:
        lines.append(f'  label="dashed: {_PARTIAL}";')
    for number, node in enumerate(lattice.nodes):
        look, style = _LOOKS[node.standing], "dashed" if node.standing is Standing.REFUTED else "solid"
        label = "\\n".join(map(_dot_escaped, _label_lines(node)))
        lines.append(
            f'  n{number} [label="{label}", class="{node.standing}", style="rounded,filled,{style}",'
            f' fillcolor="{look.fill}", fontcolor="{look.ink}"];'
        )
    lines += (f"  n{lower} -> n{upper} [arrowhead=none];" for lower, upper in lattice.edges)
    return "\n".join([*lines, "}", ""])


def _dot_escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _label_lines(node: Node) -> list[str]:
    """A long formula takes a line for each literal."""
    label = _printable(node.label if len(node.label) <= _LABEL_LENGTH else node.label[:_LABEL_LENGTH] + "…")
    if len(label) > 30:
        label = label.replace(" & ", " &\n").replace(" | ", " |\n").replace(": ", ":\n")
    return f"{_LOOKS[node.standing].mark}{label}".split("\n")


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else "\ufffd" for character in text)


class _Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


def lattice_svg(lattice: Lattice) -> str:
    legend = [Node(text, text, standing) for standing, text in _LEGEND.items()]
    if not lattice.whole:
        legend[-1] = Node(_PARTIAL, _PARTIAL, Standing.REFUTED)
    nodes = [*lattice.nodes, *legend]
    rows = [*_rows(lattice), list(range(len(lattice.nodes), len(nodes)))]
    boxes = _boxes(rows, [_label_lines(node) for node in nodes])
    width = f"{max(box.left + box.width for box in boxes.values()) + _GAP:.0f}"
    height = f"{max(box.top + box.height for box in boxes.values()) + _GAP:.0f}"
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "font-family": "monospace", "font-size": str(_FONT)}
    SubElement(svg, "rect", width="100%", height="100%", fill="white")
    for lower, upper in lattice.edges:
        is_refuted = Standing.REFUTED in (nodes[lower].standing, nodes[upper].standing)
        start, end = boxes[lower], boxes[upper]
        ends = _numbers(x1=start.middle, y1=start.top, x2=end.middle, y2=end.top + end.height)
        SubElement(svg, "line", ends, stroke="#d4d4d4" if is_refuted else "#555555")
    for number, node in enumerate(nodes):
        _draw_node(svg, node, boxes[number], "legend" if number >= len(lattice.nodes) else node.standing)
    return tostring(svg, encoding="unicode") + "\n"


def _draw_node(svg: Element, node: Node, box: _Box, kind: str) -> None:
    look = _LOOKS[node.standing]
    group = SubElement(svg, "g", {"class": str(kind)})
    SubElement(group, "title").text = _printable(node.definition)
    frame = _numbers(x=box.left, y=box.top, width=box.width, height=box.height, rx=5)
    frame["stroke-dasharray"] = "3 3" if node.standing is Standing.REFUTED else "none"
    SubElement(group, "rect", frame, fill=look.fill, stroke=look.ink)
    for number, line in enumerate(_label_lines(node)):
        start = _numbers(x=box.left + _PADDING, y=box.top + _PADDING + _FONT + number * _LINE - 1)
        SubElement(group, "text", start, fill=look.ink).text = line


def _numbers(**attributes: float) -> dict[str, str]:
    return {name: f"{value:.1f}" for name, value in attributes.items()}


def _rows(lattice: Lattice) -> list[list[int]]:
    """From the top down. Each node moves towards the middle of its neighbours, so that few lines cross."""
    uppers: dict[int, list[int]] = {number: [] for number in range(len(lattice.nodes))}
    lowers: dict[int, list[int]] = {number: [] for number in uppers}
    for lower, upper in lattice.edges:
        uppers[lower].append(upper)
        lowers[upper].append(lower)
    depths: dict[int, int] = {}
    for number in TopologicalSorter(uppers).static_order():
        depths[number] = 1 + max((depths[upper] for upper in uppers[number]), default=-1)
    rows = [
        [number for number in uppers if depths[number] == depth] for depth in sorted(set(depths.values()))
    ]
    places = {number: (at + 0.5) / len(row) for row in rows for at, number in enumerate(row)}
    for sweep in range(_SWEEPS):
        neighbours = lowers if sweep % 2 else uppers
        for row in rows[:: -1 if sweep % 2 else 1]:
            wanted = {
                number: fmean(places[each] for each in neighbours[number] or [number]) for number in row
            }
            row.sort(key=wanted.__getitem__)
            places |= {number: (at + 0.5) / len(row) for at, number in enumerate(row)}
    return rows


def _boxes(rows: list[list[int]], labels: list[list[str]]) -> dict[int, _Box]:
    from rich.cells import cell_len

    widths = [max(map(cell_len, lines)) * _LETTER + 2 * _PADDING for lines in labels]
    heights = [len(lines) * _LINE + 2 * _PADDING for lines in labels]
    row_widths = [sum(widths[number] + _GAP for number in row) for row in rows]
    boxes, top = {}, float(_GAP)
    for row, row_width in zip(rows, row_widths, strict=True):
        left = _GAP + (max(row_widths) - row_width) / 2
        for number in row:
            boxes[number] = _Box(left, top, widths[number], heights[number])
            left += widths[number] + _GAP
        top += max(heights[number] for number in row) + _ROW_GAP
    return boxes
