"""Aleph's `set` directives: those that describe the task, and the names of those that steer its search."""

import math
from collections.abc import Iterable

from hypolog.errors import InputError, did_you_mean
from hypolog.task.aleph_program import Declaration
from hypolog.text.prolog_scanner import Statement
from hypolog.text.terms import Struct, Term, term_text, variables

_DEFAULTS: dict[str, Term] = {
    "clauselength": 4,
    "i": 2,
    "newvars": "inf",
    "language": "inf",
    "clauses": "inf",
    "noise": 0,
    "minacc": 0.0,
    "evalfn": "coverage",
}
_HONOURED = (*_DEFAULTS, "train_pos", "train_neg")
_TOLERANT_SCORES = (
    "accuracy", "auto_m", "compression", "entropy", "gini", "laplace", "mestimate", "pbayes", "wracc",
)  # fmt: skip
_OTHER_SCORES = ("user", "mse", "sd")
#: Settings of Aleph's that look like slips for those above.
_LOOKALIKES = ("cache_clauselength", "clauselength_distribution", "classes", "mingain", "minscore", "nodes")


class Settings:
    """The last value counts, as in Aleph."""

    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self.stated: dict[str, tuple[Term, Statement]] = {}
        for goal, at in declarations:
            match goal:
                case Struct("noset", (name,)):
                    self.stated.pop(str(name), None)
                case Struct("set" | "aleph_set", (str(name), value)) if not any(variables(value)):
                    self.stated[name] = value, at
                case Struct("set" | "aleph_set", _):
                    raise InputError("a setting is a name and a value, with no variable", at.place)
        self.values = _DEFAULTS | {name: value for name, (value, _) in self.stated.items()}
        self._score = self._checked_score()

    def bound(self, name: str, least: int = 1) -> float:
        """A whole number, or infinity."""
        value = self.values[name]
        if value in ("inf", Struct("+", ("inf",))):
            return math.inf
        if not isinstance(value, int) or value < least:
            raise self._error(name, f"{name} is a whole number from {least} up, or inf")
        return value

    @property
    def positives_only(self) -> bool:
        return self._score == "posonly"

    @property
    def noisy(self) -> bool:
        """A rule must pass both noise and minacc, so either can insist on an exact fit."""
        accuracy = self.values["minacc"]
        if not isinstance(accuracy, int | float) or not 0 <= accuracy <= 1:
            raise self._error("minacc", "minacc is a number from 0 to 1")
        allowed = {"noise": self.bound("noise", 0) > 0, "minacc": accuracy < 1}
        stated = [allows for name, allows in allowed.items() if name in self.stated]
        return all(stated) if stated else self._score in _TOLERANT_SCORES

    def not_applying(self) -> list[str]:
        names = [_with_hint(name) for name in self.stated if name not in _HONOURED]
        return [*names, f"evalfn {self._score}"] if self._score in _OTHER_SCORES else names

    def _checked_score(self) -> str:
        score, known = (
            term_text(self.values["evalfn"]),
            ("coverage", "posonly", *_TOLERANT_SCORES, *_OTHER_SCORES),
        )
        if score not in known:
            raise self._error("evalfn", f"{score} is not an evalfn of Aleph's", did_you_mean(score, known))
        return score

    def _error(self, name: str, cause: str, fix: str = "") -> InputError:
        return InputError(cause, self.stated[name][1].place, fix)


def _with_hint(name: str) -> str:
    hint = "" if name in _LOOKALIKES or name.startswith(("test_", "min")) else did_you_mean(name, _HONOURED)
    return f"{name} ({hint})" if hint else name
