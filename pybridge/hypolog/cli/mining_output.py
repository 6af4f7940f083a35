"""Prints what `pattern mine` finds, line by line as it goes or template by template at the end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from hypolog.cli.printing import print_lines, remark
from hypolog.presentation import mining as shown
from hypolog.presentation.patterns import stray_byte_remarks
from hypolog.result.mining import MinedLog, ParsedBlock
from hypolog.text.lines import Lines

if TYPE_CHECKING:
    from hypolog.presentation.mining_page import Samples


#: The text to print, and the block itself if it is still needed.
Digest = tuple[list[str], ParsedBlock | None]


@dataclass(frozen=True)
class Digester:
    """It may run in a worker, and one long text travels faster than its lines."""

    form: str | None
    only_new: bool
    keeps_block: bool

    def __call__(self, block: ParsedBlock) -> Digest:
        lines = self._lines(block) if self.form else []
        return ["\n".join(lines)] if lines else [], block if self.keeps_block else None

    def _lines(self, block: ParsedBlock) -> list[str]:
        if self.form == "text":
            return shown.new_lines(block)
        return (shown.json_lines if self.form == "json" else shown.csv_lines)(block, self.only_new)


class MiningOutput:
    def __init__(
        self, form: Literal["text", "json", "csv"], summary: bool, only_new: bool, report_file: str | None
    ) -> None:
        self._form, self._only_new, self._report_file = form, only_new, report_file
        self.by_line = (form != "text" or only_new) and not summary
        self.is_list = self.by_line and form == "text" and not report_file
        """Whether it is only the new lines, as they are."""
        self.digester = Digester(form if self.by_line else None, only_new, bool(report_file))
        self._header = [shown.CSV_HEADER] if form == "csv" else []
        self._samples: Samples | None = None
        if report_file:
            from hypolog.presentation import mining_page

            self._samples = mining_page.Samples()

    def add(self, digest: Digest) -> None:
        text, block = digest
        if self._samples is not None and block is not None:
            self._samples.add(block)
        if self.by_line:
            self._print_header()
            print_lines(text)

    def finish(self, mined: MinedLog, lines: Lines, noun: str, given: bool) -> None:
        self._print_header()
        findings = [f for f in mined.findings if not self.by_line and (f.is_new or not self._only_new)]
        print_lines(list((shown.summary_lines if self._form == "json" else shown.table_lines)(findings)))
        remarks = [*stray_byte_remarks(lines), *shown.remarks(mined, lines.name, noun, given)]
        remark(remarks)
        if self._report_file and self._samples is not None:
            from hypolog.presentation.mining_page import mined_page
            from hypolog.text.output import replace_file

            replace_file(self._report_file, mined_page(mined, lines.name, self._samples, remarks))

    def _print_header(self) -> None:
        print_lines(self._header)
        self._header = []
