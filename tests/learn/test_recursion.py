"""Recursive, mutually recursive and inventive programs."""

import os
from itertools import combinations, permutations
from pathlib import Path
from random import Random

import pytest

from hypolog.search.rules.learning import learn
from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[2] / "examples"
LISTS = """
head([H|_], H).  tail([_|T], T).  empty([]).  cons(H, T, [H|T]).  zero(0).
odd(X) :- 1 is X mod 2.
even(X) :- 0 is X mod 2.
"""
SIGNATURES = {
    "head": ("list,item", "in,out"),
    "tail": ("list,list", "in,out"),
    "empty": ("list,", "out,"),
    "odd": ("item,", "in,"),
    "even": ("item,", "in,"),
    "zero": ("number,", "out,"),
    "succ": ("number,number", "in,out"),
    "cons": ("item,list,list", "in,in,out"),
}


def list_bias(head, *names):
    lines = []
    for name, (types, modes) in [("f", head), *((name, SIGNATURES[name]) for name in names)]:
        kind, arity = "head" if name == "f" else "body", len(types.strip(",").split(","))
        lines.append(f"{kind}_pred({name},{arity}). type({name},({types})). direction({name},({modes})).")
    return "enable_recursion.\n" + "\n".join(lines)


def learn_text(tmp_path, text):
    (tmp_path / "task.hyp").write_text(text)
    return learn(tmp_path / "task.hyp", timeout=100)


def test_recursion_needs_no_bias():
    learned = learn(EXAMPLES / "ancestor.hyp", optimal=True)
    assert (
        learned.program
        == "ancestor(A, B) :- parent(A, B).\nancestor(A, B) :- parent(A, C), ancestor(C, B).\n"
    )
    assert learned.optimal and learned.bounds.linked


def test_recursion_can_be_switched_off(tmp_path):
    learned = learn_text(tmp_path, (EXAMPLES / "ancestor.hyp").read_text() + "set recursion = false.")
    assert learned.fits and learned.program.count("ancestor") == len(learned.clauses)


def test_terms_are_refined():
    learned = learn(EXAMPLES / "append.hyp")
    assert (learned.program, learned.size) == ("app([], A, A).\napp([A|B], C, [A|D]) :- app(B, C, D).\n", 3)


def test_terms_without_recursion(tmp_path):
    text = "target second/2. second([a,b],b). second([c,d,e],d). not second([a,b],a). not second([c,d,e],e)."
    assert learn_text(tmp_path, text).program == "second([_, A|_], A).\n"


def test_facts_speak_of_the_parts_of_terms(tmp_path):
    text = "target t/1. p(a). p(c). t([a]). t([b,a]). t([b,e,c]). t([e,b,b,a,e]). t([c,b]).\n"
    text += "not t([]). not t([b]). not t([b,e]). not t([e,b,b]). not t([e,b,e,b,b])."
    assert learn_text(tmp_path, text).program == "t([A|_]) :- p(A).\nt([_|A]) :- t(A).\n"


def test_a_background_with_endless_modes(tmp_path):
    text = "target both/2. mem(X, [X|_]). mem(X, [_|T]) :- mem(X, T).\n"
    text += "both([a,b],[b,c]). both([c],[d,c]). both([e,f],[e]). not both([a],[b]). not both([a,b],[c,d])."
    learned = learn_text(tmp_path, text)
    assert (learned.program, learned.remarks) == ("both(A, B) :- mem(C, A), mem(C, B).\n", ())


def test_mutual_recursion(tmp_path):
    facts = ["target even/1. target odd/1. zero(0).", *(f"next({n}, {n + 1})." for n in range(9))]
    facts += [f"{'not ' * (n % 2)}even({n}). {'not ' * (1 - n % 2)}odd({n})." for n in range(10)]
    learned = learn_text(tmp_path, "\n".join(facts))
    assert (learned.fits, learned.size) == (True, 8)
    assert "odd(A) :- next(B, A), even(B)." in learned.program


def test_an_output_that_is_built_on_the_way_back(tmp_path):
    bias = list_bias(("list,number", "in,out"), "tail", "empty", "zero", "succ")
    positives, negatives = (
        ["f([4],1)", "f([5,5],2)", "f([1,2,3,4,5,6],6)"],
        ["f([4],0)", "f([4],2)", "f([1,2,3],2)"],
    )
    learned = learn(write_task(tmp_path, LISTS, positives, negatives, bias), optimal=True, timeout=100)
    assert (learned.size, learned.optimal) == (7, True)
    assert "tail(List1, List2), f(List2, Number2), succ(Number2, Number1)." in learned.program


