"""What a pattern file holds, and where its cells go on a grid."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells
from meshlife.base.errors import MeshlifeError
from meshlife.laws.law import Law
from meshlife.spaces import Grid, Space
from meshlife.spaces.grid import MAX_SIDE
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe


def require_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise MeshlifeError(
            f"This pattern reaches {width:,} × {height:,} cells, "
            f"which is over the size limit of {MAX_SIDE:,} × {MAX_SIDE:,}."
        )


def require_grid(space: Space) -> Grid:
    if not isinstance(space, Grid):
        raise MeshlifeError(
            "Pattern files hold rows and columns, which a Voronoi mesh does not have. "
            "Use a square or hexagonal grid, such as g=160x160."
        )
    return space


def blank_picture(width: int, height: int) -> Cells:
    require_size(width, height)
    return np.zeros((height, width), bool)


def bounds(picture: Cells) -> tuple[slice, slice]:
    """The rows and the columns between which all the living cells lie."""
    rows, columns = (np.flatnonzero(picture.any(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        return slice(0, 0), slice(0, 0)
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


class Setting(NamedTuple):
    """The law that a file names, and the torus if it states one."""

    law: Law
    hexagonal: bool = False
    torus: Grid | None = None


@dataclass(frozen=True, eq=False)
class Pattern:
    picture: Cells  # (height, width)
    setting: Setting
    position: tuple[int, int] | None = None  # x and y of the corner, from the torus's middle cell

    def __post_init__(self) -> None:
        torus = self.setting.torus
        if torus is None:
            return
        self._require_room(torus)
        for span, corner, side in zip(bounds(self.picture), self._corner(torus), torus.shape, strict=True):
            if span.stop and not 0 <= corner + span.start < corner + span.stop <= side:
                raise MeshlifeError(
                    f"At the position that #CXRLE gives, {self.position}, the pattern does not fit its torus of "
                    f"{torus.width} × {torus.height}. Remove that line to centre it."
                )

    def _require_room(self, grid: Grid) -> None:
        height, width = self.picture.shape
        if width > grid.width or height > grid.height:
            raise MeshlifeError(
                f"A pattern of {width} × {height} does not fit a torus of {grid.width} × {grid.height}."
            )

    def _corner(self, grid: Grid) -> tuple[int, int]:
        """The row and column of the picture's first cell."""
        height, width = self.picture.shape
        x, y = self.position or (-(width // 2), -(height // 2))
        return grid.height // 2 + y, grid.width // 2 + x

    def _own_grid(self) -> Grid:
        height, width = (min(max(Grid.width, 2 * side), MAX_SIDE) for side in self.picture.shape)
        return self.setting.torus or Grid(width, height, self.setting.hexagonal)

    def universe(self, onto: Universe | None = None) -> Universe:
        """The pattern alone on its own torus under its own rule, or else in the space and law of `onto`."""
        grid = require_grid(onto.space) if onto else self._own_grid()
        self._require_room(grid)
        cells = np.zeros(grid.shape, bool)
        cells[: self.picture.shape[0], : self.picture.shape[1]] = self.picture
        # A position from an unbounded plane can lie anywhere, so it wraps.
        cells = np.roll(cells, self._corner(grid), axis=(0, 1))
        return Universe(grid, onto.law if onto else self.setting.law, Start(kind="empty")).with_cells(cells)
