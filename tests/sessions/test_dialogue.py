"""What a person can say to a session."""

import pytest

from hypolog.errors import InputError
from hypolog.search.sessions.session import Session
from hypolog.text.source import Source
from hypolog.text.terms import Struct
from sessions.models import EXAMPLES

FIRST, REST = "member(A, [A|_]).", "member(A, [_|B]) :- member(A, B)."
#: The second clause is false, and only a question can tell that it is not the first.
WRONG_LAST = Source("start.pl", "last([_|T], X) :- last(T, X).\nlast([X|_], X).\n")


@pytest.fixture
def member():
    with Session(EXAMPLES / "member.hyp", program=Source("start.pl", FIRST + "\n" + REST)) as session:
        session.tell("member(b, [a, b])")
        yield session


@pytest.fixture
def last(tmp_path):
    (tmp_path / "last.hyp").write_text("target last/2.")
    with Session(tmp_path / "last.hyp", program=WRONG_LAST) as session:
        assert session.tell("last([a, b, c], b)", False).question.text == "last([b, c], b)"
        yield session


def test_backtracing_removes_the_false_clause(last):
    (change,) = last.answer(False).changes
    assert change == ("removed", "last([A|_], A).", "gives the false last([b, c], b)")
    assert last.theory().questions == 1


def test_dont_know_is_not_asked_again_and_leaves_only_a_suspicion(last):
    turn = last.answer(None)
    assert turn.question is None
    assert "only suspected" in turn.changes[0].reason
    changes = last.tell("last([b, c], b)", False).changes
    assert [change.kind for change in changes] == ["added", "removed"]
    assert last.theory().clauses == ("last([_|A], B) :- last(A, B).",)


def test_a_correction_brings_back_the_clause_that_was_wrongly_blamed(last):
    assert last.answer(True).changes[0].clause == "last([_|A], B) :- last(A, B)."
    turn = last.say("not last([b, c], b).")
    assert turn.lines[0] == "Corrected: last([b, c], b) was taken to be true."
    assert last.theory().clauses == ("last([_|A], B) :- last(A, B).",)


def test_undo_asks_again_and_goes_back_to_the_start(last):
    start = last.theory().clauses
    last.answer(True)
    assert last.undo().question.text == "last([b, c], b)"
    assert last.theory().clauses == start
    assert last.undo().question is None
    assert last.theory().facts == 0
    with pytest.raises(InputError, match="nothing to undo"):
        last.undo()


def test_what_is_known_is_not_asked(last):
    last.undo()
    last.tell("last([c, d], c)", False)
    last.say("add last([X|_], X).")
    assert last.tell("last([a, c, d], c)", False).question is None
    assert last.theory().questions == 0


def test_commands_and_typos_leave_the_question_open(last):
    question = last.question
    assert "the theory proves last([a, b, c], b), which is false" in last.say("why").lines[0]
    for line in [
        "udno",
        "last([a",
        "lats([a], a)",
        "last(X, a)",
        "drop 7",
        "refine",
        "add last(A, B) :- nope(A)",
        "3",
        "last(" + "s(" * 200_000 + "0" + ")" * 200_000 + ", a)",
    ]:
        with pytest.raises(InputError):
            last.say(line)
    assert last.say("theory").question == question
    assert last.say("No.").changes


@pytest.mark.parametrize(
    "answer",
    ["[b, a]", "X = [b, a].", "reverse([a, b], [b, a])", [Struct("reverse", (["a", "b"], ["b", "a"]))]],
)
def test_instances_in_each_form_close_the_question(answer, tmp_path):
    (tmp_path / "task.hyp").write_text("target reverse/2. snoc(A, B, C) :- append(A, [B], C).")
    start = Source("start.pl", "reverse([H|T], R) :- reverse(T, U), snoc(U, H, R).")
    with Session(tmp_path / "task.hyp", program=start) as session:
        question = session.tell("reverse([c, a, b], [b, a, c])").question
        assert (question.text, question.is_ground) == ("reverse([a, b], X)", False)
        with pytest.raises(InputError, match="which instances"):
            session.answer(True)
        session.answer(answer)
        assert "% no other instance of reverse([a, b], X) is true" in session.say("facts").lines
        assert session.tell("reverse([a, b], [a])").lines[0].startswith("Corrected")


def test_why_and_why_not(member):
    assert member.why("member(b, [a, b])") == "member(b, [a, b])  by clause 2\n  member(b, [b])  by clause 1"
    assert member.say("why not member(c, [a]).").lines == (
        "member(c, [a]) is not proved",
        "  clause 2 needs member(c, [])",
        "    member(c, []) matches the head of no clause",
    )
    assert member.say("?- member(X, [a, b])").lines == ("member(a, [a, b]).", "member(b, [a, b]).")


def test_refinements_are_judged_by_the_facts(member):
    member.tell("member(c, [a, b])", False)
    refinements = {r.clause: r for r in member.refinements("member(X, [Y|Z])")}
    assert refinements[REST].support == 1 and refinements[REST].refuted_by is None
    assert refinements[FIRST].support == 0
    assert refinements["member(_, [_, _|_])."].refuted_by == "member(c, [a, b])"


def test_each_rival_fits_and_its_example_tells_it_apart(member):
    member.tell("member(c, [a, b])", False)
    rivals = member.rivals()
    assert rivals
    for rival in rivals[:2]:
        program = "\n".join({FIRST, REST, rival.new} - {rival.old})
        with Session(EXAMPLES / "member.hyp", program=Source("rival.pl", program)) as other:
            assert not other.tell("member(b, [a, b])").changes
            assert not other.tell("member(c, [a, b])", False).changes
            assert other.say(f"?- {rival.example}").lines == ("false." if rival.proved_now else "true.",)
        assert member.say(f"?- {rival.example}").lines == ("true." if rival.proved_now else "false.",)


def test_a_dropped_clause_stays_out_and_a_fact_can_be_forgotten(member):
    member.say("drop 2")
    assert REST not in member.theory().clauses
    member.forget("member(b, _)")
    assert member.say("facts").lines == ("Nothing is known yet.",)


def test_questions_that_lead_nowhere_come_to_an_end():
    with Session(EXAMPLES / "append.hyp") as session:
        turn = session.tell("append([a, b, c], [d, e], [c, e, a, d, b])")
        while turn.question:
            turn = session.answer(False)
        assert session.theory().questions == 30
        assert "many questions in a row" in turn.lines[-1]


def test_a_target_may_have_the_name_of_a_command(tmp_path):
    (tmp_path / "task.hyp").write_text("target add/3.")
    with Session(tmp_path / "task.hyp") as session:
        assert session.say("add(0, s(0), s(0)).").changes[0].clause == "add(_, A, A)."
