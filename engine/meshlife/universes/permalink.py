"""All that a link says: a universe, and how the page is to show it."""

from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.universes.query import read_query, whole_number, write_query
from meshlife.universes.universe import Universe

# The first of each is the default.
_CHOICES = {
    "view": ("usual", "age", "level", "change", "sides", "period", "damage"),
    "tab": ("life", "hunt", "anatomy", "specimens", "atlas", "docs"),
    "embed": ("0", "1"),
}


class Permalink(NamedTuple):
    universe: Universe
    generation: int
    view: str
    query: str  # the known keys as they were given, without the rest of the address

    @classmethod
    def of(cls, link: str) -> "Permalink":
        fields = read_query(link)
        for key, choices in _CHOICES.items():
            if fields.get(key, choices[0]) not in choices:
                raise MeshlifeError(
                    f"{key} is {quoted(fields[key])}, but must be one of {', '.join(choices)}."
                )
        generation = whole_number(fields, "at", 0, 0, MAX_GENERATIONS)
        view = fields.get("view", _CHOICES["view"][0])
        return cls(Universe.from_fields(fields), generation, view, write_query(fields))


def link_to(universe: Universe, generation: int = 0, view: str = "usual") -> str:
    """A universe's link, with the keys that say how to show it."""
    return (
        universe.link
        + (f"&at={generation}" if generation else "")
        + (f"&view={view}" if view != "usual" else "")
    )
