"""The peer of the collapse benchmark: each pair encoded for CaDiCaL, through python-sat.

Usage: collapse_cadical.py direct|support PAIRS. The direct encoding forbids each pair of values that
is not in a relation; the support encoding, which is smaller, lists those that are. It reads only one
pair a line, with binary literals over variables on the left and over constants on the right.
"""

import json
import re
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from pysat.solvers import Cadical195

LITERAL = re.compile(r"(\w+)\((\w+),(\w+)\)")


def collapses(
    general: list[tuple[str, str, str]], specific: list[tuple[str, str, str]], encoding: str
) -> bool:
    """A Boolean for each variable and value, and exactly one value for each variable."""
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
            x, y = first[left], first[right]
            if encoding == "direct":
                for a in values:
                    for b in set(values).difference(forward[name][a]):
                        add([-x - a, -y - b])
            else:
                for a in values:
                    add([-x - a, *[y + b for b in forward[name][a]]])
                    add([-y - a, *[x + b for b in backward[name][a]]])
        return solver.solve()


if __name__ == "__main__":
    for line in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines():
        start, general, specific = line.split("(h :- ")
        answer = collapses(LITERAL.findall(general), LITERAL.findall(specific), sys.argv[1])
        print(json.dumps({"name": start.removeprefix("pair(").rstrip(", "), "collapses": answer}))
