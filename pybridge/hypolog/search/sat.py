"""A SAT solver that minds the deadline and Ctrl-C."""

import math
from collections.abc import Sequence
from typing import Any

from hypolog.deadline import Deadline

_CONFLICTS_PER_LOOK = 3000


def new_solver() -> Any:
    from pysat.solvers import Cadical195

    return Cadical195()


def satisfiable(
    solver: Any, deadline: Deadline, assumptions: Sequence[int] = (), conflicts: float = math.inf
) -> bool | None:
    """None if it is still open after about `conflicts` conflicts."""
    from pysat.solvers import pysolvers

    while conflicts > 0:
        deadline.check()
        # CaDiCaL cannot be interrupted from outside, so it runs in slices.
        solver.conf_budget(_CONFLICTS_PER_LOOK)
        try:
            answer: bool | None = solver.solve_limited(assumptions)
        except pysolvers.error:  # its way to report Ctrl-C
            raise KeyboardInterrupt from None
        if answer is not None:
            return answer
        conflicts -= _CONFLICTS_PER_LOOK
    return None
