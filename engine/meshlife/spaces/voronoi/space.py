"""The cells of a relaxed Voronoi diagram on the unit torus."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isqrt

import numpy as np

from meshlife.base.arrays import Floats, Indices
from meshlife.base.errors import MeshlifeError, printable, require_whole
from meshlife.base.jobs import Job, finish
from meshlife.base.streams import require_seed
from meshlife.laws.law import Law
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.space import Space
from meshlife.spaces.voronoi.diagram import Mesh
from meshlife.spaces.voronoi.lloyd import relaxed_mesh

MIN_SITES, MAX_SITES = 64, 250_000
MAX_RELAX = 200


def mesh_tiling(mesh: Mesh) -> Mapping[str, object]:
    """A mesh as the page draws it."""
    return {
        "kind": "mesh",
        "sites": mesh.sites.astype(np.float32).ravel(),
        "starts": mesh.starts.astype(np.int32),
        "neighbours": mesh.neighbours,
        "vectors": mesh.vectors.astype(np.float32).ravel(),
    }


@dataclass(frozen=True)
class Voronoi(Space):
    """`sites` points drawn from `seed`, after `relax` Lloyd iterations. The mesh is built on first use."""

    seed: str = "quill"
    sites: int = 700
    relax: int = 12

    def __post_init__(self) -> None:
        require_seed("m (the mesh seed)", self.seed)
        object.__setattr__(self, "sites", require_whole("n (the sites)", self.sites, MIN_SITES, MAX_SITES))
        object.__setattr__(self, "relax", require_whole("r (the relaxation)", self.relax, 0, MAX_RELAX))

    @property
    def mesh(self) -> Mesh:
        return finish(relaxed_mesh(self.seed, self.sites, self.relax))

    def prepare(self) -> Job[None]:
        yield from relaxed_mesh(self.seed, self.sites, self.relax)

    @property
    def size(self) -> int:
        return self.sites

    @property
    def sides(self) -> int:
        return 6

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.sites,)

    @property
    def description(self) -> str:
        return f"Voronoi mesh “{printable(self.seed)}”, {self.sites:,} cells"

    def link_fields(self) -> dict[str, str]:
        return {"m": self.seed, "n": str(self.sites), "r": str(self.relax)}

    def adopt(self, law: Law) -> Law:
        if not law.is_one_band_each and any(rule != rule.in_counts(self.sides) for rule in law.rules):
            raise MeshlifeError(
                "On a Voronoi mesh a law is one birth band with one survival band, or rules counted on six "
                "sides, such as Law.parse('B35/S23', 6). No link could name this one."
            )
        return law

    def neighbours(self, cells: Indices) -> Indices:
        return self.mesh.neighbour_rows.take(cells, axis=0)

    def degrees(self) -> Indices:
        return self.mesh.degrees

    def lattice_places(self) -> tuple[Indices, Indices, int]:
        columns = isqrt(self.sites)
        column, row = (self.mesh.sites.T * columns).astype(np.intp) % columns
        return column, row, columns

    @property
    def extent(self) -> tuple[float, float]:
        return 1, 1

    def centres(self) -> Floats:
        return self.mesh.sites

    def polygons(self) -> list[Floats]:
        mesh = self.mesh
        return np.split(mesh.corners + mesh.sites[mesh.owners], mesh.starts[1:-1])

    @property
    def geometry(self) -> Geometry:
        return self.mesh.geometry

    def tiling(self) -> Mapping[str, object]:
        return mesh_tiling(self.mesh)
