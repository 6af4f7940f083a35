"""A session's theory, as a Prolog program or as JSON."""

from dataclasses import asdict
from typing import Any

from hypolog.result.session import Theory
from hypolog.text.english import counted


def theory_text(theory: Theory) -> str:
    """The program, with the summary in comments."""
    encoding = "" if theory.program.isascii() else ":- encoding(utf8).\n"
    return encoding + theory.program + "".join(f"% {line}\n" for line in _summary(theory))


def theory_json(theory: Theory) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(theory).items() if value is not None}
    del fields["directives"]
    return {"program": theory_text(theory), "fits": theory.fits, **fields}


def _summary(theory: Theory) -> list[str]:
    verb = "Agrees" if theory.fits else "Does not agree"
    facts, questions = counted(theory.facts, "known fact"), counted(theory.questions, "question")
    lines = [f"{verb} with the {facts}, after {questions}."]
    lines += [f"{fault[0].upper()}{fault[1:]}." for fault in theory.faults]
    lines += theory.remarks
    if theory.tests:
        found = counted(theory.counter_examples, "counter-example")
        lines.append(f"Tried on {counted(theory.tests, 'case')} of the oracle, which gave {found}.")
    if not theory.settled:
        lines.append("The session ended before its work was done.")
    if theory.visits is not None:
        lines.append(
            f"The search made {counted(theory.visits, 'visit')} to clauses; {theory.repeats:,} were repeats."
        )
    return lines
