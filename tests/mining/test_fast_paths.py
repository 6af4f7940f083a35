"""Masking, summaries and routing against their plain definitions."""

import pickle
import random
from itertools import pairwise

import pytest

from hypolog.deadline import Deadline
from hypolog.result.mining import ParsedBlock
from hypolog.search.mining import masking
from hypolog.search.mining.catalogue import Catalogue
from hypolog.search.mining.miner import mine, parse_log
from hypolog.search.mining.summary import Sampling, Summariser, merge, summarise
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.pattern import Pattern, Variable
from mining import reference


def test_masking_agrees_with_a_regular_expression():
    chance = random.Random(0)
    lines = [reference.junk(chance) for _ in range(5000)]
    layout, rows = masking.layout_and_rows(lines)
    assert sum(map(len, layout.values())) == len(lines)
    for skeleton, positions in layout.items():
        for at in positions:
            values = masking.decoded(rows[at]).split(" ")[:-1]
            assert (masking.decoded(skeleton), values) == reference.cut(lines[at])


@pytest.mark.parametrize("capacity", [5, 60, 10_000])
@pytest.mark.parametrize("seed", range(4))
def test_shards_merge_to_the_summary_of_one_pass(seed, capacity):
    chance = random.Random(seed)
    lines = reference.log(600, seed)[0] + [reference.junk(chance, 4) for _ in range(600)]
    lines += [reference.junk(chance, 400) for _ in range(30)]
    sampling = Sampling(capacity)
    whole = summarise(lines, sampling)
    chance.shuffle(lines)
    cuts = [0, *sorted(chance.sample(range(len(lines)), 9)), len(lines)]
    shards = [lines[start:stop] for start, stop in pairwise(cuts)]
    assert merge(pickle.loads(pickle.dumps(summarise(shard, sampling))) for shard in shards) == whole
    summariser = Summariser(sampling)
    for shard in shards:
        summariser.add(shard)
    assert summariser.summary() == whole
    assert whole.lines == len(lines) and len(whole.sketches) <= capacity


def test_the_layout_that_summarising_returns_is_that_of_the_whole_lines():
    lines = ["word " * 500 + "end", "word " * 500 + "other", "a 1\nb", "a 2", "a 3"]
    found = Summariser(Sampling()).add(lines)
    assert {key: sorted(at) for key, at in found.items()} == masking.layout(lines)


@pytest.mark.parametrize("seed", range(30))
def test_the_most_specific_template_wins(seed):
    chance = random.Random(seed)

    def template(number):
        parts = [
            chance.choice([reference.junk(chance, 4), " ab ", Variable(chance.choice("xyz"))])
            for _ in range(4)
        ]
        pattern = Pattern(tuple(parts))
        return Template(
            number, pattern, frozenset(name for name in pattern.variables if chance.random() < 0.2)
        )

    templates = list(map(template, range(1, 60 if seed % 2 else 10)))
    lines = [
        t.pattern.fill({name: reference.junk(chance, 4) for name in "xyz"})
        for t in chance.choices(templates, k=60)
    ]
    matches = Catalogue(templates).match(lines, Deadline())
    parsed = list(ParsedBlock(lines, range(len(lines)), matches).lines())
    assert [line.text for line in parsed] == lines
    assert [line.template for line in parsed] == [reference.winner(templates, line) for line in lines]


@pytest.mark.parametrize("seed", range(40))
def test_any_lines_are_covered_and_rebuilt_whatever_their_order(seed):
    chance = random.Random(seed)
    frames = [[reference.junk(chance, 5) for _ in range(3)] for _ in range(4)]
    lines = [reference.junk(chance, 3).join(chance.choice(frames)) for _ in range(80)]
    parsed = list(parse_log(lines))
    assert [line.text for line in parsed] == lines
    assert [line.text for line in parsed if line.template == LEFTOVER] == []
    assert mine(chance.sample(lines, len(lines))) == mine(lines)
