"""Drawing on a field, and moving pieces of it. Everything wraps round the torus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.base.errors import MeshlifeError
from meshlife.spaces import Grid, Space

# Each symmetry as a matrix on (x, y). A hexagonal grid turns by a sixth, and its rows slide when mirrored.
_SYMMETRIES = {
    False: {"rotate": ((0, -1), (1, 0)), "mirror": ((-1, 0), (0, 1)), "flip": ((1, 0), (0, -1))},
    True: {"rotate": ((1, -1), (1, 0)), "mirror": ((-1, 1), (0, 1)), "flip": ((1, -1), (0, -1))},
}


class Box(NamedTuple):
    """Columns and rows of a grid. It may reach past the edges."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, x: int, y: int, picture: Cells) -> "Box":
        height, width = picture.shape
        return cls(x - width // 2, y - height // 2, width, height)

    def places(self, field: Cells) -> tuple[Indices, Indices]:
        rows, columns = field.shape
        if self.width > columns or self.height > rows:
            raise MeshlifeError(
                f"A pattern of {self.width} × {self.height} does not fit a grid of {columns} × {rows}."
            )
        return (self.y + np.arange(self.height))[:, None] % rows, (self.x + np.arange(self.width)) % columns


def brushed(space: Space, centres: Sequence[int], radius: int) -> Indices:
    """The cells that a brush covers when it is set down on each of `centres`."""
    cells = np.array(centres, np.intp)
    if radius and len(cells):
        cells = np.concatenate([cells, space.within(cells, radius).ravel()])
    return cells[cells < space.size]


def transformed(picture: Cells, symmetry: str, hexagonal: bool) -> Cells:
    matrix = np.array(_SYMMETRIES[hexagonal][symmetry])
    living = matrix @ np.array(picture.nonzero()[::-1])
    # A turned parallelogram is no parallelogram of rows, so there the living cells set the size.
    frame = (
        living
        if hexagonal and living.size
        else matrix @ np.array([(0, side - 1) for side in picture.shape[::-1]])
    )
    corner = frame.min(axis=1, keepdims=True)
    turned = np.zeros((np.ptp(frame, axis=1) + 1)[::-1], bool)
    turned[tuple((living - corner)[::-1])] = True
    return turned


def stamp(field: Cells, picture: Cells, x: int, y: int) -> Box:
    """Add a picture's living cells round column x and row y."""
    box = Box.around(x, y, picture)
    field[box.places(field)] |= picture
    return box


def lift(field: Cells, box: Box) -> Cells:
    """Take a box's cells out of the field."""
    picture = field[box.places(field)]
    field[box.places(field)] = False
    return picture


def recentred(field: Cells, grid: Grid) -> Cells:
    """A drawing on a grid of another size, about the same middle."""
    rows, columns = (places - old // 2 for places, old in zip(field.nonzero(), field.shape, strict=True))
    if len(rows) and (np.ptp(rows) >= grid.height or np.ptp(columns) >= grid.width):
        raise MeshlifeError(
            f"The drawing is {np.ptp(columns) + 1} × {np.ptp(rows) + 1} and does not fit a grid of "
            f"{grid.width} × {grid.height}. Erase some of it, or choose another start first."
        )
    moved = np.zeros(grid.shape, bool)
    moved[(rows + grid.height // 2) % grid.height, (columns + grid.width // 2) % grid.width] = True
    return moved
