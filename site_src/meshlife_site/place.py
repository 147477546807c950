"""A link as an author writes it: a universe, and how the page is to show it."""

from typing import NamedTuple

from meshlife import Universe
from meshlife.errors import MeshlifeError, quoted
from meshlife.page.player import require_view
from meshlife.query import read_query, whole_number, write_query
from meshlife.run import MAX_GENERATIONS

_TABS = ("life", "hunt", "anatomy", "specimens", "atlas", "docs")


class Place(NamedTuple):
    query: str  # written afresh, since the author may have given a whole URL
    link: str  # the universe alone
    generation: int
    view: str

    @classmethod
    def of(cls, link: str) -> "Place":
        fields = read_query(link)
        if not fields:
            raise MeshlifeError("It has none of a link's keys. A link looks like m=quill&n=700&i=q0.")
        if fields.get("tab", _TABS[0]) not in _TABS:
            raise MeshlifeError(f"tab is {quoted(fields['tab'])}, but must be one of {', '.join(_TABS)}.")
        generation = whole_number(fields, "at", 0, 0, MAX_GENERATIONS)
        view = require_view(fields.get("view", "usual"))
        return cls(write_query(fields), Universe.from_fields(fields).link, generation, view)
