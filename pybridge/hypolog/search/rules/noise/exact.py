"""The least size + fp + fn, with a proof: every rule that could be in a best program, and then MaxSAT."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hypolog.deadline import Deadline
from hypolog.search.bitsets import elements, transposed
from hypolog.search.rules.engine import LITERAL
from hypolog.search.rules.noise.library import Library, Recipe


def all_rules(library: Library, below: int, most: int, deadline: Deadline) -> list[Recipe] | None:
    """Rules from which a program can be made that costs less than `below`, if any can.

    None if more than `most` have to be looked at. The library must have every part.
    """
    costs, variables, missing = library.traits
    rules: dict[int, Recipe] = {}
    waiting, places = list(library.heads), np.arange(len(library.parts))
    for _ in range(most):
        if not waiting:
            return _undominated(library, list(rules.values()))
        deadline.check()
        rule = waiting.pop()
        fp = (rule.cover & library.negatives).bit_count()
        is_rule = rule.parts and not rule.missing
        if is_rule and rule.size + fp < below:
            rules[rule.cover] = min(rules.get(rule.cover, rule), rule, key=lambda other: other.cost)
        all_tp, all_fp = library.covers.counts(rule.cover)
        sizes = (costs + rule.cost) // LITERAL
        # A part that removes no negative from some of a rule's parts removes none from all of them.
        useful = (all_fp < fp) | (missing & rule.missing != rule.missing) | (not rule.parts)
        useful &= (all_tp > sizes) & (sizes <= library.max_size) & (places > max(rule.parts, default=-1))
        useful &= variables + rule.variables <= library.max_variables
        waiting += [library.joined(rule, int(index)) for index in np.flatnonzero(useful)]
    return None


def _undominated(library: Library, rules: list[Recipe]) -> list[Recipe]:
    """Without those that another can replace at no cost, even if each difference counts against it."""
    if not rules:
        return []
    rules.sort(key=lambda rule: (rule.cost, rule.cover))
    covers = library.covers.like()
    covers.extend([rule.cover for rule in rules])
    sizes = np.array([rule.size for rule in rules], float)
    rival_fp = covers.counts(library.negatives)[1]
    rivals = sizes + rival_fp
    for index in reversed(range(len(rules))):
        rule = rules[index]
        tp, fp = covers.counts(rule.cover)
        own, rivals[index] = rivals[index], np.inf
        if (rivals - fp - tp).min() + tp[index] > rule.size:
            rivals[index] = own
    return [rule for rule, cost in zip(rules, rivals, strict=True) if cost < np.inf]


def least_program(
    library: Library, rules: Sequence[Recipe], max_rules: int | None, deadline: Deadline, max_conflicts: float
) -> list[Recipe] | None:
    """The rules of a program that costs least, or None if the solver gave up."""
    from pysat.card import CardEnc

    from hypolog.search.maxsat import WCNF, best_model

    if not rules:
        return []
    positives = library.positives.bit_length()
    coverers = transposed(
        [rule.cover for rule in rules], (library.positives | library.negatives).bit_length()
    )
    formula = WCNF()
    for number, rule in enumerate(rules, 1):
        formula.append([-number], weight=rule.size)
    for covering, count in Counter(filter(None, coverers[:positives])).items():
        formula.append([index + 1 for index in elements(covering)], weight=count)
    for covered, (covering, count) in enumerate(
        Counter(filter(None, coverers[positives:])).items(), len(rules) + 1
    ):
        formula.append([-covered], weight=count)
        formula.extend([[-index - 1, covered] for index in elements(covering)])
    if max_rules is not None and max_rules < len(rules):
        formula.extend(CardEnc.atmost(list(range(1, len(rules) + 1)), max_rules, formula.nv).clauses)
    model = best_model(formula, deadline, max_conflicts)
    return None if model is None else [rule for number, rule in enumerate(rules, 1) if number in model]
