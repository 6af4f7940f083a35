"""Wrong labels, and positives alone."""

import signal
from itertools import product
from random import Random

import pytest

from hypolog.presentation.rules import program_text
from hypolog.search.rules.learning import learn
from learn.plain_prolog import assert_runs_as_reported, run_program
from popper_tasks import write_task

PEOPLE = [f"p{number}" for number in range(31)]
PARENTS = {(PEOPLE[(number - 1) // 2], PEOPLE[number]) for number in range(1, 31)}
GRANDPARENTS = {(a, d) for (a, b), (c, d) in product(PARENTS, PARENTS) if b == c}
ANCESTORS = {(PEOPLE[(n + 1 >> up) - 1], PEOPLE[n]) for n in range(31) for up in range(1, 5) if n + 1 >> up}
FAMILY = "\n".join(
    [*(f"parent({a}, {b})." for a, b in sorted(PARENTS)), *(f"tall({p})." for p in PEOPLE[::3])]
)


def family_task(path, form, positives, negatives=(), recursive=False):
    positives, negatives = ([f"t({a}, {b})" for a, b in sorted(pairs)] for pairs in (positives, negatives))
    if form == "popper":
        bias = "head_pred(t,2). body_pred(parent,2). body_pred(tall,1)." + " enable_recursion." * recursive
        return write_task(path / "task", FAMILY, positives, negatives, bias)
    if form == "hyp":
        examples = [*(f"{atom}." for atom in positives), *(f"not {atom}." for atom in negatives)]
        (path / "task.hyp").write_text("\n".join(["target t/2.", FAMILY, *examples]))
        return path / "task.hyp"
    modes = ["modeh(*, t(+p, -p))", "modeb(*, parent(+p, -p))", "modeb(1, tall(+p))"]
    modes += ["determination(t/2, parent/2)", "determination(t/2, tall/1)"]
    modes += ["modeb(*, t(+p, -p))", "determination(t/2, t/2)"] * recursive
    (path / "task.b").write_text("".join(f":- {mode}.\n" for mode in modes) + FAMILY)
    for suffix, atoms in (("f", positives), ("n", negatives)):
        (path / f"task.{suffix}").write_text("".join(f"{atom}.\n" for atom in atoms))
    return path / "task.b"


def others(pairs, count):
    return set(Random(0).sample(sorted(set(product(PEOPLE, PEOPLE)) - pairs), count))


def covered(path, learned):
    goal = f"People = [{', '.join(PEOPLE)}], forall((member(A, People), member(B, People), once(t(A, B))), "
    printed = run_program(path, learned, "", goal + "format('~w ~w~n', [A, B]))")
    return {tuple(line.split()) for line in printed.splitlines()}


@pytest.mark.parametrize("recursive", [False, True])
@pytest.mark.parametrize("form", ["hyp", "popper", "aleph"])
def test_positives_alone_give_the_concept(tmp_path, form, recursive):
    concept = ANCESTORS if recursive else GRANDPARENTS
    seen = Random(1).sample(sorted(concept), 2 * len(concept) // 3)
    learned = learn(family_task(tmp_path, form, seen, recursive=recursive), positives_only=True, timeout=60)
    assert covered(tmp_path, learned) == concept, learned.program
    assert (learned.aim, learned.optimal, learned.ending in ("finished", "effort")) == (
        "positives",
        False,
        True,
    )


def test_random_positives_get_no_rule(tmp_path):
    learned = learn(family_task(tmp_path, "hyp", others(set(), 25)), timeout=60)
    assert (learned.aim, learned.clauses) == ("positives", ())


@pytest.mark.parametrize("form", ["hyp", "popper"])
def test_recursion_with_wrong_labels(tmp_path, form):
    negatives = others(ANCESTORS, 100)
    flipped = {*sorted(ANCESTORS)[::20], *sorted(negatives)[::20]}
    task = family_task(tmp_path, form, ANCESTORS ^ flipped, negatives ^ flipped, recursive=True)
    learned = learn(task, noisy=True, timeout=60)
    assert covered(tmp_path, learned) == ANCESTORS, learned.program
    assert {*learned.missed, *learned.wrongly_covered} == {f"t({a}, {b})" for a, b in flipped}
    assert not learned.optimal
    assert_runs_as_reported(tmp_path, task, learned)


@pytest.mark.parametrize("form", ["hyp", "popper", "aleph"])
def test_a_default_run_names_the_label_that_nothing_fits(tmp_path, form):
    """Nothing tells the cousins p29 and p28 apart."""
    negatives = others(GRANDPARENTS, 60) | {("p6", "p29")}
    learned = learn(family_task(tmp_path, form, GRANDPARENTS - negatives, negatives), timeout=60)
    assert learned.ending in ("finished", "effort")
    assert (learned.size, learned.missed, learned.wrongly_covered) == (3, (), ("t(p6, p29)",))
    assert "It does not fit every example." in program_text(learned)


def random_labels(path):
    random = Random(2)
    facts = [
        f"{name}(n{random.randrange(150)}, n{random.randrange(150)})." for name in "pqr" for _ in range(300)
    ]
    labels = [[], []]
    for number in range(150):
        labels[(number % 2 == 0) == (random.random() < 0.8)].append(f"t(n{number})")
    facts += [f"odd(n{number})." for number in range(1, 150, 2)]
    bias = "head_pred(t,1). body_pred(odd,1). body_pred(p,2). body_pred(q,2). body_pred(r,2)."
    return write_task(path / "task", "\n".join(facts), *labels, bias)


def test_the_deadline_gives_the_best_so_far(tmp_path):
    task = random_labels(tmp_path)
    learned = learn(task, noisy=True, optimal=True, timeout=3)
    assert (learned.ending, learned.optimal, learned.tp > 40) == ("time", False, True)
    assert_runs_as_reported(tmp_path, task, learned)


def test_an_interrupt_gives_the_best_so_far(tmp_path):
    def interrupt(progress):
        if progress.size:
            signal.raise_signal(signal.SIGINT)

    learned = learn(random_labels(tmp_path), noisy=True, optimal=True, timeout=60, on_progress=interrupt)
    assert (learned.ending, learned.optimal, learned.tp > 40) == ("interrupted", False, True)


def test_one_input_gives_one_output(hypolog, tmp_path):
    task = random_labels(tmp_path)
    assert hypolog("learn", task, "--noisy").stdout == hypolog("learn", task, "--noisy").stdout != ""


@pytest.mark.parametrize("options", [{}, {"noisy": True}, {"noisy": True, "optimal": True}])
@pytest.mark.parametrize("facts", ["", "p(z).", "p(a). p(b). p(c). p(d)."])
def test_a_search_with_nothing_to_do_ends(tmp_path, facts, options):
    (tmp_path / "task.hyp").write_text(f"target t/1. t(a). t(b). t(c). not t(d). {facts}")
    learned = learn(tmp_path / "task.hyp", timeout=30, **options)
    assert (learned.ending, learned.fits) == ("finished", False)


def test_alternatives_come_with_an_instance_that_tells_them_apart(tmp_path):
    facts = "red(a). red(b). red(u). round(a). round(b). thing(a). thing(b). thing(c). thing(u)."
    (tmp_path / "task.hyp").write_text(f"target t/1. t(a). t(b). not t(c). {facts}")
    learned = learn(tmp_path / "task.hyp", alternatives=3, timeout=30)
    (alternative,) = learned.alternatives
    assert {learned.clauses[0].text.split()[-1][:3], alternative.text.split()[-1][:3]} == {"red", "rou"}
    assert (alternative.instance, alternative.covers_it) == ("t(u)", "red" in alternative.text)


def test_small_classes_pay_together_and_repeats_count_once(tmp_path):
    signs = {"bird": "feathers", "fish": "gills", "mammal": "milk", "reptile": "scales"}
    animals = {f"{kind}{number}": kind for kind in signs for number in range(4)}
    modes = [
        "modeh(1, t(+animal, #kind))",
        *(f"modeb(1, {sign}(+animal))" for sign in [*signs.values(), "shy"]),
    ]
    modes += [f"determination(t/2, {sign}/1)" for sign in [*signs.values(), "shy"]]
    facts = ["shy(fish0).", *(f"{signs[kind]}({animal})." for animal, kind in animals.items())]
    (tmp_path / "task.b").write_text("\n".join([*(f":- {mode}." for mode in modes), *facts]))
    examples = [*animals.items(), *[("fish0", "bird")] * 12]
    (tmp_path / "task.f").write_text("".join(f"t({animal}, {kind}).\n" for animal, kind in examples))
    learned = learn(tmp_path / "task.b", timeout=30)
    assert (learned.size, learned.tp, set(learned.missed)) == (8, 16, {"t(fish0, bird)"})


def test_many_examples_start_from_a_few_and_end_with_all(tmp_path):
    """The second rule is too rare to pay in the first sample."""
    random = Random(3)
    rows = [(random.choice("ab"), "x" if number % 700 == 0 else "y") for number in range(7000)]
    lines = [f"{first},{second},{'yes' if first == 'a' or second == 'x' else 'no'}" for first, second in rows]
    (tmp_path / "rows.csv").write_text("\n".join(["first,second,label", *lines]))
    learned = learn(tmp_path / "rows.csv", target="label", noisy=True, timeout=60)
    assert (learned.size, learned.fits) == (4, True)


def test_a_relation_that_is_too_slow_to_try_is_named(tmp_path):
    background = "quick(X) :- X < 10. slow(X) :- forall(between(1, 900000, _), true), X < 12."
    bias = "head_pred(t,1). body_pred(quick,1). body_pred(slow,1). direction(slow,(in,))."
    examples = [f"t({number})" for number in range(40)]
    learned = learn(
        write_task(tmp_path, background, examples[:12], examples[12:], bias), noisy=True, timeout=60
    )
    assert (learned.optimal, learned.fn) == (False, 2)
    assert "not tried" in learned.remarks[-1] and "slow" in learned.remarks[-1]


def test_one_positive_gets_a_guess_and_a_warning(tmp_path):
    (tmp_path / "task.hyp").write_text("target t/2. t(a, b). p(a, b). p(b, c). p(c, d). p(d, e).")
    learned = learn(tmp_path / "task.hyp", timeout=30)
    assert learned.program == "t(A, B) :- p(A, B).\n"
    assert "by chance" in learned.remarks[-1]
