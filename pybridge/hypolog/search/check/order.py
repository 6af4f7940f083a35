"""The two ways in which one definition can be as general as another."""

from dataclasses import replace
from itertools import product

from hypolog.search.check.evaluation import Evaluator
from hypolog.search.check.goals import Literal, block, compile_definition, junction, some, subgoals
from hypolog.search.check.literals import Evidence
from hypolog.search.check.refuter import Demand, has_small_model, refute_demands
from hypolog.search.check.values import Row, is_named
from hypolog.search.check.verdicts import evaluator_for
from hypolog.search.check.world import World
from hypolog.task.builtins import PURE
from hypolog.task.dependencies import relation_of
from hypolog.task.hyp_reader import build_document
from hypolog.text.formulas import atoms
from hypolog.text.syntax import Definition

_ENTAILMENT_STEPS = 150_000
_EXTENSION_STEPS = 300_000


def logic_of(world: World) -> World:
    """A world with the same functions and relations, and no evidence at all."""
    document = world.document
    empty = replace(build_document("", ()), functions=document.functions, relations=document.relations)
    return World(empty, world.deadline, pure_logic=True)


def entails(logic: World, first: Definition, second: Definition) -> bool | None:
    """Whether the first right side entails the second, by logic and arithmetic alone. None is undecided."""
    one = compile_definition(first.head, first.body)
    other = compile_definition(second.head, second.body, one.head)
    demands = [Demand(some(one.head, junction(True, (one.goal, other.goal.negated))), {})]
    constants = [
        value for body in (first.body, second.body) for value in logic.mentioned(body) if is_named(value)
    ]
    # A compound term would have to be among the few objects of a small structure.
    is_flat = all(part.is_flat for part, _, _ in subgoals(demands[0].goal) if isinstance(part, Literal))
    # With loose equality, witnesses need no choosing: for plain clauses this is just a collapse.
    for is_loose in (True, False):
        with logic.limited(_ENTAILMENT_STEPS):
            evaluator = Evaluator(Evidence(logic, constants, is_loose))
            outcome = refute_demands(evaluator, demands)
            if outcome.conflict is not None:
                return True
            if outcome.has_model or (is_flat and not is_loose and has_small_model(evaluator, demands, {})):
                return None if _uses_built_in(logic, first) or _uses_built_in(logic, second) else False
    return None


def _uses_built_in(logic: World, definition: Definition) -> bool:
    """Logic gives it no meaning, so a structure that tells two definitions apart may be impossible."""
    used = {relation_of(atom) for atom in atoms(definition.body) if atom.args}
    return any(relation in PURE and relation not in logic.document.relations for relation in used)


def escapes(world: World, first: Definition, second: Definition) -> Row | bool | None:
    """Mentioned objects of which the first certainly holds and the second does not.

    False if there can be none, and None if that is undecided.
    """
    one = compile_definition(first.head, first.body)
    other = compile_definition(second.head, second.body, one.head)
    evaluator = evaluator_for(world, first.body, second.body)
    search = block(one.head, junction(True, (one.goal, other.goal.negated)))
    with world.limited(_EXTENSION_STEPS + 30 * sum(map(len, world.document.stated.values()))):
        if (found := evaluator.first(search, {}, False)) is not None:
            return tuple(found[variable] for variable in one.head)
        if not world.is_open and evaluator.first(search, {}, True) is None:
            return False
        for row in product(evaluator.evidence.objects(False), repeat=len(one.head)):
            world.tick()
            if evaluator.holds(one.goal, one.at(row), True) and not evaluator.holds(
                other.goal, one.at(row), False
            ):
                return None
        return False
    return None
