"""Prints the report of `hypolog space`, and gives the exit status that it calls for."""

import json
import sys

from hypolog.errors import InputError, OutOfResources
from hypolog.presentation.space import report_json, report_lines
from hypolog.result.space import Lattice, SpaceReport
from hypolog.search.spaces.version_space import VersionSpace
from hypolog.text.output import replace_file


def show_report(report: SpaceReport, as_json: bool, with_effort: bool) -> None:
    if as_json:
        print(json.dumps(report_json(report), ensure_ascii=False))
    else:
        sys.stdout.writelines(f"{line}\n" for line in report_lines(report, with_effort))
    for remark in report.remarks:
        print(remark, file=sys.stderr)


def write_page(path: str, name: str, space: VersionSpace, report: SpaceReport) -> None:
    from hypolog.presentation.space_page import space_page

    lattice: Lattice | str
    try:
        lattice = "interrupted" if report.interrupted else space.lattice()
    except (InputError, OutOfResources) as reason:
        lattice = str(reason)
    replace_file(path, space_page(report, name, lattice))


def exit_status(report: SpaceReport) -> int:
    if report.conflict:
        return 1
    has_answer = report.specific or report.general or any(answer for _, answer in report.answers)
    return 0 if has_answer or report.specific.cut_by == "limit" else OutOfResources.exit_status
