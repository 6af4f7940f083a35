"""What a term can stand for: a named object, one that nobody has mentioned, or an unstated value."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from hypolog.text.terms import Struct

#: A ground term, a Stranger or an Unknown.
Value: TypeAlias = Any
Row: TypeAlias = tuple[Value, ...]

_MAX_POWER_BITS = 100_000


class Stranger:
    """An object that the file does not mention. `depth` counts the strangers that called for it."""

    __slots__ = ("depth",)

    def __init__(self, depth: int = 0) -> None:
        self.depth = depth


class Unknown:
    """A term whose value the evidence does not fix. Equal terms have equal values."""

    __slots__ = ("depth", "term")

    def __init__(self, name: str, args: Row) -> None:
        self.term = _Application(name, args)
        self.depth: int = 1 + max((arg.depth for arg in args if isinstance(arg, Unknown)), default=0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown) and self.term == other.term

    def __hash__(self) -> int:
        return hash(self.term)


class _Application(NamedTuple):
    name: str
    args: Row


#: Any stranger at all, perhaps another each time it stands.
WILD = Stranger()
#: The value of a term that holds WILD.
VAGUE = Unknown("", ())


def is_named(value: Value) -> bool:
    return not isinstance(value, Stranger | Unknown)


def _divide(left: Any, right: Any) -> Any:
    is_whole = isinstance(left, int) and isinstance(right, int) and left % right == 0
    return left // right if is_whole else left / right


def _truncated(left: int, right: int) -> int:
    return abs(operator.index(left)) // abs(operator.index(right)) * (1 if (left < 0) == (right < 0) else -1)


def _power(base: Any, exponent: Any) -> Any:
    if not (isinstance(base, int) and isinstance(exponent, int) and exponent >= 0):
        return math.pow(base, exponent)
    if abs(base) > 1 and base.bit_length() * exponent > _MAX_POWER_BITS:
        raise OverflowError
    return base**exponent


_ARITHMETIC: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): _divide,
    ("//", 2): _truncated,
    ("rem", 2): lambda left, right: left - right * _truncated(left, right),
    ("div", 2): lambda left, right: operator.index(left) // operator.index(right),
    ("mod", 2): lambda left, right: operator.index(left) % operator.index(right),
    ("**", 2): _power,
    ("^", 2): _power,
    ("min", 2): min,
    ("max", 2): max,
    ("gcd", 2): math.gcd,
    ("-", 1): operator.neg,
    ("+", 1): operator.pos,
    ("abs", 1): abs,
    ("sign", 1): lambda number: (number > 0) - (number < 0),
    ("floor", 1): math.floor,
    ("ceiling", 1): math.ceil,
    ("truncate", 1): math.trunc,
    ("round", 1): lambda number: math.floor(abs(number) + 0.5) * (1 if number >= 0 else -1),
    **{(name, 1): getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan")},
}


def is_arithmetic(name: str, arity: int) -> bool:
    return (name, arity) in _ARITHMETIC


def has_arithmetic(value: Value) -> bool:
    """Whether an unknown value is a sum or the like, which may equal a term that looks different."""
    if not isinstance(value, Unknown):
        return False
    name, args = value.term
    return is_arithmetic(name, len(args)) or any(map(has_arithmetic, args))


def applied(name: str, args: Row) -> Value:
    """Arithmetic on numbers is evaluated. Any other term, 1 / 0 included, stands for itself."""
    if not all(map(is_named, args)):
        return unknown(name, args)
    if (name, len(args)) in _ARITHMETIC and all(isinstance(arg, int | float) for arg in args):
        try:
            return _ARITHMETIC[name, len(args)](*args)
        except OverflowError:
            return unknown(name, args)
        except (ZeroDivisionError, ValueError, TypeError):
            pass
    if name == "[|]" and len(args) == 2 and isinstance(args[1], tuple):
        return (args[0], *args[1])
    return args if name == "[]" else Struct(name, args)


def unknown(name: str, args: Row) -> Unknown:
    return VAGUE if any(arg is WILD or arg is VAGUE for arg in args) else Unknown(name, args)


def computed(value: Value) -> Value:
    """A fact may hold arithmetic, which is evaluated when it is compared."""
    return applied(value.name, tuple(map(computed, value.args))) if isinstance(value, Struct) else value
