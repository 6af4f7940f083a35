"""A model inference session. The algorithm is prolog/hypolog/inference.pl."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfResources, Place
from hypolog.result.question import Question
from hypolog.result.session import Change, Refinement, Rival, Theory, Turn
from hypolog.search.encoding import signature_terms, source_term
from hypolog.search.oracles import FunctionOracle, as_term, received_question
from hypolog.search.sessions.journal import Journal
from hypolog.task.model import Task
from hypolog.task.reader import is_table, read_task
from hypolog.text.source import Source, as_source
from hypolog.text.terms import String, Struct, Term, struct, term_text

File: TypeAlias = str | Path | Source
#: Prolog text, or a term.
Atom: TypeAlias = str | Struct

_SERVICE = "session_service"
_GRACE_SECONDS = 5


class Session:
    """Learns a program from facts and answers, by Shapiro's incremental algorithm.

    Without an `oracle`, you are it: each call returns a `Turn`, whose `question` waits for `answer`.
    An oracle is a Prolog file, a `FunctionOracle`, or a function that tells whether a ground `Struct`
    is true; `run` then goes on unattended. `program` has clauses to start from. Every step is
    appended to the file `save`, and a session that finds steps there goes on from them.

    `timeout`, in seconds, holds for loading and for each call. After OutOfTime or
    KeyboardInterrupt the session is whole, and `run` goes on. `on_line` hears each line for a reader.
    """

    def __init__(
        self,
        task: str | Path | Task,
        oracle: File | FunctionOracle | Callable[[Struct], bool | None] | None = None,
        *,
        program: File | None = None,
        save: str | Path | None = None,
        operator: Literal["canonical", "shapiro"] = "canonical",
        count_visits: bool = False,
        tests: int = 2000,
        timeout: float | None = None,
        on_line: Callable[[str], None] | None = None,
    ) -> None:
        if operator not in ("canonical", "shapiro"):
            raise InputError(f"{operator!r} is not an operator", fix="Choose canonical or shapiro.")
        self.timeout = timeout
        self._prolog = Prolog(Deadline(timeout))
        self._journal = Journal(None)
        self._on_line = on_line
        self._function = _function_oracle(oracle)
        self._changes: list[Change] = []
        self._lines: list[str] = []
        self._failure: BaseException | None = None
        self._is_settled = self._prolog_is_ahead = False
        self.question: Question | None = None
        #: What loading found worth saying.
        self.remarks: list[str] = []
        #: The commands and relations that a person may type.
        self.words: list[str] = []
        options = {
            "operator": operator,
            "count_visits": count_visits or operator == "shapiro",
            "tests": tests,
        }
        try:
            header = self._open(task, oracle, program, options)
            self._journal = Journal(save)
            self._resume(header)
            self._call("add_program")
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._prolog.close()
        self._journal.close()

    def run(self) -> Turn:
        """Mend the theory until it fits, or a question is open."""
        return self._request("go")

    def tell(self, atom: Atom, truth: bool = True) -> Turn:
        """State a fact. One that goes against an earlier answer corrects it."""
        return self._request(struct("tell", _text(atom), bool(truth)))

    def answer(self, answer: bool | str | Iterable[Atom] | None) -> Turn:
        """Answer the open question: True, False, None for "don't know", or all its true instances."""
        if answer is None or isinstance(answer, bool):
            line = {True: "y", False: "n", None: "?"}[answer]
        else:
            atoms = [answer] if isinstance(answer, str) else answer
            line = " ; ".join(_text(atom).text for atom in atoms) or "n"
        return self._request(struct("answer", String(line)))

    def undo(self) -> Turn:
        """Take back the last fact or answer, and all that came of it."""
        return self._request("undo")

    def forget(self, atom: Atom) -> Turn:
        return self._request(struct("forget", _text(atom)))

    def say(self, line: str) -> Turn:
        """Do what a person means by typing `line`; `help` lists that."""
        return self._request(struct("line", String(line)))

    def why(self, atom: Atom) -> str:
        """The proof of `atom` or, if it has none, where each clause fails."""
        return "\n".join(self._request(struct("why", _text(atom))).lines)

    def refinements(self, clause: int | str) -> list[Refinement]:
        """The clauses one step below `clause`, which may be a number in the theory, from 1."""
        rows = self._call(struct("refinements", String(str(clause))))
        return [Refinement(text, support, fact or None) for text, support, fact in rows]

    def rivals(self) -> list[Rival]:
        """Other theories that fit, and differ in one clause."""
        return [Rival(old, new, atom, bool(proved)) for old, new, atom, proved in self._call("rivals")]

    def theory(self) -> Theory:
        directives, clauses, facts, faults, remarks, pairs = self._call("status")
        counts = dict(pairs)
        return Theory(
            tuple(clauses),
            tuple(directives),
            facts,
            tuple(faults),
            tuple(remarks),
            questions=counts["questions"],
            stated=counts["facts stated"],
            counter_examples=counts["counter-examples"],
            tests=counts["tests"],
            settled=self._is_settled,
            visits=counts.get("visits"),
            repeats=counts.get("repeats"),
        )

    def _open(
        self, path: str | Path | Task, oracle: Any, program: File | None, options: dict[str, Any]
    ) -> str:
        if not isinstance(path, Task) and is_table(path):
            fix = "Rules about tables need constants. Use hypolog learn."
            raise InputError("a session does not take tables", Place(str(path)), fix)
        task = path if isinstance(path, Task) else read_task(path, self._prolog.deadline)
        bias = task.bias.over_variables()
        options |= {"max_body": bias.max_body, "max_variables": bias.max_variables}
        relations = signature_terms(bias.targets), signature_terms(bias.body)
        goal = struct(
            "open_session",
            struct("task", _source(task.background), _source(task.examples), *relations),
            "deferred" if oracle is None else "remote" if self._function else _source(oracle),
            _source(program) if program else "none",
            tuple(struct(name, value) for name, value in options.items()),
        )
        remarks, header, commands = self._prolog.call(_SERVICE, goal)
        self.remarks = [*task.remarks, *remarks]
        if any("constant" in (signature.modes or ()) for signature in (*task.bias.targets, *task.bias.body)):
            self.remarks.append("a session takes no constants from the data, so # stands for a variable")
        self.words = [*commands, *(term_text(s.relation.name) for s in (*bias.targets, *bias.body))]
        return str(header)

    def _resume(self, header: str) -> None:
        journal = self._journal
        text, unfinished = journal.source.text, journal.unfinished_line()
        if not text.strip():
            journal.append(header)
            return
        try:
            self._replay()
        except InputError as error:
            if not (unfinished and error.place and error.place.line > text.count("\n") > 0):
                raise
            journal.drop_unfinished_line()
            journal.append(f"% cut short: {unfinished}\n")
            self.remarks.append(f"{error.place}: this last line was cut short, and is now a comment")
            self._replay()
        else:
            journal.append("\n" if unfinished else "")

    def _replay(self) -> None:
        self._prolog.call(_SERVICE, struct("resume", _source(self._journal.source)))

    def _request(self, request: Term) -> Turn:
        self._changes, self._lines = [], []
        effect, lines = self._call(struct("request", request))
        self._show(lines)
        if effect == "changed":
            self._journal.sync()
            self._settle()
        return Turn(tuple(self._changes), tuple(self._lines), self.question, quit=effect == "quit")

    def _settle(self) -> None:
        self.question, self._is_settled = None, False
        question, lines = self._call("settle")
        self.question = received_question(*question) if question else None
        self._is_settled = not question
        self._show(lines)

    def _call(self, goal: Term) -> Any:
        self._prolog.deadline = Deadline(self.timeout)
        try:
            return self._prolog.call(_SERVICE, goal, self._listen)
        except BaseException as error:
            failure, self._failure = self._failure or error, None
            if self._prolog_is_ahead or not isinstance(error, InputError):
                self._recover()
            raise failure from None

    def _recover(self) -> None:
        """Stop Prolog, and put it back to the steps that the journal has."""
        self.question, self._is_settled, self._prolog_is_ahead = None, False, False
        try:
            self._prolog.interrupt(Deadline(_GRACE_SECONDS))
            self._replay()
        except OutOfResources:
            self._prolog.close()

    def _listen(self, event: str, *content: Any) -> "Term | None":
        if event == "oracle":
            return self._consult(received_question(*content))
        saved, shown, change = content
        self._prolog_is_ahead = True
        self._journal.append(saved)
        self._prolog_is_ahead = False
        if change:
            self._changes.append(Change(*change))
        self._show([shown] if shown else [])
        return None

    def _consult(self, question: Question) -> Term:
        """Prolog waits for an answer, so a failure is raised only once it has been told."""
        assert self._function
        try:
            return String(self._function(question))
        except BaseException as error:
            self._failure = error
            return "failed"

    def _show(self, lines: list[str]) -> None:
        self._lines += lines
        if self._on_line:
            for line in lines:
                self._on_line(line)


def _function_oracle(oracle: object) -> FunctionOracle | None:
    if isinstance(oracle, FunctionOracle):
        return oracle
    return FunctionOracle(oracle) if callable(oracle) else None


def _text(atom: Atom) -> String:
    return String(atom if isinstance(atom, str) else term_text(as_term(atom)))


def _source(file: File) -> Term:
    return source_term(as_source(file))
