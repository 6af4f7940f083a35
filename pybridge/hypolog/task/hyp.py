"""A .hyp file as a learning task."""

from typing import Any

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.background import background_relations, background_text, fact_lines
from hypolog.task.document import Document, Rows
from hypolog.task.hyp_reader import read_document
from hypolog.task.model import EXTRAS, MAX_ARITY, MAX_VARIABLES, Bias, Mode, Relation, Signature, Task
from hypolog.text.formulas import Atom
from hypolog.text.printer import expression_text
from hypolog.text.source import Source
from hypolog.text.syntax import Setting

_BOUNDS = {"max_variables": MAX_VARIABLES, "max_body": 100, "max_clauses": 10_000}
_SWITCHES = ("recursion", "invention", *sorted(EXTRAS))
_MODES: dict[object, Mode] = {"in": "in", "+": "in", "out": "out", "-": "out"}


def hyp_task(source: Source, deadline: Deadline | None = None) -> Task:
    return document_task(read_document(source, deadline, mixed_labels=True))


def document_task(document: Document) -> Task:
    if not document.targets:
        fix = "Name the relation to learn, as in: target grandparent/2."
        raise InputError("the file has no target", Place(document.name), fix)
    examples = "".join(
        fact_lines(target.name, facts.get(target, Rows()), f"{label}(", ")")
        for label, facts in (("pos", document.stated), ("neg", document.denied))
        for target in document.targets
    )
    background = Source(f"{document.name} (background)", background_text(document, with_doubts=True))
    usable = _usable(document)
    too_wide = [
        f"{r} has more than {MAX_ARITY} arguments, so no rule uses it." for r in usable if r.arity > MAX_ARITY
    ]
    bias = _bias(document, [relation for relation in usable if relation.arity <= MAX_ARITY])
    return Task(
        document.name, background, Source(f"{document.name} (examples)", examples), bias, tuple(too_wide)
    )


def _bias(document: Document, usable: list[Relation]) -> Bias:
    for target in document.targets:
        if target.arity > MAX_ARITY:
            raise document.relations[target].error(f"a target to learn has at most {MAX_ARITY} arguments")
    settings: dict[str, Any] = {name: _value(setting) for name, setting in document.settings.items()}
    extras = frozenset(extra for extra in EXTRAS if settings.pop(extra, True))
    if any(target in document.usable for target in document.targets):
        settings.setdefault("recursion", True)
    arity = max(target.arity for target in document.targets)
    widest = max((relation.arity for relation in usable), default=0)
    if settings.setdefault("max_variables", max(Bias.max_variables, arity + 2, widest + 1)) < arity:
        raise document.settings["max_variables"].at.error(
            f"a target has {arity} arguments, so it needs as many"
        )
    return Bias(
        targets=tuple(_signature(document, target) for target in document.targets),
        body=tuple(_signature(document, relation) for relation in usable),
        extras=extras,
        **settings,
    )


def _usable(document: Document) -> list[Relation]:
    relations = background_relations(document)
    named = {relation.name: relation for relation in [*relations, *document.targets]}
    for relation, at in document.usable.items():
        if relation not in named.values() and relation not in document.functions:
            nearest = f"Did you mean {named[relation.name]}?" if relation.name in named else ""
            raise at.error(
                f"{relation} is not a relation of this file", nearest or did_you_mean(relation.name, named)
            )
    names = {relation.name for relation in document.usable}
    return [relation for relation in relations if not names or relation.name in names]


def _signature(document: Document, relation: Relation) -> Signature:
    at = document.relations.get(relation) or document.functions[Relation(relation.name, relation.arity - 1)]
    types, modes = document.types.get(relation), document.modes.get(relation)
    is_function = relation not in document.relations
    is_open = relation in document.dependencies.open
    return Signature(
        relation,
        _types(types) if types else None,
        _modes(modes) if modes else None,
        at.place,
        closed=not is_open and not is_function,
        possibly=f"possibly {relation.name}" if is_open and not is_function else None,
        function=is_function,
    )


def _types(declared: Atom) -> tuple[str, ...]:
    if not all(isinstance(argument, str) for argument in declared.args):
        raise declared.at.error("a type is a name in lower case", "Write type parent(person, person).")
    return tuple(map(str, declared.args))


def _modes(declared: Atom) -> tuple[Mode, ...]:
    for argument in declared.args:
        if argument not in _MODES:
            raise declared.at.error(
                f"{expression_text(argument)} is not a mode", "Write mode parent(in, out)."
            )
    return tuple(_MODES[argument] for argument in declared.args)


def _value(setting: Setting) -> int | bool:
    name, value = setting.name, setting.value
    if name in _SWITCHES:
        if value not in ("true", "false"):
            raise setting.at.error(f"{name} is true or false")
        return value == "true"
    if name not in _BOUNDS:
        names = [*_BOUNDS, *_SWITCHES]
        raise setting.at.error(
            f"{name} is not a setting", did_you_mean(name, names) or f"There are {', '.join(names)}."
        )
    if not isinstance(value, int) or not 1 <= value <= _BOUNDS[name]:
        raise setting.at.error(f"{name} is a whole number from 1 to {_BOUNDS[name]}")
    return value
