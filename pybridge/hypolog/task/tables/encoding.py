"""Tables as Prolog facts, by a schema. Every name and value goes through `term_text`, so it stays data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from hypolog.deadline import Deadline
from hypolog.task.model import EXTRAS, MAX_VARIABLES, Bias, Relation, Signature
from hypolog.task.schema import Column, Layout, Link, Reference, Schema
from hypolog.task.tables.contents import Contents
from hypolog.task.tables.values import Reading
from hypolog.text.cells import is_missing
from hypolog.text.terms import term_text

_NONE: frozenset[int] = frozenset()
_VALUE = frozenset({1})
#: A rule can cut this many numeric columns at once, and follow this many links.
_MOST_QUANTITIES, _MOST_LINKS = 6, 4


class Encoding:
    def __init__(self, contents: Contents, schema: Schema, deadline: Deadline) -> None:
        self._contents, self._keys, self._schema = contents, contents.keys, schema
        self._signatures: list[Signature] = []
        self.rows = cache(self._rows)
        parts = []
        for table in schema.tables:
            for column in table.columns:
                deadline.check()
                parts.append(self._column(table, column))
            parts += [self._link(table, link) for link in table.links]
        encoding = "" if all(part.isascii() for part in parts) else ":- encoding(utf8).\n"
        self.background = "".join([encoding, *parts])

    def bias(self) -> Bias:
        target = self._schema.target
        types = (self._schema.table(target.table).word, self._value_type(target.relation))
        head = Signature(
            Relation(target.relation, 2), types, ("in", "constant"), categories=_VALUE, quantities=_NONE
        )
        quantities = sum(1 for signature in self._signatures if signature.quantities)
        links = sum(len(table.links) for table in self._schema.tables)
        needed = 2 + min(quantities, _MOST_QUANTITIES) + min(2 * links, _MOST_LINKS)
        return Bias(
            (head,),
            tuple(self._signatures),
            max_variables=min(max(needed, Bias.max_variables), MAX_VARIABLES),
            max_body=Bias.max_body + min(quantities, _MOST_QUANTITIES),
            recursion=False,
            terms=False,
            extras=EXTRAS,
        )

    def stored_schema(self) -> Schema:
        """The schema, with what a query needs to know of these very tables."""
        return replace(self._schema, tables=tuple(map(self._with_storage, self._schema.tables)))

    def _with_storage(self, table: Layout) -> Layout:
        keys = {column for owner, column in self._key_columns() if owner == table.name}
        storage = {column: self._keys.reading(table.name, column).storage(True) for column in keys}
        storage |= {column.name: self._reading(table, column).storage() for column in table.columns}
        return replace(table, storage=storage, collated=self._contents.sheets[table.name].collated)

    def _key_columns(self) -> Iterator[tuple[str, str]]:
        for table in self._schema.tables:
            for reference in (reference for link in table.links for reference in link.references):
                yield from ((table.name, column) for column in reference.columns)
                yield from ((reference.table, column) for column in reference.keys)

    def _rows(self, name: str) -> list[str]:
        """The name of each row, as Prolog text."""
        table = self._schema.table(name)
        if table.key:
            keys = self._keys.values(name, table.key)
            texts = keys if len(table.key) == 1 else ["_".join(map(str, key)) for key in keys]  # type: ignore[call-overload]
            names = [f"{table.word}_{text}" for text in texts]
        if not table.key or len(set(names)) < len(names):
            names = [f"{table.word}_{number}" for number in range(1, len(self._contents.sheets[name]) + 1)]
        joined = "".join(names)
        return names if term_text(joined) == joined else list(map(term_text, names))

    def _value_type(self, relation: str) -> str:
        return (
            f"{relation} value" if any(relation == table.word for table in self._schema.tables) else relation
        )

    def _reading(self, table: Layout, column: Column) -> Reading:
        return self._contents.column(table.name, column.name)

    def _column(self, table: Layout, column: Column) -> str:
        reading = self._reading(table, column)
        if column.kind != "identifier" and len(set(reading.meaning.values())) > 1:
            self._signatures.append(
                Signature(
                    Relation(column.relation, 2),
                    (table.word, self._value_type(column.relation)),
                    ("out", "constant" if column.kind == "category" else "out"),
                    categories=_NONE if column.kind == "quantity" else _VALUE,
                    quantities=_NONE if column.kind == "category" else _VALUE,
                    closed=reading.present == len(reading.cells),
                )
            )
        texts = {cell: None if value is None else term_text(value) for cell, value in reading.meaning.items()}
        return _facts(column.relation, self.rows(table.name), list(map(texts.__getitem__, reading.cells)))

    def _link(self, table: Layout, link: Link) -> str:
        ends = [self._named_rows(table, reference) for reference in link.references]
        words = [self._schema.table(reference.table).word for reference in link.references]
        closed = not any(None in end for end in ends)
        types = (table.word, *words)[-2:]
        relation = Relation(link.relation, 2)
        self._signatures.append(
            Signature(relation, types, ("out", "out"), categories=_NONE, quantities=_NONE, closed=closed)
        )
        if len(ends) == 1:
            return _facts(link.relation, self.rows(table.name), ends[0])
        pairs = dict.fromkeys(zip(*ends, strict=True))
        return _facts(link.relation, [first for first, _ in pairs], [second for _, second in pairs])

    def _named_rows(self, table: Layout, reference: Reference) -> list[str | None]:
        """For each row of `table`, the row that it refers to."""
        self._keys.check_unique(reference, table.name)
        rows = self.rows(reference.table)
        names = {key: rows[row] for key, row in self._keys.positions(reference.table, reference.keys).items()}
        keys = self._keys.values(table.name, reference.columns)
        lost = {key for key in set(keys) - names.keys() if key is not None and not is_missing(str(key))}
        if lost:
            strays = [row for row, key in enumerate(keys) if key in lost]
            place = self._contents.sheets[table.name].place(strays[0])
            more = f", as do {len(strays) - 1:,} more" if len(strays) > 1 else ""
            self._contents.remarks.append(
                f"{place}: {reference.table} has no row for this {', '.join(reference.columns)}, "
                f"so it counts as missing{more}."
            )
        return list(map(names.get, keys))


def _facts(relation: str, firsts: Sequence[str | None], seconds: Sequence[str | None]) -> str:
    name = term_text(relation)
    lines = [f"{name}({a}, {b}).\n" for a, b in zip(firsts, seconds, strict=True) if a and b]
    return "".join([f"\n:- dynamic {name}/2.\n", *lines])
