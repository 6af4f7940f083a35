"""A table as a version space: a row is an example, one column its label, and the others its attributes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from operator import is_, not_
from typing import Literal, cast

from hypolog.errors import InputError, did_you_mean
from hypolog.task.attributes import MISSING, Attribute, Group, spelling, spelling_key
from hypolog.task.builtins import is_reserved
from hypolog.task.model import Relation
from hypolog.task.space import Labelled, SpaceTask, Step
from hypolog.text.cells import TRUTH_WORDS, is_missing
from hypolog.text.formulas import At, Atom
from hypolog.text.space_syntax import RowSpace
from hypolog.text.table import Table, name_key, without_total
from hypolog.text.terms import Term, Var

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,30}")


@dataclass(frozen=True)
class TableOptions:
    #: The column of labels. By default: the target's name, the last, or the only one that fits.
    target: str | None = None
    #: The label of the positive examples, if it is not a word such as `yes`.
    positive: str | None = None
    ignore: Sequence[str] = ()
    language: Literal["attributes", "boolean"] = "attributes"


def table_declaration(table: Table, options: TableOptions) -> SpaceTask:
    """A space with the table's columns as attributes, and as yet no examples."""
    label = _label_position(table, None, options, [])
    if label is None:
        raise InputError("every column is ignored", table.source.place(table.header_line))
    unused = {label, *map(table.find, options.ignore)}
    variables = tuple(_variable(name) for column, name in enumerate(table.header) if column not in unused)
    place = table.source.place(table.header_line)
    if not variables:
        fix = "Give it a column per attribute and one of labels, with commas, semicolons or tabs between."
        raise InputError("the table has no attributes", place, fix)
    if len(set(variables)) < len(variables):
        raise InputError("the names of two columns differ only in their symbols", place, "Rename one.")
    if options.target is None and table.header[label].casefold() in TRUTH_WORDS.keys() - set("ynft"):
        raise InputError("the table has no header", place, "Add a first line that names the columns.")
    name = "_".join(_words(table.header[label])).lower()
    if not name[:1].islower() or is_reserved(Relation(name, len(variables))):
        name = f"is_{name}"
    at = At(table.source, 0)
    return SpaceTask.of(
        table.source.name, [[RowSpace(options.language, Atom(name, variables, at=at), at=at)]]
    )


def table_step(table: Table, task: SpaceTask, options: TableOptions) -> Step:
    """The rows, with their columns matched to the task's attributes by name."""
    if not task.attributes:
        fix = "Declare it with 'space attributes' or 'space boolean', or give the evidence as .hyp."
        raise InputError("this space takes no table", table.source.place(table.header_line), fix)
    named = {name_key(_variable(name).name): column for column, name in enumerate(table.header)}
    positions = [
        named[key] if (key := name_key(a.name)) in named else table.find(a.name) for a in task.attributes
    ]
    label = _label_position(table, task.target.name, options, positions)
    table = without_total(table, label)
    columns = [_column(table, *pair) for pair in zip(positions, task.attributes, strict=True)]
    rows = list(zip(*columns, strict=True))
    labels = _labels(table, label, options.positive)
    places = map(tuple.__new__, repeat(At), zip(repeat(table.source), table.offsets()))
    labelled = [label is not None for label in labels]
    examples = list(map(tuple.__new__, repeat(Labelled), zip(rows, labels, places, strict=True)))
    task.check_spellings(examples)
    cases = tuple(row for row in compress(rows, map(not_, labelled)) if set(row) != {MISSING})
    return Step((), tuple(compress(examples, labelled)), cases)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _variable(column: str) -> Var:
    name = "".join(word.capitalize() for word in _words(column))
    return Var(name if name[:1].isupper() else f"V{name}")


def _label_position(table: Table, name: str | None, options: TableOptions, used: list[int]) -> int | None:
    if options.target is not None:
        return table.find(options.target)
    taken = {*used, *map(table.find, options.ignore)}
    unused = [column for column in range(len(table.header)) if column not in taken]
    if named := [column for column in unused if name and name_key(table.header[column]) == name_key(name)]:
        return named[0]
    if not unused or _has_labels(table.columns[unused[-1]], options.positive):
        return max(unused, default=None)
    fitting = [column for column in unused if _has_labels(table.columns[column], options.positive)]
    return fitting[0] if len(fitting) == 1 and _is_worded(table.columns[fitting[0]]) else unused[-1]


def _has_labels(cells: Sequence[str], positive: str | None) -> bool:
    """A column in which most kinds of cell are labels has a slip, and is still the one."""
    words = {cell.strip().casefold() for cell in set(cells)} - {""}
    return (
        positive.strip().casefold() in words if positive else 2 * len(words - TRUTH_WORDS.keys()) < len(words)
    )


def _is_worded(cells: Sequence[str]) -> bool:
    """Zeros and ones are as likely to be an attribute."""
    return not any(cell.strip().isdecimal() for cell in set(cells))


def _column(table: Table, position: int, attribute: Attribute) -> list[Term]:
    if isinstance(attribute.domain, Group):
        listed = {spelling(value): value for value in attribute.domain.leaves()}
        cells = table.columns[position]
        values = {cell: _listed_value(cell.strip(), listed) for cell in set(cells)}
        return list(map(values.__getitem__, cells))
    column = table.values(position)
    if set(map(type, column)) <= {int, float}:
        return cast(list[Term], column)
    terms = {value: _term(value) for value in dict.fromkeys(column)}
    _check_spellings(table, position, [term for term in terms.values() if isinstance(term, str)])
    is_plain = all(map(is_, terms, terms.values()))
    return cast(list[Term], column) if is_plain else list(map(terms.__getitem__, column))


def _listed_value(text: str, listed: dict[str, Term]) -> Term:
    """A table may say `Light blue` for the declared `light_blue`."""
    for form in (text, text.lower(), "_".join(text.lower().split())):
        if form in listed:
            return listed[form]
    return MISSING if is_missing(text) else text


def _term(value: str | int | float | None) -> Term:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        return int(value)  # as it would be in a table that lacks the column's words
    return MISSING if value is None else value


def _check_spellings(table: Table, position: int, names: list[str]) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        if (first := spellings.setdefault(spelling_key(name), name)) != name:
            row = table.values(position).index(name)
            cause = f"column {table.header[position]} has both {first!r} and {name!r}"
            raise InputError(cause, table.place(row), "Spell them alike if they are one value.")


def _labels(table: Table, position: int | None, positive: str | None) -> list[bool | None]:
    if position is None:
        return [None] * len(table.lines)
    cells = table.columns[position]
    words = {cell: cell.strip().casefold() for cell in dict.fromkeys(cells)}
    words = {cell: word for cell, word in words.items() if word == "-" or not is_missing(cell.strip())}
    if positive is None:
        labels = {cell: _usual_label(table, position, cell, word) for cell, word in words.items()}
    else:
        labels = {cell: word == positive.strip().casefold() for cell, word in words.items()}
        if len(set(words.values())) > 1 and not any(labels.values()):
            cause = f"no row has {positive} in column {table.header[position]}"
            raise InputError(cause, table.source.place(table.header_line), did_you_mean(positive, words))
    return list(map(labels.get, cells))


def _usual_label(table: Table, position: int, cell: str, word: str) -> bool:
    if word not in TRUTH_WORDS:
        cause = f"the label {cell.strip()} in column {table.header[position]} is neither yes nor no"
        fix = "Name the positive label with --positive, or the column of labels with --target."
        raise InputError(cause, table.place(table.columns[position].index(cell)), fix)
    return TRUTH_WORDS[word]
