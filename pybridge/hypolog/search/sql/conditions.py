"""Branches as SQL conditions. NULL counts as false, and every negation makes it so before it negates."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple, Protocol, TypeAlias

from hypolog.search.sql.selects import FALSE, TRUE, Select, negation, row_value
from hypolog.search.sql.unfolding import TYPE_TESTS, Branch, Check, Either, Lookup
from hypolog.task.tables.values import cell_value
from hypolog.text.formulas import At, Atom
from hypolog.text.sql import literal, quoted_name
from hypolog.text.terms import Struct, Term, Var, term_text, variables

_OPERATORS = {"=<": "<=", "=:=": "=", "=\\=": "<>"}
_STORED_TYPES = {
    "number": "IN ('integer', 'real')",
    "integer": "= 'integer'",
    "float": "= 'real'",
    "atom": "= 'text'",
}


class Cell(NamedTuple):
    """An expression for a value. A column of `text` spells its numbers; one of `any` stores them as such."""

    sql: str
    sort: Literal["number", "text", "any"]
    #: It stores 2 and 2.0 alike, and both mean 2.
    is_normal: bool = False
    #: It may hold whole numbers, or floats.
    integers: bool = True
    floats: bool = True


class Row(NamedTuple):
    table: str
    alias: str
    #: The expressions that tell it from the table's other rows.
    identity: tuple[str, ...]


class Unbound(Exception):
    """An argument of the query is tested, but stands in no table."""


@dataclass
class Scope(Select):
    """A SELECT in the making."""

    values: dict[Var, Cell | Row] = field(default_factory=dict)

    def equate(self, cell: Cell, other: "Operand") -> None:
        self.conditions.append(condition := equality(cell, other))
        if isinstance(other, Cell) and condition == f"{cell.sql} = {other.sql}":
            self.equations[condition] = (cell.sql, other.sql)


Operand: TypeAlias = Cell | Row | str | int | float


class Store(Protocol):
    """How relations lie in tables."""

    def look_up(self, atom: Atom, scope: Scope, writer: "Writer") -> None: ...


class Writer:
    def __init__(self, store: Store, arguments: Iterable[Var]) -> None:
        self._store, self._arguments = store, set(arguments)
        self._numbers = count(1)

    def alias(self, table: str, scope: Scope) -> str:
        letter = table[0].lower() if table[:1].isascii() and table[:1].isalpha() else "t"
        alias = f"{letter}{(number := next(self._numbers))}"
        scope.tables[number] = f"{quoted_name(table)} AS {alias}"
        return alias

    def scope(self, branch: Branch, outer: dict[Var, Cell | Row]) -> Scope:
        scope = Scope(values=dict(outer))
        for step in branch:
            if isinstance(step, Lookup):
                self._store.look_up(step.atom, scope, self)
        if FALSE in scope.conditions:
            return scope
        waiting = [step for step in branch if isinstance(step, Check)]
        while waiting:
            left = [check for check in waiting if not self._take(check, scope)]
            if len(left) == len(waiting):
                raise Unbound
            waiting = left
        scope.conditions += [self._either(step, scope) for step in branch if isinstance(step, Either)]
        return scope

    def condition(self, branch: Branch, outer: dict[Var, Cell | Row]) -> str:
        return self.scope(branch, outer).condition()

    def bind(self, term: Term, cell: Cell, scope: Scope, nullable: bool = False) -> None:
        """Say that `term` is the value of `cell`."""
        if isinstance(term, Var) and term not in scope.values:
            scope.values[term] = cell
            scope.required |= {cell.sql: None} if nullable else {}
        else:
            scope.equate(cell, _operand(term, scope))

    def _take(self, check: Check, scope: Scope) -> bool:
        """Add `check`, unless it has to wait for the value of a variable."""
        unknown = [variable for variable in variables(check.args) if variable not in scope.values]
        if check.operator == "is":
            if set(unknown) - {check.args[0]}:
                return False
            result = Cell(_arithmetic(check.args[1], scope, check.at, exact=True), "number")
            self.bind(check.args[0], result, scope, nullable=True)
        elif check.operator == "=" and len(unknown) == 1:
            value = _operand(next(side for side in check.args if side != unknown[0]), scope)
            scope.values[unknown[0]] = value if isinstance(value, Cell | Row) else constant_cell(value)
        elif not unknown:
            scope.conditions.append(_test(check, scope))
        else:
            return False
        return True

    def _either(self, either: Either, scope: Scope) -> str:
        if not scope.values.keys() >= self._arguments:
            raise Unbound
        text = " OR ".join(self.condition(branch, scope.values) for branch in either.branches)
        return negation(text) if either.negated else f"({text})"


def constant_cell(value: str | int | float) -> Cell:
    sort: Literal["any", "number"] = "any" if isinstance(value, str) else "number"
    return Cell(literal(value), sort, integers=isinstance(value, int), floats=isinstance(value, float))


def equality(left: Operand, right: Operand, sign: str = "=") -> str:
    """Prolog's ==, or with the sign <> its opposite, if neither side is NULL."""
    never = FALSE if sign == "=" else TRUE
    if not isinstance(left, Cell | Row):
        left, right = right, left
    if isinstance(left, Row) or isinstance(right, Row):
        if not (isinstance(left, Row) and isinstance(right, Row) and left.table == right.table):
            return never
        return f"{row_value(left.identity)} {sign} {row_value(right.identity)}"
    assert isinstance(left, Cell)
    if not isinstance(right, Cell):
        if left.is_normal:
            spelled = _spelling(left, right)
            return never if spelled is None else f"{left.sql} {sign} {spelled}"
        right = constant_cell(right)
    parts = list(_sameness(left, right))
    return f"{left.sql} {sign} {right.sql}" if not parts else f"({' AND '.join(parts)}) {sign} 1"


