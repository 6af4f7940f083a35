"""What an oracle is asked."""

from typing import NamedTuple

from hypolog.text.terms import Term


class Question(NamedTuple):
    """Is a ground atom true? Or, of an atom with variables, which instances are?"""

    text: str
    goal: Term
    is_ground: bool
    #: Why the last answer to this question could not be read, if it could not.
    complaint: str = ""

    def __str__(self) -> str:
        return f"Is {self.text} true?" if self.is_ground else f"Which instances of {self.text} are true?"
