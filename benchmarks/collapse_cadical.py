"""The peer of the collapse benchmark: each pair encoded directly for CaDiCaL, through python-sat.

Usage: collapse_cadical.py PAIRS. It reads only what the generators write: one pair a line, with
binary literals over variables on the left and over constants on the right.
"""

import json
import re
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from pysat.solvers import Cadical195

LITERAL = re.compile(r"(\w+)\((\w+),(\w+)\)")


def collapses(general: list[tuple[str, str, str]], specific: list[tuple[str, str, str]]) -> bool:
    """A Boolean for each variable and value, exactly one value each, and a clause for each support."""
    constants: dict[str, int] = {}
    forward, backward = defaultdict(lambda: defaultdict(list)), defaultdict(lambda: defaultdict(list))
    for name, left, right in specific:
        a, b = constants.setdefault(left, len(constants)), constants.setdefault(right, len(constants))
        forward[name][a].append(b)
        backward[name][b].append(a)
    values = range(len(constants))
    names = dict.fromkeys(variable for _, *pair in general for variable in pair)
    first = {variable: 1 + index * len(values) for index, variable in enumerate(names)}
    with Cadical195() as solver:
        add = solver.add_clause
        for x in first.values():
            add([x + value for value in values])
            for a, b in combinations(values, 2):
                add([-x - a, -x - b])
        for name, left, right in general:
            for x, y, table in ((first[left], first[right], forward), (first[right], first[left], backward)):
                supports = table[name]
                for a in values:
                    add([-x - a, *[y + b for b in supports[a]]])
        return solver.solve()


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        start, general, specific = line.split("(h :- ")
        answer = collapses(LITERAL.findall(general), LITERAL.findall(specific))
        print(json.dumps({"name": start.removeprefix("pair(").rstrip(", "), "collapses": answer}))
