"""What every space on the sphere shares. Positions have three coordinates there."""

from abc import abstractmethod

import numpy as np

from meshlife.base.arrays import Floats, Indices
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.globe import Globe
from meshlife.spaces.look import Look, Orientation
from meshlife.spaces.projections import PROJECTIONS
from meshlife.spaces.space import Space, Surface

_LEAST_MEAN_LENGTH = 0.3  # Unit vectors whose mean is shorter than this lie all round the sphere.


def seen_from_above(points: Floats) -> Orientation | None:
    """The orientation that faces the mean of (k, 3) points, or None if they lie all round the sphere."""
    middle = points.sum(axis=0)
    lie_together = np.square(middle).sum() > (_LEAST_MEAN_LENGTH * len(points)) ** 2
    return Orientation.facing(middle) if lie_together else None


class SphericalSpace(Space):
    """A space that covers the unit sphere. A subclass gives its `globe` in place of a geometry."""

    @property
    @abstractmethod
    def globe(self) -> Globe:
        """The cells on the sphere. This is asked for often, so it must be built once and kept."""

    @property
    def surface(self) -> Surface:
        return "sphere"

    @property
    def geometry(self) -> Geometry:
        """The equal-area map, which shows every cell. Lengths on it are not true."""
        return self.globe.map

    def seen(self, look: Look | None = None) -> Geometry:
        return self.globe.seen(look or Look("globe"))

    def facing(self, cells: Indices) -> Look | None:
        """The globe seen from above these cells, or None if they lie all round the sphere."""
        above = seen_from_above(self.globe.centres[cells])
        return Look("globe", above) if above else None

    @property
    def extent(self) -> tuple[float, float]:
        return PROJECTIONS["map"].extent

    @property
    def pitch(self) -> float:
        return self.globe.pitch

    def centres(self) -> Floats:
        """(size, 3): a point of the unit sphere inside each cell."""
        return self.globe.centres.copy()

    def flat_centres(self) -> Floats:
        centres: Floats = PROJECTIONS["map"].places(self.globe.centres) + np.array(self.extent) / 2
        return centres

    def nearest_middle(self, count: int) -> Indices:
        """The `count` cells that are nearest to longitude 0 on the equator, nearest first."""
        return np.argsort(-self.globe.centres[:, 0], kind="stable")[:count]

    def polygons(self) -> list[Floats]:
        """Each cell's corners on the unit sphere, as (corners, 3)."""
        return np.split(self.globe.corners.copy(), self.globe.starts[1:-1])
