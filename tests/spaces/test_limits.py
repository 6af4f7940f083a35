"""What a space says at the edges: of its time, of its values, and of what a file keeps."""

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.spaces import listing
from hypolog.search.spaces.survey import Wishes, survey
from hypolog.search.spaces.version_space import VersionSpace


class StoppedClock(Deadline):
    elapsed = 0.0


def test_a_list_ends_while_there_is_time_to_write_it(monkeypatch):
    slots, objects = ", ".join("#" * 100), ", ".join(f"o{number}" for number in range(100))
    text = f"open p/101. space t(Y) <-> forall #: p(Y, {slots}). t(a). not p(a, {objects})."
    space = VersionSpace(text, deadline=StoppedClock(100))
    assert len(space.specific()) == 4950
    monkeypatch.setattr(listing, "_SECONDS_PER_CHARACTER", 1e-3)
    specific, general = space.boundaries(["specific", "general"])
    assert (specific.cut_by, general.cut_by) == ("timeout", None)
    assert 100 < len(specific) < 300


def test_a_conflict_is_minimal_in_a_column_of_names_and_numbers():
    space = VersionSpace("space attributes t(A, B). t(1, 2). t(3, 4). t(2, 7). not t(5, 4). not t(many, 90).")
    assert len(space.conflict().examples) == 3


def test_an_empty_space_mentions_missing_values():
    report = survey(VersionSpace("space attributes t(A). t(a). t('?'). not t(b)."), Wishes())
    assert report.conflict
    assert "Missing values: 1" in report.remarks[0]


def test_fillings_that_only_reorder_literals_are_not_compared():
    text = "space t(Y) <-> exists #: e(Y, #, #) & e(Y, #, #) & e(Y, #, #) & e(Y, #, #). t(a). e(a, 1, 2)."
    with VersionSpace(text, deadline=Deadline(30)) as space:
        assert space.has_converged()


def test_boolean_concepts_over_all_numbers_do_not_converge():
    with pytest.raises(InputError, match="finitely many"):
        VersionSpace("space boolean t(A). attribute A: integer. t(1). not t(2).").has_converged()


def test_convergence_over_the_values_seen_says_so():
    assert "every value of A" in VersionSpace("space boolean t(A). t(red). t(blue).").problem.remarks[0]
    assert not VersionSpace("space boolean t(A). t(0). not t(1).").problem.remarks


def test_a_saved_space_keeps_the_chosen_target(tmp_path):
    (path := tmp_path / "two.hyp").write_text(
        "hypothesis a: t(X) <-> p(X). hypothesis b: u(X) <-> p(X). p(a). u(a)."
    )
    VersionSpace.load(path, target="u").save(tmp_path / "saved.hyp")
    assert VersionSpace.load(tmp_path / "saved.hyp").pick() == "u(X) <-> p(X)"


def test_bad_arguments_are_refused():
    space = VersionSpace("space attributes t(A). t(a).")
    with pytest.raises(InputError, match="no boundary S"):
        space.pick("S")
    with pytest.raises(InputError, match="limit cannot be -3"):
        space.specific(-3)


def test_a_boolean_boundary_is_not_written_past_the_deadline():
    space = VersionSpace("space boolean t(A, B). t(1, 2).")
    space.deadline = Deadline(0)
    assert space.specific().cut_by == "timeout"


@pytest.mark.parametrize(
    "text",
    [
        "space conjunctions t(X) <-> exists A, B, C: p(X, #) & q(#, #) & not r(#). not t(a).",
        "space t(Y) <-> exists #: p(Y, #, #, #, #, #, #, #, #) & Y != b. t(a). p(a, 1, 1, 1, 1, 1, 1, 1, 2).",
    ],
)
def test_past_its_budget_a_count_of_tested_members_is_an_estimate(text):
    with VersionSpace(text) as space:
        estimate, count = space.count(budget=1), space.count()
    assert (estimate.exact, count.exact) == (False, True)
    assert int(estimate) == pytest.approx(int(count), rel=0.25)
