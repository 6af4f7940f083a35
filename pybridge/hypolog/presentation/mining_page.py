"""Mined templates as a page, with the values in their lines highlighted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hypolog.presentation.page import (
    MOST_ROWS,
    Html,
    code,
    figures,
    joined,
    listing,
    note,
    page,
    remarks_section,
    rest_note,
    section,
    share,
    tag,
)
from hypolog.result.mining import Finding, MinedLog, ParsedBlock, ParsedLine
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.english import counted
from hypolog.text.pattern import Variable

_SAMPLES = 3
_MOST_CHARACTERS = 2000


class Samples:
    """The first few different lines of each template, gathered while the blocks go by."""

    def __init__(self) -> None:
        self._lines = defaultdict[int, list[ParsedLine]](list)

    def add(self, block: ParsedBlock) -> None:
        for template, positions, rows, _ in block.matches:
            kept = self._lines[template.id]
            for position, values in zip(positions, rows, strict=True):
                if len(kept) >= (_SAMPLES if template.fields else 1):
                    break
                if all(values != line.values for line in kept):
                    kept.append(ParsedLine(block.numbers[position], template, values))

    def of(self, template: Template) -> Sequence[ParsedLine]:
        return self._lines.get(template.id, ())


def mined_page(mined: MinedLog, name: str, samples: Samples, remarks: Sequence[str] = ()) -> str:
    shown, total = mined.findings[:MOST_ROWS], mined.lines
    return page(
        f"The templates of {name}",
        "The most frequent first." if mined.finished else "This covers only the part that was read.",
        figures(
            ("Lines", f"{total:,}"),
            ("Templates", f"{len(mined.templates):,}"),
            ("Lines with no template", f"{mined.leftover:,}"),
        ),
        section(
            "Templates",
            *(_finding(finding, samples.of(finding.template), total) for finding in shown),
            rest_note(len(shown), len(mined.findings)),
        ),
        remarks_section(remarks),
    )


def _finding(finding: Finding, lines: Sequence[ParsedLine], total: int) -> Html:
    template = finding.template
    title = code(_marked(template, (f"{{{name}}}" for name in template.fields)) or "(empty line)")
    amount = f" {counted(finding.lines, 'line')}, {finding.lines / max(total, 1):.1%}; id {template.id}"
    kinds = [f"{name}: {kind}" for name, kind in zip(template.pattern.variables, finding.kinds, strict=False)]
    examples = [
        tag("pre", _marked(line.template, line.values), title=f"line {line.line}" if line.line else "")
        for line in lines
    ]
    return tag(
        "article",
        tag("h3", "No template" if template == LEFTOVER else title),
        note(joined([share(finding.lines, total), amount])),
        *(examples if template.fields else ()),
        tag("details", tag("summary", "Kinds of value"), listing(kinds)) if kinds else None,
    )


def _marked(template: Template, values: Iterable[str]) -> Html:
    parts: list[object] = []
    waiting, room = iter(values), _MOST_CHARACTERS
    for part in template.pattern.parts:
        text = next(waiting) if isinstance(part, Variable) else part
        parts.append(tag("mark", text[:room], title=part.name) if isinstance(part, Variable) else text[:room])
        if (room := room - len(text)) < 0:
            return joined([*parts, "..."])
    return joined(parts)
