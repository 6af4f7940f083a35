"""Partitions, their numbers, the transversal search, and the problems of Kelly's section 8."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from hypolog.errors import InputError
from hypolog.search.spaces.closure_search import Bluccs, Pluccs, SetCover
from hypolog.search.spaces.levelwise import generate
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.partitions import PartitionLattice, bell, paths, paths_to, refines, stirling
from hypolog.search.spaces.transversals import finest_escapes
from spaces.reference import fillings, is_refinement


def test_figure_3_has_the_bell_numbers_in_their_right_rows():
    assert [bell(n) for n in (1, 2, 5, 12, 13, 14)] == [1, 2, 52, 4_213_597, 27_644_437, 190_899_322]
    assert [paths(n) for n in (1, 2, 3, 4, 8, 13)] == [1, 1, 3, 18, 1_587_600, 728_211_163_680_000]


def test_figure_4_starts_with_zero():
    assert [stirling(n, 2) for n in (1, 2, 3, 12)] == [0, 1, 3, 2047]


def test_paths_to_c_k_are_those_of_n_minus_k_plus_one():
    assert paths(6, 3) == paths(4) == 18


@pytest.mark.parametrize("n", range(1, 7))
def test_the_lattice_has_the_counted_levels_and_paths(n):
    lattice = PartitionLattice(n)
    assert sorted(tuple(lattice.labels(each)) for each in lattice) == fillings(n)
    assert Counter(n - lattice.level(each) for each in lattice) == {
        k: stirling(n, k) for k in range(1, n + 1)
    }

    @cache
    def walked(partition):
        return sum(map(walked, lattice.below(partition))) or 1

    for partition in lattice:
        assert walked(partition) == paths_to([block.bit_count() for block in lattice.blocks(partition)])
        assert lattice.refinement_count(partition) == sum(refines(each, partition) for each in lattice)
        assert all(partition in lattice.above(lower) for lower in lattice.below(partition))


def test_random_refinements_are_uniform():
    lattice, random = PartitionLattice(5), Random(0)
    roof = lattice.of_blocks([[0, 1, 3, 4]])
    drawn = Counter(lattice.random_refinement(roof, random) for _ in range(6000))
    assert len(drawn) == 15
    assert all(330 < times < 470 for times in drawn.values())


@pytest.mark.parametrize("seed", range(40))
def test_finest_escapes_are_the_minimal_unrefuted_partitions_each_met_once(seed):
    random = Random(seed)
    n, colours = random.randint(1, 7), random.randint(2, 4)
    patterns = [[random.randrange(colours) for _ in range(n)] for _ in range(random.randint(0, 20))]
    fitting = [each for each in fillings(n) if not any(is_refinement(each, p) for p in patterns)]
    expected = []
    for each in sorted(fitting, key=max, reverse=True):
        if not any(is_refinement(finer, each) for finer in expected):
            expected.append(each)
    lattice, meter = PartitionLattice(n), Meter()
    found = finest_escapes(lattice, list(map(lattice.of_values, patterns)), meter)
    assert sorted(tuple(lattice.labels(each)) for each in found) == sorted(expected)
    assert meter.repeated == 0


@pytest.mark.parametrize("seed", range(20))
def test_gen_follows_its_definition(seed):
    random, lattice = Random(seed), PartitionLattice(5)
    chosen = random.sample(list(lattice), 6)
    spec, fail, level = chosen[:3], chosen[3:], random.randrange(5)
    assert set(generate(lattice, level, spec, fail)) == {
        each
        for each in lattice
        if lattice.level(each) == level
        and any(refines(failed, each) for failed in fail)
        and not any(refines(member, each) for member in spec)
    }


def test_gen_with_no_failures_generates_a_whole_level():
    assert len(generate(PartitionLattice(6), 3, [], [])) == stirling(6, 3)


def blocks_of(labels):
    return [[slot for slot, own in enumerate(labels) if own == label] for label in sorted(set(labels))]


@pytest.mark.parametrize("seed", range(60))
def test_pluccs_agrees_with_brute_force(seed):
    random = Random(seed)
    n = random.randint(1, 6)
    k, avoided = random.randint(0, n), random.choices(fillings(n), k=random.randint(0, 8))
    solutions = [f for f in fillings(n) if max(f) < k and not any(is_refinement(a, f) for a in avoided)]
    found = Pluccs(n, k, list(map(blocks_of, avoided))).solve()
    assert sorted(found) in map(blocks_of, solutions) if solutions else found is None


@pytest.mark.parametrize("seed", range(60))
def test_bluccs_agrees_with_brute_force(seed):
    random = Random(seed)
    n, k = random.randint(0, 6), random.randint(0, 3)
    avoided = [{each for each in range(n) if random.random() < 0.6} for _ in range(random.randint(0, 7))]
    subsets = (subset for size in range(k + 1) for subset in combinations(range(n), size))
    solutions = [list(subset) for subset in subsets if not any(set(subset) <= each for each in avoided)]
    found = Bluccs(n, k, avoided).solve()
    assert found in solutions if solutions else found is None


def test_both_reductions_decide_every_cover_of_three_elements_by_three_sets():
    universe = {"a", "b", "c"}
    subsets = [set(subset) for size in range(4) for subset in combinations(sorted(universe), size)]
    for sets, most in product(combinations(subsets, 3), range(4)):
        problem = SetCover(universe, sets, most)
        covers = [
            list(chosen)
            for size in range(most + 1)
            for chosen in combinations(range(3), size)
            if set().union(*(sets[number] for number in chosen)) == universe
        ]
        blocks, chosen = problem.to_pluccs().solve(), problem.to_bluccs().solve()
        if covers:
            assert problem.cover_from(blocks) in covers
            assert chosen in covers
        else:
            assert blocks is None
            assert chosen is None


def test_the_solvers_refuse_what_is_not_an_instance():
    with pytest.raises(InputError, match="not a partition"):
        Pluccs(3, 2, [[[0, 1], [1, 2]]]).solve()
    with pytest.raises(InputError, match="not a set of"):
        Bluccs(3, 2, [{3}]).solve()
