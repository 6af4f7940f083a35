"""From the state of the searches to a result."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from hypolog.errors import OutOfResources
from hypolog.result.rules import Bounds, Ending, Learned, LearnedClause, Obstacle, Shorter
from hypolog.search.rules.diagnosis import Twins
from hypolog.search.rules.engine import Checked, Target, Trouble
from hypolog.search.rules.noise.scores import Generality, verdict_counts
from hypolog.search.rules.remarks import slow_remark, task_remarks, trouble_remark
from hypolog.search.rules.run import Answer, Run
from hypolog.search.rules.wording import clause_text
from hypolog.task.model import Task
from hypolog.text.terms import Var, struct, term_text

_MOST_LISTED = 100_000
_MOST_OBSTACLES = 100


class Summary:
    def __init__(self, task: Task, run: Run) -> None:
        self._task, self._engine, self._run = task, run.engine, run
        self.remarks = list(task_remarks(task, run.engine, run.aim == "positives"))

    def result(self, ending: Ending) -> Learned:
        result = self._counted(ending)
        # The program and its counts are at hand. The rest needs a worker that still answers.
        with contextlib.suppress(OutOfResources, KeyboardInterrupt):
            return self._explained(result)
        return result

    def _counted(self, ending: Ending) -> Learned:
        task, targets, run = self._task, self._engine.targets, self._run
        verdicts = [answer.verdict for answer in run.answers]
        checked = [clause for verdict in verdicts for clause in verdict.clauses]
        heads = {clause.rule.head.relation for clause in checked}
        fn = sum(len(verdict.missed) for verdict in verdicts)
        is_labelled = run.aim != "positives"
        fp = (sum(verdict.errors for verdict in verdicts) - fn) * is_labelled
        result = Learned(
            tuple(map(self._learned_clause, checked)),
            tp=sum(target.positives for target in targets) - fn,
            fn=fn,
            tn=sum(target.negatives for target in targets) * is_labelled - fp,
            fp=fp,
            optimal=False,
            ending=ending,
            bounds=self._bounds(),
            exhaustive=False,
            aim=run.aim,
            generality=None if is_labelled else self._generality(),
            shorter=self._shorter(),
            declarations=tuple(line for t in targets for line in _declarations(t, t.relation in heads)),
            remarks=(*self.remarks, *self._search_remarks(bool(fn or fp))),
            fallback=task.fallback,
            background=task.background.text,
        )
        return replace(result, tables=task.schema.comment(result.program)) if task.schema else result

    def _search_remarks(self, has_errors: bool) -> Iterator[str]:
        shortening = self._run.shortening
        if shortening.put_off and (has_errors or self._run.aim != "fit"):
            yield slow_remark(shortening.put_off)
        for target, verdict in self._run.answers:
            score = shortening.scores[target] if target and verdict.clauses else None
            if (
                target
                and isinstance(score, Generality)
                and score.is_chance(verdict.size, *verdict_counts(score, verdict))
            ):
                yield f"{target.relation} has so few positives that its rules may hold by chance"

    def _bounds(self) -> Bounds:
        bias = self._task.bias
        return Bounds(
            bias.max_variables,
            bias.max_body,
            bias.max_clauses,
            linked=self._run.searched_links,
            constrained=bool(bias.filter or bias.banned or bias.type_limits),
            targets=len(self._engine.targets),
            extras=tuple(sorted(self._engine.extras)),
        )

    def _generality(self) -> tuple[int, int]:
        covered = instances = 0
        for target, verdict in self._run.answers:
            if target and isinstance(score := self._run.shortening.scores[target], Generality):
                covered += round(score.covered(*verdict_counts(score, verdict)))
                instances += score.instances
        return covered, instances

    def _shorter(self) -> Shorter | None:
        """Told only if the last few examples take most of the program."""
        answers = self._run.answers
        others = [self._run.shortening.best(target, verdict) for target, verdict in answers if target]
        size, errors = sum(other.size for other in others), sum(other.errors for other in others)
        is_far_shorter = size and 2 * (size + errors) <= sum(answer.verdict.size for answer in answers)
        return Shorter(size, errors) if is_far_shorter and len(others) == len(answers) else None

    def _learned_clause(self, clause: Checked) -> LearnedClause:
        head, *body = clause.texts
        is_target = clause.rule.head.relation in (target.relation for target in self._engine.targets)
        return LearnedClause(clause_text(head, body), clause.size, clause.covers if is_target else None)

    def _explained(self, result: Learned) -> Learned:
        run, engine = self._run, self._engine
        # With terms, modes are guessed as a matter of course, and nothing is called optimal.
        troubles = [t for t in engine.troubles() if t.kind != "outgrown" or not engine.has_terms]
        is_exact = self._saw_the_background(troubles)
        exhaustive = is_exact and result.ending == "finished" and run.is_exhaustive
        missed, covered = zip(*map(self._mistakes, run.answers), strict=True)
        obstacles = [
            obstacle
            for learner in (run.contest.learners if run.contest and not result.fits else ())
            if run.contest and not run.contest.linked_leads(learner)
            for obstacle in _obstacles(
                learner.target, run.contest.diagnoses[learner].twins if is_exact else []
            )
        ]
        # The searches count a term as a literal and `size` does not, so with terms they prove less.
        is_least = not engine.has_terms or result.size <= len(engine.targets)
        return replace(
            result,
            optimal=exhaustive and (result.fits or run.aim == "errors") and is_least,
            exhaustive=exhaustive,
            missed=tuple(text for texts in missed for text in texts),
            wrongly_covered=tuple(text for texts in covered for text in texts),
            obstacles=tuple(dict.fromkeys(obstacles)),
            remarks=(*result.remarks, *map(trouble_remark, troubles)),
        )

    def _saw_the_background(self, troubles: list[Trouble]) -> bool:
        is_called = any(target.called_by_background for target in self._engine.targets)
        return not is_called and not any(trouble.may_hide_answers for trouble in troubles)

    def _mistakes(self, answer: Answer) -> tuple[list[str], list[str]]:
        target, verdict = answer
        if not target or not verdict.errors:
            return [], []
        wrong = sorted(verdict.wrong + verdict.unfinished) if self._run.aim != "positives" else []
        texts = target.example_texts
        return texts("pos", verdict.missed[:_MOST_LISTED]), texts("neg", wrong[:_MOST_LISTED])


def _declarations(target: Target, has_rules: bool) -> Iterator[str]:
    name, arity = target.relation
    if target.built_in:
        yield f":- redefine_system_predicate({term_text(struct(name, *[Var('_')] * arity))})."
    if target.partly_given:
        yield f":- multifile({term_text(name)}/{arity})."
    elif not has_rules:
        yield f":- dynamic({term_text(name)}/{arity})."


def _obstacles(target: Target, all_twins: list[Twins]) -> Iterator[Obstacle]:
    contradictory = [positive for positive, _ in target.contradictions[:_MOST_OBSTACLES]]
    yield from (Obstacle("contradiction", text) for text in target.example_texts("pos", contradictory))
    given = target.given.wrong[:_MOST_OBSTACLES]
    yield from (Obstacle("given", text) for text in target.example_texts("neg", given))
    twins = all_twins[:_MOST_OBSTACLES]
    others = iter(target.example_texts("neg", [negative for _, negative in twins if negative is not None]))
    for text, (_, negative) in zip(target.example_texts("pos", [p for p, _ in twins]), twins, strict=True):
        yield Obstacle("isolated", text) if negative is None else Obstacle("twins", text, next(others))
