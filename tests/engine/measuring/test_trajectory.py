import random
import tracemalloc
from functools import cache, partial

import pytest

import oracles
from meshlife import Grid, MeshlifeError, Run, Universe, Voronoi, measure
from meshlife.base.jobs import finish
from meshlife.measuring.trajectory import tracing
from samples import oracle_step, small_universes

SPACES = [Grid(4, 5), Grid(6, 4), Grid(5, 7, True), Voronoi("a", 64, 2)]


def keeping_everything(universe):
    """What measures it for so many generations."""
    step = cache(oracle_step(universe))
    return partial(oracles.measure, step, oracles.living(Run(universe).cells), universe.space.size)


def within_budget(universe, gens, budget):
    return finish(tracing(universe, gens, budget))[0]


@pytest.mark.parametrize("space", SPACES, ids=repr)
def test_measuring_agrees_with_keeping_everything_whatever_the_budget(space):
    kinds = set()
    for universe in small_universes(random.Random(repr(space)), space, 60):
        end, oracle = measure(universe, 150).generations, keeping_everything(universe)
        for gens in {1, 2, 3, max(1, end - 1), end, end + 1, 150}:
            expected = pytest.approx(oracle(gens), abs=1e-12)
            for budget in (0, 1500, 5000, 10**7):
                found = within_budget(universe, gens, budget)
                assert found.as_dict() == expected, (universe.link, gens, budget)
                kinds.add(found.kind)
    assert kinds == {"extinct", "still", "oscillator", "long cycle", "unsettled"}


@pytest.mark.parametrize("case", oracles.known_answers("specimens")[2:], ids=lambda case: case["name"])
def test_a_long_cycle_is_found_exactly_with_four_checkpoints(case):
    universe, end = Universe.from_link(case["link"]), case["transient"] + case["period"]
    found = within_budget(universe, end, 0)
    assert (found.transient, found.period) == (case["transient"], case["period"])
    assert within_budget(universe, end - 1, 0).kind == "unsettled"


def test_memory_stays_near_the_budget_however_long_the_run():
    storm = Universe.from_link("m=quill")
    measure(storm, 1)
    tracemalloc.start()
    found = within_budget(storm, 10_000, 100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.kind == "unsettled"
    assert peak < 10_000 * storm.space.size / 3


def test_an_empty_field_is_extinct_only_if_it_stays_empty():
    assert measure(Universe.from_link("g=5x5&start=empty"), 9)[:3] == ("extinct", 1, 0)
    assert measure(Universe.from_link("g=5x5&start=empty&rule=B0/S"), 9)[:3] == ("oscillator", 2, 0)


def test_a_population_exactly_on_the_end_of_its_tent_scores_zero():
    found = measure(Universe.from_link("m=orchid&n=700&r=12&b=250-417&s=417-750&i=o1&d=180"), 600)
    assert (found.population, found.score) == (0.03, 0)


@pytest.mark.parametrize("gens", [0, -1, 2.0, True, "9", None])
def test_the_horizon_is_a_whole_number_from_one(gens):
    with pytest.raises(MeshlifeError, match="gens"):
        measure(Universe.from_link("g=5x5"), gens)
