"""From Aleph's files to a program that plain Prolog runs."""

import subprocess

import pytest

LAST = (
    """:- mode(1, final(+list, -item)).
    :- modeb(1, +list = [-item|-list]).
    :- modeb(1, +list = []).
    :- determination(final/2, final/2), determination(final/2, (=)/2).""",
    "final([a], a). final([a, b], b). final([c, a, d], d). final([b, b, a, c], c). final([d, c, a, e], e).",
    "final([a, b], a). final([c, a, d], a). final([c, a, d], c). final([a], b). final([b, c], a).",
    r"final([1, 2, 3, 4, 5, 6, 7], X), X == 7, \+ final([1, 2], 1)",
)
TERMS = (
    """:- modeh(1, invite(pair(+guest, +guest), yes)).
    :- modeb(1, likes(+guest, +guest)).
    :- modeb(1, not(rude(+guest))).
    :- modeb(1, age(+guest, years(-number))).
    :- modeb(1, +number > 17).
    :- set(clauselength, 5).
    :- determination(invite/2, likes/2), determination(invite/2, not/1).
    :- determination(invite/2, age/2), determination(invite/2, (>)/2).
    likes(a, b). likes(b, c). likes(c, d). likes(e, a). likes(d, a). likes(a, e). rude(d).
    age(a, years(20)). age(b, years(30)). age(c, years(40)). age(d, years(50)). age(e, years(3)).""",
    "invite(pair(a, b), yes). invite(pair(b, c), yes). invite(pair(d, a), yes).",
    "invite(pair(b, a), yes). invite(pair(c, d), yes). invite(pair(e, a), yes). invite(pair(a, b), no).",
    r"invite(pair(a, e), yes), \+ invite(pair(e, a), _)",
)
THRESHOLD = (
    """:- modeh(1, hot(+day)).
    :- modeb(1, degrees(+day, -degrees)).
    :- modeb(1, gteq(+degrees, #number)).
    :- determination(hot/1, degrees/2), determination(hot/1, gteq/2).
    gteq(X, Y) :- nonvar(Y), !, X >= Y.
    gteq(X, X).
    degrees(a, 30). degrees(b, 35). degrees(c, 41). degrees(d, 12). degrees(e, 29). degrees(f, 50).""",
    "hot(a). hot(b). hot(c).",
    "hot(d). hot(e).",
    r"hot(f), \+ hot(e)",
)


@pytest.mark.parametrize("task", [LAST, TERMS, THRESHOLD], ids=["recursion", "terms", "threshold"])
def test_the_standalone_program_runs(hypolog, tmp_path, task):
    *texts, goal = task
    for suffix, text in zip("bfn", texts, strict=True):
        (tmp_path / f"x.{suffix}").write_text(text)
    done = hypolog("learn", tmp_path / "x", "--standalone")
    assert (done.returncode, "warning" in done.stderr) == (0, False)
    (tmp_path / "out.pl").write_text(done.stdout)
    command = ["swipl", "-q", "-f", "none", "--on-warning=status", "-g", goal, "-t", "halt", "out.pl"]
    assert subprocess.run(command, cwd=tmp_path, timeout=30, check=False).returncode == 0
