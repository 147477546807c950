"""Calls that give the text of a file."""

from typing import Literal, TypedDict

from meshlife.base.errors import MeshlifeError, require_whole
from meshlife.drawing.player import View
from meshlife.drawing.svg import colouring_svg
from meshlife.formats import series
from meshlife.formats.cell_files.writing import writing_cells
from meshlife.formats.collection import Specimen, write_collection
from meshlife.formats.patterns import write_cells, write_rle
from meshlife.page.players import UsesPlayers
from meshlife.page.progress import Call, with_progress
from meshlife.running.run import Run
from meshlife.spaces.geometry import Rectangle
from meshlife.spaces.look import Look
from meshlife.spaces.own.table import Table
from meshlife.universes.permalink import link_to
from meshlife.universes.query import read_query

_WIDEST_SVG = 100_000


class Part(TypedDict):
    """The rectangle that a picture is cropped to, in the units of the space's geometry."""

    left: float
    top: float
    width: float
    height: float


class ExportingCalls(UsesPlayers):
    def svg(
        self,
        link: str,
        generation: int,
        view: View,
        width: int,
        horizon: int = 1,
        part: Part | None = None,
        look: str = "",
    ) -> Call[str]:
        """A picture of one generation. `look` holds the keys of a link that say how a sphere is seen."""
        require_whole("The width in pixels", width, 1, _WIDEST_SVG)
        with (yield from self._players.borrow(link)) as player:
            colouring, _ = yield from with_progress(player.coloured(generation, view, horizon))
        space = player.universe.space
        box, seen = Rectangle(**part) if part else None, Look.read(read_query(look)) if look else None
        return colouring_svg(space, colouring, space.description, width, box, seen)

    def pattern_file(
        self, link: str, generation: int, kind: Literal["rle", "cells"], saved_at: int = 0, comments: str = ""
    ) -> Call[str]:
        """`saved_at` and `comments` are the Gen= and the comments of the file from which the universe was opened."""
        player, field = yield from self._players.field(link, generation)
        if kind == "rle":
            return write_rle(player.universe, field, saved_at + generation, comments)
        return write_cells(player.universe, field)

    def cell_file(
        self, link: str, generation: int, kind: Literal["geojson", "csv"], table: str | None = None
    ) -> Call[str]:
        """Each cell's state, with its properties if the page still has the `table` that `read_text` gave it."""
        player, field = yield from self._players.field(link, generation)
        job = writing_cells(player.universe, field, Table.from_text(table) if table else None, kind)
        return (yield from with_progress(job, "Writing the cells"))

    def series_csv(self, link: str, last: int) -> Call[str]:
        """The counts of every generation up to `last`. It runs afresh, because the timeline keeps only samples."""
        if last > series.MAX_ROWS:
            raise MeshlifeError(
                f"The series is limited to {series.MAX_ROWS:,} generations, and the timeline has reached {last:,}. "
                "Reset it, and go to an earlier generation."
            )
        run = Run(self._players.universe(link))
        return (yield from with_progress(series.series_csv(run, last), "Writing the series"))

    def collection(self, link: str, generation: int, name: str = "", horizon: int | None = None) -> Call[str]:
        """A collection of one universe. With a `horizon`, it claims what Identify finds within that."""
        player = yield from self._players.get(link)
        universe = player.universe
        name = name.strip() or f"{universe.space.description}, {universe.law}"
        permalink = link_to(universe, generation)
        if horizon is None:
            return write_collection([Specimen(name, permalink)])
        identity = yield from with_progress(player.identify(horizon))
        return write_collection([Specimen.of_identity(name, permalink, horizon, identity)])
