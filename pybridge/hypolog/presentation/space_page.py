"""A version space as a page."""

from hypolog.presentation.lattice import lattice_svg
from hypolog.presentation.page import (
    MOST_ROWS,
    Html,
    code,
    drawing,
    figures,
    listing,
    note,
    page,
    remarks_section,
    section,
    table,
    tag,
)
from hypolog.presentation.space import CUTS, conflict_lines, question_lines
from hypolog.result.space import Boundary, Lattice, SpaceReport


def space_page(report: SpaceReport, name: str, lattice: Lattice | str) -> str:
    """In place of the `lattice` may stand the reason why there is none."""
    headline = figures(
        ("Members", report.count or "not counted"),
        ("Most specific", _count(report.specific)),
        ("Most general", _count(report.general)),
        ("Positive examples", f"{report.positives:,}"),
        ("Negative examples", f"{report.negatives:,}"),
    )
    if report.conflict:
        parts = [section("The conflict", tag("pre", "\n".join(conflict_lines(report.conflict))))]
    else:
        parts = [
            _boundary("S, the most specific", report.specific),
            _boundary("G, the most general", report.general),
        ]
    picture = (
        note(f"It is not drawn: {lattice}.") if isinstance(lattice, str) else drawing(lattice_svg(lattice))
    )
    return page(
        f"The version space of {name}",
        f"{report.language[0].upper()}{report.language[1:]}.",
        headline,
        tag("p", "Converged: one hypothesis is left.") if report.converged else None,
        *parts,
        section(
            "The lattice",
            note("More general hypotheses stand higher.") if isinstance(lattice, Lattice) else None,
            picture,
        ),
        *_answers(report),
        remarks_section(report.remarks),
    )


def _count(boundary: Boundary) -> str:
    return f"{len(boundary):,}{'' if boundary.complete else ' listed'}"


def _boundary(title: str, boundary: Boundary) -> Html:
    members = listing([code(text) for text in boundary.definitions[:MOST_ROWS]], len(boundary))
    return section(
        title, members, note(f"The list is cut short: {CUTS[boundary.cut_by]}.") if boundary.cut_by else None
    )


def _answers(report: SpaceReport) -> list[Html]:
    sections = []
    if report.pick:
        sections.append(section("One pick", code(report.pick)))
    if report.answers:
        rows = [(code(case), answer or "not decided in time") for case, answer in report.answers]
        sections.append(section("Cases", table(["Case", "The members say"], rows)))
    if report.question:
        sections.append(
            section("The next question", *(tag("p", line) for line in question_lines(report.question)))
        )
    return sections
