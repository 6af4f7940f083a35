"""Answers the requests of the toplevel that `hypolog repl` starts.

Each imports what it needs, so that the toplevel starts quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from hypolog.errors import InputError, Place
from hypolog.search.encoding import source_term
from hypolog.search.toplevel import Evidence, Workspace
from hypolog.task.model import Relation
from hypolog.text.source import Source
from hypolog.text.terms import String, Term, struct, term_text

if TYPE_CHECKING:
    from hypolog.result.check import Check
    from hypolog.search.spaces.version_space import VersionSpace

_SWITCHES = ("optimal", "recursion", "invention")
_SHOWN_MEMBERS = 20


class Desk:
    """A request is the name of a method, and its arguments."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._remarks: list[str] = []

    def __call__(self, request: str, *arguments: Any) -> tuple["Term", tuple[str, ...]]:
        self._remarks = []
        return getattr(self, request)(*arguments), tuple(self._remarks)

    def start(self) -> Term:
        workspace = self._workspace
        sources = tuple(source_term(s) for s in workspace.sources)
        targets, body = (tuple(struct("/", *relation) for relation in some) for some in workspace.relations)
        files = tuple(str(Path(path).absolute()) for path in workspace.prolog_files)
        return struct("start", sources, targets, body, self._subjects(), files)

    def refuse(self, file: str, line: int, column: int, text: str, cause: str, fix: str) -> Term:
        raise InputError(cause, Place(file, line, column, text), fix)

    def _subjects(self) -> Term:
        if not (evidence := self._workspace.evidence):
            return ("learner",)
        hypotheses = (struct("hypothesis", each.name) for each in evidence.document.hypotheses)
        return ("learner", "document", *["space"] * evidence.has_space, *hypotheses)

    @property
    def _evidence(self) -> Evidence:
        if not self._workspace.evidence:
            raise InputError("No .hyp file is loaded.", fix="Name one: hypolog repl FILE.hyp")
        return self._workspace.evidence

    @property
    def _space(self) -> "VersionSpace":
        return self._evidence.space

    def add_fact(self, atom: str, is_true: int) -> Term:
        return self.add_text(f"{'' if is_true else 'not '}{atom}")

    def add_text(self, text: str) -> Term:
        return self._change_to(self._evidence.with_step(f"{text.rstrip().removesuffix('.')}."))

    def undo(self) -> Term:
        return self._change_to(self._evidence.without_last_step())

    def _change_to(self, evidence: Evidence) -> Term:
        old, new = (dict.fromkeys(each.clauses.split("\n")) for each in (self._evidence, evidence))
        removed, added = ("\n".join(line for line in a if line not in b) for a, b in ((old, new), (new, old)))
        self._workspace.evidence = evidence
        return struct("change", String(removed), String(added), self._subjects())

    def learn(
        self, changes: str, examples: str, targets: list[Any], body: list[Any], options: list[Any]
    ) -> Term:
        from hypolog.cli.status import Status
        from hypolog.presentation.rules import program_text, progress_text
        from hypolog.search.rules.learning import learn

        bounds = {name: bool(value) if name in _SWITCHES else value for name, value in options}
        optimal, timeout = bounds.pop("optimal", False), bounds.pop("timeout", 600)
        heads, usable = ([Relation(*each) for each in some] for some in (targets, body))
        task = self._workspace.task(changes, examples, heads, usable, **bounds)
        with Status("learning") as status:
            learned = learn(
                task,
                optimal=optimal,
                timeout=timeout,
                on_progress=lambda progress: setattr(status, "text", progress_text(progress)),
            )
        self._remarks += learned.remarks
        if learned.ending in ("interrupted", "time", "memory"):
            self._remarks.append("The search was cut short.")
        if not learned.fits:
            misfit = f"misses {learned.fn:,} of the positives and covers {learned.fp:,} of the negatives"
            self._remarks.append(f"The best program found {misfit}.")
        elif optimal and not learned.optimal:
            self._remarks.append("The program fits, but was not proved to be the smallest.")
        return String(program_text(learned))

    def show_space(self) -> Term:
        from hypolog.presentation.space import report_lines
        from hypolog.search.spaces.survey import Wishes, survey

        report = survey(self._space, Wishes(_SHOWN_MEMBERS))
        self._remarks += report.remarks
        text = "".join(f"{line}\n" for line in report_lines(report))
        return String(text.replace("raise --limit", "version_space/2 gives them"))

    def boundaries(self, limit: Any) -> Term:
        if not isinstance(limit, int) or limit < 0:
            raise InputError("The limit is a whole number.")
        found = self._space.boundaries(["specific", "general"], limit)
        for name, boundary in zip("SG", found, strict=True):
            if not boundary.complete:
                self._remarks.append(f"{name} may have more members than these {len(boundary):,}.")
        return tuple(_definition_texts(boundary.definitions) for boundary in found)

    def size(self) -> Term:
        count = self._space.count()
        number = struct("*", count.factor, struct("^", 2, count.doublings)) if count.is_huge else int(count)
        return number if count.exact else struct("about", number)

    def classify(self, case: str) -> Term:
        return self._space.classify(case).value

    def question(self) -> Term:
        question = self._space.question()
        return (String(question.case), String(" ".join(question.given))) if question else "none"

    def save(self, path: str) -> Term:
        self._space.save(path)
        return "true"

    def check(self) -> Term:
        from hypolog.presentation.check import check_text

        return String(check_text(self._check(order=True)))

    def verdicts(self) -> Term:
        return tuple(struct("-", each.name, each.verdict) for each in self._check(order=False).verdicts)

    def _check(self, order: bool) -> "Check":
        from hypolog.search.check.report import check_document
        from hypolog.task.hyp_reader import build_document

        evidence = self._evidence
        document = build_document(evidence.name, (statement for step in evidence.steps for statement in step))
        check = check_document(document, order=order)
        self._remarks += filter(None, [*check.remarks, check.stopped])
        return check

    def truths(self, name: str, atoms: list[str]) -> Term:
        """For each atom, whether the evidence makes the hypothesis certain of it."""
        from hypolog.search.check.verdicts import truth_at
        from hypolog.search.check.world import World
        from hypolog.text.facts import Fact
        from hypolog.text.parser import parse_statements

        document = self._evidence.document
        definition = next(each.definition for each in document.hypotheses if each.name == name)
        target = Relation(definition.head.name, len(definition.head.args))
        facts = parse_statements(Source("<examples>", "".join(f"{atom}.\n" for atom in atoms)))
        with World(document) as world:
            return tuple(
                isinstance(fact, Fact)
                and (fact.name, fact.arity) == target
                and bool(truth_at(world, definition, fact.atom.args))
                for fact in facts
            )


def _definition_texts(definitions: tuple[str, ...]) -> Term:
    """Each is read by itself, so that they share no variables."""
    from hypolog.text.definition_terms import definition_term
    from hypolog.text.parser import parse_statements
    from hypolog.text.syntax import Hypothesis

    text = "".join(f"hypothesis h: {definition}.\n" for definition in definitions)
    statements = parse_statements(Source("<boundary>", text))
    return tuple(
        String(term_text(definition_term(s.definition))) for s in statements if isinstance(s, Hypothesis)
    )
