"""What a program costs, in literals, given its size and the examples that it covers."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

from hypolog.search.rules.engine import Verdict

#: What it costs, in bits, to mark a positive as an exception.
_EXCEPTION_BITS = 2
#: A program that covers more of all instances than this says nothing.
_MOST_GENERAL = 0.9
#: With so few positives hardly any program beats chance, and a guess helps more than no rule.
_TOO_FEW = 8


class Score(Protocol):
    @property
    def positives(self) -> int: ...

    @property
    def repeats(self) -> frozenset[int]:
        """The positives that do not count, as each is an earlier one again."""

    @property
    def worth(self) -> float:
        """The most that covering one more positive can save."""

    def cost(self, size: Any, tp: Any, fp: Any) -> Any:
        """For numbers, or for arrays of them."""


@dataclass(frozen=True)
class Errors:
    """size + fn + fp, with weights."""

    positives: int
    worth: float = 1
    penalty: float = 1
    repeats: frozenset[int] = frozenset()

    def cost(self, size: Any, tp: Any, fp: Any) -> Any:
        return size + self.worth * (self.positives - tp) + self.penalty * fp


@dataclass(frozen=True)
class Generality:
    """The length of a code that names each positive among the instances that the program covers.

    The negatives are `drawn` at random from the other `instances`. Memorising pays for a rule for
    each positive, and covering everything makes each name long.
    """

    positives: int
    drawn: int
    instances: int
    repeats: frozenset[int]

    @property
    def _literal_bits(self) -> float:
        """More positives leave more room for chance, so a literal must save more."""
        return max(2, math.log2(self.positives) - 1.5)

    @property
    def worth(self) -> float:
        return (math.log2(self.instances) + _EXCEPTION_BITS) / self._literal_bits

    def covered(self, tp: Any, fp: Any) -> Any:
        """An estimate of the instances that a program covers. Half a draw stands for those not drawn."""
        others = max(0, self.instances - self.positives)
        return tp + fp if others <= self.drawn else tp + (fp + 0.5) * (others / max(1, self.drawn))

    def cost(self, size: Any, tp: Any, fp: Any) -> Any:
        import numpy as np

        covered = np.maximum(self.covered(tp, fp), 1.0)
        each = np.where(
            covered > _MOST_GENERAL * self.instances, self.worth, np.log2(covered) / self._literal_bits
        )
        return size + tp * each + self.worth * (self.positives - tp)

    def is_chance(self, size: int, tp: int, fp: int) -> bool:
        """Its shares of the positives and of all instances diverge by fewer bits than it takes.

        This judges whole programs only: the rules for several small classes may pay only together.
        """
        share, chance = tp / self.positives, self.covered(tp, fp) / self.instances
        if share <= chance:
            return True
        sides = (share, chance), (1 - share, 1 - chance)
        divergence = sum(own * math.log2(own / other) for own, other in sides if own)
        return bool(self.positives * divergence < size * self._literal_bits)


def verdict_counts(score: Score, verdict: Verdict) -> tuple[int, int]:
    """The positives and the negatives that it covers."""
    missed = len(verdict.missed) - len(score.repeats.intersection(verdict.missed) if score.repeats else ())
    return score.positives - missed, len(verdict.wrong) + len(verdict.unfinished)


def verdict_cost(score: Score, verdict: Verdict) -> float:
    tp, fp = verdict_counts(score, verdict)
    is_testable = verdict.clauses and score.positives > _TOO_FEW
    if is_testable and isinstance(score, Generality) and score.is_chance(verdict.size, tp, fp):
        tp = 0
    return float(score.cost(verdict.size, tp, fp))
