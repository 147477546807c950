"""Cells beyond a rim stay dead, and still count towards a cell's number of neighbours."""

import random

import numpy as np
import pytest

import oracles
from meshlife import Grid, Run, Universe, measure, measure_all
from samples import Piece, automaton_of, neighbour_lists, random_law, random_wider_law

WHOLE = Grid(11, 30, hexagonal=True)
PIECE = Piece(WHOLE, 11 * 19 + 4)
NEIGHBOURS = neighbour_lists(WHOLE)
MAKERS = {
    "bands": lambda rng: random_law(rng, PIECE),
    "layers": lambda rng: random_wider_law(rng, PIECE, radii=(1, 2)),
    "wide": lambda rng: random_wider_law(rng, PIECE, states=3, radius=2),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_piece_runs_as_the_whole_would_with_the_rest_held_dead(kind):
    rng, universes, outside = random.Random(kind), [], [0] * (WHOLE.size - PIECE.size)
    for _ in range(30):
        cells = np.zeros(PIECE.size, bool)
        cells[rng.sample(range(88, 121), 9)] = True
        universes.append(Universe(PIECE, MAKERS[kind](rng)).with_cells(cells))
    together = measure_all(universes, 6)
    for universe, found in zip(universes, together, strict=True):
        step, film = automaton_of(PIECE, universe.law, NEIGHBOURS).step, [Run(universe).states.tolist()]
        for _ in range(found.generations):
            film.append(step(film[-1] + outside)[: PIECE.size])
        assert Run(universe).step(found.generations).states.tolist() == film[-1]
        reach = universe.law.reach
        rim = [
            cell for cell in range(PIECE.size) if max(oracles.within(NEIGHBOURS, cell, reach)) >= PIECE.size
        ]
        assert found.reached_rim == any(field[cell] == 1 for field in film for cell in rim)
        assert found == measure(universe, 6)
    assert {found.as_dict()["reached_rim"] for found in together} == {False, True}


def test_a_space_without_a_rim_says_nothing_of_one():
    assert "reached_rim" not in measure(Universe.from_link("g=5x5"), 3).as_dict()
