"""Runs of the built-in learners, chosen by name, on a target or on given data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.result.limit import Run
from hypolog.search.functions.learners import function_learner
from hypolog.search.functions.machine import NoValue, evaluate
from hypolog.search.incremental import Learner
from hypolog.search.limit.judges import FunctionJudge, Guessed, PatternJudge
from hypolog.search.limit.recorder import run_learner
from hypolog.search.limit.wrappers import Clocked, Repaired, Restless
from hypolog.search.patterns.generation import alphabet_for, presentation
from hypolog.search.patterns.learners import pattern_learner
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern
from hypolog.text.program import Point, Program

MAX_TARGET_STEPS = 2_000_000

_WRAPPERS: dict[str, Callable[[Learner[Labelled, Pattern]], Learner[Labelled, Guessed]]] = {
    "clocked": Clocked,
    "repaired": Repaired,
    "restless": Restless,
}


def run_on_pattern(
    method: str,
    target: Pattern,
    steps: int = 100,
    order: str = "random",
    informant: bool = False,
    alphabet: Iterable[str] | None = None,
    seed: int = 0,
    deadline: Deadline | None = None,
) -> Run:
    """`method` is a pattern learner's name, alone or after `clocked:`, `repaired:` or `restless:`."""
    letters = alphabet_for(target, letters=alphabet)
    data = islice(presentation(target, order, informant, letters, seed, deadline), steps)
    shown = f"{order} {'informant' if informant else 'text'}"
    return run_learner(
        _for_patterns(method, target.tokens), data, PatternJudge(target, letters), deadline, method, shown
    )


def run_on_strings(
    method: str,
    data: Sequence[Labelled],
    target: Pattern | None = None,
    tokens: bool = False,
    alphabet: Iterable[str] | None = None,
    deadline: Deadline | None = None,
) -> Run:
    """As `run_on_pattern`, on data in the order given. A `target` must agree with them."""
    if target is not None:
        matcher = Matcher(target)
        for text, positive in data:
            if (matcher.values(text, deadline) is not None) != positive:
                raise InputError(f"the target {'misses' if positive else 'covers the negative'} {text!r}")
    letters = None if alphabet is None or target is None else alphabet_for(target, letters=alphabet)
    shown = f"given {'text' if all(datum.positive for datum in data) else 'informant'}"
    return run_learner(
        _for_patterns(method, tokens), data, PatternJudge(target, letters), deadline, method, shown
    )


def run_on_function(method: str, target: Program, steps: int = 30, deadline: Deadline | None = None) -> Run:
    """`method` is a function learner's name, alone or after `clocked:`."""
    data = islice(graph(target, deadline), steps)
    return run_learner(
        for_functions(method), data, FunctionJudge(target), deadline, method, "values in order"
    )


def in_turn(methods: Sequence[str], deadline: Deadline, run: Callable[[str, Deadline], Run]) -> list[Run]:
    """A run for each method, with an equal share of the time left, so that none starves the others."""
    runs: list[Run] = []
    for method in methods:
        runs.append(run(method, Deadline(deadline.remaining / (len(methods) - len(runs)))))
        if runs[-1].cut_short == "interrupt":
            break
    return runs


def graph(program: Program, deadline: Deadline | None = None) -> Iterator[Point]:
    """The values of a total function."""
    for argument in count():
        value = evaluate(program, argument, MAX_TARGET_STEPS, deadline)
        if value is NoValue.UNDEFINED:
            raise InputError(
                f"the target runs for ever on {argument}", fix="A target must be a total function."
            )
        if value is NoValue.UNFINISHED:
            cause = f"the target gives no value for {argument} within the limit of {MAX_TARGET_STEPS:,} steps"
            raise InputError(cause, fix=f"If it is total, stop after {argument} data." if argument else "")
        yield Point(argument, value)


def for_functions(method: str) -> Learner[Point, Program]:
    inner = method.removeprefix("clocked:")
    return function_learner(method) if inner == method else Clocked(function_learner(inner))


def _for_patterns(method: str, tokens: bool) -> Learner[Labelled, Guessed]:
    wrapper, _, inner = method.partition(":")
    if wrapper in _WRAPPERS:
        return _WRAPPERS[wrapper](pattern_learner(inner, tokens))
    return pattern_learner(method, tokens)
