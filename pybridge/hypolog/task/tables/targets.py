"""The column to learn, and its classes."""

from collections import Counter
from collections.abc import Sequence

from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.schema import Target, Value
from hypolog.task.tables.names import relation_names, singular
from hypolog.task.tables.sheets import MAX_CELLS, Sheet, matching
from hypolog.task.tables.values import Reading, read_column
from hypolog.text.cells import TRUTH_WORDS
from hypolog.text.english import listed
from hypolog.text.table import name_key

MAX_CLASSES = 100
MAX_NUMERIC_CLASSES = 20


def find_target(sheets: Sequence[Sheet], target: str | None, origin: str) -> tuple[Sheet, str]:
    """`target` is `table.column`, `column`, or the name of a column's relation."""
    if found := target and target_columns(sheets, target):
        if len(found) > 1:
            fix = f"Give --target {' or '.join(f'{sheet.name}.{column}' for sheet, column in found)}."
            raise InputError(f"several tables have a column {target}", Place(origin), fix)
        return found[0]
    qualified = [f"{sheet.name}.{column}" for sheet in sheets for column in sheet.header]
    plain = [column for sheet in sheets for column in sheet.header]
    names, place = (plain, sheets[0].place()) if len(sheets) == 1 else (qualified, Place(origin))
    if not target:
        raise InputError("name the column to learn with --target", place, f"The columns are {listed(names)}.")
    fix = did_you_mean(target, qualified if "." in target else plain) or f"The columns are {listed(names)}."
    raise InputError(f"there is no column {target}", place, fix)


def target_columns(sheets: Sequence[Sheet], target: str) -> list[tuple[Sheet, str]]:
    """All that fit `target` in the first way in which any does."""
    columns = [(sheet, column) for sheet in sheets for column in sheet.header]
    in_tables = [(sheet, sheet.find(rest)) for sheet, rest in qualified_by(sheets, target)]
    return (
        [(sheet, column) for sheet, column in in_tables if column]
        or [(sheet, column) for sheet, column in columns if column == target]
        or [(sheet, column) for sheet, column in columns if name_key(column) == name_key(target)]
        or [(sheet, column) for sheet, column in columns if target in _relations(sheet, column)]
    )


def qualified_by(sheets: Sequence[Sheet], target: str) -> list[tuple[Sheet, str]]:
    """The tables whose name `target` starts with, each with what follows. Names may hold dots."""
    splits = [(target[:at], target[at + 1 :]) for at, mark in enumerate(target) if mark == "."]
    return [(sheet, rest) for table, rest in splits for sheet in sheets if matching(table, [sheet.name])]


def _relations(sheet: Sheet, column: str) -> list[str]:
    return [relation_names({0: ("", name)})[0] for name in (column, f"{singular(sheet.name)} {column}")]


def read_labels(sheet: Sheet, column: str, classes: Sequence[Value] = ()) -> Reading:
    """`classes` are those of the table that was learned from."""
    return read_column(sheet, column, all(not isinstance(c, str) for c in classes) if classes else None)


def check_classes(sheet: Sheet, column: str, labels: Reading) -> None:
    count, place = len(labels.distinct), sheet.place()
    if not len(sheet):
        raise InputError("the table has no rows", place)
    if count < 2:
        cause = f"every row has the {column} {labels.distinct[0]}" if count else f"column {column} is empty"
        raise InputError(cause, place, "Learning needs rows of at least two classes.")
    is_sparse = count > 5 and 2 * count > labels.present
    if labels.numeric and (count > MAX_NUMERIC_CLASSES or is_sparse):
        fix = "Rules give classes, not amounts. Add a column that puts the numbers into a few bands."
        raise InputError(f"column {column} has {count:,} different numbers", place, fix)
    if count > MAX_CLASSES or count == labels.present > 10:
        fix = f"The target is a column of at most {MAX_CLASSES} classes, which rows share."
        raise InputError(f"column {column} has {count:,} different values", place, fix)
    if count * labels.present > MAX_CELLS:
        cause = f"more rows times classes than the limit of {MAX_CELLS:,}"
        raise InputError(cause, place, "Learn from a part.")


def make_target(sheet: Sheet, column: str, relation: str, labels: Reading, positive: Value | None) -> Target:
    counts = Counter(labels.values)
    classes = sorted(labels.distinct, key=lambda value: (isinstance(value, str), value))
    commonest = max(classes, key=counts.__getitem__, default=None)
    if positive is None and len(classes) != 2:
        return Target(sheet.name, column, relation, tuple(classes), None, commonest)
    if positive is None:
        chosen = min(classes, key=lambda value: (_truth_rank(value), value == commonest))
    elif len(classes) > 2:
        fix = "Leave out --positive: each class gets rules."
        raise InputError(f"column {column} has {len(classes)} classes: {listed(classes)}", sheet.place(), fix)
    elif (named := named_class(positive, classes)) is not None or len(classes) < 2:
        chosen = positive if named is None else named
    else:
        fix = f"The classes are {listed(classes)}."
        raise InputError(f"no row has {positive} in column {column}", sheet.place(), fix)
    other = next((value for value in classes if value != chosen), None)
    return Target(sheet.name, column, relation, tuple(classes), chosen, other)


def named_class(name: Value, classes: Sequence[Value]) -> Value | None:
    text = str(name).strip()
    spellings = (text.casefold(), text.casefold().removesuffix(".0"))
    alike = [value for value in classes if str(value).casefold() in spellings]
    return min(alike, key=lambda value: str(value) != text, default=None)


def _truth_rank(value: Value) -> int:
    """Yes before what says neither, and that before no."""
    return {True: 0, None: 1, False: 2}[TRUTH_WORDS.get(str(value).casefold())]
