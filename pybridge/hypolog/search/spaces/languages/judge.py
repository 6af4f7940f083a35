"""Tests a hypothesis as `hypolog check` does, and says on which side it fails."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

from hypolog.errors import InputError, Place
from hypolog.search.check.goals import compile_definition
from hypolog.search.check.verdicts import evaluator_for, refute
from hypolog.search.check.world import World
from hypolog.search.spaces.problem import Fault
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Example
from hypolog.task.space import Arguments, Labelled, SpaceTask
from hypolog.text.formulas import atoms
from hypolog.text.syntax import Definition

#: An evaluator remembers each formula that it has seen, so it is renewed after this many.
_TESTS_PER_EVALUATOR = 500
_MOST_CASES = 100


class Judge:
    def __init__(self, workshop: Workshop, task: SpaceTask, examples: Sequence[Labelled]) -> None:
        self._workshop, self._task = workshop, task
        self._examples = [Example(task.atom(each.arguments), each.positive) for each in examples]
        self._objects = tuple(dict.fromkeys(value for each in examples for value in each.arguments))
        self._tests = 0
        self._contradicted_at = _first_contradiction(examples)
        self.remarks: tuple[str, ...] = ()

    def fault(self, definition: Definition, stages: range) -> Fault:
        """A stage is an example."""
        if stages.stop > self._contradicted_at:
            return Fault.TOO_SPECIFIC | Fault.TOO_GENERAL
        with self._workshop.world(self._task) as world:
            self._tests += 1
            if not self._tests % _TESTS_PER_EVALUATOR:
                world.evaluators.clear()
                world.predicates.clear()
            try:
                fault, is_settled = self._plain_fault(world, definition, stages)
                return fault if fault or is_settled else self._joint_fault(world, definition, stages.stop)
            except RecursionError:
                cause = "the rules are layered too deeply to be evaluated"
                raise InputError(cause, Place(self._task.name)) from None

    def _plain_fault(self, world: World, definition: Definition, stages: range) -> tuple[Fault, bool]:
        """What single examples show, and whether that is all that there is to know."""
        # A joint test then finds the searches that are made here.
        predicate = world.predicates[definition] = compile_definition(definition.head, definition.body)
        evaluator = evaluator_for(world, definition.body, objects=self._objects)
        target, wrong = self._task.target, set()
        is_settled = target not in world.document.complete and target not in map(
            relation_of, atoms(definition.body)
        )
        for example in self._examples[stages.start : stages.stop]:
            if example.positive not in wrong:
                truth = evaluator.truth(predicate.goal, predicate.at(example.atom.args))
                if truth is None:
                    is_settled = False
                elif truth != example.positive:
                    wrong.add(example.positive)
        too_specific = Fault.TOO_SPECIFIC if True in wrong else Fault.NONE
        return too_specific | (Fault.TOO_GENERAL if False in wrong else Fault.NONE), is_settled

    def _joint_fault(self, world: World, definition: Definition, stop: int) -> Fault:
        finding = refute(world, definition, self._examples[:stop])
        if finding.refutation:
            return self._side(
                world, definition, {example.positive for example in finding.refutation.examples}
            )
        if not finding.decided:
            self.remarks = ("Some members are only not known to be refuted: their test is incomplete.",)
        return Fault.NONE

    def _side(self, world: World, definition: Definition, labels: set[bool]) -> Fault:
        """Unless it recurses, what cannot hold of all the positives has no specialisation that can."""
        used = world.document.dependencies.below(map(relation_of, atoms(definition.body)))
        if len(labels) != 1 or self._task.target in used:
            return Fault.JOINT
        return Fault.TOO_SPECIFIC if True in labels else Fault.TOO_GENERAL

    def cases(self) -> Iterator[Arguments]:
        """Mentioned objects, those first that stand in facts where the examples' objects do."""
        with self._workshop.world(self._task) as world:
            objects = sorted(world.objects, key=repr)
        document, arity = self._task.document, self._task.target.arity
        tables = (rows for facts in (document.stated, document.denied) for rows in facts.values())
        columns = [set(column) for rows in tables for column in zip(*rows, strict=True)]
        choices = []
        for position in range(arity):
            known = {example.atom.args[position] for example in self._examples}
            alike = set().union(*(column for column in columns if not known.isdisjoint(column)))
            choices.append([each for each in objects if each in alike] or objects)
        labelled = {example.atom.args for example in self._examples}
        return islice((case for case in product(*choices) if case not in labelled), _MOST_CASES)


def _first_contradiction(examples: Sequence[Labelled]) -> float:
    """The position of the first example that an earlier one labels the other way."""
    labels: dict[Arguments, bool] = {}
    clashes = (at for at, (case, label, _) in enumerate(examples) if labels.setdefault(case, label) != label)
    return next(clashes, math.inf)
