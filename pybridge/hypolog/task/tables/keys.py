"""Which columns name a table's rows, and which name the rows of another table."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.task.schema import Reference
from hypolog.task.tables.names import is_key_name, singular, words
from hypolog.task.tables.sheets import Sheet
from hypolog.task.tables.values import Reading, cell_value, read_key
from hypolog.text.cells import is_missing
from hypolog.text.english import listed

_MOST_KEY_COLUMNS = 4
_KEY_ENDINGS = ("id", "key", "code", "no", "nr", "number")
#: A column of this name holds keys of its own table, if its values agree.
_KIN = frozenset(("parent", "manager", "boss", "supervisor", "mother", "father", "reportsto"))
#: These name the ends of a connection, so their numbers may be keys.
_ENDS = frozenset(("from", "to", "source", "target", "src", "dst"))


class Keys:
    """The values of key columns, each read once."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = {sheet.name: sheet for sheet in sheets}
        self.reading = cache(self._reading)
        self.positions = cache(self._positions)
        self.distinct = cache(self._distinct)

    def _reading(self, table: str, column: str) -> Reading:
        return read_key(self.sheets[table], column)

    def values(self, table: str, columns: tuple[str, ...]) -> Sequence[Hashable]:
        """One for each row: a tuple for several columns, and None if a cell is empty."""
        parts = [self.reading(table, column).values for column in columns]
        return (
            parts[0]
            if len(parts) == 1
            else [None if None in key else key for key in zip(*parts, strict=True)]
        )

    def _positions(self, table: str, columns: tuple[str, ...]) -> dict[Hashable, int]:
        values = self.values(table, columns)
        positions = dict(zip(values, range(len(values)), strict=True))
        positions.pop(None, None)
        return positions

    def _distinct(self, table: str, columns: tuple[str, ...]) -> set[Hashable]:
        return {v for v in self.positions(table, columns) if not (isinstance(v, str) and is_missing(v))}

    def is_key(self, table: str, columns: tuple[str, ...]) -> bool:
        return len(self.positions(table, columns)) == len(self.sheets[table])

    def check_unique(self, reference: Reference, child: str) -> None:
        table, columns = reference.table, reference.keys
        values, positions = self.values(table, columns), self.positions(table, columns)
        if len(positions) + values.count(None) == len(values):
            return
        value = next(value for row, value in enumerate(values) if positions.get(value, row) != row)
        shown = listed(value) if isinstance(value, tuple) else value
        cause = f"two rows have the {listed(columns)} {shown}, so it is unclear which one {child} refers to"
        raise InputError(cause, self.sheets[table].place(positions[value]), "Give each row a key of its own.")


