"""The tables and conditions of a SELECT, and the test that it has a row.

SQLite runs EXISTS again for each row around it, which is slow without an index, and runs IN once. So each
group of joined tables becomes IN if only equations tie it to the query around it.
"""

import re
from dataclasses import dataclass, field

TRUE, FALSE = "1", "0"

#: A text that looks like an alias can only lose a short cut.
_ALIAS = re.compile(r"\b[a-z]([0-9]{1,9})\.")


@dataclass
class Select:
    #: By the number in their alias. The queries around it have lower numbers, and those inside it higher.
    tables: dict[int, str] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)
    #: The cells that must not be NULL, unless a condition sees to that.
    required: dict[str, None] = field(default_factory=dict)
    #: The two sides of each condition that is a plain equation.
    equations: dict[str, tuple[str, str]] = field(default_factory=dict)

    def where(self) -> list[str]:
        conditions = [*(f"{sql} IS NOT NULL" for sql in self.required), *self.conditions]
        return [FALSE] if FALSE in conditions else [c for c in dict.fromkeys(conditions) if c != TRUE]

    def condition(self) -> str:
        needs = {condition: _aliases(condition) & self.tables.keys() for condition in self.where()}
        groups = [{number} for number in self.tables]
        for needed in filter(None, needs.values()):
            joined = set[int]().union(*(group for group in groups if group & needed))
            groups = [group for group in groups if not group & needed] + [joined]
        tests = [condition for condition, needed in needs.items() if not needed]
        for group in sorted(groups, key=min):
            tests.append(self._has_row(group, [c for c, needed in needs.items() if needed & group]))
        return " AND ".join(tests) or TRUE

    def _has_row(self, group: set[int], conditions: list[str]) -> str:
        first = min(self.tables)
        tied = [condition for condition in conditions if min(_aliases(condition)) < first]
        ties = [tie for condition in tied if (tie := self._tie(condition, first))]
        is_membership = bool(ties) and len(ties) == len(tied)
        kept = [condition for condition in conditions if not (is_membership and condition in tied)]
        rows = f"FROM {', '.join(self.tables[number] for number in sorted(group))}"
        rows += f" WHERE {' AND '.join(kept)}" if kept else ""
        if not is_membership:
            return f"EXISTS (SELECT 1 {rows})"
        inner, outer = zip(*ties, strict=True)
        return f"{row_value(outer)} IN (SELECT {', '.join(inner)} {rows})"

    def _tie(self, condition: str, first: int) -> tuple[str, str] | None:
        """The inner and the outer side of an equation."""
        sides = self.equations.get(condition, ("", ""))
        for inner, outer in (sides, sides[::-1]):
            if min(_aliases(inner), default=0) >= first > max(_aliases(outer), default=first):
                return inner, outer
        return None


def negation(condition: str) -> str:
    """True where `condition` is false or NULL. Outside CASE, IN scans its rows to tell those apart."""
    if ") IN (SELECT" in condition:
        return f"CASE WHEN {condition} THEN 0 ELSE 1 END"
    return f"({condition}) IS NOT 1"


def row_value(parts: tuple[str, ...]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def _aliases(sql: str) -> set[int]:
    return set(map(int, _ALIAS.findall(sql)))
