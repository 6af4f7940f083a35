"""Weights on the positives that tell the search which rules could improve on a program.

Let no rule cover more weight per literal than some rate. A program must cover all the weight, so
its size is at least the total over the rate, plus what each of its rules falls short of the rate.
A rule that falls short by more than the room below the best size is of no use. The argument holds
for any weights; good ones make the room small.
"""

from collections.abc import Sequence
from fractions import Fraction

from hypolog.deadline import Deadline
from hypolog.search.bitsets import elements
from hypolog.search.rules.engine import Candidate, Prices
from hypolog.search.rules.pool import covered_once, program_size, union

_DIGITS = 10


def price(
    candidates: Sequence[Candidate], best: Sequence[Candidate], wanted: int, deadline: Deadline
) -> Prices:
    """Prices for the rules of a program that covers more of `wanted` than `best`, or is smaller."""
    covered = union(best) & wanted
    if not covered or union(candidates) & wanted != covered:
        return Prices(priceless=wanted)
    prices = Prices(wanted & ~covered, _planes(_weights(candidates, best, covered, deadline)))
    return _rated(prices, candidates, program_size(best))


def even_prices(candidates: Sequence[Candidate], wanted: int, size: int) -> Prices:
    """Prices for the rules of a program that covers `wanted` and is smaller than `size`."""
    return _rated(Prices(0, (wanted,)), candidates, size) if wanted else Prices(0)


def _rated(prices: Prices, candidates: Sequence[Candidate], size: int) -> Prices:
    total, smaller = weight(prices, -1), size - 1
    rate = max(
        [Fraction(total, smaller), *(Fraction(weight(prices, c.cover), c.rule.size) for c in candidates)]
    )
    room = smaller * rate.numerator - total * rate.denominator
    return prices._replace(rate=rate.denominator, allowance=room, unit=rate.numerator)


def weight(prices: Prices, cover: int) -> int:
    return sum((plane & cover).bit_count() << digit for digit, plane in enumerate(reversed(prices.planes)))


def upsets(prices: Prices, candidate: Candidate) -> bool:
    """Whether the rule beats the rate, so that a search under these prices proves nothing."""
    if candidate.cover & prices.priceless:
        return True
    return weight(prices, candidate.cover) * prices.rate > candidate.rule.size * prices.unit


def _weights(
    candidates: Sequence[Candidate], best: Sequence[Candidate], covered: int, deadline: Deadline
) -> dict[int, float]:
    if len(best) == 1:  # of a smaller program it takes no solver to say that any weights are tight
        return dict.fromkeys(elements(covered), 1.0)
    lonely = covered_once(candidates) & covered
    if all(rule.cover & lonely for rule in best):
        shares = [(rule.cover & lonely, rule.rule.size) for rule in best]
        return {example: size / own.bit_count() for own, size in shares for example in elements(own)}
    from hypolog.search.rules.programming import example_weights

    return example_weights(candidates, covered, deadline)


def _planes(weights: dict[int, float]) -> tuple[int, ...]:
    heaviest = max(weights.values())
    scale = ((1 << _DIGITS) - 1 if min(weights.values()) < heaviest else 1) / heaviest
    whole = {example: max(0, round(value * scale)) for example, value in weights.items()}
    digits = range(max(whole.values()).bit_length())
    return tuple(
        sum((value >> d & 1) << example for example, value in whole.items()) for d in reversed(digits)
    )
