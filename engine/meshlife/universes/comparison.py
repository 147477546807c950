"""One universe's law and start on several spaces, and how a link's key `compare` lists those spaces."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote, unquote

from meshlife.base.errors import KeyedError, MeshlifeError, NotAtHandError, quoted
from meshlife.base.keys import MESH_KEYS, Keys, refusal
from meshlife.laws import Law, PlainLaw, Rule, TableLaw
from meshlife.laws.written.law import WrittenLaw
from meshlife.spaces import Space, family_of, read_space
from meshlife.universes.universe import Universe

MOST_SPACES = 6
"""A figure has colours for this many."""
MOST_CELLS = 100_000
"""The limit for each space. A few of that size still play at a watchable pace in a browser."""
USUAL_CELLS = 2_500
"""The size of spaces that are compared with the plane, which has no size to match."""

_MOST_CELLS_UNASKED = 10_000
_USUAL_SPACES = ("50x50", "voronoi", "hat:2500")
_USUAL_COUNT = 3
_MESH = "voronoi"  # the one family whose links have no g


def spell_space(space: Space) -> str:
    """A space as `compare` spells it: its g and then its other keys, as in `voronoi/m:quill/n:2500/r:12`.

    A seed may hold any character, so it is escaped as in a link, with ~ in place of %.
    """
    fields = dict(space.link_fields())
    head = fields.pop("g", _MESH)
    escaped = (quote(value, safe="").replace("~", "%7E").replace("%", "~") for value in fields.values())
    return "/".join([head, *map("{}:{}".format, fields, escaped)])


def spell_spaces(spaces: Sequence[Space]) -> str:
    return ",".join(map(spell_space, spaces))


def read_spelled_space(text: str) -> Space:
    """The inverse of `spell_space`. Keys that are left out have their usual values."""
    if not text:
        raise MeshlifeError("A space is missing beside a comma.")
    head, *additions = text.split("/")
    keys = {} if head.lower() == _MESH else {"g": head}
    for addition in additions:
        key, _, value = addition.partition(":")
        if key not in MESH_KEYS or key in keys or not value or re.search("~(?![0-9a-fA-F]{2})", value):
            raise MeshlifeError("A mesh is written as in voronoi/m:quill/n:2500/r:12.")
        try:
            keys[key] = unquote(value.replace("~", "%"), errors="strict")
        except UnicodeError:
            raise MeshlifeError("Its seed is not escaped UTF-8. The link may be cut short.") from None
    return read_space(keys)


def read_spaces(keys: Keys, own: Space) -> tuple[Space, ...]:
    """The spaces that a link compares. Without `compare`, they are the usual ones for the link's `own` space."""
    if "compare" not in keys:
        return _usual_spaces(own)
    spellings = keys["compare"].split(",")
    if len(spellings) > MOST_SPACES:
        raise refusal(keys, "compare", f"at most {MOST_SPACES} spaces, as in 50x50,hat:2500,voronoi/n:2500")
    spaces = []
    for spelling in spellings:
        try:
            spaces.append(read_spelled_space(spelling))
        except NotAtHandError:
            raise  # the page looks for the space, and tries again
        except MeshlifeError as error:
            raise MeshlifeError(f"compare holds {quoted(spelling)}. {error}") from None
    return tuple(spaces)


def resized(space: Space, cells: int) -> Space:
    """A space of the same kind with about so many cells. One's own space stays as it is."""
    sized: Space = family_of(space).resized(space, cells)
    return sized


def with_edges(space: Space, edges_only: bool) -> Space:
    """The same space with neighbours only across edges, or wherever cells touch, if the space has that choice."""
    family = family_of(space)
    for control in family.controls(space):
        if choices := {"touching": ("corners", "edges"), "sides": ("8", "4")}.get(control.key):
            chosen: Space = family.adjusted(space, control.key, choices[edges_only])
            return chosen
    return space


def has_edges_only(space: Space) -> bool:
    return space != with_edges(space, False)


def another_space(spaces: Sequence[Space], cells: int) -> Space:
    """A space of a usual kind that these lack, with about so many cells and the same choice of neighbours."""
    kinds = {family_of(space).exhibit(space) for space in spaces}
    usual = map(read_spelled_space, (*_USUAL_SPACES, "hex:50x50"))
    space = next(each for each in usual if family_of(each).exhibit(each) not in kinds)
    return with_edges(resized(space, cells), any(map(has_edges_only, spaces)))


def _usual_spaces(own: Space) -> tuple[Space, ...]:
    """The link's own space, cut down if it is large, and two others of that size."""
    if own.unbounded or own.size > _MOST_CELLS_UNASKED:
        own = resized(own, USUAL_CELLS if own.unbounded else _MOST_CELLS_UNASKED)
    spaces = [own]
    while len(spaces) < _USUAL_COUNT:
        spaces.append(another_space(spaces, min(own.size, MOST_CELLS)))
    return tuple(spaces)


def portable_law(universe: Universe) -> Law:
    """A universe's law in a form that means the same on every space: counts stay counts, and shares stay shares."""
    law, space = universe.law, universe.space
    if not isinstance(law, TableLaw):
        return law
    if law.meaning(space.counting) == "regular" or law.exact:
        return replace(
            law, rules=tuple(Rule.from_spelling(rule.spelling(space.sides), None) for rule in law.rules)
        )
    if law.levels == 1 and law.rules[0].is_one_band_each:
        return PlainLaw((replace(law.rules[0], sides=None),))
    # No link can spell any other rule in shares on a tiling, but its written form goes anywhere.
    return WrittenLaw(law.text)


def carried(universe: Universe, space: Space) -> Universe:
    """The universe's law and start on another space, or an error that says why they cannot go there.

    A drawing names cells of its own space, so it stays behind.
    """
    if space.unbounded:
        raise MeshlifeError("The plane has no number of cells to take shares of. Choose a finite space.")
    if space.size > MOST_CELLS:
        raise MeshlifeError(f"It has {space.size:,} cells, and a space side by side may have {MOST_CELLS:,}.")
    start = universe.start if space == universe.space else replace(universe.start, flips=b"")
    try:
        return Universe(space, portable_law(universe), start)
    except KeyedError as error:
        raise MeshlifeError(error.without_keys) from None
