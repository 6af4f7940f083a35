"""Numberings of programs that the learners search, and the classes of functions in the paper's proofs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, product
from math import prod

from hypolog.text.program import SELF, Node, Program, X, constant, table


@dataclass(frozen=True)
class Numbering:
    """All programs over some leaves and operators, by size."""

    leaves: tuple[Node, ...]
    operators: tuple[tuple[str, int], ...]

    def __getitem__(self, index: int) -> Program:
        for size in count(1):
            if index < _total(self, size):
                break
            index -= _total(self, size)
        return Program(self._node(size, index))

    def _node(self, size: int, index: int) -> Node:
        if size == 1:
            return self.leaves[index]
        for kind, sizes, number in _forms(self, size):  # noqa: B007
            if index < number:
                break
            index -= number
        args = []
        for part in reversed(sizes):
            index, own = divmod(index, _total(self, part))
            args.append(self._node(part, own))
        return Node(kind, tuple(reversed(args)))


@cache
def _forms(numbering: Numbering, size: int) -> list[tuple[str, tuple[int, ...], int]]:
    """Each operator with each way to share out the size, and the number of such programs."""
    return [
        (kind, sizes, prod(_total(numbering, part) for part in sizes))
        for kind, arity in numbering.operators
        for sizes in product(range(size - 1, 0, -1), repeat=arity)
        if sum(sizes) == size - 1
    ]


@cache
def _total(numbering: Numbering, size: int) -> int:
    return len(numbering.leaves) if size == 1 else sum(number for *_, number in _forms(numbering, size))


TOTAL_PROGRAMS = Numbering(
    (X, constant(0), constant(1), constant(2)), (*((kind, 2) for kind in "+*-%/"), ("if", 3))
)
"""They do not recur, so all halt: a class in NUM."""

RECURSIVE_PROGRAMS = Numbering((X, constant(0), constant(1)), (("if", 3), ("f", 1), ("-", 2), ("+", 2)))
"""Many of them do not halt."""

NOWHERE_DEFINED = Program(Node("f", (X,)))


def coefficients(index: int) -> list[int]:
    """Each polynomial over the naturals once, constant term first: the runs of ones in `index`."""
    return [len(run) for run in reversed(f"{index:b}".split("0"))] if index else [0]


def polynomial_or_twin(index: int) -> Program:
    """A one-to-one numbering of partial functions.

    Each polynomial comes after a twin that has its values up to its degree, and beyond that runs for ever.
    """
    factors = coefficients(index // 2)
    body = _polynomial(factors)
    if index % 2:
        return Program(body)
    forever = Node("f", (Node("+", (X, constant(1))),))
    return Program(Node("if", (Node("-", (X, constant(len(factors) - 1))), forever, body)))


def discrimination_bound(first: int, second: int) -> int:
    """Two programs of `polynomial_or_twin` behave differently on some argument up to this."""
    return max(len(coefficients(first // 2)), len(coefficients(second // 2)))


def _polynomial(factors: Sequence[int]) -> Node:
    node = constant(factors[-1])
    for factor in reversed(factors[:-1]):
        node = X if node == constant(1) else Node("*", (node, X))
        node = Node("+", (node, constant(factor))) if factor else node
    return node


def step_counter(program: Program) -> Program:
    """A member of the class of Lemma 4, if `program` is total."""
    return Program(Node("steps", (Node("quote", (program.body,)), X)))


def self_describing(prefix: Sequence[int]) -> Program:
    """A member of the class of Theorem 1: `prefix`, then its own number, then 0 for ever."""
    length = constant(len(prefix))
    beyond = Node("if", (Node("-", (X, length)), constant(0), SELF))
    return Program(Node("if", (Node("-", (length, X)), table(tuple(prefix)), beyond)))


def degree(node: Node) -> int | None:
    """A bound on the degree, if `node` is plainly a polynomial."""
    if node.kind in ("x", "number"):
        return int(node.kind == "x")
    if node.kind not in ("+", "*"):
        return None
    left, right = map(degree, node.args)
    if left is None or right is None:
        return None
    return left + right if node.kind == "*" else max(left, right)


def bits_from(node: Node) -> int | None:
    """An argument from which on `node` plainly gives nothing but 0 and 1."""
    match node:
        case Node("number", _, (0 | 1,)) | Node("%", (_, Node("number", _, (2,)))):
            return 0
        case Node("if", (Node("-", (Node("x"), Node("number", _, (n,)))), then, _)):
            branch, start = then, n + 1
        case Node("if", (Node("-", (Node("number", _, (n,)), Node("x"))), _, otherwise)):
            branch, start = otherwise, n
        case Node("if", (Node("x"), then, _)):
            branch, start = then, 1
        case _:
            return None
    later = bits_from(branch)
    return None if later is None else max(later, start)
