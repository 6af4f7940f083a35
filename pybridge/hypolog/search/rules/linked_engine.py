"""The calls of prolog/hypolog/linked_service.pl, in Python's types."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from hypolog.search.encoding import indicator_terms
from hypolog.search.rules.engine import Checked, Engine, Target, Verdict, received_rule, sent_atoms
from hypolog.task.model import Relation, Rule
from hypolog.text.terms import Term, struct

_SERVICE = "linked_service"


class LinkLimits(NamedTuple):
    """The settings of one search; see prolog/hypolog/linked_search.pl."""

    max_size: int
    max_links: int
    max_clauses: int
    max_base: int
    max_steps: int
    max_work: int
    recursion: bool
    linear: bool
    thrifty: bool


def search_programs(
    engine: Engine,
    targets: Sequence[Target],
    invented: Sequence[Relation],
    given: Sequence[Rule],
    limits: LinkLimits,
    accept: Callable[[Verdict], bool],
) -> tuple[Literal["found", "none", "cut_off", "out_of_work"], int]:
    """Look for a program that fits and that `accept` takes. Also gives the work."""

    def answer(_event: str, rules: list[Any], clauses: list[Any]) -> Term:
        return accept(Verdict(_checked(rules, clauses)))

    links = tuple((*rule.head.relation, sent_atoms(rule.body)) for rule in given)
    goal = struct("search_programs", _numbers(targets), indicator_terms(invented), links, _options(limits))
    outcome, work = engine.prolog.call(_SERVICE, goal, answer)
    return outcome, work


def search_links(
    engine: Engine, targets: Sequence[Target], limits: LinkLimits, accept: Callable[[list[Rule]], bool]
) -> int:
    """Offer programs whose last rule, their only link, proves a positive. Gives the work."""
    goal = struct("search_links", _numbers(targets), _options(limits))
    work: int = engine.prolog.call(_SERVICE, goal, lambda _event, rules: accept(_rules(rules)))
    return work


def guess_programs(
    engine: Engine,
    target: Target,
    invented: Sequence[Relation],
    sample: tuple[Sequence[int], Sequence[int]],
    limits: LinkLimits,
    judge: Callable[[Verdict], bool],
) -> int:
    """Offer programs that fit these positives and negatives, until `judge` has had enough. Gives the work."""

    def answer(
        _event: str, rules: list[Any], clauses: list[Any], missed: list[int], wrong: list[int]
    ) -> Term:
        return judge(Verdict(_checked(rules, clauses), tuple(missed), tuple(wrong)))

    numbers = struct("-", *map(tuple, sample))
    goal = struct("guess_programs", target.number, indicator_terms(invented), numbers, _options(limits))
    work: int = engine.prolog.call(_SERVICE, goal, answer)
    return work


def _checked(rules: list[Any], clauses: list[Any]) -> tuple[Checked, ...]:
    pairs = zip(_rules(rules), clauses, strict=True)
    return tuple(Checked(rule, size, tuple(texts), count) for rule, ((size, texts), count) in pairs)


def _rules(rules: list[Any]) -> list[Rule]:
    return [received_rule(Relation(name, arity), body) for name, arity, body in rules]


def _numbers(targets: Sequence[Target]) -> Term:
    return tuple(target.number for target in targets)


def _options(limits: LinkLimits) -> Term:
    return tuple(struct(name, value) for name, value in limits._asdict().items())
