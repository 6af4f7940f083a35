"""Other rules that are as good as those of an answer."""

from collections.abc import Iterator
from itertools import islice, permutations

from hypolog.result.rules import Alternative
from hypolog.search.rules.engine import Candidate, Prices, Round, Target, Verdict
from hypolog.search.rules.run import Run
from hypolog.search.rules.wording import clause_text
from hypolog.task.model import Bias, Rule

_POSITIVES, _NEGATIVES = 200, 1000
_WORK, _ROWS = 600_000, 20_000
_MOST_RENAMINGS = 720


def find_alternatives(run: Run, bias: Bias, most: int) -> Iterator[Alternative]:
    """Up to `most` for each rule. A recursive program has none, as its rules do not stand alone."""
    first = 0
    for target, verdict in run.answers:
        if target and not verdict.is_linked:
            if run.engine.extras:
                target.use_extras()
            for index in range(len(verdict.clauses)):
                found = islice(_replacements(target, bias, verdict, index), most)
                yield from (Alternative(first + index, *rest) for rest in found)
        first += len(verdict.clauses)


def _replacements(
    target: Target, bias: Bias, verdict: Verdict, index: int
) -> Iterator[tuple[str, str, bool]]:
    rules = [clause.rule for clause in verdict.clauses]
    rule, others = rules[index], rules[:index] + rules[index + 1 :]
    everything = target.negatives + 1
    needed = sorted(set(target.verify(others, everything).missed).difference(verdict.missed))
    wrong = {*verdict.wrong, *verdict.unfinished}
    avoided = [number for number in range(target.negatives) if number not in wrong]
    seen = {_canonical(rule)}
    for other in _covering(target, _spread(needed, _POSITIVES), _spread(avoided, _NEGATIVES), rule.size):
        if (form := _canonical(other)) in seen or (
            bias.filter and not bias.filter.allows([target.as_declared(other)])
        ):
            continue
        seen.add(form)
        if target.verify([*others, other], everything).errors <= verdict.errors:
            head, *body = target.verify([other], 1).clauses[0].texts
            yield clause_text(head, body), *target.tell_apart(rules, [*others, other])


def _covering(target: Target, positives: list[int], negatives: list[int], size: int) -> list[Rule]:
    """Rules of at most `size` that cover all these positives and none of these negatives."""
    found: list[Candidate] = []
    if positives:
        target.take_sample(positives, negatives)
        wanted, unwanted = (1 << len(positives)) - 1, ((1 << len(negatives)) - 1) << len(positives)
        prices = Prices(0, (wanted,), rate=size, allowance=size - size * len(positives))
        settings = Round(wanted, unwanted, prices, [], size, _ROWS, _WORK, keep_redundant=True)
        # Each is rejected, or it would hide those that are as good.
        target.search(settings, lambda candidate, _work: found.append(candidate))
    return [
        candidate.rule for candidate in sorted(found, key=lambda c: c.cost) if candidate.rule.size <= size
    ]


def _spread(numbers: list[int], most: int) -> list[int]:
    return numbers[:: len(numbers) // most + 1]


def _canonical(rule: Rule) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """The same for rules that differ only in the order of literals and the names of variables."""
    own = sorted(
        {variable for atom in rule.body for variable in atom.variables}.difference(rule.head.variables)
    )
    renamings = (dict(zip(own, order, strict=True)) for order in islice(permutations(own), _MOST_RENAMINGS))
    return min(
        tuple(sorted((atom.name, tuple(renaming.get(v, v) for v in atom.variables)) for atom in rule.body))
        for renaming in renamings
    )
