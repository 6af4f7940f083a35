"""The calls of prolog/hypolog/learn_service.pl, in Python's types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hypolog.bridge.client import Prolog
from hypolog.search.encoding import signature_terms, source_term
from hypolog.task.model import Atom, Bias, Relation, Rule, Signature, Task
from hypolog.text.terms import String, Term, struct

_SERVICE = "learn_service"

#: What an atom costs, where a symbol costs 1.
LITERAL = 0x10000


@dataclass(frozen=True)
class Candidate:
    """A rule that covers no negative of the sample. `cover` has a bit for each positive of it."""

    rule: Rule
    cover: int

    @cached_property
    def cost(self) -> int:
        return atoms_cost((self.rule.head, *self.rule.body))


def atoms_cost(atoms: Iterable[Atom]) -> int:
    """Orders rules by size, then by number of symbols, as draft_cost/2 does."""
    return sum(a.size * LITERAL + len(a.variables) + (a.derived[1] if a.derived else 0) for a in atoms)


class Prices(NamedTuple):
    """See prolog/hypolog/prices.pl."""

    priceless: int
    planes: tuple[int, ...] = ()
    rate: int = 0
    allowance: int = 0
    unit: int = 1


@dataclass(frozen=True)
class Round:
    """The settings of one search; see prolog/hypolog/round.pl."""

    positives: int
    negatives: int
    prices: Prices
    known: Sequence[Candidate]
    max_size: int
    max_rows: int
    max_work: int
    keep_redundant: bool = False
    detours: int | None = None
    overrun: int = 0
    #: The size at which to hand branches back, and the one branch to search.
    split: int | None = None
    below: str | None = None


class Report(NamedTuple):
    clauses: int
    work: int
    #: Which of "size", "rows" and "work" left something unsearched.
    limits: frozenset[str]
    #: How many branches of the head are done.
    done: int = 0
    branches: tuple[str, ...] = ()


class Checked(NamedTuple):
    """A clause as it was run."""

    #: In flat form, where a term is a literal.
    rule: Rule
    size: int
    #: The text of the head and of each literal, with terms folded in.
    texts: tuple[str, ...]
    #: How many positives it proves.
    covers: int


@dataclass(frozen=True)
class Verdict:
    """What ordinary proof says of a program. Examples are given by their numbers."""

    clauses: tuple[Checked, ...]
    missed: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    #: Negatives whose proof did not end.
    unfinished: tuple[int, ...] = ()
    #: Where, in the program as given, the rules stand that threw or looped.
    failing: tuple[int, ...] = ()

    @property
    def errors(self) -> int:
        return len(self.missed) + len(self.wrong) + len(self.unfinished)

    @property
    def size(self) -> int:
        return sum(clause.size for clause in self.clauses)

    @property
    def is_linked(self) -> bool:
        heads = {clause.rule.head.relation for clause in self.clauses}
        return any(atom.relation in heads for clause in self.clauses for atom in clause.rule.body)

    @property
    def flat_size(self) -> int:
        """The size by which the searches go: a term counts as a literal."""
        return sum(clause.rule.size for clause in self.clauses)


class Trouble(NamedTuple):
    """A call of the background that went wrong; see trouble/3."""

    kind: Literal["error", "halt", "cut_off", "stalled", "unbound", "outgrown"]
    goal: str
    detail: str

    @property
    def may_hide_answers(self) -> bool:
        """Whether the search saw less of the background than a proof would, so that it proves nothing."""
        return self.kind not in ("error", "halt")


class Target:
    """One relation to learn, in a worker that has loaded its task."""

    def __init__(self, prolog: Prolog, number: int, relation: Relation, facts: list[Any]) -> None:
        self.prolog, self.number = prolog, number
        self.relation = relation
        self.positives: int = facts[0]
        self.negatives: int = facts[1]
        #: (positive, negative) for each atom that has both labels.
        self.contradictions: list[tuple[int, int]] = [(p, n) for p, n in facts[2]]
        self.partly_given, self.built_in, self.called_by_background = map(bool, facts[3:])

    @cached_property
    def given(self) -> Verdict:
        """What the background does with no rules added."""
        return self.verify([], self.negatives + 1)

    def stand_in_negatives(self, most: int) -> int:
        """Let random instances take the place of the negatives. Gives the number of all instances."""
        self.negatives, instances = self._call("stand_in_negatives", most)
        self.contradictions = []
        return int(instances)

    def use_extras(self) -> bool:
        """Search with the extras of the bias. Are all the data's constants and thresholds among them?"""
        return bool(self._call("use_extras"))

    def as_declared(self, rule: Rule) -> Rule:
        """With the relations of the bias, and a negative number for each constant, as a filter takes it."""
        constants: dict[str, int] = {}
        fixed = {a.variables[0]: -1 - a.variables[0] for a in rule.body if not a.size}

        def declared(atom: Atom) -> Atom:
            variables = (fixed.get(variable, variable) for variable in atom.variables)
            if not atom.derived or not (origin := self._call("origin", atom.name)):
                return Atom(atom.name, tuple(variables))
            numbers = (
                constants.setdefault(c, -100 - len(constants)) if c else next(variables) for c in origin[1]
            )
            return Atom(origin[0], tuple(numbers))

        return Rule(declared(rule.head), tuple(declared(atom) for atom in rule.body if atom.size))

    def take_sample(self, positives: Sequence[int], negatives: Sequence[int]) -> None:
        self._call("take_sample", tuple(positives), tuple(negatives))

    def near_misses(self, positives: Sequence[int]) -> list[int]:
        """Some negatives that differ from one of these in a single argument."""
        numbers: list[int] = self._call("near_negatives", tuple(positives))
        return numbers

    def covers(self, rules: Iterable[Rule]) -> list[int]:
        return [int(mask, 16) for mask in self._call("covers", _bodies(rules))]

    def consistent(self, rules: Iterable[Rule], positives: int, negatives: int) -> list[Candidate]:
        """The rules that cover none of `negatives`."""
        listed = list(rules)
        covered = zip(listed, self.covers(listed) if listed else (), strict=True)
        return [Candidate(rule, cover & positives) for rule, cover in covered if not cover & negatives]

    def search(self, settings: Round, found: Callable[[Candidate, int], int | None]) -> Report:
        """`found` gets each rule and the work so far. It returns the new limit on work, or None to reject."""

        def answer(_event: str, body: list[Any], mask: str, work: int) -> Term:
            limit = found(Candidate(received_rule(self.relation, body), int(mask, 16)), work)
            return "reject" if limit is None else limit

        options = (
            struct("positives", settings.positives),
            struct("negatives", settings.negatives),
            struct("prices", struct("prices", *settings.prices)),
            struct("known", tuple(struct("-", known.cost, known.cover) for known in settings.known)),
            struct("max_size", settings.max_size),
            struct("max_rows", settings.max_rows),
            struct("max_work", settings.max_work),
            struct("overrun", settings.overrun),
            struct("keep_redundant", settings.keep_redundant),
            struct("detours", "any" if settings.detours is None else settings.detours),
            *([struct("split", settings.split)] if settings.split else []),
            *([struct("below", String(settings.below))] if settings.below else []),
        )
        clauses, work, limits, branches = self.prolog.call(
            _SERVICE, struct("search", self.number, options), answer
        )
        return Report(clauses, work, frozenset(limits), branches=tuple(branches))

    def verify(self, rules: Iterable[Rule], most_wrong: int) -> Verdict:
        """Prove every example, but stop at the `most_wrong`th negative that is proved."""
        bodies, texts, order, *mistakes, counts, failing = self._call("verify", _bodies(rules), most_wrong)
        missed, wrong, unfinished = map(tuple, mistakes)
        ordered = tuple(
            Checked(received_rule(self.relation, bodies[i]), texts[i][0], tuple(texts[i][1]), counts[i])
            for i in order
        )
        return Verdict(ordered, missed, wrong, unfinished, tuple(failing))

    def tell_apart(self, rules: Iterable[Rule], others: Iterable[Rule]) -> tuple[str, bool]:
        """An unlabelled instance that only one program covers, or ""; and whether that is the second."""
        instance, covered = self._call("tell_apart", _bodies(rules), _bodies(others)) or ("", 0)
        return instance, bool(covered)

    def alike(self, positive: int, negative: int) -> bool:
        """Whether the facts prove that every rule that covers the one covers the other."""
        return bool(self._call("alike", positive, negative))

    def example_texts(self, label: Literal["pos", "neg"], numbers: Iterable[int]) -> list[str]:
        texts: list[str] = self._call("example_texts", label, tuple(numbers))
        return texts

    def _call(self, name: str, *arguments: Term) -> Any:
        return self.prolog.call(_SERVICE, struct(name, self.number, *arguments))


