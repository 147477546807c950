"""All that a link says: a universe, and how the page is to show it."""

from typing import NamedTuple
from urllib.parse import quote

from meshlife.base.keys import Keys, refusal, whole_number, whole_numbers
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.spaces import Space
from meshlife.spaces.lattice import PLANE_SIDE
from meshlife.spaces.look import Look
from meshlife.universes.query import COMPARISON_KEYS, read_query, write_query
from meshlife.universes.universe import Universe

TABS = ("life", "compare", "hunt", "census", "anatomy", "specimens", "atlas", "docs")
# The first of each is the default.
_CHOICES = {
    "view": ("usual", "age", "level", "change", "trails", "sides", "period", "damage"),
    "tab": TABS,
    "embed": ("0", "1", "paused"),
}


class Damage(NamedTuple):
    """The cell that the damage view flips, and the generation at which it does."""

    cell: int
    generation: int


def _read_damage(keys: Keys, space: Space) -> Damage:
    allowed = "damage, or damage:CELL@GENERATION with a cell of this space"
    damage = Damage(*whole_numbers(keys, "view", "damage:#@#", allowed))
    if (
        damage.cell >= (PLANE_SIDE**2 if space.unbounded else space.size)
        or damage.generation > MAX_GENERATIONS
    ):
        raise refusal(keys, "view", allowed)
    return damage


def read_look(keys: Keys, space: Space) -> Look:
    """A link's `look`, which must suit its space."""
    look = Look.read(keys)
    # A sphere is not asked for its globe, since that would build it.
    if look.projection == "globe" and space.surface != "sphere" and not space.globe:
        raise refusal(keys, "look", "left out: this space is neither a sphere nor a map of much of the world")
    return look


class Permalink(NamedTuple):
    universe: Universe
    generation: int
    view: str
    query: str  # the known keys as they were given, without the rest of the address
    look: Look | None  # how a sphere is seen, if the link says
    damage: Damage | None  # without one, the damage view flips the middle cell at generation 0

    @classmethod
    def of(cls, link: str, strict: bool = False, own_address: bool = False) -> "Permalink":
        """Reads and checks a link. The options are those of `read_query`."""
        keys = read_query(link, strict, own_address)
        universe, choices, damage = Universe.from_fields(keys), dict(keys), None
        if keys.get("view", "").startswith("damage:"):
            choices["view"], damage = "damage", _read_damage(keys, universe.space)
        look = read_look(keys, universe.space) if "look" in keys else None
        for key, allowed in _CHOICES.items():
            if choices.setdefault(key, allowed[0]) not in allowed:
                raise refusal(keys, key, f"one of {', '.join(allowed)}")
        generation = whole_number(keys, "at", 0, 0, MAX_GENERATIONS)
        return cls(universe, generation, choices["view"], write_query(keys), look, damage)


def look_keys(look: Look | str | None) -> str:
    """The text to append to a universe's link to say how its sphere is seen."""
    return f"&look={look}" if look else ""


def page_keys(generation: int = 0, view: str = "usual", damage: Damage | None = None) -> str:
    """The text to append to a universe's link to say how it is shown."""
    view += f":{damage.cell}@{damage.generation}" if damage and view == "damage" else ""
    return f"&at={generation}" * (generation > 0) + f"&view={view}" * (view != "usual")


def comparison_keys(keys: Keys) -> str:
    """The Compare tab's keys among these, as text to append to a universe's link."""
    return "".join(f"&{key}={quote(keys[key], safe=':/,')}" for key in COMPARISON_KEYS if key in keys)


def link_to(universe: Universe, generation: int = 0, view: str = "usual") -> str:
    return universe.link + page_keys(generation, view)
