"""One pattern at a time: learning, matching, comparing and generating."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from hypolog.api.inputs import Strings, file_or_lines
from hypolog.deadline import Deadline, Timeout, started
from hypolog.result.patterns import Comparison, LearnedPattern
from hypolog.search.patterns import generation, inclusion, learning
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Examples
from hypolog.text.lines import Lines
from hypolog.text.pattern import Pattern
from hypolog.text.pattern_syntax import parse_pattern


def learn_pattern(
    positives: Strings | Examples,
    negatives: Strings | Examples = (),
    method: str = "readable",
    tokens: bool = False,
    check: bool | None = None,
    deadline: Deadline | None = None,
    *,
    timeout: float | None = None,
) -> LearnedPattern:
    """One pattern that covers the positives. Without a limit of yours, a search stops after a minute."""
    deadline = deadline if deadline or timeout is None else started(timeout)
    return learning.learn_pattern(_examples(positives), _examples(negatives), method, tokens, check, deadline)


def match(pattern: str | Pattern, text: str, *, timeout: Timeout = None) -> dict[str, str] | None:
    """The value of each variable if the whole `text` matches. For many texts, a `Matcher` is faster."""
    return Matcher(as_pattern(pattern)).match(text, started(timeout))


def compare_patterns(
    first: str | Pattern,
    second: str | Pattern,
    *,
    alphabet: Iterable[str] | None = None,
    timeout: Timeout = None,
) -> Comparison:
    """Whether the language of each is included in that of the other."""
    return inclusion.compare(as_pattern(first), as_pattern(second), alphabet, started(timeout))


def generate(
    pattern: str | Pattern,
    count: int = 20,
    *,
    order: str = "random",
    alphabet: Iterable[str] | None = None,
    seed: int = 0,
    timeout: Timeout = None,
) -> list[str]:
    """Up to `count` members of the pattern's language."""
    data = generation.presentation(as_pattern(pattern), order, False, alphabet, seed, started(timeout))
    return [datum.text for datum in islice(data, count)]


def as_pattern(given: str | Pattern) -> Pattern:
    return parse_pattern(given) if isinstance(given, str) else given


def _examples(given: Strings | Examples) -> Examples | Iterable[str]:
    if isinstance(given, Examples):
        return given
    lines = file_or_lines(given)
    return Examples(Lines(lines)) if isinstance(lines, str | Path) else lines
