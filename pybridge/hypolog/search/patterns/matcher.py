"""Matches lines against a pattern: by `re` where that is sure to be quick, and by the solver elsewhere."""

import re
from collections.abc import Sequence
from functools import cached_property

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import UNDECIDED, Outcome, Values
from hypolog.search.incremental import StepBudget
from hypolog.search.patterns.expressions import Expressions
from hypolog.search.patterns.shapes import Codebook
from hypolog.search.patterns.solver import value_lengths
from hypolog.text.pattern import Pattern, letters_of, spell

# Past these sizes, compiling an expression and saving its groups cost more than the solver does.
_EXPRESSION_PARTS = 200
_EXPRESSION_CHARACTERS = 2000
_BATCH = 32
_FIRST_ROUND_STEPS = 1000
_NEVER = Deadline()


class Matcher:
    """Of all matches it finds the one with the shortest first value, then the shortest second, and so on."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self._variables = pattern.variables
        self._expressions = _expressions(pattern)
        self._safe_length = self._expressions.safe_length if self._expressions else -1

    def match(self, line: str, deadline: Deadline | None = None) -> dict[str, str] | None:
        """The value of each variable by name, or None. Raises OutOfTime if it could not be decided."""
        values = self.values(line, deadline)
        return None if values is None else dict(zip(self._variables, values))  # noqa: B905 (strict is slow)

    def values(self, line: str, deadline: Deadline | None = None) -> Values | None:
        """As `match`, with the values in the order of `pattern.variables`."""
        if self.pattern.tokens:
            line = " ".join(line.split())
        if len(line) > self._safe_length:
            return self._careful(line, deadline or _NEVER)
        found = self._exact.fullmatch(line)
        return found.groups() if found else None

    def match_all(self, lines: Sequence[str], deadline: Deadline | None = None) -> list[Outcome]:
        """For each line its values, None or, once the deadline has passed, UNDECIDED.

        Hard lines wait for the others and share the time, so that one cannot starve the rest.
        """
        deadline = deadline or _NEVER
        if self.pattern.tokens:
            lines = list(map(" ".join, map(str.split, lines)))
        size = _BATCH if self._expressions is None or self._expressions.backtracks else _BATCH**2
        outcomes: list[Outcome] = []
        for start in range(0, len(lines), size):
            if start and deadline.passed:
                return outcomes + [UNDECIDED] * (len(lines) - start)
            outcomes += self._first_round(lines[start : start + size], deadline)
        steps = _FIRST_ROUND_STEPS
        while UNDECIDED in outcomes and not deadline.passed:
            hard = [index for index, outcome in enumerate(outcomes) if outcome is UNDECIDED]
            steps *= 8
            for index in hard:
                shared = len(hard) > 1 and deadline.seconds < _NEVER.seconds
                outcomes[index] = self._attempt(lines[index], deadline, steps if shared else None)
        return outcomes

    def _first_round(self, lines: Sequence[str], deadline: Deadline) -> list[Outcome]:
        longest = max(map(len, lines))
        if longest <= self._safe_length:
            return [found.groups() if found else None for found in map(self._exact.fullmatch, lines)]
        if self._expressions is None or longest > self._expressions.linear_length:
            return [self._attempt(line, deadline, _FIRST_ROUND_STEPS) for line in lines]
        hopeful, relaxed = self._expressions.hopeful.fullmatch, self._expressions.relaxed.fullmatch
        return [
            found.groups() if found else relaxed(line) and self._attempt(line, deadline, _FIRST_ROUND_STEPS)
            for line, found in zip(lines, map(hopeful, lines), strict=True)
        ]

    def _attempt(self, line: str, deadline: Deadline, steps: int | None) -> Outcome:
        try:
            return self._decided(line, deadline, steps)
        except OutOfTime:
            return UNDECIDED

    def _careful(self, line: str, deadline: Deadline) -> Values | None:
        if self._expressions and len(line) <= self._expressions.linear_length:
            if found := self._expressions.hopeful.fullmatch(line):
                return found.groups()
            if not self._expressions.relaxed.fullmatch(line):
                return None
        return self._decided(line, deadline, None)

    def _decided(self, line: str, deadline: Deadline, steps: int | None) -> Values | None:
        deadline.check()
        expressions = self._expressions
        if expressions and len(line) <= expressions.linear_length and expressions.is_safe(line):
            found = expressions.exact.fullmatch(line)
            return found.groups() if found else None
        return self._solved(line, deadline if steps is None else StepBudget(steps, deadline))

    def _solved(self, line: str, deadline: Deadline) -> Values | None:
        known, shape = self._coded
        word = Codebook(known.tokens, known.items()).word(line)
        lengths = value_lengths(shape, word, deadline, self.pattern.erasing)
        return None if lengths is None else _cut_out(self.pattern, line, lengths)

    @cached_property
    def _exact(self) -> re.Pattern[str]:
        assert self._expressions
        return self._expressions.exact

    @cached_property
    def _coded(self) -> tuple[Codebook, str]:
        codebook = Codebook(self.pattern.tokens)
        return codebook, codebook.shape(self.pattern)


def _expressions(pattern: Pattern) -> Expressions | None:
    if len(pattern.parts) > _EXPRESSION_PARTS or len(str(pattern)) > _EXPRESSION_CHARACTERS:
        return None
    if not pattern.tokens:
        return Expressions(pattern)
    if pattern.erasing:
        return None
    # Where single spaces separate tokens, a value between two spaces is a run of whole tokens.
    return Expressions(Pattern(tuple(piece for part in pattern.parts for piece in (" ", part))[1:]))


def _cut_out(pattern: Pattern, line: str, lengths: list[int]) -> Values:
    letters = letters_of(line, pattern.tokens)
    length_of = dict(zip(pattern.variables, lengths, strict=True))
    values: dict[str, str] = {}
    position = 0
    for part in pattern.parts:
        length = len(letters_of(part, pattern.tokens)) if isinstance(part, str) else length_of[part.name]
        if not isinstance(part, str) and part.name not in values:
            values[part.name] = spell(letters[position : position + length], pattern.tokens)
        position += length
    return tuple(values.values())
