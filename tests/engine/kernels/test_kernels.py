import random

import numpy as np
import pytest

from meshlife import Grid, Law, Plane, Run, Start, Universe, Voronoi, measure, measure_all, write_rle
from meshlife.kernels import LANES, STEPPERS, bits, lanes_for
from meshlife.kernels.graph_stepper import GraphStepper
from meshlife.kernels.grid_stepper import GridStepper
from meshlife.kernels.lanes import packed_rows
from meshlife.spaces import Field
from oracles import at_origin
from samples import (
    ListedGraph,
    automaton_of,
    neighbour_lists,
    random_counts,
    random_law,
    random_states,
    random_wider_law,
)

SIZES = [(3, 3), (4, 3), (3, 5), (5, 5), (7, 9), (11, 11), (65, 4)]
SIZES += [
    (width, height + extra) for width, height in [(11, 64), (5, 128), (3, 192)] for extra in (-1, 0, 1, 2)
]
GRIDS = [Grid(*size, hexagonal) for size in SIZES for hexagonal in (False, True)]
GRIDS += [Grid(*size, edges_only=True) for size in SIZES[::3]]
MESHES = [Voronoi("a", 64, 0), Voronoi("b", 71, 1), Voronoi("c", 128, 20), Voronoi("d", 400, 0)]
GRAPHS = [
    ListedGraph(64),
    ListedGraph(90, islands=3),
    ListedGraph(60, hubs=tuple(range(1, 23))),
    ListedGraph(70, hubs=(64,)),
    ListedGraph(320, hubs=(300,), islands=1),
]
ALL_RADII = [(first, second) for second in range(2, 6) for first in range(1, second)]

spaces = pytest.mark.parametrize("space", [*GRIDS, *MESHES, *GRAPHS], ids=repr)


def radii_for(rng, space, count):
    """No gates, then some that fit, the widest among them."""
    fitting = [radii for radii in ALL_RADII if 2 * radii[1] < min(space.shape)]
    return [(), *fitting[-1:], *rng.sample(fitting, min(count, len(fitting)))]


def film_of(automaton, states, generations):
    film = [states.tolist()]
    for _ in range(generations):
        film.append(automaton.step(film[-1]))
    return film


def check_steppers(rng, space, law, neighbours):
    automaton, states = automaton_of(space, law, neighbours), random_states(rng, space.size, law.states)
    film = film_of(automaton, states, 3)
    levels = [automaton.level(film[0].__getitem__, cell) for cell in range(space.size)]
    for kernel in (each for each in STEPPERS if each.supports(space, law)):
        stepper = kernel(space, law)
        start = stepper.pack(Field(states))
        risen = [[level] for level in stepper.risen(start)]
        assert len(risen) == law.levels - 1
        assert not risen or stepper.tally(risen, 2).values.tolist() == levels, (kernel, str(law))
        reached = [stepper.advance(start, generations) for generations in range(len(film))]
        assert [stepper.unpack(state).values.tolist() for state in reached] == film, (kernel, str(law))
        assert reached == [stepper.pack(Field(np.array(field, np.uint8))) for field in film]
        alive, changed = stepper.counts(reached)
        assert alive.tolist() == [field.count(1) for field in film[1:]]
        assert changed.tolist() == (np.diff(film, axis=0) != 0).sum(axis=1).tolist()


def check_lanes(rng, space, make_law, neighbours):
    count = rng.choice([1, 63, 64, 65, 130, 1100])
    laws = rng.choices([make_law() for _ in range(rng.choice([1, 2, 40]))], k=count)
    states = random_states(rng, (count, space.size), laws[0].states)
    watched = list({0, count - 1, *rng.choices(range(count), k=2)})
    expected = [film_of(automaton_of(space, laws[lane], neighbours), states[lane], 2)[-1] for lane in watched]
    for kernel in (each for each in LANES if each.supports(space, laws[0])):
        lanes = kernel(space, laws)
        lanes.load(packed_rows(states, laws[0]))
        lanes.step()
        lanes.step()
        assert lanes.states()[watched].tolist() == expected, kernel


