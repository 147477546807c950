"""Well-known patterns. Links name them, so a picture here must never change."""

from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells


class Classic(NamedTuple):
    title: str
    rows: str


# By the name in links.
CLASSICS = {
    "glider": Classic("Glider", ".O. ..O OOO"),
    "lwss": Classic("Lightweight spaceship", ".O..O O.... O...O OOOO."),
    "blinker": Classic("Blinker", "OOO"),
    "toad": Classic("Toad", ".OOO OOO."),
    "beacon": Classic("Beacon", "OO.. OO.. ..OO ..OO"),
    "pulsar": Classic(
        "Pulsar",
        """
        ..OOO...OOO..
        .............
        O....O.O....O
        O....O.O....O
        O....O.O....O
        ..OOO...OOO..
        .............
        ..OOO...OOO..
        O....O.O....O
        O....O.O....O
        O....O.O....O
        .............
        ..OOO...OOO..
        """,
    ),
    "pentadecathlon": Classic("Pentadecathlon", "..O....O.. OO.OOOO.OO ..O....O.."),
    "r-pentomino": Classic("R-pentomino", ".OO OO. .O."),
    "acorn": Classic("Acorn", ".O..... ...O... OO..OOO"),
    "diehard": Classic("Diehard", "......O. OO...... .O...OOO"),
    "gosper-gun": Classic(
        "Gosper glider gun",
        """
        ........................O...........
        ......................O.O...........
        ............OO......OO............OO
        ...........O...O....OO............OO
        OO........O.....O...OO..............
        OO........O...O.OO....O.O...........
        ..........O.....O.......O...........
        ...........O...O....................
        ............OO......................
        """,
    ),
}


def classic(name: str) -> Cells:
    """A classic pattern as (rows, columns)."""
    return np.array([[mark == "O" for mark in row] for row in CLASSICS[name].rows.split()])
