"""The consistent rules found so far."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from hypolog.search.rules.engine import Candidate


def union(candidates: Iterable[Candidate]) -> int:
    return reduce(or_, (candidate.cover for candidate in candidates), 0)


def program_size(candidates: Iterable[Candidate]) -> int:
    return sum(candidate.rule.size for candidate in candidates)


def undominated(candidates: Iterable[Candidate], wanted: int) -> list[Candidate]:
    """Without the rules whose `wanted` examples another covers at no greater cost. The earlier wins a tie."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda c: (c.cost, -(c.cover & wanted).bit_count())):
        cover = candidate.cover & wanted
        if cover and not any(other.cover & cover == cover for other in kept):
            kept.append(candidate)
    return kept


def covered_once(candidates: Iterable[Candidate]) -> int:
    once = twice = 0
    for candidate in candidates:
        twice |= once & candidate.cover
        once |= candidate.cover
    return once & ~twice
