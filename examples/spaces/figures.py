"""Figures 3 and 4 of Kelly's paper, corrected, with what each method really visits beside them.

    python examples/spaces/figures.py figures.svg

The paper's worst case is evidence that refutes the top of C(n): one counter-instance whose arguments
are all equal. The standard procedure then reaches the top once for each path (Figure 3), and UPDATE
once for each of its S(n, 2) immediate descendants (Figure 4).
"""

import argparse
from typing import NamedTuple

from hypolog.presentation.figure import figure_format, new_figure, save_figure
from hypolog.presentation.table import table_text
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.methods import Method, boundary
from hypolog.search.spaces.partitions import PartitionLattice, bell, paths, stirling
from hypolog.search.spaces.version_space import VersionSpace

SIZES = range(1, 14)
METHODS: tuple[Method, ...] = ("standard", "levelwise", "direct")


class Visits(NamedTuple):
    to_top: int
    in_all: int


def measure(n: int, method: Method) -> Visits:
    slots, equal = ", ".join("#" * n), ", ".join("b" * n)
    space = VersionSpace(f"open p/{n + 1}. space t(Y) <-> forall #: p(Y, {slots}). t(a). not p(a, {equal}).")
    meter = Meter()
    assert not list(boundary(space.problem, "specific", method, meter))
    return Visits(meter.visits.get(PartitionLattice(n).top, 0), meter.generated)


def print_table(visits: dict[Method, dict[int, Visits]]) -> None:
    header = ["n", "hypotheses", "paths", "S(n,2)"]
    header += [f"{method}: {what}" for method in METHODS for what in ("top", "all")]
    rows = []
    for n in SIZES:
        measured = [count for method in METHODS for count in visits[method].get(n, (None, None))]
        numbers = [n, bell(n), paths(n), stirling(n, 2), *measured]
        rows.append(["-" if number is None else f"{number:,}" for number in numbers])
    print(table_text(header, rows))


def plot(visits: dict[Method, dict[int, Visits]], path: str) -> None:
    figure = new_figure(11, 4.5)
    to_top, in_all = figure.subplots(1, 2, sharey=True)
    to_top.plot(SIZES, [paths(n) for n in SIZES], "C0:", label="paths (Figure 3)")
    to_top.plot(SIZES, [stirling(n, 2) for n in SIZES], "C1:", label="S(n, 2) (Figure 4)")
    in_all.plot(SIZES, [bell(n) for n in SIZES], "k:", label="hypotheses (Figure 3)")
    for method, style in zip(METHODS, ("C0o", "C1s", "C2^"), strict=True):
        sizes, counts = list(visits[method]), visits[method].values()
        to_top.plot(sizes, [count.to_top for count in counts], style, label=method)
        in_all.plot(sizes, [count.in_all for count in counts], f"{style}-", label=method)
    for axes, title in ((to_top, "Visits to the top of C(n)"), (in_all, "Hypotheses generated")):
        axes.set(title=title, xlabel="n", xticks=SIZES, yscale="symlog")
        axes.legend()
    to_top.set_ylim(-0.5, 10 * paths(SIZES[-1]))
    to_top.set_yticks([0, *(10**power for power in range(0, 16, 3))])
    save_figure(figure, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plot", nargs="?", help="where to save the plot: .svg, .png or .pdf")
    parser.add_argument("--standard", type=int, default=7, metavar="N", help="the largest n to run it for")
    parser.add_argument("--levelwise", type=int, default=9, metavar="N", help="likewise")
    options = parser.parse_args()
    if options.plot:
        figure_format(options.plot)
    largest = {"standard": options.standard, "levelwise": options.levelwise, "direct": SIZES[-1]}
    visits = {method: {n: measure(n, method) for n in SIZES[: largest[method]]} for method in METHODS}
    print_table(visits)
    if options.plot:
        plot(visits, options.plot)


if __name__ == "__main__":
    main()
