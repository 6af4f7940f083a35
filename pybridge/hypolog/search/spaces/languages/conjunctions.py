"""Bounded existential conjunctions over a vocabulary, and their universal duals.

The refinement operator of `learn` makes each conjunction once. A hypothesis is a conjunction that is
irreducible, so no two are equivalent under collapse; the others are only passed through.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, islice, permutations
from random import Random
from typing import TypeAlias

from hypolog.errors import InputError
from hypolog.search.spaces.languages.collapsing import Terms, collapse_order, literal_term, numbers
from hypolog.search.spaces.languages.judged import JudgedLanguage
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import Order
from hypolog.search.spaces.problem import Fault, Problem
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.space import SpaceTask
from hypolog.task.vocabulary import UNEQUAL, Body, Vocabulary
from hypolog.text.formulas import free_variables
from hypolog.text.space_syntax import VocabularySpace
from hypolog.text.syntax import Definition
from hypolog.text.terms import Struct, Term

#: The paper's algorithms need the whole order as a table.
MAX_TABLED = 5000

_BATCH = 500
_DRAFTS_SAMPLED = 100

#: A draft of the refinement operator, by the position of each child on the way to it.
_Path: TypeAlias = tuple[int, ...]


class Conjunctions(JudgedLanguage[Body]):
    def __init__(self, workshop: Workshop, task: SpaceTask, declared: VocabularySpace) -> None:
        super().__init__(workshop, task)
        self._vocabulary = vocabulary = Vocabulary(declared, task.document)
        kind = "universal disjunctions" if vocabulary.is_universal else "existential conjunctions"
        self.name = f"{kind} of up to {vocabulary.max_body} literals"
        self._too_long = Fault.TOO_GENERAL if vocabulary.is_universal else Fault.TOO_SPECIFIC
        self._children: dict[_Path, list[Body]] = {}
        self._literal = cache(vocabulary.literal)
        self._term = cache(lambda *literal: literal_term(vocabulary.literal(*literal), vocabulary.head))

    def formula(self, hypothesis: Body) -> Definition:
        literals = [self._literal(*literal) for literal in sorted(hypothesis, key=_written_order)]
        return self._vocabulary.definition(literals, _variable_count(hypothesis))

    def find_members(self, problem: Problem[Body], meter: Meter) -> Iterator[Body]:
        def fault(body: Body) -> Fault:
            meter.examine(body)
            return problem.fault(body, range(problem.stages))

        return self._unrefuted(fault)

    def estimate(self, problem: Problem[Body], random: Random) -> int:
        """The same search, in which a sample of each level stands for all of it."""
        level: list[tuple[_Path, Body]] = [((), ())]
        total, weight = 0.0, 1.0
        while level:
            sample = random.sample(level, min(len(level), _DRAFTS_SAMPLED))
            weight *= len(level) / len(sample)
            members, level = self._tested(sample, lambda body: problem.fault(body, range(problem.stages)))
            total += weight * len(members)
        return round(total)

    def _unrefuted(self, fault_of: Callable[[Body], Fault]) -> Iterator[Body]:
        level: list[tuple[_Path, Body]] = [((), ())]
        while level:
            following = []
            for start in range(0, len(level), _BATCH):
                members, longer = self._tested(level[start : start + _BATCH], fault_of)
                yield from members
                following += longer
            level = following

    def _tested(
        self, drafts: list[tuple[_Path, Body]], fault_of: Callable[[Body], Fault]
    ) -> tuple[list[Body], list[tuple[_Path, Body]]]:
        """The members that the drafts give, and the drafts that come after them."""
        fitting, growing = [], []
        for path, body in drafts:
            if self._too_long not in (fault := fault_of(body)):
                growing.append((path, body))
                fitting += [body] * (not fault)
                fitting += self._fitting_with_inequalities(body, fault_of)
        return self._chosen("space_service", "irreducible_numbers", fitting), self._refinements(growing)

    def _fitting_with_inequalities(self, body: Body, fault_of: Callable[[Body], Fault]) -> Iterator[Body]:
        """If some inequalities leave the body too short, so do fewer, which need no test."""
        too_few: list[frozenset[object]] = []
        for chosen in self._inequalities(body):
            if not any(each.issuperset(chosen) for each in too_few):
                if not (fault := fault_of((*body, *chosen))):
                    yield (*body, *chosen)
                elif self._too_long.reversed() in fault:
                    too_few.append(frozenset(chosen))

    def _refinements(self, drafts: list[tuple[_Path, Body]]) -> list[tuple[_Path, Body]]:
        drafts = [(path, body) for path, body in drafts if len(body) < self._vocabulary.max_body]
        if new := {path: body for path, body in drafts if path not in self._children}:
            with self.workshop.prolog() as prolog:
                added = prolog.call("space_service", Struct("next_literals", (*self._bias, tuple(new))))
            for (path, body), literals in zip(new.items(), added, strict=True):
                self._children[path] = [(*body, self._in_slots(*literal)) for literal in literals]
        return [((*path, at), child) for path, _ in drafts for at, child in enumerate(self._children[path])]

    @cached_property
    def _bias(self) -> tuple[Term, Term, Term]:
        """Each variable of the head has a type of its own, which keeps it out of the slots."""
        vocabulary, head = self._vocabulary, self._vocabulary.head.args
        types = tuple(
            (
                *[f"head{head.index(v)}" for v in free_variables(each.atom) if v in head],
                *["slot"] * each.slots,
            )
            for each in vocabulary.literals
        )
        options = (
            Struct("max_variables", (len(head) + len(vocabulary.variables),)),
            Struct("max_body", (vocabulary.max_body,)),
            Struct("repeated_variables", ("false",)),
            Struct("type_limits", (tuple(Struct("-", (f"head{at}", 1)) for at in range(len(head))),)),
        )
        return tuple(f"head{at}" for at in range(len(head))), types, options

    def _in_slots(self, number: int, *variables: int) -> tuple[int, tuple[int, ...]]:
        arity = len(self._vocabulary.head.args)
        return number, tuple(variable - arity for variable in variables if variable >= arity)

    def _inequalities(self, body: Body) -> Iterator[Body]:
        """Each set of them, the large ones first; of sets that the body's symmetries exchange, the least."""
        variables = range(_variable_count(body))
        room = self._vocabulary.max_body - len(body)
        if not self._vocabulary.has_inequality or len(variables) < 2 or not room:
            return
        symmetries = [new for new in permutations(variables) if set(_renamed(body, new)) == set(body)]
        pairs = [(UNEQUAL, pair) for pair in combinations(variables, 2)]
        for size in range(min(room, len(pairs)), 0, -1):
            for chosen in combinations(pairs, size):
                if all(tuple(sorted(_renamed(chosen, new))) >= chosen for new in symmetries):
                    yield chosen

    def _terms(self, bodies: Sequence[Body]) -> list[Terms]:
        return [tuple([self._term(*literal) for literal in body]) for body in bodies]

    def _chosen(self, module: str, goal: str, bodies: list[Body]) -> list[Body]:
        return (
            [bodies[at] for at in numbers(self.workshop, module, goal, self._terms(bodies))] if bodies else []
        )

    def lowest(self, members: list[Body], meter: Meter) -> list[Body]:
        return self._extremes(members, longest=not self._vocabulary.is_universal)

    def highest(self, members: list[Body], meter: Meter) -> list[Body]:
        return self._extremes(members, longest=self._vocabulary.is_universal)

    def _extremes(self, members: list[Body], longest: bool) -> list[Body]:
        return self._chosen(
            "generality", "most_specific" if longest else "most_general", sorted(members, key=len)
        )

    @cached_property
    def order(self) -> Order[Body]:
        if (hypotheses := self._all(MAX_TABLED)) is None:
            cause = f"the paper's methods take a language of at most {MAX_TABLED:,} conjunctions"
            raise InputError(cause, fix="Use the direct method, or lower max_body.")
        return self._ordered(hypotheses)

    def order_around(self, members: list[Body], most: int) -> tuple[Order[Body], bool]:
        hypotheses = self._all(most)
        return self._ordered(hypotheses or members), hypotheses is not None

    def _all(self, most: int) -> list[Body] | None:
        hypotheses = list(islice(self._unrefuted(lambda _: Fault.NONE), most + 1))
        return hypotheses if len(hypotheses) <= most else None

    def _ordered(self, hypotheses: list[Body]) -> Order[Body]:
        existential = collapse_order(self.workshop, hypotheses, self._terms(hypotheses))
        return existential.reversed() if self._vocabulary.is_universal else existential


def _variable_count(body: Body) -> int:
    return 1 + max((variable for _, variables in body for variable in variables), default=-1)


def _written_order(literal: tuple[int, tuple[int, ...]]) -> tuple[bool, int, tuple[int, ...]]:
    return literal[0] == UNEQUAL, *literal


def _renamed(body: Body, new: Sequence[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    for number, variables in body:
        renamed = [new[variable] for variable in variables]
        yield number, tuple(sorted(renamed) if number == UNEQUAL else renamed)
