"""Small random .hyp files."""

from itertools import product

ARITIES = {"p": 1, "q": 1, "r": 2}
RULES = [
    "d(X) :- r(X, Y), p(Y).",
    "d(X) :- q(X), not p(X).",
    "d(X) :- p(X). d(X) :- r(X, X).",
    "d(X) :- r(X, Y), X != Y.",
]


def random_formula(rng, names, depth, quantifiers, relations):
    roll = rng.random()
    if depth and quantifiers and roll < 0.35:
        name = f"V{len(names)}"
        body = random_formula(rng, [*names, name, name], depth - 1, quantifiers - 1, relations)
        return f"({rng.choice(['exists', 'forall'])} {name}: {body})"
    if depth and roll < 0.85:
        left, right = (random_formula(rng, names, depth - 1, quantifiers, relations) for _ in "lr")
        return f"({left} {rng.choice(['&', '&', '|', '|', '->', '<->'])} {right})"
    terms = [*names, *names, *names, "a"]
    if rng.random() < 0.15:
        return f"{rng.choice(terms)} {rng.choice(['=', '!='])} {rng.choice(terms)}"
    name = rng.choice([*relations, "r"])
    return f"{rng.choice(['', '', 'not '])}{name}({', '.join(rng.choices(terms, k=ARITIES.get(name, 1)))})"


def random_body(rng, is_pure, relations=tuple(ARITIES)):
    if not is_pure:
        return random_formula(rng, ["X"], 3, 2, relations)
    bound = ["Y", "Z"][: rng.randint(1, 2)]
    matrix = random_formula(rng, ["X", *bound], 2, 0, relations)
    return f"{rng.choice(['exists', 'forall'])} {', '.join(bound)}: {matrix}"


def random_evidence(rng, is_open):
    objects = "abc"[: rng.randint(2, 3)]
    opened = rng.sample(list(ARITIES), rng.randint(1, 3)) if is_open else []
    lines = [f"{'open' if name in opened else 'complete'} {name}/{arity}." for name, arity in ARITIES.items()]
    density = rng.choice([0.15, 0.3, 0.45])
    for name, arity in ARITIES.items():
        for row in product(objects, repeat=arity):
            if (roll := rng.random()) < 2 * density:
                lines.append(f"{'not ' if roll > density else ''}{name}({', '.join(row)}).")
    patterns = ["r(_, a)", "r(b, _)", "r(X, X)", "p(_)", "q(a)", "r(_, _)"]
    lines += [f"complete {pattern}." for pattern in patterns if is_open and rng.random() < 0.12]
    lines += [
        f"{rng.choice(['', 'not '])}t({name})." for name in rng.sample(objects, rng.randint(1, len(objects)))
    ]
    return "\n".join(lines)