def test_two_large_recursive_clauses(tmp_path):
    lists = [[1, 3, 5, 7], [2], [1, 2, 3, 4], [6, 8, 1, 2], [3, 3], [4, 1, 1, 6, 5]]
    positives = [f"f({items},{[n for n in items if n % 2 == 0]})" for items in lists]
    negatives = [
        "f([1],[1])",
        "f([2],[])",
        "f([2,4],[4])",
        "f([2,4],[2])",
        "f([1,2],[])",
        "f([2,1],[])",
        "f([],[1])",
    ]
    negatives += ["f([1,2,3],[2,3])", "f([3,4,5],[])", "f([4,1],[6])", "f([1,3],[3])", "f([1,1,2,1],[])"]
    bias = list_bias(("list,list", "in,out"), "head", "tail", "empty", "odd", "even", "cons")
    bias += "max_clauses(3). max_vars(5). max_body(5).\n:- body_literal(0,_,A,_), A > 1."
    learned = learn(write_task(tmp_path, LISTS, positives, negatives, bias), timeout=100)
    assert (learned.fits, learned.size, len(learned.clauses)) == (True, 14, 3)


def test_invention(tmp_path):
    background = "mother(a,b). mother(b,c). mother(g,h). mother(a,b2).\n"
    background += "father(d,b). father(b2,e). father(d,b2). father(h,i)."
    positives, negatives = (
        ["t(a,c)", "t(d,c)", "t(a,e)", "t(d,e)"],
        ["t(a,b)", "t(a,i)", "t(g,c)", "t(d,i)", "t(g,e)"],
    )
    bias = "enable_pi. max_clauses(3). max_vars(3). head_pred(t,2). body_pred(mother,2). body_pred(father,2)."
    learned = learn(write_task(tmp_path, background, positives, negatives, bias), optimal=True, timeout=100)
    assert (learned.size, learned.optimal) == (7, True)
    assert "t(A, B) :- inv1(A, C), inv1(C, B)." in learned.program


def test_a_program_that_loops_on_an_example_is_no_answer(tmp_path):
    edges = (
        "target t/1. goal(d). edge(a,b). edge(b,c). edge(c,d). edge(x,y). edge(y,x). set recursion = true.\n"
    )
    bounds = "set max_variables = 2, max_clauses = 2, max_body = 2."
    learned = learn_text(tmp_path, edges + "t(a). t(b). t(c). t(d). not t(x)." + " " + bounds)
    assert not any("t(B)" in clause.text for clause in learned.clauses)
    assert learn_text(tmp_path, edges + "t(a). t(b). t(c). t(d). not t(z). " + bounds).fits


def least_size(facts, nodes, positives, negatives, below):
    """Over programs of up to three clauses, by least models. Edges lead downwards, so all proofs end."""
    literals = [(name, (v,)) for name in "abt" for v in range(3) if (name, v) != ("t", 0)]
    literals += [(name, pair) for name in "pq" for pair in permutations(range(3), 2)]

    def callable_in_order(body):
        bound = {0}
        for _ in body:
            bound |= {variables[-1] for _, variables in body if variables[0] in bound}
        return all(variables[0] in bound for _, variables in body) and [n for n, _ in body].count("t") < 2

    def consequences(body):
        """Pairs of a head and the atom of t that it needs, if any."""
        rows = ((x, y, z) for x in nodes for y in nodes for z in nodes)
        called = [variables[0] for name, variables in body if name == "t"]
        holding = (r for r in rows if all(n == "t" or tuple(r[v] for v in vs) in facts[n] for n, vs in body))
        return frozenset((row[0], row[called[0]] if called else None) for row in holding)

    bodies = [body for size in (1, 2, 3) for body in combinations(literals, size) if callable_in_order(body)]
    sizes = {}
    for body in bodies:
        sizes.setdefault(consequences(body), len(body) + 1)
    for program in (p for count in (1, 2, 3) for p in combinations(sizes, count)):
        if (size := sum(sizes[clause] for clause in program)) < below:
            model, steps = {None}, frozenset().union(*program)
            for _ in nodes:
                model |= {head for head, needed in steps if needed in model}
            if positives <= model and not negatives & model:
                below = size
    return below


@pytest.mark.parametrize("seed", range(int(os.environ.get("HYPOLOG_SEEDS", "8"))))
def test_against_brute_force(tmp_path, seed):
    random, nodes = Random(seed), range(12)
    facts = {
        name: {(n,) for n in nodes if random.random() < share} for name, share in (("a", 0.2), ("b", 0.7))
    }
    facts["a"].add((0,))
    facts |= {
        name: {(n, max(0, n - random.randint(1, 3))) for n in nodes[1:] if random.random() < 0.8}
        for name in "pq"
    }
    positives, guarded = {n for (n,) in facts["a"]}, random.random() < 0.6
    for high, low in sorted(facts["p"]):
        if low in positives and ((high,) in facts["b"] or not guarded):
            positives.add(high)
    negatives = set(nodes) - positives
    background = "\n".join(
        f"{name}{row}.".replace(",)", ")") for name in facts for row in sorted(facts[name])
    )
    bias = "enable_recursion. max_clauses(3). max_vars(3). max_body(3). head_pred(t,1). direction(t,(in,)).\n"
    bias += "body_pred((a;b),1). direction((a;b),(in,)). body_pred((p;q),2). direction((p;q),(in,out))."
    examples = ([f"t({n})" for n in sorted(group)] for group in (positives, negatives))
    learned = learn(write_task(tmp_path, background, *examples, bias), optimal=True, timeout=100)
    assert (learned.size, learned.optimal) == (least_size(facts, nodes, positives, negatives, 7), True)
