"""The Voronoi mesh of one's own points on the whole sphere, from their longitudes and latitudes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meshlife.base.arrays import Floats, Indices
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.jobs import Job
from meshlife.base.wording import counted
from meshlife.spaces.globe import Globe
from meshlife.spaces.own.features import is_frame
from meshlife.spaces.own.maps import Placing
from meshlife.spaces.own.points import Points, first_equal, refuse_repeats
from meshlife.spaces.own.report import merged
from meshlife.spaces.own.space import OwnSpace, refuse_frame_options, require_points
from meshlife.spaces.own.table import LEFT_OUT, LINE, merged_rows
from meshlife.spaces.sphere.angles import unit_vectors
from meshlife.spaces.sphere.diagram import SphereMesh, mesh_of_sites
from meshlife.spaces.sphere.hull import FEWEST_SITES
from meshlife.spaces.sphere.space import SphericalMesh
from meshlife.spaces.spherical import seen_from_above

SURFACES = {"flat": "Flat", "sphere": "Sphere"}

_LIMITS = (360, 90)  # of longitude and latitude
# So many boxes span the sphere's radius, which makes each about a centimetre wide on the Earth.
_BOXES = 2**29


def _first_coincident(degrees: Floats) -> Indices:
    """For each point, the index of the first point in the same place on the sphere, which may be its own.

    Points in one small box count as in the same place. There are four staggered grids of boxes, so that any very close
    pair shares a box in one of them.
    """
    if (outside := (np.abs(degrees) > _LIMITS).any(axis=1)).any():
        east, north = degrees[outside.argmax()].tolist()
        raise MeshlifeError(
            f"Point {outside.argmax() + 1:,} is at ({east}, {north}). On the sphere, each must be a longitude "
            "from −360 to 360 and then a latitude from −90 to 90."
        )
    places, firsts = unit_vectors(*degrees.T) * _BOXES, np.arange(len(degrees))
    for stagger in (0.125, 0.375, 0.625, 0.875):
        kept = np.flatnonzero(firsts == np.arange(len(firsts)))
        firsts[kept] = kept[first_equal(np.floor(places[:, kept] + stagger))]
        firsts = firsts[firsts]
    return firsts


class SpherePoints(SphericalMesh, Points):
    """The Voronoi mesh of the whole sphere for some points: pairs of longitude and latitude, or a GeoDataFrame."""

    kind = "sphere"

    def __init__(self, points: ArrayLike, names: Sequence[object] = ()) -> None:
        if is_frame(points):
            refuse_frame_options(names, (1, 1))
            self._copy_from(on_surface(Points(points), "sphere"))
            return
        degrees = require_points("The points", points)
        if len(degrees) < FEWEST_SITES:
            raise MeshlifeError(f"A mesh of the sphere needs points in {FEWEST_SITES} places at least.")
        # As on any map, the scale says that y runs upwards.
        self._set_source({"points": degrees, "scale": np.array([1.0, -1.0])}, names)
        refuse_repeats(_first_coincident(degrees), "Point", names, " on the sphere")

    @classmethod
    def of_flat(cls, flat: Points) -> "SpherePoints":
        """The same points, names and table on the sphere. Points that coincide there are merged."""
        if flat.table and flat.table.geojson and not flat.table.degrees:
            raise MeshlifeError("These points are in a projection. The sphere needs longitude and latitude.")
        degrees = flat.source.arrays["points"]
        kept, cells = np.unique(_first_coincident(degrees), return_inverse=True)
        space = cls(degrees[kept], flat.names and [flat.names[each] for each in kept])
        if table := flat.table:
            rows = np.array(table.cells)
            space.table = table._replace(cells=np.where(rows == LEFT_OUT, rows, cells[rows]).tolist())
            repeats = sorted(set(merged_rows(space.table.cells)) - set(merged_rows(table.cells)))
            if table.noun == LINE:
                lost = merged("line", [table.labels[row] for row in repeats])
            else:
                lost = merged("feature", [row + 1 for row in repeats])
            space.report = f"{flat.report} Their cells cover the sphere.{lost}"
        return space

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], names: Sequence[str]) -> "SpherePoints":
        return cls(arrays["points"].reshape(-1, 2), names)

    @property
    def description(self) -> str:
        return f"Sphere of {counted(self.size, 'given point')}"

    def _building_mesh(self) -> Job[SphereMesh]:
        return mesh_of_sites(unit_vectors(*self.source.arrays["points"].T))

    @cached_property
    def globe(self) -> Globe:
        """The cells as a planet, with north up. Points that lie in one part of the world are seen from above it."""
        globe = self.mesh.geometry
        return replace(globe, has_north=True, front=seen_from_above(globe.centres) or globe.front)


def fits_sphere(space: OwnSpace) -> bool:
    """Whether a space has enough points for a sphere, and they could be longitudes and latitudes."""
    arrays = space.source.arrays
    is_map = isinstance(space, Points) and space.size >= FEWEST_SITES and arrays["scale"][1] < 0
    return bool(is_map and (np.abs(arrays["points"]) <= _LIMITS).all())


def on_surface(space: OwnSpace, surface: object) -> OwnSpace:
    """The mesh of the same points on the surface of that name."""
    if not isinstance(surface, str) or surface not in SURFACES:
        raise MeshlifeError(f"surface is {quoted(surface)}, but must be flat or sphere.")
    if (surface == "sphere") == isinstance(space, SpherePoints):
        return space
    if not isinstance(space, Points):
        raise MeshlifeError(f"Only points can be given a mesh of the sphere. This is: {space.description}.")
    if surface == "sphere":
        return SpherePoints.of_flat(space)
    return Points.of_map(space.source.arrays["points"], space.names, Placing())[0]
