"""Programs of the small language in which functions are learned, their text and their numbers.

A program's number is its text, read as bytes. Every other number names the function that is defined nowhere.
"""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2}


class Node(NamedTuple):
    """`kind` is an operator, a built-in's name, `number`, `table` or `quote`; `numbers` are the literals."""

    kind: str
    args: tuple["Node", ...] = ()
    numbers: tuple[int, ...] = ()


X = Node("x")
SELF = Node("self")


def constant(value: int) -> Node:
    return Node("number", numbers=(value,))


def table(values: tuple[int, ...]) -> Node:
    """The function with these values from 0 on, and then 0 for ever."""
    return Node("table", (X,), values)


@dataclass(frozen=True)
class Program:
    body: Node

    def __str__(self) -> str:
        return _text(self.body)

    def __repr__(self) -> str:
        return f"Program({str(self)!r})"

    @cached_property
    def number(self) -> int:
        return int.from_bytes(str(self).encode())


class Point(NamedTuple):
    """One datum about a function. Its arguments come in order, from 0."""

    argument: int
    value: int

    def __str__(self) -> str:
        return f"f({self.argument}) = {digits(self.value)}"


def digits(number: int) -> str:
    """`str` refuses integers as long as the numbers of programs can be."""
    return str(Decimal(number))


def _text(node: Node, context: int = 0) -> str:
    kind, args, numbers = node
    if level := _PRECEDENCE.get(kind):
        text = f"{_text(args[0], level)} {kind} {_text(args[1], level + 1)}"
        return f"({text})" if level < context else text
    inside, literals = ", ".join(map(_text, args)), ", ".join(map(digits, numbers))
    special = {"number": literals, "table": f"[{literals}]({inside})", "quote": f"<{inside}>"}
    return special.get(kind, f"{kind}({inside})" if args else kind)
