"""The frame and the parts of a report: one HTML page that needs no other file and runs no script.

Whatever is not `Html` is text, and is escaped.
"""

import base64
import html
import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from hypolog.presentation.figure import figure_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

#: A browser is slow on a longer list or table.
MOST_ROWS = 1000

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
#: Control characters, and the surrogates that stand for bytes that were not UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_STYLE = """
:root { color-scheme: light dark; --ink: #1d232a; --soft: #5a6572; --paper: #fff; --panel: #f4f6f8;
  --line: #d8dde3; --accent: #2b6cb0; --mark: #ffe3a3; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ec; --soft: #9ba7b4; --paper: #15191e;
  --panel: #1f252c; --line: #36404b; --accent: #6aa9e9; --mark: #6b5110; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 64rem; color: var(--ink);
  background: var(--paper); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.25; }
h2 { margin: 2.2rem 0 .6rem; font-size: 1.2rem; border-bottom: 1px solid var(--line); }
h3 { margin: 0 0 .4rem; font-size: 1rem; }
header p, .note, dt, th { color: var(--soft); }
header p { margin: .2rem 0; }
code, pre { font: .875rem/1.5 ui-monospace, "DejaVu Sans Mono", monospace; white-space: pre-wrap; }
pre { margin: .5rem 0; padding: .7rem; background: var(--panel); border-radius: 6px; }
mark { color: inherit; background: var(--mark); border-radius: 3px; outline: 1px solid var(--paper); }
ul, ol { margin: .3rem 0; }
dl { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1.2rem 0; }
dl div { flex: 1 1 8rem; padding: .6rem .8rem; background: var(--panel); border-radius: 6px; }
dt { font-size: .85rem; }
dd { margin: 0; font-size: 1.3rem; font-weight: 600; }
article { margin: .8rem 0; padding: .8rem 1rem; border: 1px solid var(--line); border-radius: 6px; }
summary { cursor: pointer; color: var(--accent); }
meter { width: 7rem; vertical-align: middle; }
table { border-collapse: collapse; overflow-wrap: break-word; }
th, td { padding: .25rem .7rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
th { font-size: .85rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.scroll { overflow-x: auto; margin: .5rem 0; }
img, svg { display: block; margin: auto; border-radius: 6px; }
img, .fitted svg { max-width: 100%; height: auto; }
input:checked ~ .fitted svg { max-width: none; }
"""


class Html(str):
    """Markup that is already safe."""


def joined(parts: Iterable[object]) -> Html:
    """Text and markup in a row. None leaves no trace."""
    return Html("".join(p if isinstance(p, Html) else _escaped(p) for p in parts if p is not None))


def _escaped(text: object) -> str:
    return html.escape(_UNPRINTABLE.sub("\ufffd", str(text)))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """Write `class_` for `class`."""
    start = "".join(f' {key.rstrip("_")}="{_escaped(value)}"' for key, value in attributes.items())
    is_void = name in ("img", "input", "meta")
    return Html(f"<{name}{start}>" + ("" if is_void else f"{joined(children)}</{name}>"))


def page(title: str, subtitle: object, *body: object) -> str:
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title} - hypolog"),
        tag("style", Html(_STYLE)),
    )
    header = tag("header", tag("h1", title), tag("p", subtitle))
    document = tag("html", tag("head", *head), tag("body", header, tag("main", *body)), lang="en")
    return f"<!DOCTYPE html>\n{document}\n"


def section(title: str, *content: object) -> Html:
    return tag("section", tag("h2", title), *content)


def note(text: object) -> Html:
    return tag("p", text, class_="note")


def code(*text: object) -> Html:
    return tag("code", *text)


def figures(*named: tuple[str, object]) -> Html:
    """The headline numbers."""
    return tag("dl", *(tag("div", tag("dt", name), tag("dd", value)) for name, value in named))


def share(part: int, whole: int) -> Html:
    return tag("meter", value=part, max=max(whole, 1))


def listing(items: Sequence[object], total: int | None = None) -> Html:
    """`total` says how many there are, if these are only the first."""
    shown = items[:MOST_ROWS]
    return joined(
        [tag("ul", *(tag("li", item) for item in shown)), rest_note(len(shown), total or len(items))]
    )


def table(header: Sequence[object], rows: Sequence[Sequence[object]], numbers: Collection[int] = ()) -> Html:
    """The columns whose index is in `numbers` are flush right."""

    def row(kind: str, cells: Sequence[object]) -> Html:
        return tag(
            "tr",
            *(tag(kind, c, class_="number") if n in numbers else tag(kind, c) for n, c in enumerate(cells)),
        )

    shown = rows[:MOST_ROWS]
    grid = tag("table", tag("thead", row("th", header)), tag("tbody", *(row("td", cells) for cells in shown)))
    return joined([tag("div", grid, class_="scroll"), rest_note(len(shown), len(rows))])


def rest_note(shown: int, total: int) -> Html | None:
    return note(f"These are the first {shown:,} of {total:,}.") if total > shown else None


def remarks_section(remarks: Sequence[str]) -> Html | None:
    return section("Remarks", listing(remarks)) if remarks else None


def plot(figure: "Figure", description: str) -> Html:
    encoded = base64.b64encode(figure_bytes(figure, "svg")).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{encoded}", alt=description)


def drawing(svg: str) -> Html:
    """`svg` must have its text escaped. It is fitted to the page, with a switch for its real size."""
    switch = tag("input", type="checkbox", id="real-size"), tag("label", " Real size", for_="real-size")
    return tag("div", *switch, tag("div", Html(svg), class_="scroll fitted"))