def _spelling(cell: Cell, value: str | int | float) -> str | None:
    """`value` as it would stand in a column of a user's table, if it can."""
    if type(cell_value(value if cell.sort == "number" else str(value))) is not type(value):
        return None
    if cell.sort == "number":
        return None if isinstance(value, str) else literal(value)
    return literal(str(value))


def _sameness(left: Cell, right: Cell) -> Iterable[str]:
    """Nothing, if SQL's = is right by itself."""
    if (left.sort == "text") != (right.sort == "text"):
        text, other = (left, right) if left.sort == "text" else (right, left)
        yield f"CAST({text.sql} AS NUMERIC) = {other.sql}"
        yield _spells_number(text)
    elif not (left.is_normal and right.is_normal) and (
        (left.integers and right.floats) or (left.floats and right.integers)
    ):
        yield f"{left.sql} = {right.sql}"
        yield f"typeof({_typed(left)}) = typeof({_typed(right)})"


def _spells_number(text: Cell) -> str:
    return f"CAST(CAST({text.sql} AS NUMERIC) AS TEXT) = {text.sql}"


def _typed(cell: Cell) -> str:
    """An expression that is an integer just if the value is one."""
    if not cell.is_normal:
        return cell.sql
    if cell.sort == "text":
        return f"CASE WHEN {_spells_number(cell)} THEN CAST({cell.sql} AS NUMERIC) ELSE {cell.sql} END"
    whole = f"CAST({cell.sql} AS INTEGER)"
    return f"CASE WHEN {whole} = {cell.sql} THEN {whole} ELSE {cell.sql} END"


def _operand(term: Term, scope: Scope) -> Operand:
    assert isinstance(term, Var | str | int | float)
    return scope.values[term] if isinstance(term, Var) else term


def _test(check: Check, scope: Scope) -> str:
    operator, args, at = check
    if operator in TYPE_TESTS:
        value = _operand(args[0], scope)
        if isinstance(value, Row):
            return TRUE if operator == "atom" else FALSE
        cell = value if isinstance(value, Cell) else constant_cell(value)
        return f"typeof({_typed(cell)}) {_STORED_TYPES[operator]}"
    if operator in ("=", "!="):
        operands = [_operand(side, scope) for side in args]
        if any(isinstance(side, Row) for side in operands) and any(
            isinstance(side, str) for side in operands
        ):
            raise row_name_error(at)
        text = equality(operands[0], operands[1], "=" if operator == "=" else "<>")
    else:
        left, right = (_arithmetic(side, scope, at) for side in args)
        text = f"{left} {_OPERATORS.get(operator, operator)} {right}"
    for value in map(scope.values.__getitem__, variables(args)):
        if isinstance(value, Cell) and text.startswith(f"{value.sql} "):
            scope.required.pop(value.sql, None)
    return text


def row_name_error(at: At) -> Exception:
    return at.error("SQL does not know rows by their names in Prolog", "Describe the row by its columns.")


def _arithmetic(term: Term, scope: Scope, at: At, exact: bool = False) -> str:
    """NULL where Prolog would raise an error. If `exact`, the result also has Prolog's type."""
    match term:
        case int() | float():
            return literal(term) if term >= 0 else f"({literal(term)})"
        case Var() if isinstance(cell := scope.values[term], Cell):
            if cell.sort == "number":
                return _typed(cell) if exact else cell.sql
            return f"CASE WHEN typeof({_typed(cell)}) <> 'text' THEN {_typed(cell)} END"
        case Struct("+" | "-" | "*" as operator, (left, right)):
            return (
                f"({_arithmetic(left, scope, at, exact)} {operator} {_arithmetic(right, scope, at, exact)})"
            )
        case Struct("/", (left, right)) if not exact:
            return f"(1.0 * {_arithmetic(left, scope, at)} / {_arithmetic(right, scope, at)})"
        case Struct("-" | "abs" as name, (operand,)):
            return f"({name}({_arithmetic(operand, scope, at, exact)}))"
    shown = f"{term.name}/{len(term.args)}" if isinstance(term, Struct) else term_text(term)
    what = "a row" if isinstance(term, Var) else shown
    raise at.error(
        f"arithmetic with {what} has no form in SQL", "There are + - * and abs, and / in comparisons."
    )
