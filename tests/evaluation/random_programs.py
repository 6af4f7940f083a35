"""Random worlds and programs, with a plain interpreter that says what the programs mean."""

import operator

OBJECTS = list("abcdef")
TESTS = {">=": operator.ge, "=<": operator.le, "<": operator.lt, "\\=": operator.ne}


def random_world(rng):
    return {
        "p": [(x,) for x in rng.sample(OBJECTS, 3)],
        "q": [(x,) for x in rng.sample(OBJECTS, 3)],
        "r": [(x, y) for x in OBJECTS for y in OBJECTS if rng.random() < 0.35],
        "w": [(x, rng.choice([-2, 0, 1.5, 3, 7])) for x in rng.sample(OBJECTS, 5)],
    }


def world_text(world):
    return "".join(f"{atom_text(name, row)}.\n" for name, rows in world.items() for row in rows)


def atom_text(name, arguments):
    return f"{name}({', '.join(map(str, arguments))})"


def random_body(rng, things, depth):
    """A list of literals. Names are few, so one that a negation has used comes up again after it."""
    things, body = list(things), []
    for _ in range(rng.randint(1, 3)):
        old, kind = rng.choice(things), rng.random()
        if kind < 0.3:
            new = rng.choice("ABCD")
            body.append(("r", *rng.sample([old, new], 2)))
            things.append(new)
        elif kind < 0.45:
            body.append((rng.choice("pq"), old))
        elif kind < 0.55:
            number = rng.choice(["M", "N"])
            body += [("w", old, number), (rng.choice([">=", "=<", "<"]), number, rng.choice([-1, 1.5, 3]))]
        elif kind < 0.65:
            body.append(("\\=", old, rng.choice([*things, *OBJECTS])))
        elif kind < 0.72 and depth:
            body.append((";", random_body(rng, things, 0), random_body(rng, things, 0)))
        elif depth:
            body.append(("\\+", random_body(rng, things, depth - 1)))
    return body or [("p", things[0])]


def random_clause(rng, arity):
    head = ["X", *(rng.choice(["Y", "Y", "X", "a"]) for _ in range(arity - 1))]
    return head, random_body(rng, [term for term in head if term.isupper()], 3)


def body_text(body):
    def literal(name, *parts):
        if name == "\\+":
            return f"\\+ ({body_text(parts[0])})"
        if name == ";":
            return f"({body_text(parts[0])} ; {body_text(parts[1])})"
        return f"{parts[0]} {name} {parts[1]}" if name in TESTS else atom_text(name, parts)

    return ", ".join(literal(*parts) for parts in body)


def program_text(name, clauses):
    return "".join(f"{atom_text(name, head)} :- {body_text(body)}.\n" for head, body in clauses)


def matched(terms, values, bound):
    bound = dict(bound)
    for term, value in zip(terms, values, strict=True):
        if (bound.setdefault(term, value) if str(term).isupper() else term) != value:
            return None
    return bound


def solutions(world, body, bound):
    if bound is None or not body:
        yield from [] if bound is None else [bound]
        return
    (name, *parts), *rest = body
    if name == "\\+":
        found = [] if holds(world, parts[0], bound) else [bound]
    elif name == ";":
        found = [each for branch in parts for each in solutions(world, branch, bound)]
    elif name in TESTS:
        found = [bound] if TESTS[name](*(bound.get(part, part) for part in parts)) else []
    else:
        found = [matched(parts, row, bound) for row in world[name]]
    for each in found:
        yield from solutions(world, rest, each)


def holds(world, body, bound):
    return next(solutions(world, body, bound), None) is not None


def first_rule(world, clauses, arguments):
    """The number, from 1, of the first clause that covers the arguments, or None."""
    covering = (holds(world, body, matched(head, arguments, {})) for head, body in clauses)
    return next((number for number, covers in enumerate(covering, 1) if covers), None)
