"""Editing by example."""

import random

import pytest

from hypolog.errors import InputError
from hypolog.search.editing.learning import edit, learn_edit
from hypolog.task.pairs import parse_pairs
from hypolog.text.source import Source
from mining import reference


@pytest.mark.parametrize(
    ("pairs", "line", "result"),
    [
        ({"John Smith": "Smith, John", "Ada King": "King, Ada"}, "Bo Li", "Li, Bo"),
        ({"John Smith": "J. SMITH", "Ada King": "A. KING"}, "Bo Li", "B. LI"),
        ({"2024-01-15": "15/01/2024", "2024-12-03": "03/12/2024"}, "1999-02-07", "07/02/1999"),
        ({"20240115": "2024-01-15", "19991203": "1999-12-03"}, "20010207", "2001-02-07"),
        ({"20240115": "2024-01-15", "19991203": "1999-12-03"}, "date", "date"),
        ({"IMG_7.jpg": "p-007.jpg", "IMG_12.jpg": "p-012.jpg"}, "IMG_3.jpg", "p-003.jpg"),
        ({"/a/b/c.txt": "c.txt", "/usr/x.py": "x.py"}, "/q/w/e/r.c", "r.c"),
        (
            {"Ants 3, Bees 1.": "win(Ants, [3, 1])", "Cats 12, Dogs 5.": "win(Cats, [12, 5])"},
            "Elk 1, Fox 0.",
            "win(Elk, [1, 0])",
        ),
        ({"print x": "print(x)", "print 'hi', y": "print('hi', y)"}, "print {z}", "print({z})"),
        ({"<b>it</b>": "b: it", "<em>x y</em>": "em: x y"}, "<i>a</b>", "<i>a</b>"),
        ({"cat": "cats", "dog": "dogs"}, "eel", "eels"),
        ({"# one": "", "# two": ""}, "# three", ""),
        ({"John Smith": "Smith, John"}, "Bo Li", "Li, Bo"),
    ],
)
def test_rewrites(pairs, line, result):
    assert edit(pairs.items(), [line]).lines == (result,)


def test_other_lines_pass_through_and_are_counted():
    edited = edit([("a=1", "1:a"), ("bc=22", "22:bc")], ["x=3", "", "plain \udce9"])
    assert (edited.lines, edited.unmatched, edited.doubt) == (("3:x", "", "plain \udce9"), 2, None)


@pytest.mark.parametrize(
    ("pairs", "lines"),
    [
        ([("Jo Smith", "Smith, Jo"), ("Ada King", "King, Ada")], ["Bo Li", "Mary Ann Lee"]),
        ([("x=1,1", "1"), ("y=2,2", "2")], ["z=3,3", "z=3,4"]),
        ([("f(a, b)", "f(b, a)"), ("f(xx, 12)", "f(12, xx)")], ["f(1, 2)", "g(1, 2)"]),
        ([("1-2", "2/1"), ("30-4", "4/30")], ["5-6", "well-known"]),
    ],
)
def test_the_line_in_doubt_settles_it(pairs, lines):
    doubt = edit(pairs, lines).doubt
    assert (doubt.line, doubt.text) == (2, lines[1]) and doubt.chosen != doubt.alternative
    for answer in (doubt.chosen, doubt.alternative):
        settled = edit([*pairs, (doubt.text, answer)], lines)
        assert settled.lines[1] == answer and settled.doubt is None


@pytest.mark.parametrize("seed", range(40))
def test_a_planted_rewrite_is_fitted(seed):
    chance = random.Random(seed)
    before, after = (
        chance.choice(["{0}, {1}: {2}", "<{0} {1}={2}>"]),
        " ".join(chance.choices(["{0}", "{1}", "[{2}]", "to"], k=4)),
    )
    rows = [
        ["".join(chance.choices("abcdefgh", k=chance.randrange(3, 7))) for _ in range(3)] for _ in range(4)
    ]
    pairs = [(before.format(*row), after.format(*row)) for row in rows]
    assert edit(pairs[:3], [line for line, _ in pairs]).lines == tuple(result for _, result in pairs)


def test_whatever_is_learned_fits_the_examples():
    chance, learned = random.Random(0), 0
    for _ in range(150):
        befores = {"x" + reference.junk(chance, 6) for _ in range(2)}
        pairs = [(text, chance.choice([text[1:], text + "!"])) for text in sorted(befores)]
        edited = edit(pairs, sorted(befores))
        if edited.learned.rewrite:
            learned += 1
            assert edited.lines == tuple(after for _, after in pairs) and edited.doubt is None
    assert learned > 30


def test_the_odd_example_is_named():
    learned = learn_edit([("a b", "b a"), ("c d", "d c"), ("e f", "e x")])
    assert learned.rewrite is None and "'e f' -> 'e x'" in learned.obstacle


def test_stray_spaces_are_named_and_lead_to_no_cut_by_chance():
    learned = learn_edit([(" Ada King <a@b.c> ", " KING, Ada "), ("Alan Moor <d@e.f>", "MOOR, Alan")])
    assert learned.rewrite is None and "without the spaces" in learned.obstacle


def test_pairs_as_spreadsheets_save_them():
    text = 'Before\tAfter\n\n"say ""hi"""\thi\t\t\n"a"\t\n'
    assert [pair[:2] for pair in parse_pairs(Source("e", text))] == [('say "hi"', "hi"), ('"a"', "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "there are no examples"),
        ("a\tb\nc d", "e:2:4: this line has no tab"),
        ("a\tb\tc", "e:1:4: this line has a third column"),
        ("a\tb\na\tc", "e:2:1: 'a' is to become both"),
        ("a\ta", "no example changes anything"),
        ("a" * 2001 + "\tb", "longer than the limit"),
    ],
)
def test_faults_are_placed(text, message):
    with pytest.raises(InputError, match=message):
        learn_edit(parse_pairs(Source("e", text)))


@pytest.mark.parametrize(
    ("pairs", "line", "other"),
    [
        ([("Smith, John", "J. Smith"), ("Doe, Jane", "J. Doe")], "King, Ada", "A. King"),
        ([("/a/b/c.txt", "c.txt"), ("/usr/lib/x/y.so", "y.so")], "/etc/passwd", "passwd"),
    ],
)
def test_what_the_examples_share_by_chance_is_put_in_doubt(pairs, line, other):
    assert edit(pairs, [line]).doubt[-1] == other
