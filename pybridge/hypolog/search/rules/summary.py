"""From the state of the searches to a result."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from hypolog.errors import OutOfResources
from hypolog.result.rules import Bounds, Ending, Learned, LearnedClause, Obstacle
from hypolog.search.rules.diagnosis import Diagnosis
from hypolog.search.rules.engine import Engine, Target
from hypolog.search.rules.remarks import task_remarks, trouble_remark
from hypolog.search.rules.wording import rule_text
from hypolog.task.model import Task
from hypolog.text.terms import Var, struct, term_text

_MOST_LISTED = 100


class Summary:
    def __init__(self, task: Task, engine: Engine, diagnoses: list[Diagnosis]) -> None:
        self._task, self._engine, self._diagnoses = task, engine, diagnoses
        self._learners = [diagnosis.learner for diagnosis in diagnoses]
        self.remarks = list(task_remarks(task, engine))

    def result(self, ending: Ending) -> Learned:
        result = self._counted(ending)
        # The program and its counts are at hand. The rest needs a worker that still answers.
        with contextlib.suppress(OutOfResources, KeyboardInterrupt):
            return self._explained(result)
        return result

    def _counted(self, ending: Ending) -> Learned:
        engine, bias = self._engine, self._task.bias
        verdicts = [learner.referee.best for learner in self._learners]
        fn = sum(len(verdict.missed) for verdict in verdicts)
        fp = sum(verdict.errors for verdict in verdicts) - fn
        return Learned(
            tuple(
                LearnedClause(rule_text(rule, engine.type_words, engine.indirect), rule.size, count)
                for verdict in verdicts
                for rule, count in verdict.rules
            ),
            tp=sum(target.positives for target in engine.targets) - fn,
            fn=fn,
            tn=sum(target.negatives for target in engine.targets) - fp,
            fp=fp,
            optimal=False,
            ending=ending,
            bounds=Bounds(bias.max_variables, bias.max_body, bias.max_clauses),
            exhaustive=False,
            declarations=tuple(
                line
                for target, verdict in zip(engine.targets, verdicts, strict=True)
                for line in _declarations(target, bool(verdict.rules))
            ),
            remarks=tuple(self.remarks),
            background=self._task.background.text,
        )

    def _explained(self, result: Learned) -> Learned:
        troubles = self._engine.troubles()
        exhaustive = (
            result.ending == "finished"
            and all(learner.exhaustive for learner in self._learners)
            and not any(trouble.kind in ("cut_off", "stalled", "unbound") for trouble in troubles)
            and not (self._task.bias.recursion or self._task.bias.invention)
        )
        missed, covered = [], []
        for learner in self._learners:
            best, texts = learner.referee.best, learner.target.example_texts
            missed += texts("pos", best.missed[:_MOST_LISTED])
            covered += texts("neg", sorted(best.wrong + best.unfinished)[:_MOST_LISTED])
        return replace(
            result,
            optimal=exhaustive and result.fits,
            exhaustive=exhaustive,
            missed=tuple(missed),
            wrongly_covered=tuple(covered),
            obstacles=tuple(dict.fromkeys(o for diagnosis in self._diagnoses for o in _obstacles(diagnosis))),
            remarks=(*result.remarks, *map(trouble_remark, troubles)),
        )


def _declarations(target: Target, has_rules: bool) -> Iterator[str]:
    name, arity = target.relation
    if target.built_in:
        yield f":- redefine_system_predicate({term_text(struct(name, *[Var('_')] * arity))})."
    if target.partly_given:
        yield f":- multifile({term_text(name)}/{arity})."
    elif not has_rules:
        yield f":- dynamic({term_text(name)}/{arity})."


def _obstacles(diagnosis: Diagnosis) -> Iterator[Obstacle]:
    target, given = diagnosis.learner.target, diagnosis.learner.referee.given
    contradictory = [positive for positive, _ in target.contradictions[:_MOST_LISTED]]
    yield from (Obstacle("contradiction", text) for text in target.example_texts("pos", contradictory))
    yield from (Obstacle("given", text) for text in target.example_texts("neg", given.wrong[:_MOST_LISTED]))
    twins = diagnosis.twins[:_MOST_LISTED]
    others = iter(target.example_texts("neg", [negative for _, negative in twins if negative is not None]))
    for text, (_, negative) in zip(target.example_texts("pos", [p for p, _ in twins]), twins, strict=True):
        yield Obstacle("isolated", text) if negative is None else Obstacle("twins", text, next(others))
