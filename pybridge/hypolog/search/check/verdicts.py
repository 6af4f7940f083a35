"""Whether the evidence refutes a definition."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from hypolog.result.check import Refutation
from hypolog.search.check.evaluation import Evaluator
from hypolog.search.check.explanation import Explanation
from hypolog.search.check.goals import Junction, Literal, Predicate, block, compile_definition
from hypolog.search.check.literals import Evidence
from hypolog.search.check.refuter import Demand, has_small_model, refute_demands
from hypolog.search.check.values import WILD, Row, is_named
from hypolog.search.check.world import World
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Example
from hypolog.text.facts import arguments_of
from hypolog.text.formulas import Atom, Formula, arguments, atoms
from hypolog.text.printer import formula_text
from hypolog.text.syntax import Definition
from hypolog.text.terms import Struct, subterms

_MAX_RECURSIVE_ATOMS = 2500


class Finding(NamedTuple):
    refutation: Refutation | None
    #: False if no refutation was found, but no structure that satisfies the definition either.
    decided: bool = True


def evaluator_for(world: World, *formulas: Formula, objects: Row = ()) -> Evaluator:
    """Its quantifiers range over what the evidence and the formulas mention, and `objects`."""
    named = (*objects, *(value for formula in formulas for value in world.mentioned(formula)))
    terms = (part for formula in formulas for term, _ in arguments(formula) for part in subterms(term))
    if any(isinstance(term, Struct) and term.name == "[|]" for term in terms):
        # Tails are many, so they count as mentioned only where a formula takes lists apart.
        lists = [value for value in (*world.objects, *named) if isinstance(value, tuple)]
        named += tuple(items[start + 1 :] for items in lists for start in range(len(items)))
    named += tuple(value for formula in formulas for value in world.computed_for(formula))
    extra = tuple(dict.fromkeys(value for value in named if value not in world.objects and is_named(value)))
    if extra not in world.evaluators:
        evidence = Evidence(world, extra)
        world.evaluators[extra] = Evaluator(evidence, Evaluator(evidence.with_only()))
    evaluator: Evaluator = world.evaluators[extra]
    return evaluator


def truth_at(world: World, definition: Definition, args: Row) -> bool | None:
    """Whether the right side holds of `args`, in three-valued logic: None is unknown."""
    predicate = compile_definition(definition.head, definition.body)
    return evaluator_for(world, definition.body, objects=args).truth(predicate.goal, predicate.at(args))


def refute(world: World, definition: Definition, examples: Sequence[Example] | None = None) -> Finding:
    """Test a definition against `examples`; by default, against the document's."""
    if definition not in world.predicates:
        world.predicates[definition] = compile_definition(definition.head, definition.body)
    target, predicate = relation_of(definition.head), world.predicates[definition]
    given = world.document.examples(target) if examples is None else examples
    evaluator = evaluator_for(
        world, definition.body, objects=tuple(arg for e in given for arg in e.atom.args)
    )
    doubtful: list[tuple[Example, Demand]] = []
    for example in chain(given, _implied_examples(evaluator, definition.head, predicate)):
        goal = predicate.goal if example.positive else predicate.goal.negated
        demand = Demand(goal, predicate.at(example.atom.args))
        truth = evaluator.truth(*demand)
        if truth is False:
            return Finding(_direct_refutation(evaluator, example, demand))
        doubtful += [] if truth else [(example, demand)]
    # These make demands of objects that no example names.
    is_recursive = any(relation_of(atom) == target for atom in atoms(definition.body))
    everywhere = _everywhere(evaluator, definition.head, predicate) if is_recursive else []
    is_whole = is_recursive == bool(everywhere) and not (world.is_open and target in world.document.complete)
    if not doubtful and not everywhere:
        return Finding(None, is_whole)
    demands = [demand for _, demand in chain(doubtful, _denials(world))] + everywhere
    outcome = refute_demands(evaluator, demands, definitions := {target.name: predicate})
    if outcome.conflict is None:
        has_model = outcome.has_model or (
            is_whole and world.is_open and has_small_model(evaluator, demands, definitions)
        )
        return Finding(None, is_whole and has_model)
    explanation = Explanation(evaluator)
    blamed = [doubtful[index] for index in outcome.conflict if index < len(doubtful)]
    for _, demand in blamed if len(blamed) == 1 else ():
        explanation.add_bindings(demand.bindings)
    for instance in outcome.instances:
        explanation.add_reason(*instance)
        if len(blamed) == len(outcome.instances) == 1:
            explanation.add_bindings(instance.bindings)
    return Finding(_refutation(tuple(example for example, _ in blamed), explanation, is_direct=False))


