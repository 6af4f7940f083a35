"""What the evidence says of each hypothesis, and how the hypotheses compare."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hypolog.result.display import displayed
from hypolog.task.document import Example
from hypolog.text.formulas import Formula
from hypolog.text.syntax import Hypothesis
from hypolog.text.terms import Term


class Refutation(NamedTuple):
    #: The definition cannot classify all of these as they are labelled.
    examples: tuple[Example, ...]
    #: Values of the definition's variables. A variable such as _1 is an object that is not mentioned.
    bindings: Mapping[str, Term]
    #: If it is direct, what the evidence makes true. Otherwise, demands of the definition that clash.
    reasons: tuple[Formula, ...]
    #: The evidence alone shows that the definition misclassifies the one example.
    is_direct: bool


class Verdict(NamedTuple):
    hypothesis: Hypothesis
    #: `undecided` means that the test was stopped.
    verdict: Literal["refuted", "unrefuted", "undecided"]
    witness: Refutation | None = None
    #: The test was complete: an unrefuted hypothesis is true in some structure that fits the evidence.
    complete: bool = False
    #: It is proved that no finite evidence could refute it, except what `proviso` names.
    irrefutable: bool = False
    proviso: str = ""

    @property
    def name(self) -> str:
        return self.hypothesis.name


class Comparison(NamedTuple):
    """Whether `general` is as general as `specific`, in each of the two senses. None is undecided."""

    general: str
    specific: str
    by_entailment: bool | None = None
    by_extension: bool | None = None
    #: Objects of which `specific` holds and `general` does not.
    exception: tuple[Term, ...] | None = None


@displayed
class Check(NamedTuple):
    verdicts: tuple[Verdict, ...]
    #: Each ordered pair of hypotheses about one target.
    comparisons: tuple[Comparison, ...]
    remarks: tuple[str, ...] = ()
    #: Why the work ended early, if it did.
    stopped: str = ""
    interrupted: bool = False
