"""Generation 0: a soup, an empty field, three densities or a classic pattern, with any cells flipped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Cells, Indices
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.spaces import Space
from meshlife.universes.classics import CLASSICS, classic

KINDS = {"soup": "Soup", "empty": "Empty", "three": "Three densities"} | {
    name: title for name, (title, _) in CLASSICS.items()
}

# Per-mille in each third of the width, on even rows and on odd ones. Even noise is seldom crowded
# nearby and sparse further out, which the middle level needs; stripes are.
_THREE_DENSITIES = np.array([(250, 250), (950, 50), (800, 800)])
_DRAWS_AT_ONCE = 1 << 15


def _below(seeds: Sequence[str], densities: Indices, size: int) -> Cells:
    """A row for each seed: whether each cell's draw is below its density. Densities broadcast to the rows."""
    names = [f"soup:{seed}" for seed in seeds]
    cells = np.empty((len(seeds), size), bool)
    for first in range(0, size, _DRAWS_AT_ONCE):
        chunk = cells[:, first : first + _DRAWS_AT_ONCE]
        per_mille = densities if densities.shape[1] == 1 else densities[:, first : first + _DRAWS_AT_ONCE]
        np.less(streams.draws_of_each(names, chunk.shape[1], first), per_mille / 1000 * 2.0**32, out=chunk)
    return cells


@dataclass(frozen=True)
class Start:
    """By default a soup, in which about `density` cells in a thousand are alive."""

    seed: str = "q0"
    density: int = 180
    kind: str = "soup"
    flips: bytes = field(default=b"", repr=False)  # a bit a cell, lowest first, without trailing zeros

    def __post_init__(self) -> None:
        streams.require_seed("i (the soup seed)", self.seed)
        density = require_whole("d (the density in per-mille)", self.density, 0, 1000)
        if self.kind not in KINDS:
            raise MeshlifeError(f"start is {quoted(self.kind)}, but must be one of {', '.join(KINDS)}.")
        # What a kind does not use takes its default, so that equal starts compare equal.
        object.__setattr__(self, "density", density if self.uses_density else Start.density)
        object.__setattr__(self, "seed", self.seed if self.uses_seed else Start.seed)
        object.__setattr__(self, "flips", self.flips.rstrip(b"\0"))

    @property
    def uses_seed(self) -> bool:
        return self.kind in {"soup", "three"}

    @property
    def uses_density(self) -> bool:
        return self.kind == "soup"

    def require_fit(self, space: Space) -> None:
        """Refuse a space that has no room for this start."""
        if self.flips and 8 * (len(self.flips) - 1) + self.flips[-1].bit_length() > space.size:
            raise MeshlifeError(f"flip paints cells beyond the {space.size:,} that this space has.")
        if self.kind in CLASSICS:
            height, width = classic(self.kind).shape
            if len(space.shape) != 2 or height > space.shape[0] or width > space.shape[1]:
                raise MeshlifeError(
                    f"start is {quoted(self.kind)}, which needs a grid (g) of at least {width} × {height}."
                )

    def cells(self, space: Space) -> Cells:
        """Which cells are alive, by cell number."""
        cells = self._unpainted(space)
        if self.flips:
            cells ^= (
                np.unpackbits(np.frombuffer(self.flips, np.uint8), count=space.size, bitorder="little") > 0
            )
        return cells

    def painted(self, space: Space, cells: Cells) -> "Start":
        """The start that has exactly these cells: this one with flips, or an empty one if that takes fewer."""
        flips = cells ^ self._unpainted(space)
        base = self
        if np.count_nonzero(flips) >= np.count_nonzero(cells):
            base, flips = Start(kind="empty"), cells
        return replace(base, flips=np.packbits(flips, bitorder="little").tobytes())

    def _unpainted(self, space: Space) -> Cells:
        if self.kind == "soup":
            return _below([self.seed], np.array([[self.density]]), space.size).ravel()
        if self.kind == "three":
            column, row, columns = space.lattice_places()
            densities = _THREE_DENSITIES.astype(np.int16)[3 * column // columns, row % 2]
            return _below([self.seed], densities.reshape(1, -1), space.size).ravel()
        cells = np.zeros(space.shape, bool)
        if self.kind in CLASSICS:
            picture = classic(self.kind)
            top, left = (
                whole // 2 - part // 2 for whole, part in zip(space.shape, picture.shape, strict=True)
            )
            cells[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
        return cells.ravel()


def cells_of_each(starts: Sequence[Start], space: Space) -> Iterator[Cells]:
    """The cells of many starts, a few rows at a time. Small soups are drawn together."""
    at_once = max(1, _DRAWS_AT_ONCE // space.size)
    for first in range(0, len(starts), at_once):
        group = starts[first : first + at_once]
        if all(start.kind == "soup" and not start.flips for start in group):
            densities = np.array([[start.density] for start in group])
            yield _below([start.seed for start in group], densities, space.size)
        else:
            yield np.array([start.cells(space) for start in group])
