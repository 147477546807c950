import random

import numpy as np
import pytest

import oracles
from meshlife import Grid, Ship, Universe, Voronoi, identify
from samples import oracle_film, small_universes


def drawn(link, drawing):
    universe, picture = Universe.from_link(link), oracles.picture(drawing)
    cells = np.zeros(universe.space.shape, bool)
    cells[: len(picture), : picture.shape[1]] = picture
    return universe.with_cells(cells)


def test_a_glider_is_a_ship_as_well_as_a_cycle():
    identity = identify(Universe.from_link("g=160x160&start=glider"), 1000)
    assert (identity.measurement.period, identity.ship, identity.ship.speed) == (640, Ship(4, 1, 1, 0), "c/4")


def test_a_ship_is_seen_before_it_has_lapped_the_torus():
    identity = identify(Universe.from_link("g=300x200&start=lwss"), 20)
    assert (identity.measurement.kind, identity.cell_periods) == ("unsettled", None)
    assert (identity.ship, identity.ship.speed) == (Ship(4, -2, 0, 0), "c/2")


def test_a_ship_dates_from_when_everything_else_has_died():
    universe = drawn("g=30x20", ".O......O.. ..O......O. OOO.......O")
    assert identify(universe, 500).ship == Ship(4, 1, 1, 2)


@pytest.mark.parametrize("start", ["blinker", "pulsar", "diehard", "gosper-gun", "empty"])
def test_what_stays_in_place_is_no_ship(start):
    assert identify(Universe.from_link(f"g=80x80&start={start}"), 140).ship is None


def test_a_glider_beside_a_block_is_no_ship():
    assert identify(drawn("g=40x40", ".O..........OO ..O.........OO OOO..........."), 400).ship is None


@pytest.mark.parametrize(
    ("ship", "speed"),
    [((5, 0, -2), "2c/5"), ((1, 1, 0), "c"), ((12, 3, -3), "c/4"), ((6, -1, 2), "(2,1)c/6")],
)
def test_speeds_are_written_as_life_players_write_them(ship, speed):
    assert Ship(*ship, 0).speed == speed


@pytest.mark.parametrize("space", [Grid(5, 6), Grid(7, 4, True), Voronoi("a", 64, 2)], ids=repr)
def test_cell_periods_and_ships_agree_with_the_oracle(space):
    periods = set()
    for universe in small_universes(random.Random(2), space, 150):
        found = identify(universe, 200)
        if found.measurement.period is None:
            continue
        film = oracle_film(universe, found.measurement.generations + found.measurement.period)
        cycle = film[found.measurement.transient :][: found.measurement.period]
        assert found.cell_periods.tolist() == oracles.cell_periods(cycle, space.size), universe.link
        periods.update(found.period_counts)
        if ship := found.ship:
            moves = [
                {(y + ship.dy) % space.height * space.width + (x + ship.dx) % space.width for y, x in places}
                for places in ([divmod(cell, space.width) for cell in field] for field in film)
            ]
            repeats = [moved == later for moved, later in zip(moves, film[ship.period :], strict=False)]
            assert repeats.index(True) == ship.transient, universe.link
    assert len(periods) > 5
