"""A geometry as the page receives it. `field/tilings.js` reads it there."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from meshlife.spaces import Space
from meshlife.spaces.geometry import Geometry


class RepeatsData(TypedDict):
    across: tuple[float, float]
    down: tuple[float, float]
    columns: int
    rows: int
    origin: int


class TilingData(TypedDict):
    """The fields of a `Geometry`, with x and y alternating in flat arrays."""

    corners: NDArray[np.float32]
    starts: NDArray[np.int32]
    centres: NDArray[np.float32]
    extent: tuple[float, float] | None
    repeats: RepeatsData | None
    bridges: NDArray[np.int32] | None
    lines: NDArray[np.int32] | None


def tiling_of(space: Space) -> TilingData:
    return tiling_of_geometry(space.require_geometry())


def tiling_of_geometry(geometry: Geometry) -> TilingData:
    repeats: RepeatsData | None = None
    if geometry.repeats:
        across, down, columns, rows, origin = geometry.repeats
        repeats = RepeatsData(across=across, down=down, columns=columns, rows=rows, origin=origin)
    return TilingData(
        corners=geometry.corners.astype(np.float32).ravel(),
        starts=geometry.starts.astype(np.int32),
        centres=geometry.centres.astype(np.float32).ravel(),
        extent=geometry.extent,
        repeats=repeats,
        bridges=None if geometry.bridges is None else geometry.bridges.astype(np.int32),
        lines=None if geometry.lines is None else geometry.lines.astype(np.int32).ravel(),
    )
