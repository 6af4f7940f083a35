"""A SAT solver that minds the deadline and Ctrl-C."""

import math
import signal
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
            _take_back_ctrl_c()
            raise KeyboardInterrupt from None
        if answer is not None:
            return answer
        conflicts -= _CONFLICTS_PER_LOOK
    return None


def _take_back_ctrl_c() -> None:
    """PySAT jumps out of a handler of its own, which leaves that installed and the signal blocked."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT) or signal.default_int_handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
