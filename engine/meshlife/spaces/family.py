"""A family of spaces keeps in one place its spelling in links, its controls, its starting law and its anatomy."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from meshlife.base.controls import Control
from meshlife.base.jobs import Job
from meshlife.base.keys import MESH_KEYS, Keys, refusal, refuse_together
from meshlife.laws import DensityLayers, Law
from meshlife.spaces.anatomy import Section
from meshlife.spaces.space import Space

Member = TypeVar("Member", bound=Space)

_MODULES = (
    "meshlife.spaces.voronoi.torus",
    "meshlife.spaces.grid",
    "meshlife.spaces.tilings.periodic.space",
    "meshlife.spaces.tilings.aperiodic.space",
    "meshlife.spaces.sphere.space",
    "meshlife.spaces.own.family",
)
"""The modules of the built-in families, in the order of the page's list."""

_DEFINED: list["Family[Any]"] = []


class Family(ABC, Generic[Member]):
    """Defining a subclass with a `name` is what offers it to links and to the page."""

    name: ClassVar[str]
    title: ClassVar[str]
    offered: ClassVar[bool] = True  # whether it can be chosen from a list
    inflates: ClassVar[bool] = False  # whether its members have an `inflation` to show
    spellings: ClassVar[tuple[str, ...]] = ()  # examples of its g, for an error message

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            _DEFINED.append(cls())

    @abstractmethod
    def read(self, keys: Keys) -> Member | None:
        """The space that a link names, or None if it is not of this family."""

    @abstractmethod
    def first(self, after: Space | None = None) -> Member:
        """The member to open when the family is chosen. It may take its size from the space that it comes `after`."""

    def starting_rule(self, space: Member) -> str:
        """A rule under which the space looks alive."""
        return "B3/S23"

    def starting_layers(self, space: Member) -> Law:
        """A layered law under which the space looks alive."""
        return DensityLayers.starting(space.sides)

    def exhibit(self, space: Member) -> str:
        """The member's name in the gallery, which does not depend on its size, seed or choice of neighbours."""
        return self.name

    def digest(self, space: Member) -> str | None:
        """The digest that stands for the space in links, if a link cannot hold the space itself."""
        return None

    def relaxations(self, space: Member) -> int | None:
        """How many Lloyd iterations can be replayed, if the space is a relaxed mesh."""
        return None

    def controls(self, space: Member) -> list[Control]:
        """The form that the page shows for this member."""
        return []

    def adjusted(self, space: Member, key: str, text: str) -> Member:
        """The space after `text` was typed into one of its controls."""
        raise NotImplementedError

    def resized(self, space: Member, cells: int) -> Member:
        """A member like this one with about so many cells, as far as the limits allow. Some have only one size."""
        return space

    def anatomy(self, space: Member) -> Job[list[Section]]:
        """The sections of the Anatomy tab, worked out from the space's cells."""
        yield from ()
        return []


def touching_control(edges_only: bool) -> Control:
    """The choice of whether cells that meet only in a corner are neighbours."""
    choices = (("corners", "Touch anywhere"), ("edges", "Share an edge"))
    return Control("touching", "Neighbours", "choice", "edges" if edges_only else "corners", choices=choices)


@cache
def _families_in(module: str) -> list[Family[Any]]:
    import_module(module)
    return [family for family in _DEFINED if family.__module__ == module]


def _families() -> Iterator[Family[Any]]:
    """The built-in families, then any others. A module is imported only when reached, so the page starts sooner."""
    for module in _MODULES:
        yield from _families_in(module)
    yield from (family for family in _DEFINED if family.__module__ not in _MODULES)


def offered_families() -> dict[str, Family[Any]]:
    """The families that can be chosen from a list, by name."""
    return {family.name: family for family in _families() if family.offered}


def _family_and_space(keys: Keys) -> tuple[Family[Any], Space]:
    for family in _families():
        if (space := family.read(keys)) is not None:
            if "g" in keys and "m" not in space.link_fields():
                reason = (
                    "m, n and r name a Voronoi mesh, of the torus or of g=sphere, and this g another space"
                )
                refuse_together(keys, "g", MESH_KEYS, reason)
            return family, space
    examples = [spelling for family in offered_families().values() for spelling in family.spellings]
    raise refusal(keys, "g", f"a space such as {', '.join(examples[:-1])} or {examples[-1]}")


def read_space(keys: Keys) -> Space:
    """The space that a link's keys name."""
    return _family_and_space(keys)[1]


def family_of(space: Space) -> Family[Any]:
    return _family_and_space(space.link_fields())[0]
