"""Well-known patterns of Conway's Life. Links name them, so a picture here must never change."""

import numpy as np

from meshlife.base.arrays import Cells

# Name in links: title, and the rows of its picture.
CLASSICS = {
    "glider": ("Glider", ".O. ..O OOO"),
    "lwss": ("Lightweight spaceship", ".O..O O.... O...O OOOO."),
    "blinker": ("Blinker", "OOO"),
    "toad": ("Toad", ".OOO OOO."),
    "beacon": ("Beacon", "OO.. OO.. ..OO ..OO"),
    "pulsar": (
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
    "pentadecathlon": ("Pentadecathlon", "..O....O.. OO.OOOO.OO ..O....O.."),
    "r-pentomino": ("R-pentomino", ".OO OO. .O."),
    "acorn": ("Acorn", ".O..... ...O... OO..OOO"),
    "diehard": ("Diehard", "......O. OO...... .O...OOO"),
    "gosper-gun": (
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
    return np.array([[mark == "O" for mark in row] for row in CLASSICS[name][1].split()])
