"""Version spaces by brute force: list the language, filter it, and compare every pair."""

from itertools import combinations, product

from hypolog.search.spaces.methods import METHODS
from hypolog.search.spaces.version_space import VersionSpace
from hypolog.text.formulas import Atom, Compare, Not, Quantified
from hypolog.text.parser import parse_statements
from hypolog.text.source import Source

_ORDERINGS = {
    "<": float.__lt__,
    "=<": float.__le__,
    ">": float.__gt__,
    ">=": float.__ge__,
    "=:=": float.__eq__,
}


def fillings(n):
    """The partitions of n slots: each slot has the number of its block, in order of first use."""
    found = [()]
    for _ in range(n):
        found = [(*start, label) for start in found for label in range(max(start, default=-1) + 2)]
    return found


def is_refinement(finer, coarser):
    return all(
        coarser[i] == coarser[j] for i, j in combinations(range(len(finer)), 2) if finer[i] == finer[j]
    )


def parsed(text):
    (hypothesis,) = parse_statements(Source("test", f"hypothesis h: {text}."))
    return hypothesis.definition


def holds(formula, values, facts=frozenset(), domain=()):
    """Truth in one structure. `facts` holds (name, arguments) pairs."""
    match formula:
        case Atom(name, args):
            return name == "true" or (name, tuple(values.get(arg, arg) for arg in args)) in facts
        case Compare(operator, left, right):
            left, right = values.get(left, left), values.get(right, right)
            if operator in ("=", "!="):
                return (left == right) == (operator == "=")
            return not isinstance(left, str) and _ORDERINGS[operator](float(left), float(right))
        case Not(body):
            return not holds(body, values, facts, domain)
        case Quantified(quantifier, variables, body):
            choices = product(domain, repeat=len(variables))
            truths = (
                holds(body, values | dict(zip(variables, c, strict=True)), facts, domain) for c in choices
            )
            return any(truths) if quantifier == "exists" else all(truths)
    truths = [holds(part, values, facts, domain) for part in formula.parts]
    return {"&": all(truths), "|": any(truths), "->": truths[0] <= truths[-1]}[formula.operator]


def covers(definition, arguments, *structure):
    return holds(definition.body, dict(zip(definition.head.args, arguments, strict=True)), *structure)


def boundaries(members, at_most):
    """S and G."""
    specific = {h for h in members if not any(g != h and at_most(g, h) for g in members)}
    general = {h for h in members if not any(g != h and at_most(h, g) for g in members)}
    return specific, general


def assert_space_is(declaration, evidence, members, at_most, meaning, random, methods=METHODS):
    """Check every method against `members`, each under another order of the evidence. Return the space.

    `meaning` turns a printed definition into the form that the members have.
    """
    expected, printed = boundaries(members, at_most), set()
    space = VersionSpace(declaration)
    for method in methods:
        while len(space.task.steps) > 1:
            space.undo()
        space.method = method
        for statement in random.sample(evidence, len(evidence)):
            space.add(statement)
            if random.random() < 0.2:
                space.is_empty()  # so that later evidence builds on what is known now
        found = space.specific(), space.general()
        for boundary, wanted in zip(found, expected, strict=True):
            assert boundary.complete
            assert len(boundary) == len(wanted), (method, boundary.definitions)
            assert set(map(meaning, boundary)) == wanted, (method, boundary.definitions)
            assert method != "direct" or boundary.effort.repeated == 0
        printed.add(tuple(boundary.definitions for boundary in found))
    assert len(printed) == 1
    assert space.count().exact
    assert int(space.count()) == len(members)
    assert space.is_empty() == (not members)
    assert space.has_converged() == (len(members) == 1)
    return space


def assert_conflict_is_minimal(space, is_fitted):
    """`is_fitted` says whether some hypothesis fits a list of examples, given as text."""
    conflict = space.conflict()
    examples = [example.text for example in conflict.examples]
    assert conflict.minimal
    assert not is_fitted(examples)
    assert all(is_fitted([other for other in examples if other != left_out]) for left_out in examples)