@spaces
def test_every_stepper_follows_the_oracle(space):
    rng, neighbours = random.Random(repr(space)), neighbour_lists(space)
    for radii in [(), (), *radii_for(rng, space, 2)]:
        check_steppers(rng, space, space.adopt(random_law(rng, space, radii)), neighbours)


@spaces
def test_each_lane_follows_the_oracle_under_its_own_law(space):
    rng, neighbours = random.Random(repr(space)), neighbour_lists(space)
    for radii in radii_for(rng, space, 1):
        check_lanes(rng, space, lambda: space.adopt(random_law(rng, space, radii)), neighbours)  # noqa: B023


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B38/S238", "B3/S023", "B3/S23/C3"])
@pytest.mark.parametrize("space", [Grid(2048, 4), Plane()], ids=repr)
def test_conway_and_its_near_relations_are_right_in_every_neighbourhood(space, rule):
    blocks = np.unpackbits(np.arange(512, dtype="<u2")[:, None].view(np.uint8), 1, 9, "little").reshape(
        -1, 3, 3
    )
    cells = np.hstack(np.pad(blocks, ((0, 0), (0, 1), (0, 1))))
    run = Run(Universe(space, Law.parse(rule)).with_cells(cells, *[0, 0] * space.unbounded)).step()
    lives = {x // 4 for x, y in run.coordinates.tolist() if (x % 4, y) == (1, 1)}
    birth, survival = (set(map(int, part[1:])) for part in rule.split("/")[:2])
    assert lives == {
        number
        for number, block in enumerate(blocks.astype(int))
        if block.sum() - block[1, 1] in (survival if block[1, 1] else birth)
    }


@pytest.mark.parametrize("states", [*range(3, 20), 32, 33, 34, 100, 129, 255, 256])
def test_every_dying_state_leads_to_the_next(states):
    cells = np.tile(np.arange(states).repeat(3), (3, 1))
    run = Run(Universe(Grid(3 * states, 3), Law.parse(f"B/S/C{states}")).with_cells(cells)).step()
    assert run.field.values[: 3 * states : 3].tolist() == [0, *range(2, states), 0]


WIDER = [{"states": states} for states in (3, 4, 5, 6, 17, 256)]
WIDER += [{"radius": 2}, {"radius": 3, "states": 3}, {"radius": 5}, {"exact": True, "radius": 2, "states": 4}]
WIDER += [{"exact": True}, {"exact": True, "radii": (1, 3)}]
WIDE_GRIDS = [Grid(21, 22), Grid(23, 21, True), Grid(21, 21, edges_only=True)]


@pytest.mark.parametrize("kind", WIDER, ids=str)
@pytest.mark.parametrize(
    "space", [*WIDE_GRIDS, Grid(11, 70), MESHES[0], Voronoi("e", 260, 1), *GRAPHS[1:3]], ids=repr
)
def test_wider_laws_follow_the_oracle(space, kind):
    rng, neighbours = random.Random(repr((space, kind))), neighbour_lists(space)
    check_steppers(rng, space, random_wider_law(rng, space, **kind), neighbours)
    check_lanes(rng, space, lambda: random_wider_law(rng, space, **kind), neighbours)


@pytest.mark.parametrize("radius", [4, 6, 7, 8, 9, 10])
@pytest.mark.parametrize("space", WIDE_GRIDS, ids=repr)
def test_the_widest_neighbourhoods_follow_the_oracle(space, radius):
    rng = random.Random(repr((space, radius)))
    check_steppers(rng, space, random_wider_law(rng, space, radius=radius), neighbour_lists(space))


@pytest.mark.parametrize("states", [2, 5])
@pytest.mark.parametrize(
    ("space", "count"),
    [(MESHES[1], 70), (MESHES[3], 2500), (Grid(31, 29), 1100), (Grid(601, 600), 65)],
    ids=repr,
)
def test_lanes_count_the_cells_that_live_and_change(space, count, states):
    rng = random.Random(repr((space, states)))
    law = random_wider_law(rng, space, states=states)
    before = random_states(rng, (count, space.size), states)
    lanes = lanes_for(space, law)(space, [law] * count)
    lanes.load(packed_rows(before, law))
    alive, changed = (bits.column_sums(list(number), count) for number in lanes.step_and_count())
    after = lanes.states()
    assert np.array_equal(lanes.rows(), packed_rows(after, law))
    assert np.array_equal(alive, (after == 1).sum(axis=1))
    assert np.array_equal(changed, (after != before).sum(axis=1))
    assert changed.any()


@pytest.mark.parametrize("space", GRAPHS, ids=repr)
def test_on_any_graph_measuring_together_is_measuring_one_by_one(space):
    rng = random.Random(repr(space))
    starts = [Start(kind="empty"), *(Start(str(number), 30 * number) for number in range(7))]
    universes = [Universe(space, random_law(rng, space), start) for start in starts * 4]
    assert measure_all(universes, 30) == [measure(universe, 30) for universe in universes]


def test_a_subclass_of_a_grid_with_other_neighbours_does_not_run_as_a_torus():
    class Bounded(Grid):
        def neighbours(self, cells):
            rows = Grid(self.width, self.height).neighbours(cells)
            dy, dx = np.subtract(divmod(rows.cells, self.width), divmod(cells[rows.owners], self.width))
            near = (abs(dx) < 2) & (abs(dy) < 2)
            return type(rows)(rows.sums(near), rows.cells[near])

    top_row = np.zeros((6, 6), bool)
    top_row[0, 1:4] = True
    run = Run(Universe(Bounded(6, 6), Law.parse("B3/S23")).with_cells(top_row)).step()
    assert np.argwhere(run.cells).tolist() == [[0, 2], [1, 2]]


@pytest.mark.parametrize("space", [Grid(1500, 450), Grid(901, 515, True)], ids=repr)
@pytest.mark.parametrize("kind", [{}, {"radii": (1, 2)}, {"states": 5}], ids=str)
def test_the_steppers_agree_on_a_grid_of_several_blocks(space, kind):
    rng = random.Random(repr(space))
    law = random_wider_law(rng, space, **kind)
    field = Field(random_states(rng, space.size, law.states))
    by_bytes, by_bits = (
        each.unpack(each.advance(each.pack(field), 2))
        for each in (GraphStepper(space, law), GridStepper(space, law))
    )
    assert by_bits.values.any()
    assert by_bytes == by_bits


@pytest.mark.parametrize("hexagonal", [False, True])
@pytest.mark.parametrize("size", [(5, 4), (24, 24), (33, 65), (130, 67), (160, 160)])
def test_plain_rules_agree_with_golly(golly, size, hexagonal):
    space = Grid(*size, hexagonal)
    rng = random.Random(repr(space))
    laws = [Law((random_counts(rng, space.sides),)) for _ in range(8)]
    for law in [
        Law.parse("B3/S23", space.sides),
        *(law for law in laws if 0 not in law.rules[0].counts(space.sides)[0]),
    ]:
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


@pytest.mark.parametrize(("rows", "words"), [(3, 1), (701, 9), (45_000, 1)])
def test_bit_columns_are_summed_and_transposed_as_bytes_would_be(rows, words):
    numbers = np.random.default_rng(rows).integers(0, 8, (rows, 64 * words - 5))
    planes = [bits.pack(numbers >> weight & 1) for weight in range(3)]
    assert np.array_equal(bits.column_sums(planes, numbers.shape[1]), numbers.sum(axis=0))
    assert np.array_equal(bits.unpack(bits.transpose(planes[0]), rows)[:-5], numbers.T & 1)
