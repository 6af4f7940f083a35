"""Checks every hypothesis of a .hyp file."""

import math
from itertools import permutations

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfResources, Place
from hypolog.result.check import Check, Comparison, Verdict
from hypolog.search.check.irrefutable import irrefutability
from hypolog.search.check.order import entails, escapes, logic_of
from hypolog.search.check.verdicts import check_denials, refute
from hypolog.search.check.world import World
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.hyp_reader import read_document
from hypolog.task.model import Relation
from hypolog.text.source import Source
from hypolog.text.syntax import Hypothesis

_FIRST_TURN = 200_000


def check(source: Source, deadline: Deadline | None = None, *, order: bool = True) -> Check:
    """At the deadline, or at Ctrl-C, what is left is undecided. `order` also compares the hypotheses."""
    return check_document(read_document(source, deadline), deadline, order=order)


def check_document(document: Document, deadline: Deadline | None = None, *, order: bool = True) -> Check:
    if not document.hypotheses:
        fix = "Add one, as in: hypothesis tall: tower(X) <-> exists Y: on(Y, X)."
        raise InputError("the file has no hypothesis", Place(document.name), fix)
    verdicts = {hypothesis.name: Verdict(hypothesis, "undecided") for hypothesis in document.hypotheses}
    pairs = [(a, b) for a, b in permutations(document.hypotheses, 2) if order and _target(a) == _target(b)]
    comparisons = {(a.name, b.name): Comparison(a.name, b.name) for a, b in pairs}
    stopped, interrupted = "", False
    try:
        with World(document, deadline) as world, logic_of(world) as logic:
            check_denials(world)
            _judge_all(world, verdicts)
            for general, specific in pairs:
                comparisons[general.name, specific.name] = _compare(world, logic, general, specific)
    except OutOfResources as error:
        stopped = str(error)
    except KeyboardInterrupt:
        stopped, interrupted = "interrupted", True
    except RecursionError:
        raise InputError("the rules are layered too deeply to be evaluated", Place(document.name)) from None
    return Check(
        tuple(verdicts.values()), tuple(comparisons.values()), _remarks(document), stopped, interrupted
    )


def _target(hypothesis: Hypothesis) -> Relation:
    return relation_of(hypothesis.definition.head)


def _judge_all(world: World, verdicts: dict[str, Verdict]) -> None:
    """Each has a short turn first, so that a hard one does not use up the time of the others."""
    for steps in (_FIRST_TURN, math.inf) if world.deadline.seconds < math.inf else (math.inf,):
        for verdict in list(verdicts.values()):
            if verdict.verdict == "undecided":
                with world.limited(steps):
                    verdicts[verdict.name] = _judge(world, verdict.hypothesis)


def _judge(world: World, hypothesis: Hypothesis) -> Verdict:
    finding = refute(world, hypothesis.definition)
    if finding.refutation:
        return Verdict(hypothesis, "refuted", finding.refutation, complete=True)
    proviso = irrefutability(world, hypothesis.definition)
    is_safe = proviso is not None
    return Verdict(hypothesis, "unrefuted", None, finding.decided or is_safe, is_safe, proviso or "")


def _compare(world: World, logic: World, general: Hypothesis, specific: Hypothesis) -> Comparison:
    follows = entails(logic, specific.definition, general.definition)
    exception = False if follows else escapes(world, specific.definition, general.definition)
    if isinstance(exception, tuple):
        return Comparison(general.name, specific.name, follows, False, exception)
    return Comparison(general.name, specific.name, follows, None if exception is None else True)


def _remarks(document: Document) -> tuple[str, ...]:
    targets = dict.fromkeys(map(_target, document.hypotheses))
    bare = [target for target in targets if target not in document.stated and target not in document.denied]
    return (*document.remarks, *(f"{document.name}: there are no examples of {target}." for target in bare))
