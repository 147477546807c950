"""Square and hexagonal tori. The hexagonal one is the square one without two of the diagonals."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from meshlife.base.arrays import Floats, Indices
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.laws.law import Law
from meshlife.spaces.geometry import Geometry, Repeats
from meshlife.spaces.space import Space

MIN_SIDE, MAX_SIDE = 3, 4096

_HEXAGON_ROW = sqrt(3) / 2
_SQUARE = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
_HEXAGON = np.array([(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)]) * (0.5, _HEXAGON_ROW / 3)


@dataclass(frozen=True)
class Grid(Space):
    """Cell y·width + x is in column x and row y, with y downwards."""

    width: int = 160
    height: int = 160
    hexagonal: bool = False

    def __post_init__(self) -> None:
        for side in ("width", "height"):
            length = require_whole(f"The {side} in g", getattr(self, side), MIN_SIDE, MAX_SIDE)
            object.__setattr__(self, side, length)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def sides(self) -> int:
        return 6 if self.hexagonal else 8

    @property
    def shape(self) -> tuple[int, ...]:
        return self.height, self.width

    @property
    def description(self) -> str:
        return f"{'Hexagonal' if self.hexagonal else 'Square'} grid, {self.width} × {self.height}"

    def link_fields(self) -> dict[str, str]:
        return {"g": f"{'hex:' if self.hexagonal else ''}{self.width}x{self.height}"}

    def adopt(self, law: Law) -> Law:
        if min(self.width, self.height) < 2 * law.reach + 1:
            raise MeshlifeError(
                f"g is {quoted(self.link_fields()['g'])}, but with a radius of {law.reach} in rings "
                f"each side must be at least {2 * law.reach + 1}."
            )
        return Law(tuple(rule.in_counts(self.sides) for rule in law.rules), law.gates)

    def offsets(self, radius: int) -> list[tuple[int, int]]:
        """(dx, dy) to every other cell within `radius` steps."""
        span = range(-radius, radius + 1)
        return [
            (dx, dy)
            for dy in span
            for dx in span
            if (dx or dy) and not (self.hexagonal and abs(dx - dy) > radius)
        ]

    def within(self, cells: Indices, radius: int) -> Indices:
        wrapped = {(dx % self.width, dy % self.height) for dx, dy in self.offsets(radius)} - {(0, 0)}
        dx, dy = np.array(sorted(wrapped)).T
        row, column = np.divmod(cells[:, None], self.width)
        reached: Indices = (row + dy) % self.height * self.width + (column + dx) % self.width
        return reached

    def neighbours(self, cells: Indices) -> Indices:
        return self.within(cells, 1)

    def degrees(self) -> Indices:
        return np.broadcast_to(np.intp(self.sides), self.size)

    def lattice_places(self) -> tuple[Indices, Indices, int]:
        return np.arange(self.width), np.arange(self.height)[:, None], self.width

    @property
    def _row_height(self) -> float:
        return _HEXAGON_ROW if self.hexagonal else 1

    @property
    def extent(self) -> tuple[float, float]:
        return self.width, self.height * self._row_height

    @property
    def twist(self) -> float:
        return -self.height / 2 if self.hexagonal else 0

    def centres(self) -> Floats:
        row, column = np.divmod(np.arange(self.size), self.width)
        # Rows slide about the middle one, which keeps a centred pattern in the middle.
        slide = (row - self.height // 2) * self.twist / self.height
        return np.stack([(column + 0.5 + slide) % self.width, (row + 0.5) * self._row_height], axis=1)

    def polygons(self) -> list[Floats]:
        return list(self.centres()[:, None] + (_HEXAGON if self.hexagonal else _SQUARE))

    @property
    def geometry(self) -> Geometry:
        slide = self.twist / self.height
        centre = np.array([[0.5 - slide * (self.height // 2), self._row_height / 2]])
        corners = centre + (_HEXAGON if self.hexagonal else _SQUARE)
        repeats = Repeats((1, 0), (slide, self._row_height), self.width, self.height)
        return Geometry(corners, np.array([0, len(corners)]), centre, self.extent, repeats)

    def tiling(self) -> Mapping[str, object]:
        return {
            "kind": "hexagonal" if self.hexagonal else "square",
            "columns": self.width,
            "rows": self.height,
        }
