"""The base classes for the periodic and the aperiodic tilings, and for their families."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, TypeVar

from meshlife.base.controls import Control
from meshlife.base.errors import MeshlifeError, quoted, require_text
from meshlife.base.jobs import Job, portion
from meshlife.base.wording import listed
from meshlife.laws import Law
from meshlife.spaces.anatomy import Check, Histogram, Ledger, Section
from meshlife.spaces.family import Family, touching_control
from meshlife.spaces.geometry import Kinds
from meshlife.spaces.space import Space
from meshlife.spaces.tilings.catalogue import COMPOSITIONS, TILINGS, KnownTiling
from meshlife.spaces.tilings.ledger import Theory, ledger

MAX_TILES = 250_000


class Tiling(Space):
    """Tiles that touch anywhere are neighbours or, with `edges_only`, those that share a length of boundary."""

    name: str
    edges_only: bool

    def _normalise(self, name: str, known: Iterable[str]) -> None:
        """Checks the name, and drops `edges_only` where it changes nothing, so that each space has one spelling."""
        if require_text("The tiling in g", name) not in known:
            raise MeshlifeError(f"The tiling in g is {quoted(name)}, but must be one of {', '.join(known)}.")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "edges_only", bool(self.edges_only) and self.entry.by_edges is not None)

    @property
    def entry(self) -> KnownTiling:
        return TILINGS[self.name]

    @property
    def sides(self) -> int:
        """The most neighbours that a tile has, so that rule tables, dice and thresholds reach every count."""
        return self.entry.mode(self.edges_only).sides

    @property
    def description(self) -> str:
        return f"{self.entry.title}, {self.size:,} tiles{', neighbours by edges' * self.edges_only}"

    def _spelled(self, size: str) -> dict[str, str]:
        return {"g": f"{self.name}:{size}{':edges' * self.edges_only}"}

    @abstractmethod
    def kinds(self) -> Kinds: ...

    @property
    @abstractmethod
    def theory(self) -> Theory:
        """What the ledger should find."""

    def ledger(self) -> Job[list[Check]]:
        yield from portion(self.prepare(), 0, 0.2)
        return (yield from portion(ledger(self, self.theory, self.edges_only), 0.2, 1))


Member = TypeVar("Member", bound=Tiling)


class Tilings(Family[Member]):
    names: ClassVar[tuple[str, ...]]

    def starting_rule(self, space: Member) -> str:
        return space.entry.mode(space.edges_only).rule

    def starting_layers(self, space: Member) -> Law:
        if composition := COMPOSITIONS.get(space.name + ":edges" * space.edges_only):
            return Law.parse(composition[0], space.sides, (1, 2), composition[1])
        return super().starting_layers(space)

    def exhibit(self, space: Member) -> str:
        return space.name

    @abstractmethod
    def _size_controls(self, space: Member) -> list[Control]: ...

    def controls(self, space: Member) -> list[Control]:
        tilings = tuple((name, TILINGS[name].title) for name in self.names)
        controls = [
            Control("tiling", "Tiling", "choice", space.name, choices=tilings),
            *self._size_controls(space),
        ]
        if space.entry.by_edges:
            controls.append(touching_control(space.edges_only))
        return controls

    def anatomy(self, space: Member) -> Job[list[Section]]:
        checks = yield from space.ledger()
        degrees = space.degrees()
        histogram = Histogram.of("Tiles by number of neighbours", degrees)
        rim = " Those beyond the rim count too, and stay dead." * space.has_rim
        return [
            Section(
                "Ledger",
                "What must be true of this tiling, worked out from the tiles as drawn.",
                Ledger(checks),
            ),
            Section(
                "Neighbours of a tile",
                f"A tile has {listed(list(histogram.counts))} neighbours, {degrees.mean():.2f} on average.{rim}",
                histogram,
            ),
        ]
