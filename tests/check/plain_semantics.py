"""The semantics by its definition: ground everything over a fixed domain, and try the unknown facts."""

from itertools import product

from hypolog.task.dependencies import relation_of
from hypolog.text.formulas import Atom, Compare, Connective, Not, Quantified, arguments, free_variables
from hypolog.text.terms import Var


def negation(formula):
    return (not formula) if isinstance(formula, bool) else ("not", formula)


def joined(operator, parts):
    deciding, kept = operator == "or", []
    for part in parts:
        if part is deciding:
            return deciding
        kept += [] if isinstance(part, bool) else [part]
    return (operator, kept) if kept else not deciding


def assume(formula, atom, truth):
    if isinstance(formula, bool):
        return formula
    kind, content = formula
    if kind == "atom":
        return truth if content == atom else formula
    if kind == "not":
        return negation(assume(content, atom, truth))
    return joined(kind, (assume(part, atom, truth) for part in content))


def satisfiable(formula):
    if isinstance(formula, bool):
        return formula
    part = formula
    while part[0] != "atom":
        part = part[1] if part[0] == "not" else min(part[1], key=lambda option: len(str(option)))
    return any(satisfiable(assume(formula, part[1], truth)) for truth in (True, False))


class Structure:
    def __init__(self, document, bodies, strangers, all_open=False):
        self.document, self.all_open = document, all_open
        tables = [*document.stated.values(), *document.denied.values()]
        formulas = [*bodies, *(p for patterns in document.complete.values() for p in patterns)]
        formulas += [part for rule in document.rules for part in (rule.head, rule.body)]
        named = {value for rows in tables for row in rows for value in row}
        named |= {term for formula in formulas for term, _ in arguments(formula) if not isinstance(term, Var)}
        self.named = sorted(named)
        self.domain = self.named + [f"#{number}" for number in range(strangers)]

    def ground(self, formula, values):
        match formula:
            case Atom(name, args):
                return self.atom(Atom(name, tuple(values.get(arg, arg) for arg in args)))
            case Compare(operator, left, right):
                return (values.get(left, left) == values.get(right, right)) == (operator == "=")
            case Not(body):
                return negation(self.ground(body, values))
            case Quantified(quantifier, bound, body):
                rows = product(self.domain, repeat=len(bound))
                cases = (self.ground(body, values | dict(zip(bound, row, strict=True))) for row in rows)
                return joined("or" if quantifier == "exists" else "and", cases)
            case Connective("&" | "|" as operator, parts):
                return joined(
                    "and" if operator == "&" else "or", (self.ground(part, values) for part in parts)
                )
        left, right = (self.ground(part, values) for part in formula.parts)
        forward = joined("or", [negation(left), right])
        return (
            forward
            if formula.operator == "->"
            else joined("and", [forward, joined("or", [left, negation(right)])])
        )

    def atom(self, atom):
        document, relation = self.document, relation_of(atom)
        if self.all_open:
            return "atom", atom
        if atom.args in document.stated.get(relation, ()):
            return True
        if relation not in document.dependencies.open and not set(atom.args) <= set(self.named):
            return False
        cases = [self.derived(rule, atom) for rule in document.dependencies.rules.get(relation, ())]
        if relation in document.open and not document.is_complete(atom):
            cases.append(atom.args not in document.denied.get(relation, ()) and ("atom", atom))
        return joined("or", cases)

    def derived(self, rule, atom):
        own = tuple(variable for variable in free_variables(rule.body) if variable not in rule.head.args)
        return self.ground(
            Quantified("exists", own, rule.body), dict(zip(rule.head.args, atom.args, strict=True))
        )

    def at(self, definition, args):
        return self.ground(definition.body, dict(zip(definition.head.args, args, strict=True)))

    def has_model(self, definition, examples):
        demands = [(self.at(definition, example.atom.args), example.positive) for example in examples]
        for relation in self.document.dependencies.rules:
            demands += [
                (self.atom(Atom(relation.name, row)), False) for row in self.document.denied.get(relation, ())
            ]
        return satisfiable(
            joined("and", [demand if positive else negation(demand) for demand, positive in demands])
        )
