"""Which relations the rules make depend on which."""

from collections.abc import Iterable, Iterator

from hypolog.task.builtins import PURE
from hypolog.task.model import Relation
from hypolog.text.formulas import Atom, Formula, arguments, atoms
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Struct, subterms


def relation_of(atom: Atom | Struct) -> Relation:
    return Relation(atom.name, len(atom.args))


class Dependencies:
    def __init__(
        self,
        rules: Iterable[BackgroundRule],
        declared_open: frozenset[Relation],
        functions: frozenset[Relation],
    ) -> None:
        self._functions = functions
        self.rules: dict[Relation, list[BackgroundRule]] = {}
        self._callees: dict[Relation, set[Relation]] = {}
        callers: dict[Relation, set[Relation]] = {}
        for rule in rules:
            head = relation_of(rule.head)
            self.rules.setdefault(head, []).append(rule)
            for callee in {*self.used(rule.body), *self.applied(rule.head)}:
                self._callees.setdefault(head, set()).add(callee)
                callers.setdefault(callee, set()).add(head)
        #: The relations that are declared open or depend on one, or on a function. Functions too.
        self.open = frozenset(_closure(declared_open | functions, callers))
        self.recursive = frozenset(
            head for head in self.rules if head in self.below(self._callees.get(head, ()))
        )

    def applied(self, formula: Formula) -> Iterator[Relation]:
        """The functions in a formula."""
        if self._functions:
            terms = (part for term, _ in arguments(formula) for part in subterms(term))
            yield from (
                f
                for term in terms
                if isinstance(term, Struct) and (f := relation_of(term)) in self._functions
            )

    def used(self, formula: Formula) -> set[Relation]:
        """The relations and functions in a formula."""
        return {*map(relation_of, atoms(formula)), *self.applied(formula)}

    def below(self, relations: Iterable[Relation]) -> set[Relation]:
        """The relations, and all that they depend on."""
        return _closure(relations, self._callees)

    def is_computed(self, relation: Relation) -> bool:
        """Whether its rules build terms or call built-ins, and so may have answers without end."""
        return any(_computes(rule) for below in self.below([relation]) for rule in self.rules.get(below, ()))

    def is_open(self, formula: Formula) -> bool:
        return not self.open.isdisjoint(self.used(formula))


def _closure(start: Iterable[Relation], edges: dict[Relation, set[Relation]]) -> set[Relation]:
    reached = set(start)
    waiting = list(reached)
    while waiting:
        new = edges.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def _computes(rule: BackgroundRule) -> bool:
    terms = [*rule.head.args, *(term for term, _ in arguments(rule.body))]
    return any(isinstance(term, Struct | tuple) for term in terms) or any(
        relation_of(goal) in PURE and goal.args for goal in atoms(rule.body)
    )
