"""Parts an Aleph file into what it declares, its examples, and a background that plain Prolog loads."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.errors import InputError, did_you_mean
from hypolog.text.english import counted
from hypolog.text.prolog_parser import conjuncts, operator_table, parse, standard_operators
from hypolog.text.prolog_scanner import (
    LAYOUT,
    Statement,
    script_line_width,
    statements,
    without_comments_and_quotes,
)
from hypolog.text.source import Source, read_source
from hypolog.text.terms import String, Struct, Term, struct, term_text

MAX_CONSULT_DEPTH = 50

ALEPH_OPERATORS = ((500, "fy", "#"), (500, "fy", "*"), (900, "xfy", "because"))

_DECLARATIONS = {"mode": 2, "modeh": 2, "modeb": 2, "determination": 2, "set": 2, "aleph_set": 2, "noset": 1}
_NOT_APPLYING = ("lazy_evaluate", "commutative", "symmetric", "positive_only", "model", "abducible")
#: Commands that drive Aleph or YAP, and say nothing of the task.
_COMMANDS = (
    "aleph", "begin_bg", "end_bg", "read_all", "induce", "induce_cover", "induce_max", "sat", "reduce",
    "show", "write_rules", "use_rendering", "source", "yap_flag", "no_style_check",
)  # fmt: skip
_OTHER_SEARCHES = (
    "induce_tree", "induce_theory", "induce_incremental", "induce_features", "induce_constraints",
    "induce_modes", "induce_clauses",
)  # fmt: skip
_LOADS = ("consult", "reconsult", "ensure_loaded", "include", "compile", "use_module")
_SECTIONS = {"begin_in_pos": "pos", "begin_in_neg": "neg", "end_in_pos": "", "end_in_neg": ""}
_BLOCKS = {"if": 1, "endif": -1}

_OWN = (*_DECLARATIONS, *_NOT_APPLYING, *_COMMANDS, *_OTHER_SEARCHES)
_WANTED = r"[:?]-|(?:aleph_false|false|prune|end_of_file)\b"
_FIRST_GOAL = re.compile(rf"[:?]-(?:{LAYOUT}\()*{LAYOUT}(\w+|\[)", re.S)
_DECLARING = re.compile(r"\b(?:mode[hb]|determination|aleph_set)\(")
#: What is left of the usual lines for SWISH. Conditional compilation would slow the loading of all the rest.
_EMPTY_BLOCK = re.compile(r":-\s*if\(current_predicate\(use_rendering/1\)\)\.\s*:-\s*endif\.")
_MODULE = re.compile(rf"{LAYOUT}(?::-\s*encoding\(\w+\)\.{LAYOUT})?:-\s*module\(", re.S)


class Declaration(NamedTuple):
    goal: Struct
    at: Statement


class Section(NamedTuple):
    """A stretch of a file that holds examples, "pos" or "neg"."""

    label: str
    source: Source
    start: int = 0
    end: int | None = None


class Program:
    """What is taken out of the background is blanked, so that its lines keep their numbers."""

    def __init__(self, path: Path, deadline: Deadline) -> None:
        self._deadline = deadline
        self._read = {path.resolve()}
        self._open_blocks = 0
        self.operators = standard_operators() | operator_table(*ALEPH_OPERATORS)
        self.declarations: list[Declaration] = []
        self.sections: list[Section] = []
        #: What steers Aleph and has no part here, by name.
        self.not_applying: list[str] = []
        self.remarks: list[str] = []
        text = "".join(self._pieces(read_source(path), 0))
        self.background = Source(str(path), _EMPTY_BLOCK.sub(lambda block: _blank(block[0]), text))

    def _pieces(self, source: Source, depth: int) -> Iterator[str]:
        done, label = script_line_width(source), ""
        yield " " * done
        for statement in statements(source, _WANTED):
            self._deadline.check()
            first = _first_goal(statement)
            last = statement.text.rstrip() == "end_of_file"
            if label and not last and first not in _SECTIONS:
                continue
            yield self._between(Section(label, source, done, statement.start))
            if last:
                return
            label = _SECTIONS.get(first, label)
            yield self._replacement(statement, first, depth)
            done = statement.end + 1
        yield self._between(Section(label, source, done))

    def _between(self, section: Section) -> str:
        text = section.source.text[section.start : section.end]
        if section.label:
            self.sections.append(section)
        return _blank(text) if section.label else text

    def _replacement(self, statement: Statement, first: str, depth: int) -> str:
        whole = f"{statement.text}."
        if whole.startswith((":-", "?-")):
            self._open_blocks += _BLOCKS.get(first, 0)
            if first in _SECTIONS:
                return _blank(whole)
            if first in (*_OWN, *_LOADS, "[", "op") or _declares(whole):
                return self._directive(statement, depth)
        elif whole.startswith("prune("):
            self.not_applying.append("prune/1")
        elif constraint := re.match(rf"(aleph_false|false){LAYOUT}(?::-|\.)", whole, re.S):
            self.not_applying.append(f"{constraint[1]}/0")
            return _blank(whole)
        return whole

    def _directive(self, statement: Statement, depth: int) -> str:
        directive = parse(statement, self.operators)
        if not isinstance(directive, Struct) or len(directive.args) != 1:
            raise InputError(
                "two directives run together here", statement.place, "End each with a full stop."
            )
        goals = conjuncts(directive.args[0])
        parts = [part for goal in goals for part in self._goal(goal, statement, depth)]
        if parts == [_as_directive(goal) for goal in goals]:
            return f"{statement.text}."
        blank = _blank(f"{statement.text}.")
        if not any("\n" in part for part in parts):
            return " ".join(parts) + blank
        place = statement.place
        return " ".join(parts) + _line_mark(place.file, place.line) + " " * (place.column - 1) + blank

    def _goal(self, goal: Term, at: Statement, depth: int) -> Iterator[str]:
        """The text that takes its place."""
        name, arguments = (goal.name, goal.args) if isinstance(goal, Struct) else (goal, ())
        if isinstance(goal, tuple) or (name in _LOADS and len(arguments) == 1):
            files = arguments[0] if arguments else goal
            for file in files if isinstance(files, tuple) else (files,):
                yield from self._consult(file, at, depth)
        elif name == "use_module" and arguments:
            file = arguments[0]
            found = str(self._sibling(file, at).resolve()) if isinstance(file, str) else file
            yield _as_directive(struct("use_module", found, *arguments[1:]))
        elif isinstance(goal, Struct) and goal.name in _DECLARATIONS:
            self._declare(goal, at)
        elif name in (*_NOT_APPLYING, *_OTHER_SEARCHES):
            self.not_applying.append(str(name))
        elif name not in _COMMANDS:
            if _declares(term_text(goal)):
                fix = "Write each mode, determination and setting as a directive of its own."
                raise InputError("declarations cannot be computed", at.place, fix)
            self._note_operators(goal)
            yield _as_directive(goal)

    def _declare(self, goal: Struct, at: Statement) -> None:
        if len(goal.args) != (arity := _DECLARATIONS[goal.name]):
            fix = f"Write the recall first, as in {goal.name}(*, p(+t, -t))." if "mode" in goal.name else ""
            raise InputError(f"{goal.name} takes {counted(arity, 'argument')}", at.place, fix)
        if self._open_blocks and not self.remarks:
            self.remarks.append(f"{at.place}: declarations count in every branch of `:- if`")
        self.declarations.append(Declaration(goal, at))

    def _note_operators(self, goal: Term) -> None:
        match goal:
            case Struct("op", (int(level), "fx" | "fy" | "xfx" | "xfy" | "yfx" as kind, names)):
                for name in names if isinstance(names, tuple) else (names,):
                    self.operators |= operator_table((level, str(kind), str(name)))

    def _consult(self, file: Term, at: Statement, depth: int) -> Iterator[str]:
        """A file of the user's goes into the background, which then needs no other file."""
        if file == struct("library", "aleph") or (isinstance(file, str) and Path(file).stem == "aleph"):
            return
        if isinstance(file, Struct) and file.name != "/":
            yield _as_directive(struct("use_module", file))
            return
        path = self._sibling(file, at)
        if path.resolve() in self._read:
            return
        if depth >= MAX_CONSULT_DEPTH:
            raise InputError(f"consults are nested deeper than the limit of {MAX_CONSULT_DEPTH}", at.place)
        self._read.add(path.resolve())
        source = read_source(path)
        if _MODULE.match(source.text):
            yield _as_directive(struct("use_module", str(path.resolve())))
        else:
            pieces = self._pieces(source, depth + 1)
            yield "".join([":- style_check(-discontiguous).", _line_mark(source.name, 1), *pieces, "\n"])

    def _sibling(self, file: Term, at: Statement) -> Path:
        return named_file(file, at, (".pl", "", ".prolog", ".yap"))