class Engine:
    """A worker with a task loaded."""

    def __init__(self, prolog: Prolog, task: Task, proof_budget: int) -> None:
        self.prolog = prolog
        goal = struct(
            "load_task",
            source_term(task.background),
            source_term(task.examples),
            _bias(task.bias),
            proof_budget,
        )
        remarks, targets, undefined, defined, terms, whole = prolog.call(_SERVICE, goal)
        self.remarks = [
            f"{file}:{line}: {text}" if line else f"{file}: {text}" for file, line, text in remarks
        ]
        self.targets = [
            Target(prolog, number, signature.relation, facts)
            for number, (signature, facts) in enumerate(zip(task.bias.targets, targets, strict=True))
        ]
        self.undefined = [Relation(*entry) for entry in undefined]
        self.defined = sorted(Relation(*entry) for entry in defined)
        self.has_terms = bool(terms)
        self.extras = frozenset() if terms else task.bias.extras
        #: The modes that ask for constants have got every one that the data has.
        self.has_all_constants = bool(whole)

    def expects_links(self, bias: Bias) -> bool:
        return bool(bias.recursion or bias.invention or (bias.recursion is None and self.has_terms))

    def troubles(self) -> list[Trouble]:
        return [Trouble(*entry) for entry in self.prolog.call(_SERVICE, "troubles")]


