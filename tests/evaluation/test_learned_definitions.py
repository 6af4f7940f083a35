"""What `learn` finds, exported, must pass `check`, also where some facts are unknown."""

import random

import pytest

from hypolog import Source, check, learn
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.evaluation.export import export

#: An item is (glass, sealed, colour, weight), and `sealed` is None where that is unknown.
CONCEPTS = {
    "forall": lambda items: all(sealed for glass, sealed, _, _ in items if glass),
    "not ": lambda items: any(glass and sealed is False for glass, sealed, _, _ in items),
    "red": lambda items: any(glass and colour == "red" for glass, _, colour, _ in items),
    ">": lambda items: any(weight > 6 for *_, weight in items),
    "!=": lambda items: sum(glass for glass, *_ in items) > 1,
}


def task_text(rng, concept, is_open):
    lines = ["target t/1.", "open sealed/1." * is_open]
    for box in range(50):
        states = [True, False, None][: 2 + is_open]
        items = [
            (rng.random() < 0.6, rng.choice(states), rng.choice(["red", "tan", "blue"]), rng.randint(1, 9))
            for _ in range(rng.randint(1, 3))
        ]
        lines.append(f"{'' if concept(items) else 'not '}t(b{box}).")
        for number, (glass, sealed, colour, weight) in enumerate(items):
            item = f"i{box}_{number}"
            lines.append(f"in({item}, b{box}). colour({item}, {colour}). weight({item}, {weight}).")
            lines += [f"glass({item})."] * glass
            lines += (
                [f"sealed({item})."] if sealed else [f"not sealed({item})."] * (is_open and sealed is False)
            )
    return "\n".join([*lines, ""])


@pytest.mark.parametrize(
    ("word", "is_open"), [*((word, False) for word in CONCEPTS), ("forall", True), ("not ", True)]
)
def test_a_learned_program_that_fits_is_unrefuted(tmp_path, word, is_open):
    text = task_text(random.Random(word), CONCEPTS[word], is_open)
    (tmp_path / "t.hyp").write_text(text)
    learned = learn(tmp_path / "t.hyp")
    assert evaluate(tmp_path / "t.hyp", learned).accuracy == 1
    definition = export(tmp_path / "t.hyp", learned)
    assert word in definition
    assert check(Source("t.hyp", text + definition)).verdicts[0].verdict == "unrefuted"
