from collections import Counter

import numpy as np
import pytest

import oracles
from meshlife import Grid, Run, Universe, Voronoi
from samples import neighbour_lists

spaces = pytest.mark.parametrize(
    "space", [Grid(3, 4), Grid(12, 11), Grid(4, 3, True), Grid(11, 13, True), Voronoi("a", 80, 0)], ids=repr
)


@spaces
@pytest.mark.parametrize("radius", [1, 2, 5])
def test_a_neighbourhood_is_every_other_cell_within_so_many_steps(space, radius):
    neighbours = neighbour_lists(space)
    for cell, row in enumerate(space.within(np.arange(space.size), radius)):
        assert sorted(row[row < space.size].tolist()) == sorted(oracles.within(neighbours, cell, radius))


@spaces
def test_edges_list_each_pair_of_neighbours_once(space):
    pairs = [
        (cell, other) for cell, row in enumerate(neighbour_lists(space)) for other in row if cell < other
    ]
    assert Counter(map(tuple, space.edges().tolist())) == Counter(pairs)


@spaces
def test_the_polygons_fill_the_torus(space):
    areas = [(x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2 for x, y in (p.T for p in space.polygons())]
    assert min(areas) > 0
    assert sum(areas) == pytest.approx(np.prod(space.extent))


def test_hexagonal_neighbours_are_drawn_one_unit_apart_across_the_seams_too():
    grid = Grid(8, 7, True)
    (width, height), centres = grid.extent, grid.centres()
    images = np.array(
        [
            (across * width + down * grid.twist, down * height)
            for across in range(-2, 3)
            for down in (-1, 0, 1)
        ]
    )
    for first, second in grid.edges():
        assert np.hypot(*(centres[second] - centres[first] + images).T).min() == pytest.approx(1)


def test_three_densities_use_every_level_of_the_default_composition():
    link = "g=160x160&rule=B38/S23,B23/S012,B278/S468&rings=1,2&t=4,13&start=three"
    assert np.bincount(Run(Universe.from_link(link)).levels.ravel())[1:].min() > 160**2 / 10