def received_rule(head: Relation, body: list[Any]) -> Rule:
    return Rule(Atom(head.name, tuple(range(head.arity))), received_atoms(body))


def received_atoms(body: list[Any]) -> tuple[Atom, ...]:
    return tuple(
        Atom(name, tuple(variables), divmod(cost[0], LITERAL) if cost else None)
        for name, variables, *cost in body
    )


def sent_atoms(atoms: Iterable[Atom]) -> Term:
    return tuple((atom.name, atom.variables) for atom in atoms)


def _bodies(rules: Iterable[Rule]) -> Term:
    return tuple(sent_atoms(rule.body) for rule in rules)


def _bias(bias: Bias) -> Term:
    options = (
        struct("max_variables", bias.max_variables),
        struct("max_body", bias.max_body),
        struct("repeated_variables", bias.repeated_variables),
        struct("terms", bias.terms),
        struct("required", tuple(sorted(bias.required_variables))),
        struct("type_limits", tuple(struct("-", *limit) for limit in bias.type_limits)),
        struct("banned", tuple(struct("-", a.name, a.variables) for a in sorted(bias.banned))),
    )
    signatures = (*bias.targets, *bias.body)
    forms = dict.fromkeys(struct("-", s.relation.name, String(s.form)) for s in bias.body if s.form)
    extras = struct("extras", tuple(sorted(bias.extras)), tuple(map(_traits, signatures)), tuple(forms))
    return struct("bias", signature_terms(bias.targets), signature_terms(bias.body), options, extras)


def _traits(signature: Signature) -> Term:
    """See prolog/hypolog/columns.pl."""
    positions = (
        "any" if s is None else tuple(sorted(s)) for s in (signature.categories, signature.quantities)
    )
    unproved: Term = "closed" if signature.closed else "open"
    if signature.possibly:
        unproved = struct("possibly", signature.possibly)
    return struct("-", struct("/", *signature.relation), struct("traits", *positions, unproved))
