"""Calls that find where a link, a file or a change of the settings leads, and that open it."""

import re
from collections.abc import Mapping
from typing import TypedDict

from meshlife.base.errors import MeshlifeError
from meshlife.drawing.tiling import TilingData, tiling_of
from meshlife.formats.collection import read_collection
from meshlife.formats.patterns import pattern_universe
from meshlife.page import settings
from meshlife.page.description import Description, describe
from meshlife.page.frames import View
from meshlife.page.players import UsesPlayers
from meshlife.page.progress import Call
from meshlife.universes.permalink import Permalink
from meshlife.universes.query import UNIVERSE_KEYS, read_query, write_query
from meshlife.universes.universe import Universe

# No pattern file begins with an address or with a link's key.
_LINK_START = re.compile(rf"[^\w!]*(?:\w+://|(?:[\w./-]*\?)?(?:{'|'.join(UNIVERSE_KEYS)})=)", re.IGNORECASE)


class Destination(TypedDict):
    """Without a view, the colouring on screen stays."""

    link: str
    generation: int
    view: View | None


class Changed(TypedDict):
    """The page passes `memory` to the next change."""

    link: str
    remark: str
    memory: dict[str, str]


class Opened(TypedDict):
    universe: Description
    tiling: TilingData | None


class OpeningCalls(UsesPlayers):
    def read_link(self, link: str) -> Destination:
        permalink = Permalink.of(link)
        cell, at = permalink.damage or (None, 0)
        view = View(name=permalink.view, cell=cell, at=at)
        return Destination(link=permalink.universe.link, generation=permalink.generation, view=view)

    def read_address(self, address: str, first: str) -> Destination:
        """The page's own address. If that names no universe, it means the site's `first`."""
        keys = read_query(address, own_address=True)
        return self.read_link(address if keys.keys() & UNIVERSE_KEYS else f"{first}&{write_query(keys)}")

    def read_text(self, text: str, onto: str | None = None) -> Destination:
        """A link, a saved universe, or a pattern file, which may go `onto` a link's grid and law."""
        if text.lstrip("\ufeff \t\r\n").startswith("{"):
            specimens = read_collection(text)
            if len(specimens) != 1:
                raise MeshlifeError(
                    f"This collection holds {len(specimens)} universes. Import it to your shelf, under Specimens."
                )
            return self.read_link(specimens[0].link)
        if _LINK_START.match(text):
            return self.read_link(text)
        universe = pattern_universe(text, Universe.from_link(onto) if onto else None)
        return Destination(link=universe.link, generation=0, view=None)

    def change(
        self, link: str, name: str, values: Mapping[str, object], memory: Mapping[str, str]
    ) -> Changed:
        """`name` and `values` are a method of `settings.Changes` and its arguments."""
        universe = self._players.universe(link)
        changed, remark = settings.apply(universe, name, values, memory)
        return Changed(link=changed.link, remark=remark, memory={**memory, **settings.remembered(universe)})

    def open(self, link: str, drawn_space: str = "") -> Call[Opened]:
        """The tiling is left out if `drawn_space` is the key of this link's space."""
        universe = (yield from self._players.get(link)).universe
        description = describe(universe)
        drawn = description["space"]["key"] == drawn_space
        return Opened(universe=description, tiling=None if drawn else tiling_of(universe.space))
