"""Checking written hypotheses, the version space, and debugging. Each engine is imported on use."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from hypolog.api.inputs import Text, is_text, source_of
from hypolog.deadline import Deadline, Timeout, started
from hypolog.errors import InputError
from hypolog.text.source import Source

if TYPE_CHECKING:
    from hypolog.result.check import Check
    from hypolog.result.debugging import Diagnosis
    from hypolog.result.space import SpaceReport
    from hypolog.search.oracles import Answerer
    from hypolog.search.spaces.methods import Method


def check(
    source: Text, deadline: Deadline | None = None, *, order: bool = True, timeout: float | None = None
) -> "Check":
    """Which hypotheses of a .hyp file or text its evidence refutes. `order` also compares them."""
    from hypolog.search.check import report

    return report.check(source_of(source), deadline or started(timeout), order=order)


def space(
    source: Text,
    *,
    classify: Sequence[str] = (),
    pick: bool = False,
    question: bool = False,
    limit: int | None = 1_000_000,
    target: str | None = None,
    positive: str | None = None,
    ignore: Sequence[str] = (),
    language: Literal["attributes", "boolean"] = "attributes",
    method: "Method" = "direct",
    timeout: Timeout = None,
) -> "SpaceReport":
    """The boundaries S and G of a .hyp file, a text or a table. To go step by step, use `VersionSpace`."""
    from hypolog.search.spaces.survey import Wishes, survey
    from hypolog.search.spaces.version_space import VersionSpace
    from hypolog.task.space_file import read_space

    if language not in ("attributes", "boolean"):
        raise InputError(f"there is no language {language}", fix="The languages are attributes and boolean.")
    deadline = started(timeout)
    if is_text(source):
        opened = VersionSpace(
            read_space(source_of(source), target, deadline), method=method, deadline=deadline
        )
    else:
        assert not isinstance(source, Source)
        opened = VersionSpace.load(
            source,
            target=target,
            positive=positive,
            ignore=ignore,
            language=language,
            method=method,
            deadline=deadline,
        )
    with opened:
        return survey(
            opened, Wishes(limit, [classify] if isinstance(classify, str) else classify, pick, question)
        )


def debug(
    program: Text,
    goal: str,
    oracle: "Text | Answerer",
    *,
    repair: bool = True,
    timeout: Timeout = None,
    max_inferences: int | None = None,
    max_answers: int | None = None,
    on_hint: Callable[[str], None] | None = None,
) -> "Diagnosis":
    """Find why `goal` gives a wrong answer, misses one or does not end, and look for a repair.

    `program` is a Prolog file or text. `oracle` is a correct one, or a `FunctionOracle`. Both are run.
    """
    from hypolog.search import debugging

    return debugging.debug(
        source_of(program, "<program>") if is_text(program) else program,
        goal,
        source_of(oracle, "<oracle>") if is_text(oracle) else oracle,
        repair=repair,
        timeout=started(timeout),
        max_inferences=max_inferences,
        max_answers=max_answers,
        on_hint=on_hint,
    )
