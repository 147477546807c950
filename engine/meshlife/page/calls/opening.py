"""Calls that find where a link, a file or a change of the settings leads, and that open it.

The engine starts with these, so they import the readers of files only when they run.
"""

import json
from base64 import b64decode
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypedDict

from meshlife.drawing.player import View
from meshlife.drawing.tiling import TilingData, tiling_of
from meshlife.formats.table_preview import ColumnsNeededError, Preview
from meshlife.page import settings
from meshlife.page.description import Description, describe
from meshlife.page.players import UsesPlayers
from meshlife.page.progress import Call, Progress, with_progress
from meshlife.page.written_laws import CheckedLaw, checked
from meshlife.spaces import Space, family_of
from meshlife.spaces.look import Look, Orientation
from meshlife.universes.permalink import Permalink, comparison_keys, look_keys
from meshlife.universes.query import UNIVERSE_KEYS, read_query, write_query
from meshlife.universes.universe import Universe

_SPACES_HELD = 4
_SLOW_TO_READ = 50_000  # characters


class Destination(TypedDict):
    """What a link opens. Without a `view`, the colouring on screen stays. `comparison` has the Compare tab's keys."""

    link: str
    generation: int
    view: View | None
    look: Look | None
    comparison: str


class KeptTable(TypedDict):
    """The properties that came with a space. The page keeps `text`, and passes it to the calls that need it."""

    digest: str
    headings: list[str]
    text: str


class Comments(TypedDict):
    """A pattern file's comments: the `lines` to write into a saved RLE, and the `text` to show."""

    lines: str
    text: str


class FileDestination(Destination):
    """`saved_at` is a pattern file's Gen=. `is_wanted` says that the file brought the space that was wanted."""

    saved_at: int
    comments: Comments | None
    remark: str
    is_wanted: bool
    properties: list[KeptTable]


class TableToChooseFrom(TypedDict):
    table: Preview


class LawToEdit(TypedDict):
    law: str


class Changed(TypedDict):
    """The universe after a change. `remark` says what else changed, and the page passes `memory` to the next one."""

    link: str
    remark: str
    memory: dict[str, str]


class Opened(TypedDict):
    universe: Description
    tiling: TilingData | None


def _destination(permalink: Permalink) -> Destination:
    cell, at = permalink.damage or (None, 0)
    view = View(name=permalink.view, cell=cell, at=at)
    comparison = comparison_keys(read_query(permalink.query, own_address=True))
    return Destination(
        link=permalink.universe.link,
        generation=permalink.generation,
        view=view,
        look=permalink.look,
        comparison=comparison,
    )


class OpeningCalls(UsesPlayers):
    def __init__(self) -> None:
        super().__init__()
        # A link to one's own space opens only while something refers to that space.
        self._held: deque[Space] = deque(maxlen=_SPACES_HELD)

    def read_link(self, link: str) -> Destination:
        return _destination(Permalink.of(link))

    def spell_look(self, look: Look) -> str:
        """The keys to add to a link, so that it opens with its sphere seen in this way."""
        projection, angles = look
        return look_keys(Look(projection, Orientation(*angles) if angles else None))

    def read_address(self, address: str, first: str) -> Destination:
        """What the page's own address opens. If it names no universe, the site's `first` link supplies one."""
        keys = read_query(address, own_address=True)
        return self.read_link(address if keys.keys() & UNIVERSE_KEYS else f"{first}&{write_query(keys)}")

    def read_text(
        self,
        text: str,
        onto: str | None = None,
        is_file: bool = False,
        columns: str | None = None,
        wanted: str = "",
        written: str | None = None,
    ) -> Call[FileDestination | TableToChooseFrom | LawToEdit]:
        """Read a link, a saved universe, a space, a law, or a pattern, which may go `onto` a link's grid and law.

        A file comes as its bytes in base64, since it may be compressed. A table whose columns are unclear comes back
        as a preview, and the page sends it again with `columns`. `wanted` is the digest of a space that a link was
        lacking. `written` is the link on screen, if its law is a written one.
        """
        from meshlife.formats.patterns.comments import without_tags
        from meshlife.page.files import BareLawError, reading

        if len(text) > _SLOW_TO_READ:
            yield Progress(share=0, label="Reading the file")
        target, shown = (Universe.from_link(link) if link else None for link in (onto, written))
        job = reading(b64decode(text) if is_file else text, target, columns, wanted, shown)
        try:
            contents = yield from with_progress(job, "Finding the neighbours")
        except ColumnsNeededError as error:
            return TableToChooseFrom(table=error.preview)
        except BareLawError as error:
            return LawToEdit(law=error.text)
        universe, permalink, saved_at, remark, is_wanted, tables, lines = contents
        if not family_of(universe.space).offered:
            self._held.append(universe.space)
        place = (
            _destination(permalink)
            if permalink
            else Destination(link=universe.link, generation=0, view=None, look=None, comparison="")
        )
        kept = [
            KeptTable(digest=digest, headings=list(table.headings), text=table.text)
            for digest, table in dict(tables).items()
        ]
        comments = Comments(lines=lines, text=without_tags(lines)) if lines else None
        return FileDestination(
            **place, saved_at=saved_at, comments=comments, remark=remark, is_wanted=is_wanted, properties=kept
        )

    def space_document(self, link: str) -> str:
        """JSON that holds the link's space, if that is one's own. The page stores it for `hold_space`."""
        from meshlife.spaces.own.family import records_of

        return json.dumps({"spaces": records_of([self._players.universe(link).space])}, separators=(",", ":"))

    def hold_space(self, digest: str, documents: Sequence[str]) -> Call[bool]:
        """Look in these JSON texts for an intact space with this digest. If one is found, links to it now open."""
        from meshlife.spaces.own.family import spaces_of

        for text in documents:
            with suppress(ValueError, LookupError, TypeError):
                (space,) = spaces_of({digest: json.loads(text)["spaces"][digest]})
                yield from with_progress(space.prepare())
                self._held.append(space)
                return True
        return False

    def change(
        self, link: str, name: str, values: Mapping[str, object], memory: Mapping[str, str]
    ) -> Changed:
        """Apply a change from a form. `name` and `values` are a method of `UniverseChanges` and its arguments."""
        universe = self._players.universe(link)
        changed, remark, memory = settings.apply(universe, name, values, memory)
        if changed.space != universe.space and not family_of(changed.space).offered:
            self._held.append(changed.space)
        return Changed(link=changed.link, remark=remark, memory=memory)

    def check_law(self, link: str, text: str) -> CheckedLaw:
        """Whether a law's text could run on the link's space."""
        return checked(text, self._players.universe(link).space)

    def open(self, link: str, drawn_space: str = "") -> Call[Opened]:
        """A universe's description and tiling. The tiling is left out if `drawn_space` is the key of its space."""
        universe = (yield from self._players.get(link)).universe
        description = describe(universe)
        drawn = description["space"]["key"] == drawn_space
        return Opened(universe=description, tiling=None if drawn else tiling_of(universe.space))
