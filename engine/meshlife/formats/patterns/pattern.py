"""What a pattern file holds, and where its cells go."""

from dataclasses import dataclass, replace

import numpy as np

from meshlife.base.errors import MeshlifeError
from meshlife.base.keys import Keys
from meshlife.formats.patterns.run_length import RunLengthCells
from meshlife.formats.patterns.setting import Setting
from meshlife.laws import Law
from meshlife.spaces import Field, Grid, Plane
from meshlife.universes.query import read_query
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe, require_universe


@dataclass(frozen=True, eq=False)
class Pattern:
    """A file that has been read. `generation` is its Gen=, or 0. `comments` has its #N, #O and #C lines."""

    cells: RunLengthCells
    setting: Setting
    position: tuple[int, int] | None = None  # of the cells' corner, from the origin or a grid's middle cell
    generation: int = 0
    origin: tuple[int, int] = (0, 0)  # of that corner on the plane, if the file states no position
    comments: str = ""

    def __post_init__(self) -> None:
        grid = self.setting.space
        if not isinstance(grid, Grid) or not len(self.cells.x):
            return
        (x, y), (_, box) = self._corner(grid), self.cells.trimmed()
        right, bottom = box.x + box.width, box.y + box.height
        if min(x + box.x, y + box.y) < 0 or x + right > grid.width or y + bottom > grid.height:
            if self.position is None or box.width > grid.width or box.height > grid.height:
                raise _no_room_error(right, bottom, grid)
            raise MeshlifeError(
                f"At the position that the file gives, {self.position}, the pattern does not fit its "
                f"{_grid_name(grid)}. In RLE, remove the #CXRLE line to centre it."
            )

    def _corner(self, grid: Grid) -> tuple[int, int]:
        """The column and row of the cells' top left corner on a grid."""
        if self.position:
            x, y = grid.lattice.middle
            return x + self.position[0], y + self.position[1]
        if self.cells.width > grid.width or self.cells.height > grid.height:
            return 0, 0  # as Golly places a pattern whose header overstates it
        return grid.lattice.centred(self.cells.width, self.cells.height)[:2]

    def _on_grid(self, grid: Grid, background: int) -> Field:
        (x, y), (encoded, box) = self._corner(grid), self.cells.trimmed()
        if box.width > grid.width or box.height > grid.height:
            raise _no_room_error(box.width, box.height, grid)
        left, top = x + box.x, y + box.y
        if grid.bounded and not (
            0 <= left <= grid.width - box.width and 0 <= top <= grid.height - box.height
        ):
            left, top, _, _ = grid.lattice.centred(box.width, box.height)
        states = replace(encoded, width=grid.width, height=grid.height).picture()
        # A position from the plane or from a larger torus can lie anywhere, so on a torus it wraps.
        states = np.roll(states, (top % grid.height, left % grid.width), axis=(0, 1))
        return Field((states ^ np.uint8(background)).ravel())

    def _on_plane(self, plane: Plane, background: int) -> Field:
        (left, top), (x, y, states) = self.position or self.origin, self.cells.expanded()
        return Field(states, plane.lattice.cells_at(x + np.int64(left), y + np.int64(top)), background)

    def cells_under(self, law: Law) -> RunLengthCells:
        """Its cells, which are refused if they hold a state that the law lacks."""
        if (highest := int(self.cells.states.max(initial=0))) >= law.states:
            raise MeshlifeError(
                f"The cells hold state {highest}, but {law} has only the states 0 to {law.states - 1}."
            )
        return self.cells

    def universe(self, onto: Universe | str | None = None) -> Universe:
        """The pattern alone, in its own space under its own law.

        A universe as `onto` replaces both. A link replaces only what it names.
        """
        if onto is None:
            return self._universe(self.setting)
        if isinstance(onto, str):
            return self.universe_with(read_query(onto))
        require_universe(onto)
        moved = self.setting.moved(onto.space, onto.law)
        return self._universe(moved._replace(seed=moved.seed or onto.start.seed))

    def universe_with(self, keys: Keys) -> Universe:
        """The pattern with whatever space, law and seed a link's keys name in place of its own."""
        return self._universe(self.setting.with_keys(keys) if keys else self.setting)

    def _universe(self, setting: Setting) -> Universe:
        space, law, background = setting.space, setting.law, setting.background_at(self.generation)
        self.cells_under(law)  # refuses states that the law lacks
        empty = Universe(space, law, Start(setting.seed or Start.seed, kind="empty"))
        if isinstance(space, Grid):
            return empty.with_field(self._on_grid(space, background))
        return empty.with_field(self._on_plane(space, background))


def _grid_name(grid: Grid) -> str:
    return f"{'bounded plane' if grid.bounded else 'torus'} of {grid.width} × {grid.height}"


def _no_room_error(width: int, height: int, grid: Grid) -> MeshlifeError:
    return MeshlifeError(f"A pattern of {width} × {height} does not fit a {_grid_name(grid)}.")
