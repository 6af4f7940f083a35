"""Parsing and grounding a user's ASP program with clingo, with errors that name their place."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import clingo
from clingo import ast

from hypolog.deadline import Deadline
from hypolog.errors import HypologError, InputError, Place
from hypolog.text.facts import MAX_DEPTH, TOO_DEEP
from hypolog.text.source import Source

_MESSAGE = re.compile(r"^(?P<file>.*?):(?P<line>\d+):(?P<column>\d+)[-\d:]*: \w+: (?P<cause>[^\n]*)", re.M)
_UNSAFE = re.compile(r"'(\w+)' is unsafe")
_MOST_GROUND_RULES = 1_000_000
_USER_FILE = "<string>"
_COMMENT_OR_STRING = r'%\*.*?\*%|%[^\n]*|"(?:\\.|[^"\\\n])*"'
# clingo reports a stray byte of a character as text, which its Python binding cannot decode.
_COMMENT_STRING_OR_FOREIGN = re.compile(rf"{_COMMENT_OR_STRING}|([^\x01-\x7f])", re.S)
_STRUCTURE = re.compile(
    _COMMENT_OR_STRING
    + r"|(?P<opening>[(\[{])|(?P<closing>[)\]}])|(?P<operator>\.\.|[-+*/\\^?&~|])|(?P<separator>[,;.])",
    re.S,
)


class _SizeLimit(clingo.Observer):
    def __init__(self, source: Source, deadline: Deadline) -> None:
        self._source, self._deadline, self._rules = source, deadline, 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._deadline.check()
        self._rules += 1
        if self._rules > _MOST_GROUND_RULES:
            cause = f"this grounds to more than {_MOST_GROUND_RULES:,} rules"
            raise InputError(cause, Place(self._source.name), "Does a rule count without end?")


class AspProgram:
    """The statements of a source. `undefined` gathers the atoms that no rule of it can derive."""

    def __init__(self, source: Source, deadline: Deadline) -> None:
        self.source, self._deadline = source, deadline
        self.statements: list[ast.AST] = []
        self.undefined: list[tuple[Place, str]] = []
        self._errors: list[str] = []
        for match in _COMMENT_STRING_OR_FOREIGN.finditer(source.text):
            if match[1]:
                cause = f"the character {match[1]!r} is not allowed in an ASP program"
                raise InputError(cause, source.place_at(match.start()), "Names are plain ASCII.")
        _check_depth(source)
        with self._placed_errors():
            ast.parse_string(source.text, self.statements.append, logger=self._log)

    def ground(self, statements: Iterable[ast.AST], context: str = "") -> clingo.Control:
        """Ground some of the statements, together with `context`, an ASP text of ours."""
        control = clingo.Control(logger=self._log, message_limit=1000)
        with self._placed_errors():
            with ast.ProgramBuilder(control) as builder:
                for statement in statements:
                    builder.add(statement)
            control.add("base", [], context)
            control.register_observer(_SizeLimit(self.source, self._deadline))
            self._ground_in_time(control)
        return control

    def _ground_in_time(self, control: clingo.Control) -> None:
        """clingo cannot be interrupted while it grounds, so it does that in a thread that we can leave."""
        failures: list[Exception] = []

        def ground() -> None:
            try:
                control.ground([("base", [])])
            except HypologError as error:
                failures.append(error.args[0])  # clingo wraps a callback's error in another of its type
            except RuntimeError as error:
                failures.append(error)

        thread = threading.Thread(target=ground, daemon=True)
        thread.start()
        while thread.is_alive():
            self._deadline.check()
            thread.join(0.05)
        if failures:
            raise failures[0]

    def place(self, statement: ast.AST) -> Place:
        return self.source.place(statement.location.begin.line, statement.location.begin.column)

    def _log(self, code: clingo.MessageCode, message: str) -> None:
        match = _MESSAGE.match(message)
        if code == clingo.MessageCode.RuntimeError:
            self._errors.append(message)
        elif code == clingo.MessageCode.AtomUndefined and match and match["file"] == _USER_FILE:
            self.undefined.append((self._message_place(match), message.split()[-1]))

    @contextmanager
    def _placed_errors(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            raise self._input_error(self._errors[0] if self._errors else str(error)) from None

    def _input_error(self, message: str) -> InputError:
        matches = list(_MESSAGE.finditer(message))
        if not matches:
            return InputError(message.strip(), Place(self.source.name))
        if unsafe := _UNSAFE.search(message):
            name = unsafe[1]
            return InputError(
                f"{name} starts with a capital, so it is a variable, and nothing binds it",
                self._message_place(matches[1]),
                f"Did you mean {name[0].lower()}{name[1:]}?",
            )
        fix = "bias.pl is an ASP program: end each statement with a full stop, and write one type as (t,)."
        return InputError(matches[0]["cause"], self._message_place(matches[0]), fix)

    def _message_place(self, match: re.Match[str]) -> Place:
        line, column = int(match["line"]), int(match["column"])
        if match["file"] != _USER_FILE:
            return Place(match["file"], line, column)
        return self.source.place(line, column)


def _check_depth(source: Source) -> None:
    """clingo crashes on a very deep term. A bracket is a level, and so is each operator of a chain."""
    depth, floors = 0, [0]
    for match in _STRUCTURE.finditer(source.text):
        if match.lastgroup in ("opening", "operator") and (depth := depth + 1) > MAX_DEPTH:
            raise InputError(TOO_DEEP, source.place_at(match.start()))
        if match.lastgroup == "opening":
            floors.append(depth)
        elif match.lastgroup == "closing" and len(floors) > 1:
            depth = floors.pop() - 1
        elif match.lastgroup == "separator":
            depth = floors[-1]


def is_constraint(statement: ast.AST) -> bool:
    if statement.ast_type != ast.ASTType.Rule:
        return False
    head = statement.head
    return bool(head.ast_type == ast.ASTType.Literal and head.atom.ast_type == ast.ASTType.BooleanConstant)


def facts(control: clingo.Control, name: str, arity: int) -> list[list[clingo.Symbol]]:
    """The arguments of each atom of this predicate, in the order of grounding."""
    return [list(atom.symbol.arguments) for atom in control.symbolic_atoms.by_signature(name, arity)]
