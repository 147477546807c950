"""Drawing on a field, and moving pieces of it. A picture is a state for each cell of a box."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from meshlife.base.arrays import Bytes, Indices
from meshlife.base.errors import MeshlifeError
from meshlife.spaces import Box, Field, Lattice, Space
from meshlife.spaces.grid import MAX_SIDE

Symmetry: TypeAlias = Literal["rotate", "mirror", "flip"]


def lattice_of(space: Space) -> Lattice:
    if space.lattice is None:
        raise MeshlifeError("Selections and stamps need a grid. Choose one under Space.")
    return space.lattice


def box_round(x: int, y: int, picture: Bytes) -> Box:
    height, width = picture.shape
    return Box(x - width // 2, y - height // 2, width, height)


def require_fit(lattice: Lattice, box: Box) -> None:
    columns, rows = min(lattice.columns, MAX_SIDE), min(lattice.rows, MAX_SIDE)
    if box.width > columns or box.height > rows:
        room = "the limit" if lattice.unbounded else "a grid"
        raise MeshlifeError(
            f"A pattern of {box.width} × {box.height} does not fit {room} of {columns} × {rows}."
        )


def brushed(space: Space, centres: Sequence[int], radius: int) -> Indices:
    """The cells that a brush covers when it is set down on each of `centres`."""
    cells = np.array(centres, np.int64)
    return np.concatenate([cells, space.within(cells, radius).cells]) if radius and len(cells) else cells


def transformed(picture: Bytes, symmetry: Symmetry, lattice: Lattice) -> Bytes:
    matrix = np.array(lattice.symmetries[symmetry])
    rows, columns = picture.nonzero()
    occupied = matrix @ np.array([columns, rows])
    # A turned parallelogram is no parallelogram of rows, so on hexagons the occupied cells set the size.
    corners = matrix @ np.array([(0, side - 1) for side in picture.shape[::-1]])
    frame = occupied if lattice.hexagonal and occupied.size else corners
    turned = np.zeros((np.ptp(frame, axis=1) + 1)[::-1], np.uint8)
    turned[tuple((occupied - frame.min(axis=1, keepdims=True))[::-1])] = picture[rows, columns]
    return turned


def picture_in(field: Field, lattice: Lattice, box: Box) -> Bytes:
    require_fit(lattice, box)
    return field.at(lattice.cells_in(box).ravel()).reshape(box.height, box.width)


def stamped(field: Field, lattice: Lattice, box: Box, picture: Bytes) -> Field:
    """With a picture's occupied cells added."""
    require_fit(lattice, box)
    rows, columns = picture.nonzero()
    return field.with_values(lattice.cells_at(box.x + columns, box.y + rows), picture[rows, columns])


def cleared(field: Field, lattice: Lattice, box: Box) -> Field:
    rows, columns = picture_in(field, lattice, box).nonzero()
    return field.with_values(lattice.cells_at(box.x + columns, box.y + rows), 0)


def recentred(cells: Indices, old: Space, new: Space) -> Indices:
    """The cells of a drawing on a grid of another size, about the same middle."""
    source, target = lattice_of(old), lattice_of(new)
    x, y = source.coordinates(cells)
    _, _, width, height = Box.round(x, y)
    if width > target.columns or height > target.rows:
        raise MeshlifeError(
            f"The drawing is {width} × {height} and does not fit a grid of "
            f"{target.columns} × {target.rows}. Erase some of it, or choose another start first."
        )
    (from_x, from_y), (to_x, to_y) = source.middle, target.middle
    return target.cells_at(x + to_x - from_x, y + to_y - from_y)
