"""The censuses that site.toml names for the field guide."""

from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, blaming, require_whole
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.host.toml_fields import TomlTable, require_fields, require_text_fields
from meshlife.page.censuses import MAX_PAGE_SOUPS
from meshlife.searching.census import Census
from meshlife.universes.permalink import Permalink

MAX_CENSUSES = 20
MAX_ENTRIES = 200  # of one census; each is a picture and two links

_USUAL_ENTRIES = 14


class PublishedCensus(NamedTuple):
    title: str
    description: str
    census: Census
    entries: int  # the most kinds of object to show


def _read_census(table: TomlTable, top: tuple[str, ...]) -> PublishedCensus:
    require_fields(table, ("title", "link"), ("description", "soups", "gens", "entries"), top=top)
    require_text_fields(table, ("title", "link", "description"))
    if not table["title"].strip():
        raise MeshlifeError("title is empty.")
    with blaming("link"):
        universe = Permalink.of(table["link"], strict=True).universe
        universe.space.require_geometry()
    # A visitor can take the same census again, so the page's limit holds.
    soups = require_whole("soups", table.get("soups", Census.soups), 1, MAX_PAGE_SOUPS)
    gens = require_whole("gens", table.get("gens", Census.gens), 1, MAX_GENERATIONS)
    entries = require_whole("entries", table.get("entries", _USUAL_ENTRIES), 1, MAX_ENTRIES)
    return PublishedCensus(
        table["title"], table.get("description", ""), Census(universe, soups, gens), entries
    )


def read_censuses(tables: object, top: tuple[str, ...]) -> tuple[PublishedCensus, ...]:
    """Read the [[censuses]] tables. `top` names the file's other fields, for the error when one strays into a table."""
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise MeshlifeError("censuses must be tables, each under a line [[censuses]].")
    require_whole("The number of censuses", len(tables), 0, MAX_CENSUSES)
    censuses = []
    for number, table in enumerate(tables, 1):
        with blaming(f"Census {number}"):
            censuses.append(_read_census(table, top))
    return tuple(censuses)
