"""Modes, determinations and settings as a bias."""

import math
from collections.abc import Iterable, Iterator, Sequence

from hypolog.errors import InputError, did_you_mean
from hypolog.task.aleph_examples import Examples
from hypolog.task.aleph_filter import AlephFilter, Use
from hypolog.task.aleph_heads import Head
from hypolog.task.aleph_modes import ModeDeclaration, mode_declarations
from hypolog.task.aleph_program import Declaration
from hypolog.task.aleph_settings import Settings
from hypolog.task.model import MAX_VARIABLES, Bias, Relation, Signature
from hypolog.text.prolog_scanner import Statement
from hypolog.text.terms import Struct, Term, Var, term_text

#: Aleph has no bound on variables, and the search needs one.
USUAL_MAX_VARIABLES = 10
MAX_BODY = 100


class BiasReader:
    def __init__(self, declarations: Sequence[Declaration], settings: Settings, examples: Examples) -> None:
        self._settings, self._examples = settings, examples
        self._head_modes = mode_declarations(declarations, "modeh")
        self._body_modes = mode_declarations(declarations, "modeb")
        self._determinations = [
            (
                None if isinstance(goal.args[0], Var) else _relation(goal.args[0], at),
                _relation(goal.args[1], at),
            )
            for goal, at in declarations
            if goal.name == "determination"
        ]
        self._allowed = {target: self._determined(target) for target in examples.firsts}
        self._used = frozenset().union(*self._allowed.values())
        self._heads = {target: self._head(target, first) for target, first in examples.firsts.items()}

    def bias(self) -> Bias:
        heads = self._heads.values()
        literals = {target: list(self._literals(target)) for target in self._heads}
        own = [signature for pairs in literals.values() for signature, _ in pairs if signature]
        body = _distinct([*own, *(equation for head in heads for equation in head.equations)])
        max_body = int(min(self._settings.bound("clauselength") - 1, MAX_BODY))
        shapes = tuple(shape for head in heads for shape in head.shapes)
        uses = tuple((target, _widest(use for _, use in pairs)) for target, pairs in literals.items())
        clauses = self._settings.bound("clauses")
        return Bias(
            targets=tuple(head.signature for head in heads),
            body=body,
            max_variables=self._max_variables(own, max_body),
            max_body=max_body + max(len(shape.equations) for shape in shapes),
            max_clauses=None if clauses == math.inf else int(clauses),
            required_variables=frozenset.intersection(*(_outputs(head.signature) for head in heads)),
            filter=AlephFilter(shapes, uses, max_body, *map(self._settings.bound, ("i", "language"))),
            recursion=any(self._calls(target) for target in self._heads),
            terms=False,
        )

    def unused(self) -> str:
        """A body may use a relation only if it has both a modeb and a determination."""
        declared = dict.fromkeys(mode.relation for mode in self._body_modes)
        undetermined = [str(r) for r in declared if r not in self._used and r not in self._heads]
        modeless = [str(r) for r in sorted(self._used) if r not in declared and r not in self._heads]
        lacks = {"a determination": undetermined, "a modeb": modeless}
        return "; ".join(f"{', '.join(names)}, for want of {lack}" for lack, names in lacks.items() if names)

    def _determined(self, target: Relation) -> frozenset[Relation]:
        return frozenset(relation for head, relation in self._determinations if head in (target, None))

    def _calls(self, target: Relation) -> list[ModeDeclaration]:
        return [mode for mode in self._body_modes if mode.relation == target and target in self._used]

    def _head(self, target: Relation, first: Statement) -> Head:
        # Aleph takes a modeb for a head that has no modeh.
        modes = [mode for mode in self._head_modes if mode.relation == target]
        modes = modes or [
            mode for mode in self._body_modes if mode.relation == target and self._allowed[target]
        ]
        if not modes:
            sample = f"{term_text(target.name)}({', '.join(['+type'] * target.arity)})".removesuffix("()")
            near = did_you_mean(str(target), [str(mode.relation) for mode in self._head_modes])
            cause = f"this is an example of {target}, which has no modeh"
            raise InputError(cause, first.place, near or f"Declare it, as in :- modeh(1, {sample}).")
        if not self._allowed[target]:
            fix = f"Name each relation that its rules may use, as in :- determination({target}, p/2)."
            raise InputError(f"{target} has no determination, so it can have no rule", modes[0].place, fix)
        return Head(modes, self._calls(target), list(self._examples.positives(target)))

    def _literals(self, target: Relation) -> Iterator[tuple[Signature | None, Use]]:
        """What a body of `target` may hold. A call of a target goes by that target's signature."""
        equations = list(self._heads[target].equalities())
        for mode in self._body_modes:
            if mode.relation not in self._allowed[target]:
                continue
            if called := self._heads.get(mode.relation):
                equations += called.call_equations()
                yield None, called.use(mode)
            else:
                signature = mode.signature()
                yield signature, Use(signature.relation, signature.modes or (), mode.recall, mode.relation)
        for equation in equations:
            yield equation, Use(equation.relation, equation.modes or (), math.inf, None)

    def _max_variables(self, body: list[Signature], max_body: int) -> int:
        in_head = max(
            shape.relation.arity + sum(len(parts) for *_, parts in shape.equations)
            for head in self._heads.values()
            for shape in head.shapes
        )
        widest = max((len(_outputs(signature)) for signature in body), default=0)
        called = [
            len(_outputs(head.signature)) for target, head in self._heads.items() if self._calls(target)
        ]
        widest = max([widest, *called])
        usual = max(USUAL_MAX_VARIABLES, in_head + widest)
        reachable = in_head + min(max_body * widest, self._settings.bound("newvars", 0))
        return int(max(1, min(reachable, usual, MAX_VARIABLES)))


def _outputs(signature: Signature) -> frozenset[int]:
    return frozenset(position for position, mode in enumerate(signature.modes or ()) if mode == "out")


def _distinct(signatures: Iterable[Signature]) -> tuple[Signature, ...]:
    return tuple({(s.relation, s.types, s.modes): s for s in signatures}.values())


def _widest(uses: Iterable[Use]) -> tuple[Use, ...]:
    """Modes that differ only in their types cannot add up their recalls."""
    return tuple(
        {(use.relation, use.modes): use for use in sorted(uses, key=lambda use: use.recall)}.values()
    )


def _relation(term: Term, at: Statement) -> Relation:
    match term:
        case Struct("/", (str(name), int(arity))):
            return Relation(name, arity)
    fix = "Write :- determination(target/1, relation/2)."
    raise InputError("a determination names two relations, each as name/arity", at.place, fix)