def _everywhere(evaluator: Evaluator, head: Atom, predicate: Predicate) -> list[Demand]:
    """Each atom of the target is true or false, which unfolds its definition. None if they are too many."""
    objects = evaluator.evidence.objects(False)
    if evaluator.world.is_open or len(objects) ** len(head.args) > _MAX_RECURSIVE_ATOMS:
        return []
    atom = Literal(head.name, predicate.head)
    either = Junction(False, (atom.negated, atom))
    return [Demand(either, predicate.at(row)) for row in product(objects, repeat=len(head.args))]


def _direct_refutation(evaluator: Evaluator, example: Example, demand: Demand) -> Refutation:
    explanation = Explanation(evaluator)
    explanation.add_bindings(demand.bindings)
    explanation.add_certain(demand.goal.negated, demand.bindings)
    return _refutation((example,), explanation, is_direct=True)


def _refutation(examples: tuple[Example, ...], explanation: Explanation, is_direct: bool) -> Refutation:
    bindings = {name: term for name, term in explanation.bindings.items() if name.strip("'") != "_"}
    return Refutation(examples, bindings, tuple(explanation.reasons), is_direct)


def _implied_examples(evaluator: Evaluator, head: Atom, predicate: Predicate) -> Iterator[Example]:
    """Where a target is complete, what is not a positive example is a negative one."""
    known = evaluator.world.known(*relation_of(head))
    if known.coverage.is_empty:
        return
    at = evaluator.world.document.complete[known.relation][0].at
    solutions = evaluator.solutions(block(predicate.head, predicate.goal), {}, True)
    for row in dict.fromkeys(
        tuple(solution[variable] for variable in predicate.head) for solution in solutions
    ):
        if WILD not in row and row not in known.stated.rows and known.coverage.covers(row):
            yield Example(Atom(head.name, row, at=at), False)


def _denials(world: World) -> Iterator[tuple[Atom, Demand]]:
    """To deny a derived fact is to deny each way to derive it."""
    for relation, rows in world.document.denied.items():
        known = world.known(*relation)
        if known.has_rules and known.is_logical and not known.is_closed:
            for text, at in rows.places.items():
                atom = Atom(relation.name, arguments_of(text), at=at)
                yield atom, Demand(known.definition.goal.negated, known.definition.at(atom.args))


def check_denials(world: World) -> None:
    """Refuse evidence that denies what its own rules derive."""
    document, fix = world.document, "Remove it, or correct the rules."
    for relation in filter(document.dependencies.rules.__contains__, document.denied):
        for text, at in document.denied[relation].places.items():
            if evaluator_for(world).derived_truth(world.known(*relation), row := arguments_of(text)):
                raise at.error(
                    f"this is contradictory: the rules derive {formula_text(Atom(relation.name, row))}", fix
                )
    denials = list(_denials(world))
    if denials and (
        conflict := refute_demands(evaluator_for(world), [demand for _, demand in denials]).conflict
    ):
        *others, last = (denials[index][0] for index in conflict)
        beside = "".join(f", with {other.at.seen_from(last.at)}" for other in others)
        raise last.at.error(f"this contradicts the rules{beside}, whatever the unknown facts are", fix)
