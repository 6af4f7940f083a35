"""Gives each line the most specific template that matches it."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations
from operator import itemgetter
from typing import cast

from hypolog.deadline import Deadline
from hypolog.result.mining import Matches
from hypolog.result.patterns import UNDECIDED, Outcome, Values
from hypolog.search.mining import masking
from hypolog.search.mining.masking import Layout
from hypolog.search.mining.routing import Router
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.pattern import Pattern

_FEW_LINES = 4
_FEW_OPTIONAL = 2


def specificity(template: Template) -> tuple[int, ...]:
    """Least for the most specific. An instance of a pattern comes before that pattern."""
    pattern = template.pattern
    constants = sum(len(part) for part in pattern.parts if isinstance(part, str))
    filled = sum(name not in template.optional for name in template.fields)
    return (
        -constants,
        -filled,
        len(template.optional),
        len(pattern.variables),
        -len(template.wordless),
        not template.pinned,
        template.id,
    )


class Catalogue:
    """No template that was learned later takes a line from those whose ids are `fixed`."""

    def __init__(self, templates: Iterable[Template], fixed: Set[int] = frozenset()) -> None:
        self.templates = sorted(templates, key=specificity)
        if fixed:
            self.templates.sort(key=lambda template: template.id not in fixed and not template.pinned)
        self._extractors = list(map(_Extractor, self.templates))
        self._router = Router([template.pattern for template in self.templates])

    def match(self, lines: Sequence[str], deadline: Deadline, layout: Layout | None = None) -> list[Matches]:
        """Every line is in one of the results; those that no template matches, in the last, of LEFTOVER."""
        waiting = self._router.candidates(lines, layout or masking.layout(lines))
        taken = bytearray(len(lines))
        matches = []
        for index in sorted(waiting):
            if positions := [at for at in waiting.pop(index) if not taken[at]]:
                deadline.check()
                found = self._extractors[index].matches(lines, positions, deadline)
                for at in found.positions:
                    taken[at] = True
                matches += [found] if found.positions else []
        if all(taken):
            return matches
        left = [at for at, is_taken in enumerate(taken) if not is_taken]
        return [*matches, Matches(LEFTOVER, left, [(lines[at],) for at in left])]

    def unexplained(self, lines: Sequence[str], deadline: Deadline) -> Sequence[str]:
        if not self.templates or not lines:
            return lines
        last = self.match(lines, deadline)[-1]
        return [lines[at] for at in last.positions] if last.template is LEFTOVER else []


class _Extractor:
    """Matches one template. A variable is left empty only where the line does not match otherwise."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self._lines = 0
        self._matchers: list[Matcher] = []

    def matches(self, lines: Sequence[str], positions: list[int], deadline: Deadline) -> Matches:
        outcomes = self._outcomes([lines[at] for at in positions], deadline)
        for name in self._template.wordless:
            field = self._template.fields.index(name)
            wordy = masking.have_words([row[field] if isinstance(row, tuple) else "" for row in outcomes])
            outcomes = [None if refused else row for row, refused in zip(outcomes, wordy, strict=True)]
        if None in outcomes:
            positions = [at for at, outcome in zip(positions, outcomes, strict=True) if outcome is not None]
            outcomes = [outcome for outcome in outcomes if outcome is not None]
        return Matches(self._template, positions, cast(list[Values], outcomes))

    def _outcomes(self, lines: list[str], deadline: Deadline) -> list[Outcome]:
        """With a value for each field."""
        if not self._template.fields:
            text = self._template.pattern.fill({})
            return [() if line == text else None for line in lines]
        was_rare, self._lines = self._lines <= _FEW_LINES, self._lines + len(lines)
        if not self._matchers or (was_rare and self._lines > _FEW_LINES):
            compiled = self._lines > _FEW_LINES or not self._template.pattern.is_regular
            self._matchers = [Matcher(pattern, compiled) for pattern in self._variants()]
        outcomes = self._spread(self._matchers[0], lines, deadline)
        for matcher in self._matchers[1:]:
            missed = [at for at, outcome in enumerate(outcomes) if outcome is None]
            for at, outcome in zip(
                missed, self._spread(matcher, [lines[at] for at in missed], deadline), strict=True
            ):
                outcomes[at] = outcome
        return outcomes

    def _variants(self) -> Iterator[Pattern]:
        pattern, optional = self._template.pattern, sorted(self._template.optional)
        few = len(optional) <= _FEW_OPTIONAL
        for size in range(len(optional) + 1) if few else (0, 1, len(optional)):
            for names in combinations(optional, size):
                yield pattern.substitute(dict.fromkeys(names, "")) if names else pattern
        if not few:
            yield Pattern(pattern.parts, erasing=True)

    def _spread(self, matcher: Matcher, lines: list[str], deadline: Deadline) -> list[Outcome]:
        outcomes = matcher.match_all(lines, deadline)
        if deadline.passed and UNDECIDED in outcomes:
            deadline.check()
        names, fields = matcher.pattern.variables, self._template.fields
        if names == fields:
            return outcomes
        if len(fields) == 1:
            return [None if values is None else ("",) for values in outcomes]
        pick = itemgetter(*(names.index(name) if name in names else -1 for name in fields))
        return [pick((*values, "")) if isinstance(values, tuple) else None for values in outcomes]
