"""Proofs that no finite evidence could refute a definition. Where none is found, nothing is claimed."""

from hypolog.search.check.dense_orders import varies_in_dense_order
from hypolog.search.check.goals import (
    AT_MOST,
    EQUAL,
    LESS,
    Block,
    Literal,
    Predicate,
    Variable,
    compile_definition,
    subgoals,
)
from hypolog.search.check.strategies import has_strategy
from hypolog.search.check.world import Known, World
from hypolog.task.dependencies import relation_of
from hypolog.text.printer import name_text
from hypolog.text.syntax import Definition


def irrefutability(world: World, definition: Definition) -> str | None:
    """None without a proof. Otherwise the evidence that the proof leaves out, or "" if it covers all."""
    predicate, target = compile_definition(definition.head, definition.body), relation_of(definition.head)
    parts = [part for part, _, _ in subgoals(predicate.goal)]
    literals = [part for part in parts if isinstance(part, Literal)]
    if not world.is_open or target in world.document.complete or not _is_mixed(predicate):
        return None
    if not all(isinstance(arg, Variable) for literal in literals for arg in literal.args):
        return None
    if all(literal.name in (EQUAL, LESS, AT_MOST) for literal in literals):
        numeric = all(
            isinstance(e.atom.args[0], int | float) for e in world.document.examples(target) if e.atom.args
        )
        is_safe = target.arity == 1 and numeric and varies_in_dense_order(predicate)
        return "an example that is not a number" if is_safe else None
    relations = [world.known(part.name, len(part.args)) for part in literals if part.name != EQUAL]
    if not all(known.relation in world.document.open and _is_free(known) for known in relations):
        return None
    if has_strategy(world, predicate, irreflexive=False):
        return ""
    binary = [known for known in relations if known.relation.arity == 2]
    if binary and not any(a == b for known in binary for a, b in known.stated.rows):
        proviso = (
            f"a fact that relates an object to itself, such as {name_text(binary[0].relation.name)}(a, a)"
        )
        return proviso if has_strategy(world, predicate, irreflexive=True) else None
    return None


def _is_mixed(predicate: Predicate) -> bool:
    signs = {sign == part.positive for part, sign, _ in subgoals(predicate.goal) if isinstance(part, Block)}
    return len(signs) == 2


def _is_free(known: Known) -> bool:
    return not known.has_rules and known.coverage.is_empty
