"""What the facts say about a template, as patterns of equal arguments.

An *instance* of an example gives the slots values that make the template's literals true (see
`Template.alternatives`). A filling has that instance just if it refines the instance's pattern. The
negative examples of an existential template, and the positive ones of a universal, must have none.
The others must have one: a stated one where the facts are complete, and elsewhere new objects will do.

An instance of one alternative among several says nothing of the other slots. Its pattern is a matrix that
lets them join any block: no partition, but a filling still has the instance just if it is included in it.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.bitsets import first
from hypolog.search.spaces.partitions import Partition, PartitionLattice
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.space import Arguments, Labelled
from hypolog.task.template import Literal, Template, filled
from hypolog.text.formulas import ANONYMOUS, SLOT, Atom
from hypolog.text.terms import Struct, Term, Var, substitute

MAX_INSTANCES = 1_000_000


class NotPatterns(Exception):
    """Patterns cannot tell which fillings are refuted. It carries the reason."""


class Demands(NamedTuple):
    #: A member refines none of these,
    barred: list[Partition]
    #: and one of each of these.
    needed: list[list[Partition]]


class Instances:
    def __init__(self, template: Template, lattice: PartitionLattice, document: Document) -> None:
        if template.alternatives is None:
            raise NotPatterns("its connectives or quantifiers are nested")
        if relation_of(template.head) in document.complete:
            raise NotPatterns("the target is complete")
        self._template, self._lattice, self._document = template, lattice, document
        self._alternatives = [
            [_Table(each, template, document) for each in part] for part in template.alternatives
        ]
        self._tables = list(chain.from_iterable(self._alternatives))
        #: Whether every pattern is a partition.
        self.is_single = len(self._alternatives) == 1
        signs = {(table.relation, table.positive) for table in self._tables}
        if any((relation, not positive) in signs for relation, positive in signs):
            raise NotPatterns("it has one relation with both signs")
        self.is_local = all(table.is_local for table in self._tables) and _aligned(self._tables)
        self.is_closed = not any(table.is_open for table in self._tables)

    def is_barring(self, example: Labelled) -> bool:
        return example.positive == self._template.is_universal

    def demands(self, examples: Sequence[Labelled], deadline: Deadline) -> Demands:
        barring = dict.fromkeys(example.arguments for example in examples if self.is_barring(example))
        barred = [pattern for case in barring for pattern in self.patterns(case, deadline)]
        needed: list[list[Partition]] = []
        for example in examples:
            if self.is_barring(example):
                continue
            if example.arguments in barring:
                needed.append([])
            elif all(table.is_complete(example.arguments) for table in self._tables):
                if not self.is_single:
                    raise NotPatterns("it has alternatives, and an example needs one of them")
                needed.append(self.patterns(example.arguments, deadline))
            elif not all(table.is_free(example.arguments) for table in self._tables):
                raise NotPatterns("only some of its facts about an example are complete")
            elif barring and not self.is_local:
                raise NotPatterns("examples share the unknown facts of a literal")
        return Demands(list(dict.fromkeys(barred)), needed)

    def patterns(self, arguments: Arguments, deadline: Deadline) -> list[Partition]:
        """Those of the stated instances."""
        patterns: dict[Partition, None] = {}
        start, lattice = 0, self._lattice
        for tables in self._alternatives:
            rows, width = [table.rows(arguments) for table in tables], sum(table.slots for table in tables)
            if prod(map(len, rows)) > MAX_INSTANCES:
                raise NotPatterns(f"an example has more than {MAX_INSTANCES:,} instances")
            before, after = [None] * start, [None] * (lattice.size - start - width)
            others = lattice.top ^ lattice.square(first(width) << start)
            for parts in product(*rows):
                deadline.check()
                patterns[lattice.of_values([*before, *chain.from_iterable(parts), *after]) | others] = None
            start += width
        return list(patterns)

    def described(self) -> Iterator[Arguments]:
        """The cases that have facts."""
        return (case for table in self._tables if table.is_local for case in table.cases)

    def stating(self, case: Arguments, values: Sequence[Term]) -> Iterator[tuple[Atom, bool]]:
        """The facts that make `values` an instance of the case."""
        remaining = iter(values)
        return ((table.ground(case, remaining), table.positive) for table in self._tables)


class _Table:
    """The facts that make one literal true, by the values of the head's variables."""

    def __init__(self, literal: Literal, template: Template, document: Document) -> None:
        atom, head = literal.atom, template.head.args
        if not isinstance(atom, Atom) or any(isinstance(arg, Struct | tuple) for arg in atom.args):
            raise NotPatterns("it has a comparison or a compound term")
        self._atom, self._head, self._document = atom, head, document
        self.relation, self.positive = relation_of(atom), literal.positive
        self.slots = literal.slots
        self.is_open = self.relation in document.open
        self._check_relation()
        #: Where the head's variables stand. If all do, no two examples share a fact.
        self.places = [(at, head.index(arg)) for at, arg in enumerate(atom.args) if arg in head]
        self.is_local = ANONYMOUS not in head and len({index for _, index in self.places}) == len(head)
        self._rows: dict[Arguments, list[Arguments]] = {}
        self.cases: list[Arguments] = []
        self._read_facts()

    def _check_relation(self) -> None:
        document, relation = self._document, self.relation
        if relation not in document.relations or relation in document.targets:
            raise NotPatterns(f"{relation} is not a relation of facts")
        if relation in document.dependencies.rules:
            raise NotPatterns(f"{relation} has rules")
        denied_by_rules = document.denied.keys() & document.dependencies.rules.keys()
        if self.is_open and relation in document.dependencies.below(denied_by_rules):
            raise NotPatterns(f"a denied fact depends by rules on the open relation {relation}")
        if not self.positive and (not self.is_open or relation in document.complete):
            raise NotPatterns(f"it needs the facts of {relation} that are false without being stated")

    def _read_facts(self) -> None:
        args = self._atom.args
        slots = [at for at, arg in enumerate(args) if arg == SLOT]
        constants = [(at, arg) for at, arg in enumerate(args) if not isinstance(arg, Var)]
        facts = self._document.stated if self.positive else self._document.denied
        for row in facts.get(self.relation, ()):
            if all(row[at] == constant for at, constant in constants):
                key = tuple([row[at] for at, _ in self.places])
                if key not in self._rows and self.is_local:
                    self.cases.append(tuple(row[args.index(variable)] for variable in self._head))
                self._rows.setdefault(key, []).append(tuple([row[at] for at in slots]))

    def rows(self, case: Arguments) -> list[Arguments]:
        return self._rows.get(tuple([case[index] for _, index in self.places]), [])

    def ground(self, case: Arguments, values: Iterator[Term]) -> Atom:
        atom = filled(self._atom, values)
        assert isinstance(atom, Atom)
        bindings = {
            name: value for name, value in zip(self._head, case, strict=True) if isinstance(name, Var)
        }
        return Atom(atom.name, tuple([substitute(arg, bindings) for arg in atom.args]))

    def is_complete(self, case: Arguments) -> bool:
        """Whether the stated facts are all that there are. A flag that covers unlike strangers covers all."""
        strangers = (Struct("$new", (number,)) for number in range(len(self._atom.args)))
        return not self.is_open or self._document.is_complete(self.ground(case, strangers))

    def is_free(self, case: Arguments) -> bool:
        """Whether new objects can make the literal true, whichever of its slots they share."""
        stranger = iter([Struct("$new", (0,))] * len(self._atom.args))
        is_flagged = self._document.is_complete(self.ground(case, stranger))
        return self.is_open and SLOT in self._atom.args and not is_flagged


def _aligned(tables: list[_Table]) -> bool:
    """Whether the literals of one relation have the head's variables in the same places."""
    places = {table.relation: table.places for table in tables}
    return all(table.places == places[table.relation] for table in tables)
