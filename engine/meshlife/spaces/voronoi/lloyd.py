"""Lloyd's relaxation: move every site to the centroid of its cell, and again."""

from collections import OrderedDict
from math import frexp, ldexp

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Floats, Indices
from meshlife.base.jobs import Job, portion
from meshlife.spaces.voronoi.diagram import Mesh, mesh_of
from meshlife.spaces.voronoi.triangulation import Triangulation, triangulate

_WRAPPING_COST = 5  # the first triangulation takes about as long as this many iterations
_KEPT_MESHES = 8
_KEPT_SITES = 400_000

_recent: OrderedDict[tuple[str, int, int], Mesh] = OrderedDict()


def _sums_by_cell(cells: Indices, count: int, forward: Floats, backward: Floats) -> Floats:
    """Each cell's total over its half-edges.

    The terms are added as 64-bit fixed-point numbers. Those sums are exact, so neither the platform
    nor the route that numbered the edges can change a bit of the result.
    """
    scale = ldexp(1, 57 - frexp(max(np.abs(forward).max(), np.abs(backward).max()))[1])
    terms = np.empty(len(cells), np.int64)
    terms[::2] = forward * scale
    terms[1::2] = backward * scale
    totals = np.zeros(count, np.int64)
    np.add.at(totals, cells, terms)
    return totals / scale


def _centroids_and_energy(triangulation: Triangulation) -> tuple[Floats, float]:
    """A cell is a fan of triangles, one to each edge; the two on an edge are mirror images."""
    x, y = np.ascontiguousarray(triangulation.vector[:, ::2])
    left, right = triangulation.cotangent[::2], triangulation.cotangent[1::2]
    cells, count = triangulation.tail, triangulation.sites.shape[1]
    squared = x * x + y * y
    area = squared * (left + right) / 8
    lean = (left - right) / 2
    areas = _sums_by_cell(cells, count, area, area)
    moments = [
        _sums_by_cell(cells, count, area * (aside + along), area * (aside - along))
        for along, aside in ((x, -y * lean), (y, x * lean))
    ]
    inertia = area * squared * (3 + (left * left + right * right) - left * right)
    scale = ldexp(1, 62 - frexp(np.abs(inertia).max() * len(inertia))[1])
    energy = int((inertia * scale).astype(np.int64).sum()) / scale / 12
    return triangulation.sites + np.stack(moments) / (3 * areas), energy


class Relaxation:
    """A mesh on its way from raw sites to rest."""

    def __init__(self, triangulation: Triangulation) -> None:
        self._triangulation = triangulation
        self._centroids, energy = _centroids_and_energy(triangulation)
        self._energies = [energy]

    @classmethod
    def begin(cls, seed: str, sites: int) -> Job["Relaxation"]:
        places = streams.fractions(f"mesh:{seed}", 2 * sites).reshape(sites, 2)
        return cls((yield from triangulate(np.ascontiguousarray(places.T))))

    def iterate(self) -> Job[None]:
        yield 0
        self._triangulation = yield from self._triangulation.moved_to(self._centroids)
        self._centroids, energy = _centroids_and_energy(self._triangulation)
        self._energies.append(energy)

    def mesh(self) -> Mesh:
        return mesh_of(self._triangulation, tuple(self._energies))


def relaxed_mesh(seed: str, sites: int, iterations: int) -> Job[Mesh]:
    """The mesh that a link's m, n and r name. The last few are kept."""
    key = (seed, sites, iterations)
    mesh = _recent.pop(key, None)
    if mesh is None:
        unit = 1 / (_WRAPPING_COST + iterations)
        relaxation = yield from portion(Relaxation.begin(seed, sites), 0, _WRAPPING_COST * unit)
        for done in range(_WRAPPING_COST, _WRAPPING_COST + iterations):
            yield from portion(relaxation.iterate(), done * unit, (done + 1) * unit)
        mesh = relaxation.mesh()
    _recent[key] = mesh
    while len(_recent) > _KEPT_MESHES or sum(count for _, count, _ in _recent) > _KEPT_SITES:
        _recent.popitem(last=False)
    return mesh
