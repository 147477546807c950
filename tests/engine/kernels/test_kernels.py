import random

import numpy as np
import pytest

from meshlife import Grid, Law, Run, Start, Universe, Voronoi
from meshlife.formats.patterns import write_rle
from meshlife.kernels import bits
from meshlife.kernels.graph_lanes import GraphLanes
from meshlife.kernels.graph_stepper import GraphStepper
from meshlife.kernels.grid_lanes import GridLanes
from meshlife.kernels.grid_stepper import GridStepper
from meshlife.kernels.stepper import population
from meshlife.spaces.voronoi.diagram import Mesh
from oracles import at_origin, living
from samples import neighbour_lists, random_counts, random_law, world_of

SIZES = [(3, 3), (4, 3), (3, 5), (5, 5), (7, 9), (11, 11), (65, 4)]
SIZES += [
    (width, height + extra) for width, height in [(11, 64), (5, 128), (3, 192)] for extra in (-1, 0, 1, 2)
]
GRIDS = [Grid(*size, hexagonal) for size in SIZES for hexagonal in (False, True)]
MESHES = [Voronoi("a", 64, 0), Voronoi("b", 71, 1), Voronoi("c", 128, 20), Voronoi("d", 400, 0)]
ALL_RADII = [(first, second) for second in range(2, 6) for first in range(1, second)]


class Tangle(Voronoi):
    """A ring with random chords, in which some pairs of cells share two edges, as they can on a small torus."""

    @property
    def lists(self):
        rng, lists = random.Random(self.seed), [[] for _ in range(self.sites)]
        pairs = [(cell - 1, cell) for cell in range(self.sites)]
        pairs += [rng.sample(range(self.sites), 2) for _ in range(self.sites)]
        for first, second in pairs + pairs[::3]:
            lists[first].append(second)
            lists[second].append(first % self.sites)
        return lists

    @property
    def mesh(self):
        lists, unused = self.lists, np.zeros(0)
        sites = np.random.default_rng(0).random((self.sites, 2))
        return Mesh(sites, np.cumsum([0, *map(len, lists)]), np.concatenate(lists), unused, unused, (), 0)


spaces = pytest.mark.parametrize("space", [*GRIDS, *MESHES, Tangle("t", 64), Tangle("u", 90)], ids=repr)


def neighbours_of(space):
    return space.lists if isinstance(space, Tangle) else neighbour_lists(space)


def radii_for(rng, space, count):
    """No gates, then some that fit, the widest among them."""
    fitting = [radii for radii in ALL_RADII if 2 * radii[1] < min(space.shape)]
    return [(), *fitting[-1:], *rng.sample(fitting, min(count, len(fitting)))]


def random_cells(rng, space):
    return np.random.default_rng(rng.randrange(2**32)).random(space.size) < rng.uniform(0.1, 0.8)


@spaces
def test_a_stepper_follows_the_oracle(space):
    rng, neighbours = random.Random(repr(space)), neighbours_of(space)
    for radii in [(), (), *radii_for(rng, space, 3)]:
        law, cells = random_law(rng, space, radii), random_cells(rng, space)
        world = world_of(space, law, neighbours)
        film = world.film(living(cells), 3)
        levels = [world.level(film[0], cell) for cell in range(space.size)]
        for kernel in [GraphStepper, GridStepper] if isinstance(space, Grid) else [GraphStepper]:
            stepper = kernel(space, space.adopt(law))
            start = stepper.pack(cells)
            assert stepper.levels(start).tolist() == levels, (kernel, law)
            for generations, field in enumerate(film):
                state = stepper.advance(start, generations)
                assert living(stepper.unpack(state)) == field, (kernel, law)
                assert population(state) == len(field)


@spaces
def test_each_lane_follows_the_oracle_under_its_own_law(space):
    rng, neighbours = random.Random(repr(space)), neighbours_of(space)
    for radii in radii_for(rng, space, 1):
        count = rng.choice([1, 63, 64, 65, 130, 1100])
        laws = rng.choices([random_law(rng, space, radii) for _ in range(rng.choice([1, 2, 40]))], k=count)
        cells = np.array([random_cells(rng, space) for _ in laws])
        watched = {0, count - 1, *rng.choices(range(count), k=2)}
        expected = {
            lane: world_of(space, laws[lane], neighbours).film(living(cells[lane]), 2)[-1] for lane in watched
        }
        for kernel in [GraphLanes, GridLanes] if isinstance(space, Grid) else [GraphLanes]:
            lanes = kernel(space, list(map(space.adopt, laws)))
            lanes.field[:] = bits.pack(cells.T[lanes.order])
            lanes.step()
            lanes.step()
            found = bits.unpack(lanes.field, count)[np.argsort(lanes.order)]
            assert {lane: living(found[:, lane]) for lane in watched} == expected, kernel


@pytest.mark.parametrize("space", [Grid(1500, 450), Grid(901, 515, True)], ids=repr)
@pytest.mark.parametrize("radii", [(), (1, 2)])
def test_the_steppers_agree_on_a_grid_of_several_blocks(space, radii):
    rng = random.Random(repr(space))
    law, cells = space.adopt(random_law(rng, space, radii)), random_cells(rng, space)
    by_bytes, by_bits = (
        each.unpack(each.advance(each.pack(cells), 2))
        for each in (GraphStepper(space, law), GridStepper(space, law))
    )
    assert by_bits.any()
    assert (by_bytes == by_bits).all()


@pytest.mark.parametrize("hexagonal", [False, True])
@pytest.mark.parametrize("size", [(5, 4), (24, 24), (33, 65), (130, 67), (160, 160)])
def test_plain_rules_agree_with_golly(golly, size, hexagonal):
    space = Grid(*size, hexagonal)
    rng = random.Random(repr(space))
    laws = [Law((random_counts(rng, space.sides),)) for _ in range(8)]
    for law in [Law.parse("B3/S23", space.sides), *(law for law in laws if law.keeps_empty)]:
        run = Run(Universe(space, law, Start("golly", 350)))
        assert golly(write_rle(run.universe, run.cells), 30) == at_origin(run.step(30).cells), law


@pytest.mark.parametrize("density", [250, 375, 500])
def test_conway_soups_settle_to_the_known_density(density):
    run = Run(Universe.from_link(f"g=512x512&d={density}")).step(8000)
    assert run.population / 512**2 == pytest.approx(0.0287, abs=0.0015)


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (63, 65), (64, 64), (130, 200)])
def test_transposing_packed_bits_is_transposing_the_matrix(rows, columns):
    matrix = np.random.default_rng(rows).random((rows, columns)) < 0.5
    assert (bits.unpack(bits.transpose(bits.pack(matrix)), rows)[:columns] == matrix.T).all()
