"""What a program costs, in literals, given its size and the examples that it covers."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

from hypolog.search.rules.engine import Verdict

_TINY = 1e-9


class Score(Protocol):
    @property
    def positives(self) -> int: ...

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

    def cost(self, size: Any, tp: Any, fp: Any) -> Any:
        return size + self.worth * (self.positives - tp) + self.penalty * fp


@dataclass(frozen=True)
class Generality:
    """The length of a code that says of each positive whether it is covered, and which of its kind it is.

    The negatives are `drawn` at random from the other `instances`. Memorising pays for a rule for
    each positive, and covering everything makes each name long.
    """

    positives: int
    drawn: int
    instances: int

    @property
    def _literal_bits(self) -> float:
        """More positives leave more room for chance, so a literal must save more."""
        return max(2, math.log2(self.positives) - 1.5)

    @property
    def worth(self) -> float:
        return math.log2(self.instances + self.positives) / self._literal_bits

    def covered(self, tp: Any, fp: Any) -> Any:
        """An estimate of the instances that a program covers. Half a draw stands for those not drawn."""
        others = max(0, self.instances - self.positives)
        return tp + fp if others <= self.drawn else tp + (fp + 0.5) * (others / max(1, self.drawn))

    def cost(self, size: Any, tp: Any, fp: Any) -> Any:
        import numpy as np

        # What it saves over naming each among all instances is the divergence of these two shares.
        chance = np.clip(self.covered(tp, fp) / self.instances, _TINY / self.instances, 1 - _TINY)
        share = np.clip(tp / self.positives, chance, 1 - _TINY)
        saved = share * np.log2(share / chance) + (1 - share) * np.log2((1 - share) / (1 - chance))
        return size + self.positives * (self.worth - saved / self._literal_bits)


def verdict_cost(score: Score, verdict: Verdict) -> float:
    wrong = len(verdict.wrong) + len(verdict.unfinished)
    return float(score.cost(verdict.size, score.positives - len(verdict.missed), wrong))
