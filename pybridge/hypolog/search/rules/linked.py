"""The search for recursive and inventive programs: rounds in Prolog, by growing total size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice, permutations

from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.linked_engine import LinkLimits, search_links, search_programs
from hypolog.task.model import Bias, Relation, Rule

#: A base clause and a clause with one literal beside its call; or two of one literal, for two targets.
LEAST_SIZE = 4
#: From this size on, a program can have two invented relations, which this search does not try.
_TWO_INVENTIONS = 8
_THRIFTY_BASE, _THRIFTY_STEPS = 5, 250
_THOROUGH_STEPS = 1000
_THOROUGH_SHARE, _STEPWISE_SHARE = 0.25, 5
WORK_OF_A_ROUND = 500
_FIRST_STEP_SIZE, _MOST_FIRST_LINKS = 8, 40


@dataclass
class _Tier:
    thrifty: bool
    #: Every program smaller than this has been tried.
    size: int = LEAST_SIZE
    work: int = 0


class LinkedSearch:
    """A thrifty tier finds answers early, and a stepwise one reaches programs with two large links.

    A thorough tier, which skips nothing, follows them and gives the proof.
    """

    def __init__(self, engine: Engine, targets: Sequence[Target], bias: Bias) -> None:
        self._engine, self.targets, self._bias = engine, targets, bias
        self.best: Verdict | None = None
        self.work_at_find = 0
        #: The flat size of the best program that fits, from any search.
        self.ceiling: int | None = None
        self._thrifty, self._stepwise, self._thorough = _Tier(True), _Tier(True), _Tier(False)
        self._first_links: list[Rule] | None = None
        self._next_link = 0
        self._cut_off = False

    @property
    def work(self) -> int:
        return self._thrifty.work + self._stepwise.work + self._thorough.work

    @property
    def size(self) -> int:
        return self._thrifty.size

    @property
    def _stop(self) -> int:
        """The first size that is not searched."""
        clauses = self._bias.max_clauses or self._bias.max_linked_clauses
        return self.ceiling or clauses * (self._bias.max_body + 1) + 1

    @property
    def finished(self) -> bool:
        return self._thorough.size >= self._stop

    @property
    def exhaustive(self) -> bool:
        is_bounded = bool(self.ceiling or self._bias.max_clauses)
        has_room_for_two = self._bias.invention and self._stop > _TWO_INVENTIONS
        return self.finished and is_bounded and not has_room_for_two and not self._cut_off

    def step(self, max_work: int) -> None:
        thrifty, stepwise, thorough = self._thrifty, self._stepwise, self._thorough
        behind = thorough.size < thrifty.size - 2 and thorough.work < _THOROUGH_SHARE * thrifty.work
        if behind or thrifty.size >= self._stop:
            self._deepen(thorough, max_work)
        elif self._may_need_steps() and stepwise.work < _STEPWISE_SHARE * thrifty.work:
            self._build_on_a_link(max_work)
        else:
            self._deepen(thrifty, max_work)

    def _deepen(self, tier: _Tier, max_work: int) -> None:
        stop = tier.work + max_work
        options = inventions(self._engine, self.targets, self._bias)
        if all(self._rules_out(tier, stop - tier.work, invented=invented) for invented in options):
            tier.size += 1

    def _may_need_steps(self) -> bool:
        allowed = self._bias.recursion is not False and self._bias.max_linked_clauses > 2
        return (
            allowed
            and self.best is None
            and self._thrifty.size > _FIRST_STEP_SIZE
            and self._first_links != []
        )

    def _build_on_a_link(self, max_work: int) -> None:
        """Try one more link beside each link that proves a positive by itself, one of those a turn."""
        tier = self._stepwise
        if self._first_links is None:
            self._first_links = self._find_first_links(max_work)
        elif self._rules_out(tier, max_work, given=self._first_links[self._next_link]):
            self._next_link = (self._next_link + 1) % len(self._first_links)
            tier.size += self._next_link == 0

    def _find_first_links(self, max_work: int) -> list[Rule]:
        uses = Counter[Rule]()

        def accept(rules: list[Rule]) -> bool:
            allowed = self._allows(rules)
            uses[rules[-1]] += allowed
            return allowed

        limits = self._limits(self._stepwise, max_work)._replace(max_size=_FIRST_STEP_SIZE, max_links=1)
        self._stepwise.work += search_links(self._engine, self.targets, limits, accept)
        return [link for link, _ in (+uses).most_common(_MOST_FIRST_LINKS)]

    def _rules_out(
        self, tier: _Tier, max_work: int, invented: Sequence[Relation] = (), given: Rule | None = None
    ) -> bool:
        """One round. Did it end without an answer, and without running out of work?"""
        limits = self._limits(tier, max_work)
        if given:
            limits = limits._replace(max_links=1, max_clauses=limits.max_clauses - 1)
        links = [given] if given else []
        outcome, work = search_programs(self._engine, self.targets, invented, links, limits, self._accept)
        tier.work += work + WORK_OF_A_ROUND
        if outcome == "found":
            self.work_at_find = self.work
        self._cut_off = self._cut_off or (outcome == "cut_off" and not tier.thrifty)
        return outcome in ("none", "cut_off")

    def _limits(self, tier: _Tier, max_work: int) -> LinkLimits:
        return link_limits(self._bias, tier.size, tier.thrifty, max_work)

    def _accept(self, program: Verdict) -> bool:
        is_smaller = self.ceiling is None or program.flat_size < self.ceiling
        if not is_smaller or not self._allows([clause.rule for clause in program.clauses]):
            return False
        self.best, self.ceiling = program, program.flat_size
        return True

    def _allows(self, rules: list[Rule]) -> bool:
        return allows_program(self.targets[0], self._bias, rules)


def link_limits(bias: Bias, size: int, thrifty: bool, max_work: int) -> LinkLimits:
    # Popper joins programs that each keep to max_clauses, so a proof must allow any number of links.
    return LinkLimits(
        max_size=size,
        max_links=bias.max_linked_clauses - 1 if thrifty else size,
        max_clauses=bias.max_clauses or size,
        max_base=_THRIFTY_BASE if thrifty else size,
        max_steps=_THRIFTY_STEPS if thrifty else _THOROUGH_STEPS,
        max_work=max_work,
        recursion=bias.recursion is not False,
        linear=bias.linear,
        thrifty=thrifty,
    )


def inventions(engine: Engine, targets: Sequence[Target], bias: Bias) -> list[tuple[Relation, ...]]:
    """No invented relation, and one of each arity."""
    options: list[tuple[Relation, ...]] = [()] if bias.recursion is not False else []
    if bias.invention:
        known = [signature.relation for signature in (*bias.targets, *bias.body)]
        taken = {relation.name for relation in (*known, *engine.defined)}
        free = (name for number in count(1) if (name := f"inv{number}") not in taken)
        # The programs of different targets are printed together.
        name = next(islice(free, targets[0].number, None))
        widest = min(max(relation.arity for relation in known), bias.max_variables)
        options += [(Relation(name, arity),) for arity in range(1, widest + 1)]
    return options


def allows_program(target: Target, bias: Bias, rules: Sequence[Rule]) -> bool:
    """Constraints number the clauses, and speak of at most max_linked_clauses at a time."""
    if bias.filter is None:
        return True
    declared = list(map(target.as_declared, rules))
    groups = permutations(declared, min(len(declared), bias.max_linked_clauses))
    return {rule for group in groups if bias.filter.allows(group) for rule in group} == set(declared)
