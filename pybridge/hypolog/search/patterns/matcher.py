"""Matches lines against a pattern: by `re` where that is sure to be quick, and by the solver elsewhere."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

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
    """Of several matches it finds the one with the shortest first value, then the shortest second, and so on.

    Only on a line that needs a long search may it find another, though always the same one.
    Without `compiled` it starts sooner and matches more slowly, which pays for a few lines.
    """

    def __init__(self, pattern: Pattern, compiled: bool = True) -> None:
        self.pattern = pattern
        self._variables = pattern.variables
        self._expressions = _expressions(pattern) if compiled else None
        self._safe_length = self._expressions.safe_length if self._expressions else -1
        self._linear_length = self._expressions.linear_length if self._expressions else -1

    def match(self, line: str, deadline: Deadline | None = None) -> dict[str, str] | None:
        """The value of each variable by name, or None. Raises OutOfTime if it could not be decided."""
        values = self.values(line, deadline)
        return None if values is None else dict(zip(self._variables, values))  # noqa: B905 (strict is slow)

    def values(self, line: str, deadline: Deadline | None = None) -> Values | None:
        """As `match`, with the values in the order of `pattern.variables`."""
        if self.pattern.tokens:
            line = " ".join(line.split())
        if len(line) > self._safe_length:
            return self._decided(line, deadline or _NEVER, None) if self._may_match(line) else None
        found = self._exact.fullmatch(line)
        return found.groups() if found else None

    def match_all(self, lines: Sequence[str], deadline: Deadline | None = None) -> list[Outcome]:
        """For each line its values, None or, once the deadline has passed, UNDECIDED.

        Hard lines wait for the others and share the time, so that one cannot starve the rest.
        """
        outcomes = self.match_easy(lines, deadline or _NEVER)
        self.match_hard(lines, outcomes, deadline or _NEVER)
        return outcomes

    def match_easy(self, lines: Sequence[str], deadline: Deadline) -> list[Outcome]:
        """The first half of `match_all`: a line that needs a long search is left UNDECIDED."""
        if self.pattern.tokens:
            lines = list(map(" ".join, map(str.split, lines)))
        size = _BATCH if self._expressions is None or self._expressions.backtracks else _BATCH**2
        outcomes: list[Outcome] = []
        for start in range(0, len(lines), size):
            if start and deadline.passed:
                return outcomes + [UNDECIDED] * (len(lines) - start)
            outcomes += self._first_round(lines[start : start + size], deadline)
        return outcomes

    def match_hard(self, lines: Sequence[str], outcomes: list[Outcome], deadline: Deadline) -> None:
        """The second half: replaces UNDECIDED in `outcomes`, in rounds of growing budgets."""
        steps = _FIRST_ROUND_STEPS
        while UNDECIDED in outcomes and not deadline.passed:
            hard = [index for index, outcome in enumerate(outcomes) if outcome is UNDECIDED]
            steps *= 32
            budget = steps if len(hard) > 1 and math.isfinite(deadline.seconds) else None
            for index in hard:
                if not deadline.passed:
                    line = " ".join(lines[index].split()) if self.pattern.tokens else lines[index]
                    outcomes[index] = self._attempt(line, deadline, budget)

    def _first_round(self, lines: Sequence[str], deadline: Deadline) -> list[Outcome]:
        longest = max(map(len, lines))
        if longest <= self._safe_length:
            return [found.groups() if found else None for found in map(self._exact.fullmatch, lines)]
        if self._expressions and longest <= self._linear_length:
            possible = list(map(self._relaxed.fullmatch, lines))
            if self._expressions.all_safe(list(compress(lines, possible)), longest):
                exact = self._exact.fullmatch
                return [
                    found.groups() if hope and (found := exact(line)) else None
                    for line, hope in zip(lines, possible, strict=True)
                ]
        return [
            self._attempt(line, deadline, _FIRST_ROUND_STEPS) if self._may_match(line) else None
            for line in lines
        ]

    def _may_match(self, line: str) -> bool:
        return len(line) > self._linear_length or self._relaxed.fullmatch(line) is not None

    def _attempt(self, line: str, deadline: Deadline, steps: int | None) -> Outcome:
        try:
            return self._decided(line, deadline, steps)
        except OutOfTime:
            return UNDECIDED

    def _decided(self, line: str, deadline: Deadline, steps: int | None) -> Values | None:
        if self._expressions and len(line) <= self._linear_length:
            if self._expressions.is_safe(line):
                found = self._exact.fullmatch(line)
                return found.groups() if found else None
            if found := self._expressions.hopeful.fullmatch(line):
                return found.groups()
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
    def _relaxed(self) -> re.Pattern[str]:
        assert self._expressions
        return self._expressions.relaxed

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
