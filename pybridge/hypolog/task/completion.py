"""Clauses as the definitions that they stand for: Clark's completion, with universals written as such."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby

from hypolog.task.dependencies import relation_of
from hypolog.task.model import Relation, Task
from hypolog.task.rule_forms import map_parts
from hypolog.text.formulas import (
    ANONYMOUS,
    FALSE,
    TRUE,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    Quantified,
    atoms,
    conjunction,
    disjunction,
    free_variables,
    quantify,
    subformulas,
)
from hypolog.text.syntax import BackgroundRule, Definition, Hypothesis, Statement
from hypolog.text.terms import Struct, Term, Var, substitute, variables

#: Each doubles the rest of its clause.
_MOST_SPLITS = 10
_IN_DEFINITIONS = {"=": "=", "==": "=", "!=": "!=", "\\==": "!="} | {
    operator: operator for operator in ("<", ">", "=<", ">=", "=:=", "=\\=")
}


def completion(
    task: Task, rules: Sequence[BackgroundRule], fallback: "Term | None" = None
) -> list[Statement]:
    """A hypothesis for each target, and the other relations of `rules` as background rules.

    With a `fallback`, the target's last argument is the class that the first rule to apply gives.
    """
    targets = [signature.relation for signature in task.bias.targets]
    functions = {signature.relation for signature in task.bias.body if signature.function}
    plain = [replace(rule, body=_in_hyp(rule.body, functions)) for rule in rules]
    if fallback is None and _needs_rules(plain, targets):
        plain = _behind_rules(plain, targets)
    statements: list[Statement] = [_lettered(rule) for rule in plain if relation_of(rule.head) not in targets]
    for target in targets:
        own = [rule for rule in plain if relation_of(rule.head) == target]
        definition = _definition(target, own) if fallback is None else _decision_list(target, own, fallback)
        statements.append(
            Hypothesis("learned" if len(targets) == 1 else f"learned_{target.name}", definition)
        )
    return statements


def rule_condition(rule: BackgroundRule) -> Definition | None:
    """The rule's own head, and its body with quantifiers. None if that computes or collects."""
    body = _in_hyp(rule.body, set())
    if any(map(_is_procedural, subformulas(body))):
        return None
    scope = _Scope({}, _Names(()))
    head = replace(rule.head, args=tuple(map(scope.bind, rule.head.args)))
    scope.new.clear()
    formula = scope.formula(body)
    return Definition(head, quantify("exists", tuple(scope.new), formula))


def _in_hyp(goal: Formula, functions: set[Relation]) -> Formula:
    """A .hyp file tells the unknown from the false by itself, and writes a function's value with `=`."""
    if not isinstance(goal, Atom):
        return map_parts(goal, lambda part: _in_hyp(part, functions))
    if goal.name == "!":
        raise goal.at.error("a cut has no meaning in a definition", "Write the condition with \\+ instead.")
    atom = FALSE if goal == Atom("fail") else replace(goal, name=goal.name.removeprefix("possibly "))
    if relation_of(atom) in functions:
        return Compare("=", Struct(atom.name, atom.args[:-1]), atom.args[-1], at=atom.at)
    return atom


def _is_procedural(goal: Formula) -> bool:
    return isinstance(goal, IfThenElse | Collect) or (
        isinstance(goal, Compare) and goal.operator not in _IN_DEFINITIONS
    )


def _needs_rules(rules: list[BackgroundRule], targets: list[Relation]) -> bool:
    """A definition cannot compute or collect, and nothing but a target's own definition may call it."""
    return any(
        (relation_of(rule.head) in targets and any(map(_is_procedural, subformulas(rule.body))))
        or any(relation_of(rule.head) != relation_of(atom) in targets for atom in atoms(rule.body))
        for rule in rules
    )


