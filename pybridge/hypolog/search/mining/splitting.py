"""Counter-examples: lines that a template matches, but that are another message."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from hypolog.deadline import Deadline
from hypolog.result.mining import Matches
from hypolog.search.mining.catalogue import Catalogue
from hypolog.search.mining.drafting import Draft
from hypolog.search.mining.kinds import kind_of
from hypolog.task.log_templates import LEFTOVER, Template

_INCIDENTAL = ("time", "date", "month", "weekday")


def splits(
    catalogue: Catalogue, counter_examples: Sequence[str], samples: Sequence[str], deadline: Deadline
) -> Iterator[Draft]:
    """For each counter-example, the template that takes it now, with one variable set to its value there.

    That is more specific, so it wins all lines with this value. `samples` show which values there are.
    """
    rivals = [template.example for template in catalogue.templates if template.example is not None]
    seen = _values_by_variable(catalogue.match([*samples, *rivals], deadline))
    for template, positions, rows, _ in catalogue.match(counter_examples, deadline):
        if template == LEFTOVER or template.pinned:
            continue
        for position, row in zip(positions, rows, strict=True):
            values = dict(zip(template.fields, row, strict=True))
            if name := _telling_variable(values, seen[template]):
                pattern = template.pattern.substitute({name: values[name]})
                example = counter_examples[position]
                yield Draft(pattern, template.optional - {name}, 0, example, template.wordless - {name})


def _values_by_variable(matches: Iterable[Matches]) -> dict[Template, dict[str, set[str]]]:
    seen: dict[Template, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for template, _, rows, _ in matches:
        for name, column in zip(template.fields, zip(*rows, strict=True), strict=True):
            seen[template][name].update(column)
    return seen


def _telling_variable(values: dict[str, str], seen: dict[str, set[str]]) -> str | None:
    """Wording is more likely to tell messages apart than a number is, and few alternatives than many."""

    def implausibility(name: str) -> tuple[bool, bool, bool, int]:
        value, others = values[name], seen[name] | {values[name]}
        is_wording = not any(map(str.isdigit, value))
        return kind_of([value]) in _INCIDENTAL, not is_wording, kind_of([value]) == "level", len(others)

    # A saved template cannot hold bytes that are not UTF-8.
    usable = [n for n, v in values.items() if seen[n] - {v} and not any("\ud800" <= c <= "\udfff" for c in v)]
    return min(reversed(usable), key=implausibility, default=None)
