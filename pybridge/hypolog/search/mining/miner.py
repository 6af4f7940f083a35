"""Mines a log: learns templates from the lines that none explains, then gives every line its template."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfTime
from hypolog.result.mining import Finding, MinedLog, ParsedBlock, ParsedLine
from hypolog.search.executor import Executor, InProcess, Resident, open_executor
from hypolog.search.mining import shards
from hypolog.search.mining.catalogue import Catalogue
from hypolog.search.mining.collection import MAX_SINGLE_LINES, Collection
from hypolog.search.mining.layouts import Layouts
from hypolog.search.mining.masking import Layout
from hypolog.search.mining.summary import CAPACITY, Sampling, Summariser, Summary, summarise
from hypolog.search.mining.tally import Tally
from hypolog.task.log import Block, Log, LogSource
from hypolog.task.log_templates import LEFTOVER, Template

_MOST_ROUNDS = 4
_NEVER = Deadline()
_Digest = TypeVar("_Digest")


def mine(
    source: LogSource,
    templates: str | Path | Iterable[Template] = (),
    *,
    counter_examples: Iterable[str] = (),
    multiline: bool = False,
    frozen: bool = False,
    stream: bool = False,
    deadline: Deadline | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> MinedLog:
    """The templates of a file (by its name) or of any iterable of strings, with their counts.

    It starts from `templates`, which may name a saved file. With `frozen` it learns no others. With `stream`
    it reads the lines only once and learns as it goes, so their order matters. Otherwise blocks of lines may
    be shared among `jobs` processes, or over the Dask cluster at `scheduler`.
    """
    settings = Settings(tuple(counter_examples), frozen, stream, jobs=jobs, scheduler=scheduler)
    mining = Mining(Log(source, multiline), loaded(templates), settings, deadline or _NEVER)
    for _ in mining.digests(len):
        pass
    return mining.result()


def parse_log(
    source: LogSource, templates: str | Path | Iterable[Template] | None = None, *, multiline: bool = False
) -> Iterator[ParsedLine]:
    """Each line with its template and values, in order. Without `templates`, they are mined first."""
    settings = Settings(frozen=templates is not None, details=False)
    mining = Mining(Log(source, multiline), loaded(templates or ()), settings, _NEVER)
    for block in mining.blocks():
        yield from block.lines()
    if mining.result().interrupted:
        raise KeyboardInterrupt


def loaded(templates: str | Path | Iterable[Template]) -> Iterable[Template]:
    if not isinstance(templates, str | Path):
        return templates
    from hypolog.task.template_file import load_templates

    return load_templates(templates)


@dataclass(frozen=True)
class Settings:
    counter_examples: Sequence[str] = ()
    frozen: bool = False
    stream: bool = False
    details: bool = True
    """Whether the result has examples and kinds."""
    widening: bool = True
    """Whether new lines may make a given template more general, or take lines from it."""
    report: Callable[[str], object] = len
    """Is told of the progress."""
    jobs: int | None = None
    scheduler: str | None = None


class Mining:
    """One run. Walk `blocks` or `digests` once; `result` then tells of all that was read."""

    def __init__(self, log: Log, given: Iterable[Template], settings: Settings, deadline: Deadline) -> None:
        self._log, self._settings, self._deadline = log, settings, deadline
        self._collection = Collection(given, settings.widening)
        self._tally = Tally(settings.details)
        self._layouts = Layouts()
        self._finished, self._interrupted = True, False
        if settings.stream and (settings.scheduler is not None or (settings.jobs or 1) > 1):
            raise InputError(
                "--stream learns line after line, so it goes with neither --jobs nor --scheduler"
            )

    def blocks(self) -> Iterator[ParsedBlock]:
        return self.digests(_whole)

    def digests(self, digest: Callable[[ParsedBlock], _Digest]) -> Iterator[_Digest]:
        """What `digest` makes of each block. With several jobs it runs in the workers, so it must pickle."""
        settings = self._settings
        with closing(self._log), open_executor(settings.jobs, settings.scheduler) as executor:
            try:
                yield from (
                    map(digest, self._streamed()) if settings.stream else self._in_passes(executor, digest)
                )
            except OutOfTime:
                self._finished = False
            except KeyboardInterrupt:
                self._finished, self._interrupted = False, True

    def result(self) -> MinedLog:
        collection = self._collection
        if not self._finished and self._tally.lines < sum(collection.estimates.values()):
            findings = [
                Finding(t, collection.estimates.get(t.id, 0), t.example, (), t.id not in collection.given)
                for t in collection.templates
            ]
        else:
            findings = self._tally.findings(collection.templates, collection.given, collection.successors)
        findings.sort(key=lambda finding: (-finding.lines, finding.template.id))
        return MinedLog(tuple(findings), self._finished, self._interrupted, collection.unsplit)

    def _in_passes(self, executor: Executor, digest: Callable[[ParsedBlock], _Digest]) -> Iterator[_Digest]:
        if not self._settings.frozen:
            self._learn(executor)
        if self._settings.counter_examples:
            self._split(self._summary(executor, Sampling(), ignoring=False))
        once = self._settings.frozen and not self._settings.counter_examples
        blocks = (self._log.arrivals if once else self._log.blocks)(self._deadline)
        if isinstance(executor, InProcess):
            yield from (digest(self._counted(self._parsed(block))) for block in blocks)
            return
        collection = self._collection
        parser = Resident(
            shards.Parser,
            collection.templates,
            collection.given,
            collection.fixed,
            self._settings.details,
            digest,
        )
        work = ((block, self._layouts.take(block)) for block in blocks)
        for tally, digested in executor.map(shards.Parser.parse, work, self._deadline, parser):
            self._tally.absorb(tally)
            self._report_count()
            yield digested

    def _learn(self, executor: Executor) -> None:
        """One round is enough unless the log has more skeletons than a summary holds."""
        sampling = Sampling()
        for _ in range(_MOST_ROUNDS):
            summary = self._summary(executor, sampling, ignoring=True)
            self._settings.report(f"learning from {len(summary.sketches):,} kinds of line")
            before = self._collection.recurring_lines
            if not self._collection.learn(summary, self._deadline) or not summary.dropped:
                break
            if not self._finished:
                break
            sampled = summary.lines - sum(summary.dropped.values())
            is_noise = 2 * (self._collection.recurring_lines - before) < sampled
            if is_noise and not summary.dropped_a_frequent_skeleton:
                break
            sampling = Sampling(CAPACITY // 10 if is_noise else CAPACITY, summary.dropped)

    def _summary(self, executor: Executor, sampling: Sampling, ignoring: bool) -> Summary:
        summariser = Summariser(sampling)
        try:
            for block, layout in self._summarised(executor, summariser, sampling, ignoring):
                if layout is not None:
                    self._layouts.keep(block, layout)
                self._settings.report(f"learning: {block.numbers[-1]:,} lines read")
                if self._deadline.elapsed > self._deadline.remaining:  # matching needs time too
                    self._finished = False
                    break
        except (OutOfTime, KeyboardInterrupt):
            if ignoring and not self._collection.estimates:
                self._collection.learn(summariser.summary(), Deadline(1))  # the best answer so far
            raise
        return summariser.summary()

    def _summarised(
        self, executor: Executor, summariser: Summariser, sampling: Sampling, ignoring: bool
    ) -> Iterator[tuple[Block, Layout | None]]:
        """Each block once it is in the summary. One job adds to it directly, which is faster than merging."""
        blocks = self._log.blocks(self._deadline)
        if isinstance(executor, InProcess):
            catalogue = self._collection.catalogue if ignoring else Catalogue(())
            yield from (
                (block, shards.sift(block, catalogue, summariser, self._deadline)) for block in blocks
            )
            return
        sent: deque[Block] = deque()

        def sending() -> Iterator[Block]:
            for block in blocks:
                sent.append(block)
                yield block

        sifter = Resident(shards.Sifter, self._collection.templates if ignoring else [], sampling)
        for summary, layout in executor.map(shards.Sifter.summary, sending(), self._deadline, sifter):
            summariser.absorb(summary)
            yield sent.popleft(), layout

    def _split(self, summary: Summary) -> None:
        self._collection.split(self._settings.counter_examples, list(summary.sample_lines()), self._deadline)

    def _streamed(self) -> Iterator[ParsedBlock]:
        for block in self._log.arrivals(self._deadline):
            parsed = self._parsed(block)
            changed = self._learn_from_leftover(parsed)
            if self._settings.counter_examples and (changed or not self._tally.lines):
                self._split(summarise(block.entries))
                changed = True
            yield self._counted(self._parsed(block) if changed else parsed)

    def _learn_from_leftover(self, block: ParsedBlock) -> bool:
        last = block.matches[-1]
        if (
            self._settings.frozen
            or last.template is not LEFTOVER
            or len(self._collection) >= MAX_SINGLE_LINES
        ):
            return False
        return self._collection.learn(summarise([block.entries[at] for at in last.positions]), self._deadline)

    def _parsed(self, block: Block) -> ParsedBlock:
        collection, layout = self._collection, self._layouts.take(block)
        return shards.parsed(block, layout, collection.catalogue, collection.given, self._deadline)

    def _counted(self, block: ParsedBlock) -> ParsedBlock:
        self._tally.add(block)
        self._report_count()
        return block

    def _report_count(self) -> None:
        self._settings.report(f"{self._tally.lines:,} lines matched with {len(self._collection):,} templates")


def _whole(block: ParsedBlock) -> ParsedBlock:
    return block
