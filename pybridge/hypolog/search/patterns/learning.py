"""One pattern from lists of examples, with an account of how well it fits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfTime
from hypolog.result.patterns import UNDECIDED, Check, LearnedPattern
from hypolog.search.patterns.conservative import Conservative
from hypolog.search.patterns.lange_wiehagen import LangeWiehagen
from hypolog.search.patterns.learners import pattern_learner
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Examples, no_examples
from hypolog.text.pattern import Pattern

SEARCH_SECONDS = 60.0
"""How long a search may take if no deadline is given."""

# Unless told otherwise, the Lange-Wiehagen guess is checked only where that costs next to nothing.
_FEW_EXAMPLES = 1000
_MOMENT = 0.25
_DRAFT_SECONDS = 0.25


def learn_pattern(
    positives: Iterable[str] | Examples,
    negatives: Iterable[str] | Examples = (),
    method: str = "readable",
    tokens: bool = False,
    check: bool | None = None,
    deadline: Deadline | None = None,
) -> LearnedPattern:
    """Only the method `extended-regular` can cover an empty string; the others refuse one.

    `check` says whether a Lange-Wiehagen guess is held against the examples, which must then be kept.
    """
    learner = pattern_learner(method, tokens)
    sources = [
        source if isinstance(source, Examples) else Examples(source) for source in (positives, negatives)
    ]
    good, bad = (source.blocks(deadline or Deadline()) for source in sources)
    if method != "extended-regular" and not isinstance(positives, Examples):
        good = (_without_empty(block, tokens) for block in good)
    if isinstance(learner, Conservative):
        examples = [*chain.from_iterable(good)], [*chain.from_iterable(bad)]
        result = _search(learner, method, *examples, deadline or Deadline(SEARCH_SECONDS))
    elif type(learner) is LangeWiehagen:
        result = _stream(learner, good, bad, check, deadline or Deadline())
    else:
        raise InputError(f"the method {method} depends on the order of the data", fix="Run it in the limit.")
    if result.finished and not result.positives:
        raise no_examples(sources[0].place)
    return result


def _without_empty(texts: list[str], tokens: bool) -> list[str]:
    if not all(map(str.strip, texts) if tokens else texts):
        raise InputError("a positive is empty, and no non-erasing pattern covers that", fix="Leave it out.")
    return texts


def check_pattern(
    pattern: Pattern,
    positives: Sequence[str],
    negatives: Sequence[str] = (),
    deadline: Deadline | None = None,
) -> Check:
    texts = [*positives, *negatives]
    outcomes = list(zip(texts, Matcher(pattern).match_all(texts, deadline), strict=True))
    return Check(
        tuple(text for text, outcome in outcomes[: len(positives)] if outcome is None),
        tuple(text for text, outcome in outcomes[len(positives) :] if isinstance(outcome, tuple)),
        tuple(text for text, outcome in outcomes if outcome is UNDECIDED),
    )


def _stream(
    learner: LangeWiehagen,
    good: Iterable[list[str]],
    bad: Iterable[list[str]],
    check: bool | None,
    deadline: Deadline,
) -> LearnedPattern:
    counts = [0, 0]
    kept: tuple[list[str], list[str]] = ([], [])
    finished, interrupted = False, False
    try:
        for side, block in chain(((0, block) for block in good), ((1, block) for block in bad)):
            if side == 0:
                learner.observe_positives(block)
            counts[side] += len(block)
            if check or (check is None and sum(counts) <= _FEW_EXAMPLES):
                kept[side].extend(block)
        finished = True
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        interrupted = True
    pattern, ignored = learner.guess(), max(sum(counts) - learner.used, 0)
    result = LearnedPattern(
        "lange-wiehagen", pattern, counts[0], counts[1], None, ignored, finished, interrupted
    )
    if pattern is None or not finished:
        return result
    if not ignored:
        return replace(result, check=Check())  # it covers the strings that it was made from
    if sum(map(len, kept)) < sum(counts):
        return result
    checked = _checked(result, *kept, deadline if check else Deadline(min(deadline.remaining, _MOMENT)))
    return checked if check or checked.consistent is not None else replace(checked, check=None)


def _checked(
    result: LearnedPattern, positives: list[str], negatives: list[str], deadline: Deadline
) -> LearnedPattern:
    if result.pattern is None:
        return result
    try:
        return replace(result, check=check_pattern(result.pattern, positives, negatives, deadline))
    except KeyboardInterrupt:
        return replace(result, interrupted=True)


def _search(
    learner: Conservative, method: str, positives: list[str], negatives: list[str], deadline: Deadline
) -> LearnedPattern:
    ignored = 0 if learner.uses_negatives else len(negatives)
    result = LearnedPattern(method, None, len(positives), len(negatives), ignored=ignored)
    try:
        for texts, positive in ((positives, True), (negatives, False)):
            for batch in deadline.batches(texts):
                learner.observe_all(batch, positive)
        pattern = learner.guess(deadline)
    except (OutOfTime, KeyboardInterrupt) as error:
        stopped = replace(result, finished=False, interrupted=isinstance(error, KeyboardInterrupt))
        if learner.draft is not None and _fits_at_a_glance(learner.draft, positives, negatives):
            return replace(stopped, pattern=learner.draft, check=Check())
        return stopped
    if pattern is None:
        return replace(result, obstacle=_obstacle(positives, negatives))
    return _checked(replace(result, pattern=pattern), [], negatives if ignored else [], deadline)


def _fits_at_a_glance(draft: Pattern, positives: list[str], negatives: list[str]) -> bool:
    grace = Deadline(_DRAFT_SECONDS)
    with suppress(OutOfTime, KeyboardInterrupt):
        covers = (check_pattern(draft, batch, (), grace) for batch in grace.batches(positives))
        excludes = (check_pattern(draft, (), batch, grace) for batch in grace.batches(negatives))
        return all(check.consistent for check in chain(covers, excludes))
    return False


def _obstacle(positives: list[str], negatives: list[str]) -> str:
    if both := set(positives).intersection(negatives):
        return f"{min(both)!r} is both a positive and a negative"
    return "every pattern that covers all positives covers a negative too"
