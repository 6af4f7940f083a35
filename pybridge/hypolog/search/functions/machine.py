"""Runs programs for a limited number of steps.

Each node costs a step, and arithmetic one more for each 64 bits it works on, so steps bound memory too. A
program that is just a table is said to take as many steps as its value: with that change, which Lemma 4 of
Wiehagen and Zeugmann calls for, every finite sequence begins some step-counting function.
"""

import operator
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.text.program import Node, Program, X
from hypolog.text.program_syntax import numbered_program

_STEPS_BETWEEN_CHECKS = 1024
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": lambda a, b: max(a - b, 0),
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else a,
}


class NoValue(Enum):
    UNDEFINED = "proved to run for ever"
    UNFINISHED = "out of steps"


class _Call(NamedTuple):
    program: Program
    argument: int
    began: int


def evaluate(program: Program, argument: int, budget: int, deadline: Deadline | None = None) -> int | NoValue:
    """The value that `program` gives within `budget` steps."""
    return _Machine(budget, deadline or Deadline()).run(program, argument, counting=False)


def count_steps(
    program: Program, argument: int, budget: int, deadline: Deadline | None = None
) -> int | NoValue:
    """The number of steps that `program` takes, if that is at most `budget`."""
    return _Machine(budget, deadline or Deadline()).run(program, argument, counting=True)


def _is_table(program: Program) -> bool:
    return program.body.kind == "table" and program.body.args == (X,)


def _entry(node: Node, index: int) -> int:
    return node.numbers[index] if index < len(node.numbers) else 0


class _Machine:
    """Keeps its own stacks, so recursion is bounded by the budget alone."""

    def __init__(self, budget: int, deadline: Deadline) -> None:
        self._budget, self._deadline = budget, deadline
        self._steps = 0
        self._values: list[int] = []
        self._todo: list[tuple[Callable[[_Machine, Node], None], Node]] = []
        self._calls: list[_Call] = []
        self._active: set[tuple[int, int]] = set()
        self._undefined = False

    def run(self, program: Program, argument: int, counting: bool) -> int | NoValue:
        self._call(program, argument, Node("steps" if counting else "run"))
        next_check = 0
        while self._todo and self._steps <= self._budget and not self._undefined:
            if self._steps >= next_check:
                self._deadline.check()
                next_check = self._steps + _STEPS_BETWEEN_CHECKS
            action, node = self._todo.pop()
            action(self, node)
        if self._undefined:
            return NoValue.UNDEFINED
        return self._values[0] if self._steps <= self._budget else NoValue.UNFINISHED

    def _enter(self, node: Node) -> None:
        self._steps += 1
        if node.kind == "x":
            self._values.append(self._calls[-1].argument)
        elif node.kind == "number":
            self._values.append(node.numbers[0])
        elif node.kind == "self":
            self._values.append(self._calls[-1].program.number)
        elif node.kind == "quote":
            self._values.append(Program(node.args[0]).number)
        else:
            self._todo.append((_Machine._apply, node))
            needed = node.args[:1] if node.kind == "if" else reversed(node.args)
            self._todo += [(_Machine._enter, arg) for arg in needed]

    def _apply(self, node: Node) -> None:
        last = self._values.pop()
        if node.kind in _OPERATORS:
            self._calculate(node.kind, self._values.pop(), last)
        elif node.kind == "if":
            self._todo.append((_Machine._enter, node.args[1 if last else 2]))
        elif node.kind == "table":
            self._values.append(_entry(node, last))
        elif node.kind == "f":
            self._call(self._calls[-1].program, last, node)
        else:
            self._call(numbered_program(self._values.pop()), last, node)

    def _calculate(self, kind: str, left: int, right: int) -> None:
        first, second = left.bit_length() // 64, right.bit_length() // 64
        self._steps += first + second + (0 if kind in "+-" else first * second)
        if self._steps <= self._budget:
            self._values.append(_OPERATORS[kind](left, right))

    def _call(self, program: Program | None, argument: int, node: Node) -> None:
        # A call that waits for the same call never ends.
        if program is None or (id(program), argument) in self._active:
            self._undefined = True
        elif node.kind == "steps" and _is_table(program):
            self._values.append(_entry(program.body, argument))
        else:
            self._active.add((id(program), argument))
            self._calls.append(_Call(program, argument, self._steps))
            self._todo += [(_Machine._leave, node), (_Machine._enter, program.body)]

    def _leave(self, node: Node) -> None:
        call = self._calls.pop()
        self._active.remove((id(call.program), call.argument))
        if node.kind == "steps":
            self._values[-1] = self._steps - call.began
