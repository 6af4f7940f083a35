"""A result in the forms that the commands' options give."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hypolog.errors import InputError, OutOfResources, Place
from hypolog.presentation.display import result_json
from hypolog.presentation.page import MOST_ROWS
from hypolog.presentation.records import records
from hypolog.result.check import Check
from hypolog.result.collapse import Pairs
from hypolog.result.evaluation import Evaluation, Predictions
from hypolog.result.limit import Duel, Run, Thesis
from hypolog.result.mining import Matches, MinedLog, ParsedBlock
from hypolog.result.rules import Learned
from hypolog.result.space import Lattice, SpaceReport
from hypolog.text.output import replace_file

if TYPE_CHECKING:
    from pandas import DataFrame

    from hypolog.presentation.mining_page import Samples
    from hypolog.search.spaces.version_space import VersionSpace


def to_json(result: object) -> Any:
    """What `--json` prints, as dicts and lists."""
    return json.loads(json.dumps(result_json(result)))


def to_frame(result: Learned | Predictions | Evaluation | Check | Pairs | MinedLog | Run) -> "DataFrame":
    """A row for each rule, prediction, fold, verdict, pair, template or step. It needs pandas."""
    from pandas import DataFrame

    header, rows = records(result)
    return DataFrame(rows, columns=list(header))


def save_report(
    path: str | Path,
    result: "Learned | MinedLog | SpaceReport | VersionSpace | Run | list[Run] | Duel | Thesis",
    name: str = "the data",
) -> None:
    """Write the page that `--report` does, in which the input is called `name`."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError("a report is saved as .html", Place(str(path)), "Change the name's ending.")
    replace_file(path, _page(result, name))


def _page(result: object, name: str) -> str:
    from hypolog.presentation import limit_page, mining_page, rules_page, space_page
    from hypolog.search.spaces.survey import Wishes, survey
    from hypolog.search.spaces.version_space import VersionSpace

    match result:
        case Learned():
            return rules_page.learned_page(result, name)
        case MinedLog():
            return mining_page.mined_page(result, name, _samples(result))
        case SpaceReport():
            return space_page.space_page(result, name, "only a VersionSpace has one")
        case VersionSpace():
            return space_page.space_page(survey(result, Wishes(MOST_ROWS)), name, _lattice(result))
        case Run():
            return limit_page.runs_page([result])
        case list([Run(), *_]):
            return limit_page.runs_page(result)
        case Duel():
            return limit_page.duel_page(result)
        case Thesis():
            return limit_page.thesis_page(result)
    raise TypeError(f"a {type(result).__name__} has no report")


def _lattice(space: "VersionSpace") -> Lattice | str:
    try:
        return space.lattice()
    except (InputError, OutOfResources) as reason:
        return str(reason)


def _samples(mined: MinedLog) -> "Samples":
    """The log is gone, so each template has only its example, with no line number."""
    from hypolog.presentation.mining_page import Samples
    from hypolog.search.mining.miner import parse_log

    samples = Samples()
    examples = [finding.example for finding in mined.findings[:MOST_ROWS] if finding.example is not None]
    for line in parse_log(examples, mined.templates):
        samples.add(ParsedBlock([line.text], [0], [Matches(line.template, [0], [line.values])]))
    return samples