class KeyFinder:
    """Takes the keys that a database declares. Where it declares none, names and values have to agree."""

    def __init__(self, keys: Keys, target: tuple[str, str], deadline: Deadline) -> None:
        self._keys, self._target = keys, target
        self._sheets = list(keys.sheets.values())
        self.remarks: list[str] = []
        self._own_keys = {sheet.name: _own_key(sheet) for sheet in self._sheets}
        #: By table. Such a column may fail to be a key, by a slip.
        self._candidates = {sheet.name: self._candidate(sheet) for sheet in self._sheets}
        self._aliases = {name: _aliases(name, key[0]) for name, key in self._candidates.items() if key}
        is_declared = any(sheet.references for sheet in self._sheets)
        self.references: dict[str, list[Reference]] = {}
        for sheet in self._sheets:
            deadline.check()
            found = sheet.references if is_declared else self._inferred(sheet)
            self.references[sheet.name] = [r for r in dict.fromkeys(found) if self._spares_target(sheet, r)]

    def key(self, sheet: Sheet) -> tuple[str, ...]:
        """The columns that give the rows their names, or none."""
        referred = [r.keys for found in self.references.values() for r in found if r.table == sheet.name]
        named = [(column,) for column in sheet.header[:1] if is_key_name(column)]
        for columns in (sheet.key, *referred, self._own_keys[sheet.name], *named):
            has_target = any((sheet.name, column) == self._target for column in columns)
            if columns and not has_target and self._keys.is_key(sheet.name, columns):
                return columns
        return ()

    def _spares_target(self, sheet: Sheet, reference: Reference) -> bool:
        ends = [(sheet.name, c) for c in reference.columns] + [(reference.table, c) for c in reference.keys]
        return self._target not in ends

    def _candidate(self, sheet: Sheet) -> tuple[str, ...]:
        if columns := sheet.key or self._own_keys[sheet.name]:
            return columns
        first = sheet.header[:1]
        if not first or not self._keys.is_key(sheet.name, first):
            return ()
        is_text = not self._keys.reading(sheet.name, first[0]).numeric
        is_own = _squeezed(first[0]) in _stems(sheet.name)
        return first if is_text or is_own or _squeezed(first[0]).endswith(_KEY_ENDINGS) else ()

    def _inferred(self, sheet: Sheet) -> Iterator[Reference]:
        parents = [parent for parent in self._sheets if len(self._candidates[parent.name]) == 1]
        for column in sheet.header:
            if (sheet.name, column) == self._target:
                continue
            if found := self._by_name(sheet, column, parents) or self._by_values(sheet, column, parents):
                yield found
        for parent in self._sheets:
            if parent is not sheet and (found := self._composite(sheet, parent)):
                yield found

    def _reference(self, column: str, parent: Sheet) -> Reference:
        return Reference((column,), parent.name, self._candidates[parent.name])

    def _share_found(self, sheet: Sheet, reference: Reference) -> float:
        values = self._keys.distinct(sheet.name, reference.columns)
        return len(values & self._keys.distinct(reference.table, reference.keys)) / max(len(values), 1)

    def _by_name(self, sheet: Sheet, column: str, parents: list[Sheet]) -> Reference | None:
        parts = words(column)
        endings = ["".join(parts[start:]) for start in range(len(parts))]
        claims = [(self._claim(endings, parent), parent) for parent in parents]
        (length, *_), parent = max(claims, key=itemgetter(0), default=((0,), sheet))
        if not length or (parent is sheet and length == len(endings[0])):  # line_no describes a line
            return None
        reference = self._reference(column, parent)
        if endings[0] in _stems(parent.name) and not self._reaches_far(sheet, reference):
            return None
        if self._share_found(sheet, reference) >= 0.5 or not self._keys.distinct(sheet.name, (column,)):
            return reference
        if is_key_name(column):
            key = f"{parent.name}.{reference.keys[0]}"
            self.remarks.append(f"most values of {sheet.name}.{column} are not in {key}, so it is no link.")
        return None

    def _claim(self, endings: list[str], parent: Sheet) -> tuple[int, bool, int]:
        """How surely a name with these endings refers to `parent`. The largest table owns a shared key."""
        aliases = self._aliases[parent.name]
        is_whole = bool(endings) and endings[0] in _stems(parent.name)
        length = len(endings[0]) if is_whole else next((len(e) for e in endings if e in aliases), 0)
        return length, bool(self._own_keys[parent.name]), len(parent)

    def _by_values(self, sheet: Sheet, column: str, parents: list[Sheet]) -> Reference | None:
        if self._candidates[sheet.name] == (column,) and self._own_keys[sheet.name]:
            return None
        parts = words(column)
        is_kin = "".join(parts).removesuffix("id") in _KIN
        others = [p for p in parents if p is not sheet or self._candidates[sheet.name] != (column,)]
        sample = next((cell for cell in sheet.cells(column) if cell and not is_missing(str(cell))), None)
        if isinstance(sample, int | float) or not any(map(str.isalpha, str(sample or ""))):
            may_refer = is_kin or is_key_name(column) or "".join(parts) in _ENDS
            others = [p for p in others if (p is sheet) == is_kin and may_refer]
        if isinstance(sample, str) and sample[0].isalpha():  # one value rules out most tables
            value = cell_value(sample)
            others = [p for p in others if value in self._keys.positions(p.name, self._candidates[p.name])]
        fitting = [p for p in others if self._could_name(sheet, self._reference(column, p), is_kin)]
        if self._candidates[sheet.name] == (column,):  # two keys with the same values need only one link
            fitting = [
                p for p in fitting if (len(p), p.name) > (len(sheet), sheet.name) or self._own_keys[p.name]
            ]
        name = f"{sheet.name}.{column}"
        if len(fitting) > 1:
            tables = listed([parent.name for parent in fitting], 5)
            example = f"{'_'.join(parts).removesuffix('_id')}_{singular(fitting[0].name)}_id"
            self.remarks.append(
                f"{name} fits the keys of {tables}, so it is no link; a name like {example} tells."
            )
        elif fitting:
            self.remarks.append(f"{name} is taken to refer to {fitting[0].name}, whose keys it holds.")
            return self._reference(column, fitting[0])
        return None

    def _could_name(self, sheet: Sheet, reference: Reference, is_kin: bool) -> bool:
        return self._share_found(sheet, reference) == 1 and (is_kin or self._reaches_far(sheet, reference))

    def _reaches_far(self, sheet: Sheet, reference: Reference) -> bool:
        """Small numbers are among any table's keys, so numbers have to name some of its later rows too."""
        if not self._keys.reading(sheet.name, reference.columns[0]).numeric:
            return True
        positions = self._keys.positions(reference.table, reference.keys)
        last = max(positions.get(value, -1) for value in self._keys.distinct(sheet.name, reference.columns))
        return 2 * last >= len(positions) - 1

    def _composite(self, sheet: Sheet, parent: Sheet) -> Reference | None:
        """The columns that lead `parent`, and tell its rows apart, stand in `sheet` too."""
        if len(self._candidates[parent.name]) == 1:
            return None
        leading = (parent.header[:count] for count in range(2, _MOST_KEY_COLUMNS + 1))
        for keys in [parent.key] if parent.key else leading:
            columns = tuple(filter(None, map(sheet.find, keys)))
            if len(columns) < max(len(keys), 2):
                break
            if self._keys.is_key(parent.name, keys):
                reference = Reference(columns, parent.name, keys)
                is_twin = self._keys.is_key(sheet.name, columns) and sheet.header[: len(keys)] == columns
                if is_twin and (len(sheet), sheet.name) > (len(parent), parent.name):
                    break  # the other refers to this one
                return reference if self._share_found(sheet, reference) >= 0.9 else None
        return None


def _own_key(sheet: Sheet) -> tuple[str, ...]:
    """The column whose name says that it is this table's key."""
    columns = {_squeezed(column): column for column in reversed(sheet.header)}
    names = ["id", *(stem + ending for ending in _KEY_ENDINGS for stem in _stems(sheet.name))]
    return next(((columns[name],) for name in names if name in columns), ())


def _aliases(table: str, key: str) -> set[str]:
    """How the name of a column that refers to `table` may end."""
    ending, stems = _squeezed(key), _stems(table)
    names = {stem + each for stem in stems for each in (ending, *_KEY_ENDINGS)} | {f"id{s}" for s in stems}
    return names if ending in (*_KEY_ENDINGS, "name") else names | {ending}


@lru_cache(maxsize=1024)
def _stems(table: str) -> tuple[str, ...]:
    """What one of its rows may be called."""
    name = _squeezed(table)
    return _squeezed(singular(table)), name, name.removesuffix("s"), name.removesuffix("es")


def _squeezed(name: str) -> str:
    return "".join(words(name))
