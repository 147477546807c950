"""The base classes for Voronoi meshes, on the torus and on the sphere, and for their families."""

from abc import abstractmethod
from collections import OrderedDict
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from meshlife.base.arrays import Indices
from meshlife.base.controls import Control
from meshlife.base.errors import require_whole
from meshlife.base.jobs import Job, finish, quietly
from meshlife.base.keys import Keys, whole_number
from meshlife.base.streams import require_seed
from meshlife.laws import Counting
from meshlife.spaces.anatomy import Check, Histogram, Ledger, Section, Trend
from meshlife.spaces.family import Family
from meshlife.spaces.rows import Rows
from meshlife.spaces.space import Space
from meshlife.spaces.voronoi.lloyd import Diagram, Relaxation, relaxed_mesh

MIN_SITES, MAX_SITES = 64, 250_000
MAX_RELAX = 200

_KEPT_MESHES = 8
_KEPT_SITES = 400_000

_recent: OrderedDict[Space, Any] = OrderedDict()


class MeshSpace(Space, Generic[Diagram]):
    """A space of the cells of a Voronoi diagram, which is built on first use. Counts stand for shares of six sides."""

    @abstractmethod
    def _building_mesh(self) -> Job[Diagram]: ...

    def _meshing(self) -> Job[Diagram]:
        """Builds the diagram, unless it is among the few that are cached."""
        mesh: Diagram = _recent.pop(self, None) or (yield from self._building_mesh())
        _recent[self] = mesh
        while len(_recent) > _KEPT_MESHES or sum(space.size for space in _recent) > _KEPT_SITES:
            _recent.popitem(last=False)
        return mesh

    @property
    def mesh(self) -> Diagram:
        return finish(self._meshing())

    def prepare(self) -> Job[None]:
        yield from self._meshing()

    @abstractmethod
    def ledger(self) -> Job[list[Check]]:
        """What must be true of its diagram, and whether it is."""

    @property
    def sides(self) -> int:
        return 6

    @property
    def counting(self) -> Counting:
        return Counting(self.sides, "shares")

    def neighbours(self, cells: Indices) -> Rows:
        mesh = self.mesh
        return Rows.picked(mesh.starts, mesh.neighbours, cells)

    def degrees(self) -> Indices:
        return self.mesh.degrees


@dataclass(frozen=True)
class RelaxedMesh(MeshSpace[Diagram]):
    """`sites` points drawn from `seed`, after `relax` Lloyd iterations."""

    relaxation: ClassVar[type[Relaxation[Any, Any]]]

    seed: str = "quill"
    sites: int = 700
    relax: int = 12

    def __post_init__(self) -> None:
        require_seed("m (the mesh seed)", self.seed)
        object.__setattr__(self, "sites", require_whole("n (the sites)", self.sites, MIN_SITES, MAX_SITES))
        object.__setattr__(self, "relax", require_whole("r (the relaxation)", self.relax, 0, MAX_RELAX))

    @classmethod
    def read(cls, keys: Keys) -> Self:
        """The mesh that a link's m, n and r name."""
        return cls(
            keys.get("m", cls.seed),
            whole_number(keys, "n", cls.sites, MIN_SITES, MAX_SITES),
            whole_number(keys, "r", cls.relax, 0, MAX_RELAX),
        )

    def link_fields(self) -> dict[str, str]:
        return {"m": self.seed, "n": str(self.sites), "r": str(self.relax)}

    def controls(self) -> list[Control]:
        evening = "Each Lloyd iteration moves every site to the middle of its cell."
        return [
            Control("m", "Mesh seed", "seed", self.seed),
            Control("n", "Sites", "number", str(self.sites), MIN_SITES, MAX_SITES),
            Control("r", "Relaxation", "number", str(self.relax), 0, MAX_RELAX, hint=evening),
        ]

    def resized(self, cells: int) -> Self:
        return replace(self, sites=min(max(cells, MIN_SITES), MAX_SITES))

    def _building_mesh(self) -> Job[Diagram]:
        return relaxed_mesh(self.relaxation, self.seed, self.sites, self.relax)

    @property
    def size(self) -> int:
        return self.sites


Member = TypeVar("Member", bound=MeshSpace[Any])


class Meshes(Family[Member]):
    regular_cells: ClassVar[str]  # how Anatomy describes the cells that have the least energy

    def starting_rule(self, space: Member) -> str:
        return "B345/S1234"

    def relaxations(self, space: Member) -> int | None:
        return space.relax if isinstance(space, RelaxedMesh) else None

    @abstractmethod
    def _about_sides(self, degrees: Indices) -> str:
        """The sentences that explain the histogram of these numbers of sides."""

    def anatomy(self, space: MeshSpace[Any]) -> Job[list[Section]]:
        yield from quietly(space.prepare())
        mesh, checks = space.mesh, (yield from space.ledger())
        sections = [
            Section(
                "Ledger",
                f"What must be true of a Voronoi diagram on a {space.surface}, worked out from this one’s corners.",
                Ledger(checks),
            ),
            Section(
                "Sides of a cell",
                self._about_sides(mesh.degrees),
                Histogram.of("Cells by number of sides", mesh.degrees),
            ),
        ]
        if mesh.energy:
            falling = f"It can only fall, and never below the dashed value of {self.regular_cells}."
            curve = Trend("Lloyd energy", mesh.scaled_energy, mesh.least_energy, "iteration")
            sections.append(Section("Lloyd energy", f"n·E after each iteration. {falling}", curve))
        return sections
