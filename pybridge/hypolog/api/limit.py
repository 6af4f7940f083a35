"""The experiments of `hypolog limit`. For a learner or data of your own, use `run_learner`."""

from collections.abc import Iterable

from hypolog.api.patterns import as_pattern
from hypolog.deadline import Timeout, started
from hypolog.result.limit import Duel, Run, Thesis
from hypolog.search.limit import experiments
from hypolog.search.limit.adversary import force_mind_changes
from hypolog.search.limit.thesis import measure_thesis
from hypolog.text.pattern import Pattern
from hypolog.text.program_syntax import parse_program


def limit_pattern(
    target: str | Pattern,
    learner: str = "lange-wiehagen",
    *,
    steps: int = 100,
    order: str = "random",
    informant: bool = False,
    alphabet: Iterable[str] | None = None,
    seed: int = 0,
    timeout: Timeout = None,
) -> Run:
    """Show a pattern learner a text or an informant for `target`, and record its guesses."""
    return experiments.run_on_pattern(
        learner, as_pattern(target), steps, order, informant, alphabet, seed, started(timeout)
    )


def limit_function(
    target: str, learner: str = "enumeration", *, steps: int = 30, timeout: Timeout = None
) -> Run:
    """Show a function learner the values of the program `target`, such as "x * x + 1"."""
    return experiments.run_on_function(learner, parse_program(target, "target"), steps, started(timeout))


def limit_adversary(learner: str = "table", *, changes: int = 10, timeout: Timeout = None) -> Duel:
    """Make a consistent function learner change its mind so many times."""
    return force_mind_changes(experiments.for_functions(learner), changes, started(timeout), learner)


def limit_thesis(
    max_size: int = 24, *, targets: int = 5, patience: float = 1, seed: int = 0, timeout: Timeout = None
) -> Thesis:
    """Measure what consistency costs as patterns grow, and what ignoring data saves."""
    return measure_thesis(range(2, max_size + 1, 2), targets, patience, seed, started(timeout))