def _behind_rules(rules: list[BackgroundRule], targets: list[Relation]) -> list[BackgroundRule]:
    """The same program under other names, and for each target one clause that calls it."""

    def renamed(goal: Formula) -> Formula:
        return head(goal) if isinstance(goal, Atom) else map_parts(goal, renamed)

    def head(atom: Atom) -> Atom:
        return replace(atom, name=f"{atom.name}_by_rules") if relation_of(atom) in targets else atom

    defined = {relation_of(rule.head) for rule in rules}
    calls = [Atom(t.name, tuple(Var(f"X{n + 1}") for n in range(t.arity))) for t in targets if t in defined]
    return [
        *(BackgroundRule(head(rule.head), renamed(rule.body)) for rule in rules),
        *(BackgroundRule(call, head(call)) for call in calls),
    ]


def _lettered(rule: BackgroundRule) -> BackgroundRule:
    names = _Names(())
    renaming = {v: names.take(v) for v in (*free_variables(rule.head), *free_variables(rule.body))}
    args = tuple(substitute(argument, renaming) for argument in rule.head.args)
    return BackgroundRule(replace(rule.head, args=args), _substituted(rule.body, renaming))


def _substituted(goal: Formula, values: Mapping[Var, Term]) -> Formula:
    match goal:
        case Atom(_, args):
            return replace(goal, args=tuple(substitute(argument, values) for argument in args))
        case Compare(_, left, right):
            return replace(goal, left=substitute(left, values), right=substitute(right, values))
        case Collect(_, template, _, result):
            goal = replace(goal, template=substitute(template, values), result=substitute(result, values))
    return map_parts(goal, lambda part: _substituted(part, values))


class _Names:
    """Gives each variable a name that no other has, its own if it can."""

    def __init__(self, taken: Sequence[Var]) -> None:
        self._taken = set(taken)

    def take(self, wanted: Term) -> Var:
        own = [wanted] if isinstance(wanted, Var) and wanted.name[0] != "_" else []
        chosen = next(v for choices in (own, self._spare()) for v in choices if v not in self._taken)
        self._taken.add(chosen)
        return chosen

    def _spare(self) -> Iterator[Var]:
        return (Var(f"{letter}{n or ''}") for n in count() for letter in "XYZUVW")


def _head_variables(arity: int, rules: list[BackgroundRule]) -> tuple[Var, ...]:
    names = _Names(())
    return tuple(names.take(rules[0].head.args[n] if rules else "") for n in range(arity))


def _definition(target: Relation, rules: list[BackgroundRule]) -> Definition:
    head = _head_variables(target.arity, rules)
    return Definition(Atom(target.name, head), disjunction(*(_condition(rule, head, head) for rule in rules)))


def _decision_list(target: Relation, rules: list[BackgroundRule], fallback: Term) -> Definition:
    *key, given = head = _head_variables(target.arity, rules)
    for rule in rules:
        if any(variables(rule.head.args[-1])):
            raise rule.at.error("this rule does not name its class", "Write the class in the head.")
        if any(_is_procedural(goal) for goal in subformulas(rule.body)):
            raise rule.at.error("a definition cannot compute or collect", "Use comparisons alone.")
    earlier: list[tuple[Term, Formula]] = []
    for name, run in groupby(rules, key=lambda rule: rule.head.args[-1]):
        earlier.append((name, disjunction(*(_condition(rule, tuple(key), head) for rule in run))))
    cases = []
    for index, (name, condition) in enumerate([*earlier, (fallback, TRUE)]):
        unless = (Not(other) for other_name, other in earlier[:index] if other_name != name)
        cases.append(_flat([Compare("=", given, name), condition, *unless]))
    return Definition(Atom(target.name, head), disjunction(*cases))


def _condition(rule: BackgroundRule, arguments: tuple[Var, ...], taken: tuple[Var, ...]) -> Formula:
    """When `rule` applies to `arguments`, which stand for the first ones of its head."""
    bound: dict[Var, Term] = {}
    equations: list[tuple[Var, Term]] = []
    for variable, term in zip(arguments, rule.head.args, strict=False):
        if isinstance(term, Var) and term not in bound:
            bound[term] = variable
        else:
            equations.append((variable, term))
    scope = _Scope(bound, _Names(taken))
    parts = [Compare("=", variable, scope.bind(term)) for variable, term in equations]
    body = _flat([*parts, scope.formula(rule.body)])
    return quantify("exists", tuple(scope.new), body)