def named_file(file: Term, at: Statement, suffixes: tuple[str, ...] = ("",)) -> Path:
    """The file that a statement names, from the folder of the file that holds the statement."""
    name, folder = _file_name(file, at), Path(at.source.name).parent
    for suffix in suffixes:
        if (path := folder / f"{name}{suffix}").is_file():
            return path
    near = did_you_mean(name, [other.name for other in folder.iterdir()])
    raise InputError(f"there is no file {folder / name}", at.place, near)


def _file_name(file: Term, at: Statement) -> str:
    match file:
        case str(name) | String(name):
            return name
        case Struct("/", (folder, inner)):
            return f"{_file_name(folder, at)}/{_file_name(inner, at)}"
    raise InputError(f"{term_text(file)} is not a file's name", at.place, "Put the name in 'quotes'.")


def _first_goal(statement: Statement) -> str:
    match = _FIRST_GOAL.match(statement.text)
    return match[1] if match else ""


def _declares(text: str) -> bool:
    return bool(_DECLARING.search(without_comments_and_quotes(text)))


def _as_directive(goal: Term) -> str:
    return f":- {term_text(goal)}."


def _line_mark(file: str, line: int) -> str:
    """Tells prolog/hypolog/loader.pl where the lines after it come from."""
    return f"\n%#{term_text(struct('line', line, String(file)))}\n"


def _blank(text: str) -> str:
    """Only the last line needs its width, for a clause may follow on it."""
    return "\n" * text.count("\n") + " " * (len(text) - text.rfind("\n") - 1)
