"""Set cover as linear and integer programs, solved by HiGHS."""

from collections.abc import Sequence
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

from hypolog.deadline import Deadline
from hypolog.search.bitsets import elements
from hypolog.search.rules.engine import LITERAL, Candidate

Matrix = NDArray[Any]

#: What a symbol costs beside a literal: enough to break ties, and never to outweigh a literal.
_SYMBOL = 1e-4
#: The problems are small and come with a good start, so these take most of the time and find nothing.
_NEEDLESS = (
    "mip_heuristic_run_feasibility_jump",
    "mip_heuristic_run_rins",
    "mip_heuristic_run_rens",
    "mip_heuristic_run_root_reduced_cost",
    "mip_detect_symmetry",
    "mip_allow_restart",
)


def cheapest_cover(
    candidates: Sequence[Candidate],
    wanted: int,
    start: Sequence[Candidate],
    deadline: Deadline,
    max_nodes: int | None,
) -> tuple[list[Candidate], bool]:
    """Rules that cover `wanted`, no worse than `start`, and whether their size is proved least."""
    rows = np.unique(_incidence(candidates, wanted), axis=0)
    solver = _solver(_costs(candidates), 1, rows, 1, highspy.kHighsInf)
    return _solve_integral(solver, candidates, [c in start for c in candidates], deadline, max_nodes)


def widest_cover(
    candidates: Sequence[Candidate], wanted: int, max_rules: int, deadline: Deadline, max_nodes: int | None
) -> tuple[list[Candidate], bool]:
    """At most `max_rules` rules that miss the fewest examples, and are the smallest that do."""
    rows, counts = np.unique(_incidence(candidates, wanted), axis=0, return_counts=True)
    costs = _costs(candidates)
    # One more column for each kind of example stands for missing it.
    penalties = counts * (max_rules * np.ceil(costs.max()) + 1)
    matrix = np.hstack([rows, np.eye(len(rows), dtype=rows.dtype)])
    solver = _solver(np.concatenate([costs, penalties]), 1, matrix, 1, highspy.kHighsInf)
    solver.addRow(0, max_rules, len(costs), np.arange(len(costs)), np.ones(len(costs)))
    return _solve_integral(solver, candidates, [False] * len(costs) + [True] * len(rows), deadline, max_nodes)


def example_weights(candidates: Sequence[Candidate], wanted: int, deadline: Deadline) -> dict[int, float]:
    """The largest weights by which no rule covers more than its size: the dual of set cover.

    The interior-point method spreads them over all the examples that can bear some. A vertex would
    put them on a few, which many rules cover by chance.
    """
    sizes = np.array([candidate.rule.size for candidate in candidates], dtype=float)
    incidence = _incidence(candidates, wanted).T
    solver = _solver(-np.ones(incidence.shape[1]), highspy.kHighsInf, incidence, -highspy.kHighsInf, sizes)
    options = {"solver": "ipm", "run_crossover": "off", "presolve": "off", "ipm_optimality_tolerance": 1e-4}
    _run(solver, options, deadline)
    deadline.check()
    return dict(zip(elements(wanted), solver.getSolution().col_value, strict=True))


def _costs(candidates: Sequence[Candidate]) -> Matrix:
    return np.array([c.cost // LITERAL + _SYMBOL * (c.cost % LITERAL) for c in candidates])


def _incidence(candidates: Sequence[Candidate], wanted: int) -> Matrix:
    """A row for each wanted example and a column for each candidate."""
    width = wanted.bit_length() // 8 + 1
    packed = b"".join((candidate.cover & wanted).to_bytes(width, "little") for candidate in candidates)
    unpacked = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(-1, width), axis=1, bitorder="little")
    return unpacked[:, list(elements(wanted))].T


def _solver(costs: Matrix, most: float, matrix: Matrix, lower: float, upper: float | Matrix) -> Any:
    """Minimise costs·x for 0 <= x <= most and lower <= matrix·x <= upper."""
    height, width = matrix.shape
    solver = highspy.Highs()
    solver.silent()
    solver.addVars(width, np.zeros(width), np.full(width, most))
    solver.changeColsCost(width, np.arange(width), costs)
    rows, columns = np.nonzero(matrix)
    starts = np.searchsorted(rows, np.arange(height))
    bounds = np.full(height, lower), np.full(height, upper)
    solver.addRows(height, *bounds, len(columns), starts, columns, np.ones(len(columns)))
    return solver


def _solve_integral(
    solver: Any, candidates: Sequence[Candidate], start: list[bool], deadline: Deadline, max_nodes: int | None
) -> tuple[list[Candidate], bool]:
    width = len(start)
    solver.changeColsIntegrality(width, np.arange(width), np.full(width, highspy.HighsVarType.kInteger))
    solver.setSolution(width, np.arange(width), np.array(start, dtype=float))
    options: dict[str, object] = {"mip_rel_gap": 0.0, **dict.fromkeys(_NEEDLESS, False)}
    if max_nodes is not None:
        options["mip_max_nodes"] = max_nodes
    _run(solver, options, deadline)
    solved = solver.getInfo().primal_solution_status == highspy.kSolutionStatusFeasible
    values = solver.getSolution().col_value if solved else start
    chosen = [candidate for candidate, value in zip(candidates, values, strict=False) if value > 0.5]
    return chosen, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal


def _run(solver: Any, options: dict[str, object], deadline: Deadline) -> None:
    for name, value in {**options, "time_limit": deadline.remaining}.items():
        solver.setOptionValue(name, value)
    # Python handles Ctrl-C only when it runs, so give it turns during a long solve.
    solver.cbMipInterrupt.subscribe(lambda _event: None)
    solver.run()