class _Scope:
    """Follows a body from left to right. A variable that a negation meets unbound belongs to it."""

    def __init__(self, bound: dict[Var, Term], names: _Names, splits: int = 0) -> None:
        self._bound, self._names, self._splits = dict(bound), names, splits
        self.new: list[Var] = []

    def bind(self, term: Term) -> Term:
        if isinstance(term, Struct):
            return Struct(term.name, tuple(map(self.bind, term.args)))
        if isinstance(term, tuple):
            return tuple(map(self.bind, term))
        if not isinstance(term, Var):
            return term
        if term == ANONYMOUS or term not in self._bound:
            self.new.append(self._names.take(term))
            self._bound[term] = self.new[-1]
        return self._bound[term]

    def formula(self, body: Formula) -> Formula:
        goals, parts = _conjuncts(body), []
        while goals:
            goal = goals.pop(0)
            if isinstance(goal, Connective):
                parts.append(self._alternatives(goal, goals))
            else:
                parts.append(self._literal(goal))
        return _flat(parts)

    def _literal(self, goal: Formula) -> Formula:
        match goal:
            case Compare("!=", left, right) if not self._bound.keys() >= set(variables((left, right))):
                return self._negation(Compare("=", left, right))
            case Compare(operator, left, right):
                return Compare(_IN_DEFINITIONS[operator], self.bind(left), self.bind(right))
            case Not(body):
                return self._negation(body)
        assert isinstance(goal, Atom)
        return Atom(goal.name, tuple(map(self.bind, goal.args)))

    def _alternatives(self, goal: Connective, later: list[Formula]) -> Formula:
        """If a branch may bind a variable of the `later` goals, they move into each branch."""
        shared = set(free_variables(goal)).intersection(free_variables(conjunction(*later))) - set(
            self._bound
        )
        moved, branches = later.copy() if shared else [], []
        del later[: len(moved)]
        if self._splits == _MOST_SPLITS and moved:
            raise goal.at.error(f"more than {_MOST_SPLITS} disjunctions bind variables", "Split the clause.")
        for part in goal.parts:
            branch = _Scope(self._bound, self._names, self._splits + bool(moved))
            formula = branch.formula(conjunction(part, *moved))
            branches.append(quantify("exists", tuple(branch.new), formula))
        return disjunction(*branches)

    def _negation(self, goal: Formula) -> Formula:
        inner = _Scope(self._bound, self._names, self._splits)
        parts = _conjuncts(inner.formula(goal))
        if not inner.new:
            return _opposite(conjunction(*parts))
        if len(parts) == 1:
            return Not(Quantified("exists", tuple(inner.new), parts[0]))
        # The conclusion is what the clause denies; if it denies nothing, its last condition fails.
        denied = [part for part in parts[1:] if _is_denial(part)] or parts[-1:]
        given = [part for part in parts if not any(part is other for other in denied)]
        implication = Connective("->", (conjunction(*given), disjunction(*map(_opposite, denied))))
        return Quantified("forall", tuple(inner.new), implication)


def _is_denial(formula: Formula) -> bool:
    return isinstance(formula, Not) or (isinstance(formula, Quantified) and formula.quantifier == "forall")


def _opposite(formula: Formula) -> Formula:
    match formula:
        case Not(body):
            return body
        case Compare("=" | "!=" as operator, left, right):
            return Compare("=" if operator == "!=" else "!=", left, right)
        case Quantified("forall", bound, Connective("->", (given, then))):
            return Quantified("exists", bound, _flat([given, _opposite(then)]))
    return Not(formula)


def _conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, Connective) and formula.operator == "&":
        return [conjunct for part in formula.parts for conjunct in _conjuncts(part)]
    return [formula]


def _flat(parts: Sequence[Formula]) -> Formula:
    return conjunction(*(conjunct for part in parts for conjunct in _conjuncts(part) if conjunct != TRUE))
