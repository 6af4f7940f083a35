"""Prints the report of `hypolog space`, and gives the exit status that it calls for."""

import json
import sys

from hypolog.cli.main import INTERRUPTED
from hypolog.errors import OutOfResources
from hypolog.presentation.space import report_json, report_lines
from hypolog.result.space import SpaceReport


def show_report(report: SpaceReport, as_json: bool, with_effort: bool) -> None:
    if as_json:
        print(json.dumps(report_json(report), ensure_ascii=False))
    else:
        sys.stdout.writelines(f"{line}\n" for line in report_lines(report, with_effort))
    for remark in report.remarks:
        print(remark, file=sys.stderr)


def exit_status(report: SpaceReport) -> int:
    if report.interrupted:
        return INTERRUPTED
    if report.conflict:
        return 1
    has_answer = report.specific or report.general or any(answer for _, answer in report.answers)
    return 0 if has_answer or report.specific.cut_by == "limit" else OutOfResources.exit_status
