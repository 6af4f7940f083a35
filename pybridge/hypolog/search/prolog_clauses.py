"""The clauses of a Prolog text as values, by prolog/hypolog/reading_service.pl. Nothing is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import Any

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.search.encoding import source_term
from hypolog.task.builtins import PURE, is_reserved
from hypolog.task.dependencies import relation_of
from hypolog.task.model import Relation
from hypolog.text.formulas import (
    At,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    atoms,
    conjunction,
)
from hypolog.text.nodes import COMPARISONS
from hypolog.text.source import Source
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import String, Struct, Term, Var, struct

_COLLECTING = ("findall", "aggregate_all")


@dataclass(frozen=True)
class Clauses:
    rules: tuple[BackgroundRule, ...]
    #: The relations that have no clause and are declared, as a target is if nothing was learned.
    empty: tuple[Relation, ...]

    @property
    def defined(self) -> list[Relation]:
        return list(dict.fromkeys([*(relation_of(rule.head) for rule in self.rules), *self.empty]))

    @property
    def data_relations(self) -> list[Relation]:
        """What it calls, other than its own relations and the pure built-ins."""
        called = (relation_of(atom) for rule in self.rules for atom in atoms(rule.body))
        defined = {*self.defined, *PURE}
        return [r for r in dict.fromkeys(called) if r not in defined and not is_reserved(r)]

    def targets(self, name: str) -> list[Relation]:
        """Those that no other relation calls, or else the first. `name` is the program's."""
        if not self.defined:
            raise InputError("there is no clause here", Place(name), "Save what hypolog learn prints.")
        helpers = {
            relation_of(atom)
            for rule in self.rules
            for atom in atoms(rule.body)
            if relation_of(atom) != relation_of(rule.head)
        }
        return [relation for relation in self.defined if relation not in helpers] or self.defined[:1]


def read_rules(source: Source, deadline: Deadline | None = None) -> tuple[BackgroundRule, ...]:
    """The clauses of a Prolog text, in order. Each `_` has a name of its own."""
    with Prolog(deadline) as prolog:
        return read_clauses(prolog, source).rules


def read_clauses(prolog: Prolog, source: Source) -> Clauses:
    starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
    rules, declared = [], list[Relation]()
    for line, column, sent in prolog.call("reading_service", struct("read_program", source_term(source))):
        at = At(source, min(starts[line - 1] + column - 1, starts[line] - 1))
        match _received(sent):
            case Struct(":-", (head, body)):
                rules.append(BackgroundRule(_atom(head, at), _goal(body, at), at=at))
            case Struct(":-", (Struct("dynamic" | "multifile", (relations,)),)):
                declared += _indicated(relations)
    heads = {relation_of(rule.head) for rule in rules}
    return Clauses(tuple(rules), tuple(relation for relation in declared if relation not in heads))


def _received(sent: list[Any]) -> Term:
    match sent:
        case ["compound", name, *parts]:
            return Struct(name, tuple(map(_received, parts)))
        case ["list", *items]:
            return tuple(map(_received, items))
        case ["variable", name]:
            return Var(name.replace("#", "_"))
        case ["string", text]:
            return String(text)
        case ["number", text]:
            return _number(text)
    return str(sent[1])


def _number(text: str) -> Term:
    if "r" in text:
        return Struct("rdiv", tuple(map(_number, text.split("r"))))
    if text.endswith(("Inf", "NaN")):
        return float(re.sub(r"[0-9.]", "", text))
    # int() alone refuses a very long text.
    return int(Decimal(text)) if text.lstrip("-").isdigit() else float(text)


def _indicated(term: Term) -> Iterator[Relation]:
    match term:
        case Struct("/", (str(name), int(arity))):
            yield Relation(name, arity)
        case Struct(",", parts) | tuple(parts):
            yield from (relation for part in parts for relation in _indicated(part))


def _atom(term: Term, at: At) -> Atom:
    if isinstance(term, Struct):
        return Atom(term.name, term.args, at=at)
    return Atom(term, at=at) if isinstance(term, str) else Atom("call", (term,), at=at)


def _goal(term: Term, at: At) -> Formula:
    match term:
        case Struct(",", parts):
            return conjunction(*(_goal(part, at) for part in parts))
        case Struct(";", (Struct("->", (condition, then)), otherwise)):
            return IfThenElse((_goal(condition, at), _goal(then, at), _goal(otherwise, at)), at=at)
        case Struct("->", (_, _)):
            return _goal(struct(";", term, "fail"), at)
        case Struct(";", (left, right)):
            return Connective("|", (_goal(left, at), _goal(right, at)), at=at)
        case Struct("\\+" | "not", (negated,)):
            return Not(_goal(negated, at), at=at)
        case Struct("forall", (condition, action)):
            return Not(conjunction(_goal(condition, at), Not(_goal(action, at), at=at)), at=at)
        case Struct(name, (template, called, result)) if name in _COLLECTING:
            return Collect(name, template, _goal(called, at), result, at=at)
        case Struct("call", (str(name), *args)):
            return Atom(name, tuple(args), at=at)
        case Struct(name, (left, right)) if name in COMPARISONS or name == "\\=":
            return Compare("!=" if name == "\\=" else name, left, right, at=at)
    return _atom(term, at)
