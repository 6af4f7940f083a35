"""From the state of the searches to a result."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from hypolog.errors import OutOfResources
from hypolog.result.rules import Bounds, Ending, Learned, LearnedClause, Obstacle
from hypolog.search.rules.contest import Contest
from hypolog.search.rules.diagnosis import Twins
from hypolog.search.rules.engine import Checked, Engine, Target
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.remarks import task_remarks, trouble_remark
from hypolog.search.rules.wording import clause_text, rule_text
from hypolog.task.model import Task
from hypolog.text.terms import Var, struct, term_text

_MOST_LISTED = 100


class Summary:
    def __init__(self, task: Task, engine: Engine, contest: Contest) -> None:
        self._task, self._engine, self._contest = task, engine, contest
        self.remarks = list(task_remarks(task, engine))

    def result(self, ending: Ending) -> Learned:
        result = self._counted(ending)
        # The program and its counts are at hand. The rest needs a worker that still answers.
        with contextlib.suppress(OutOfResources, KeyboardInterrupt):
            return self._explained(result)
        return result

    def _counted(self, ending: Ending) -> Learned:
        engine, bias = self._engine, self._task.bias
        verdicts = self._contest.leaders()
        clauses = [clause for verdict in verdicts for clause in verdict.clauses]
        heads = {clause.rule.head.relation for clause in clauses}
        fn = sum(len(verdict.missed) for verdict in verdicts)
        fp = sum(verdict.errors for verdict in verdicts) - fn
        return Learned(
            tuple(map(self._learned_clause, clauses)),
            tp=sum(target.positives for target in engine.targets) - fn,
            fn=fn,
            tn=sum(target.negatives for target in engine.targets) - fp,
            fp=fp,
            optimal=False,
            ending=ending,
            bounds=Bounds(
                bias.max_variables,
                bias.max_body,
                bias.max_clauses,
                linked=self._contest.must_rule_out_links,
                constrained=bool(bias.filter or bias.banned or bias.type_limits),
                targets=len(engine.targets),
            ),
            exhaustive=False,
            declarations=tuple(
                line for t in engine.targets for line in _declarations(t, t.relation in heads)
            ),
            remarks=tuple(self.remarks),
            background=self._task.background.text,
        )

    def _learned_clause(self, clause: Checked) -> LearnedClause:
        engine, (head, *body) = self._engine, clause.texts
        typed = all(atom.relation in engine.type_words for atom in (clause.rule.head, *clause.rule.body))
        if typed and not engine.has_terms:
            text = rule_text(clause.rule, engine.type_words, engine.indirect)
        else:
            text = clause_text(head, body)
        is_target = clause.rule.head.relation in (target.relation for target in engine.targets)
        return LearnedClause(text, len(clause.texts), clause.covers if is_target else None)

    def _explained(self, result: Learned) -> Learned:
        contest, troubles = self._contest, self._engine.troubles()
        # The search saw the background as it really is.
        is_exact = not any(trouble.kind in ("cut_off", "stalled", "unbound") for trouble in troubles)
        is_exact = is_exact and not any(target.called_by_background for target in self._engine.targets)
        exhaustive = is_exact and result.ending == "finished" and all(s.exhaustive for s in contest.decisive)
        missed, covered, obstacles = [], [], list[Obstacle]()
        for learner in contest.learners:
            best, texts = learner.referee.best, learner.target.example_texts
            if not result.fits and not contest.linked_leads(learner):
                missed += texts("pos", best.missed[:_MOST_LISTED])
                covered += texts("neg", sorted(best.wrong + best.unfinished)[:_MOST_LISTED])
                obstacles += _obstacles(learner, contest.diagnoses[learner].twins if is_exact else [])
        # The searches count a term as a literal and `size` does not, so with terms they prove less.
        is_least = not self._engine.has_terms or result.size <= len(self._engine.targets)
        return replace(
            result,
            optimal=exhaustive and result.fits and is_least,
            exhaustive=exhaustive,
            missed=tuple(missed),
            wrongly_covered=tuple(covered),
            obstacles=tuple(dict.fromkeys(obstacles)),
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


def _obstacles(learner: Learner, all_twins: list[Twins]) -> Iterator[Obstacle]:
    target, given = learner.target, learner.referee.given
    contradictory = [positive for positive, _ in target.contradictions[:_MOST_LISTED]]
    yield from (Obstacle("contradiction", text) for text in target.example_texts("pos", contradictory))
    yield from (Obstacle("given", text) for text in target.example_texts("neg", given.wrong[:_MOST_LISTED]))
    twins = all_twins[:_MOST_LISTED]
    others = iter(target.example_texts("neg", [negative for _, negative in twins if negative is not None]))
    for text, (_, negative) in zip(target.example_texts("pos", [p for p, _ in twins]), twins, strict=True):
        yield Obstacle("isolated", text) if negative is None else Obstacle("twins", text, next(others))
