"""Aleph's examples, checked where the user wrote them, as pos/1 and neg/1 facts."""

import re
from collections.abc import Iterable, Iterator

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.task.aleph_program import Section
from hypolog.task.model import Relation
from hypolog.text.prolog_parser import Operators, parse
from hypolog.text.prolog_scanner import Statement, statements
from hypolog.text.terms import Struct, Term, term_text, variables

_PLAIN = r"(?:[a-z]\w*+|-?[0-9]++(?:\.[0-9]++)?)"
_PLAIN_FACT = re.compile(rf"([a-z]\w*+)\(({_PLAIN}(?:, *+{_PLAIN})*+)\)", re.ASCII)


class Examples:
    def __init__(self, sections: Iterable[Section], operators: Operators, deadline: Deadline) -> None:
        self._operators = operators
        self._lines: list[str] = []
        #: The first example of each relation.
        self.firsts: dict[Relation, Statement] = {}
        self._positives: dict[Relation, list[list[str]]] = {}
        for label, source, start, end in sections:
            for statement in statements(source, "", start, end):
                deadline.check()
                if statement.text == "end_of_file":
                    break
                self._add(label, statement)

    @property
    def text(self) -> str:
        return "".join(self._lines)

    @property
    def has_positives(self) -> bool:
        return bool(self._positives)

    def positives(self, relation: Relation) -> Iterator[list[str]]:
        """The arguments of each, as `term_text` writes them."""
        yield from self._positives.get(relation, ())

    def _add(self, label: str, statement: Statement) -> None:
        if plain := _PLAIN_FACT.fullmatch(statement.text):
            name, arguments = plain[1], plain[2].replace(" ", "").split(",")
            self._lines.append(f"{label}({plain[0]}).\n")
        else:
            name, arguments = self._add_parsed(label, statement)
        relation = Relation(name, len(arguments))
        self.firsts.setdefault(relation, statement)
        if label == "pos":
            self._positives.setdefault(relation, []).append(arguments)

    def _add_parsed(self, label: str, statement: Statement) -> tuple[str, list[str]]:
        match term := parse(statement, self._operators):
            case Struct(":-", (head, body)) if label == "neg":
                self._lines.append(f"neg({term_text(head)}) :- {term_text(body)}.\n")
                return _parts(head, statement)
            case Struct(":-" | "?-", _):
                fix = "An example is a fact, such as p(a). Rules and directives go in the background."
                raise InputError("this is not an example", statement.place, fix)
        if any(variables(term)):
            fix = "Write a constant in lower case, or in 'quotes'."
            raise InputError("this example has a variable", statement.place, fix)
        self._lines.append(f"{label}({term_text(term)}).\n")
        return _parts(term, statement)


def _parts(atom: Term, statement: Statement) -> tuple[str, list[str]]:
    if isinstance(atom, str):
        return atom, []
    if isinstance(atom, Struct) and atom.name != ",":
        return atom.name, [term_text(argument) for argument in atom.args]
    raise InputError(
        "this is not an example", statement.place, "Write each as a fact with its own full stop."
    )
