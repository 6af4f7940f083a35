"""Counts the lines of each template, with an example and the kinds of its values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import itemgetter

from hypolog.result.mining import Finding, Matches, ParsedBlock
from hypolog.search.mining import kinds
from hypolog.search.mining.summary import HEAD_CHARACTERS
from hypolog.task.log_templates import LEFTOVER, Template


@dataclass
class _Count:
    lines: int = 0
    example: str | None = None
    pattern: str = ""
    kinds: list[tuple[str, ...]] = field(default_factory=list)


class Tally:
    """Without `details` it only counts."""

    def __init__(self, details: bool) -> None:
        self._details = details
        self._counts: dict[int, _Count] = {}
        self.lines = 0

    def add(self, block: ParsedBlock) -> None:
        for matches in block.matches:
            count = self._counts.setdefault(matches.template.id, _Count())
            count.lines += len(matches.positions)
            if self._details:
                least = min(map(block.entries.__getitem__, matches.positions))[:HEAD_CHARACTERS]
                count.example = least if count.example is None else min(least, count.example)
                _narrow_kinds(count, matches)
        self.lines += len(block.entries)

    def absorb(self, other: "Tally") -> None:
        """`other` has counted other lines, with the same templates."""
        for number, more in other._counts.items():
            count = self._counts.setdefault(number, more)
            if count is not more:
                count.lines += more.lines
                count.example = min(count.example or "", more.example or "") if self._details else None
                both = zip(count.kinds, more.kinds, strict=True)
                count.kinds = [tuple(filter(theirs.__contains__, ours)) for ours, theirs in both]
        self.lines += other.lines

    def findings(
        self, templates: Iterable[Template], given: frozenset[int], successors: Mapping[int, int]
    ) -> list[Finding]:
        """Templates that were learned but have won no line are left out, unless they are pinned."""
        for old, new in successors.items():
            if old in self._counts:
                self._counts.setdefault(new, _Count()).lines += self._counts.pop(old).lines
        findings = []
        for template in (*templates, LEFTOVER):
            count = self._counts.get(template.id, _Count())
            if count.lines or template.id in given or template.pinned:
                example = template.example if count.example is None else count.example
                found = tuple(map(kinds.best, count.kinds)) if count.pattern == str(template) else ()
                if template.example is None and template != LEFTOVER:
                    template = replace(template, example=example)
                findings.append(Finding(template, count.lines, example, found, template.id not in given))
        return findings


def _narrow_kinds(count: _Count, matches: Matches) -> None:
    template = matches.template
    if count.pattern != str(template):
        count.pattern, count.kinds = str(template), [kinds.ALL_KINDS] * len(template.pattern.variables)
    columns = (
        map(itemgetter(template.fields.index(name)), matches.values) for name in template.pattern.variables
    )
    count.kinds = list(map(kinds.narrowed, count.kinds, columns))
