"""Rows that are indexed on demand, and the part of a relation that `complete` covers."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from hypolog.search.check.values import WILD, Row, Stranger
from hypolog.task.document import matches
from hypolog.text.formulas import ANONYMOUS, Atom
from hypolog.text.terms import Var, variables

Positions = tuple[int, ...]


class Table:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = dict.fromkeys(rows)
        self._indexes: dict[Positions, dict[Row, list[Row]]] = {}

    def matching(self, known: Positions, key: Row) -> Sequence[Row]:
        """The rows that have `key` at the positions `known`."""
        return self._index(known).get(key[0] if len(known) == 1 else key, ())

    def fan_out(self, known: Positions) -> float:
        return len(self.rows) / max(1, len(self._index(known)))

    def _index(self, known: Positions) -> dict[Row, list[Row]]:
        if known not in self._indexes:
            index = self._indexes[known] = {}
            key_of = itemgetter(*known) if known else lambda _: ()
            for row in self.rows:
                index.setdefault(key_of(row), []).append(row)
        return self._indexes[known]


class Coverage:
    def __init__(self, patterns: Sequence[Atom]) -> None:
        self.is_empty = not patterns
        self._keys: dict[Positions, set[Row]] = {}
        self._others: list[Atom] = []
        for pattern in patterns:
            fixed = tuple(index for index, arg in enumerate(pattern.args) if not isinstance(arg, Var))
            key = tuple(pattern.args[index] for index in fixed)
            named = [variable for variable in variables(pattern.args) if variable != ANONYMOUS]
            if any(variables(key)) or len(set(named)) < len(named):
                self._others.append(pattern)
            else:
                self._keys.setdefault(fixed, set()).add(key)

    def covers(self, row: Row) -> bool:
        if any(tuple([row[index] for index in fixed]) in keys for fixed, keys in self._keys.items()):
            return True
        apart: Row = tuple(Stranger() if value is WILD else value for value in row) if self._others else ()
        return any(matches(pattern.args, apart, {}) for pattern in self._others)

    def covers_all(self, known: Positions, key: Row) -> bool:
        """Whether it covers every row that has `key` at the positions `known`."""
        given = dict(zip(known, key, strict=True))
        return any(tuple([given.get(index) for index in fixed]) in keys for fixed, keys in self._keys.items())

    def may_cover(self, known: Positions) -> bool:
        return any(set(fixed) <= set(known) for fixed in self._keys)
