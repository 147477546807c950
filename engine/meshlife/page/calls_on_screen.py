"""The page's calls about the universe on screen: opening, winding, drawing and exporting it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from meshlife.base.arrays import Cells
from meshlife.base.errors import MeshlifeError
from meshlife.drawing.player import Player, View
from meshlife.drawing.reports import identity_report
from meshlife.drawing.svg import colouring_svg
from meshlife.drawing.tiling import tiling_of
from meshlife.formats.collection import read_collection, write_collection
from meshlife.formats.patterns import pattern_universe, read_pattern, write_cells, write_fragment, write_rle
from meshlife.formats.patterns.pattern import require_grid
from meshlife.page import editing, exports, settings
from meshlife.page.editing import Box
from meshlife.page.progress import Call, with_progress
from meshlife.page.world import describe
from meshlife.running.timeline import Timeline
from meshlife.universes.permalink import Permalink, link_to
from meshlife.universes.query import UNIVERSE_KEYS
from meshlife.universes.universe import Universe

# No pattern file begins with an address or with a link's key.
_LINK_START = re.compile(rf"[^\w!]*(?:\w+://|(?:[\w./-]*\?)?(?:{'|'.join(UNIVERSE_KEYS)})=)")


class _Lifted(NamedTuple):
    """A selection that has been moved: its cells, the field without them, and the field with them."""

    picture: Cells
    ground: Cells
    result: Cells


class ScreenCalls:
    def __init__(self) -> None:
        self._opened: Player | None = None
        self._lifted: _Lifted | None = None

    @property
    def _player(self) -> Player:
        if self._opened is None:
            raise MeshlifeError("No universe is open yet. Choose Voronoi Life or Density Layers.")
        return self._opened

    def resolve(self, link: str, changes: Sequence[tuple[str, Mapping[str, Any]]] = ()) -> dict[str, Any]:
        """Where a link and some changes of the controls lead. Nothing is built, and nothing on screen changes."""
        universe, generation, view, _ = Permalink.of(link)
        remarks = []
        for name, arguments in changes:
            universe, remark = settings.apply(universe, name, arguments)
            remarks.append(remark)
        return {
            "link": universe.link,
            "generation": 0 if changes else generation,
            "view": None if changes else view,
            "remark": " ".join(filter(None, remarks)),
        }

    def link_of_text(self, text: str, onto_screen: bool = False) -> str:
        """The link for something pasted or dropped: a link, a saved universe or a pattern file."""
        if text.lstrip("\ufeff \t\r\n").startswith("{"):
            specimens = read_collection(text)
            if len(specimens) != 1:
                raise MeshlifeError(
                    f"This collection holds {len(specimens)} universes. Import it to your shelf, under Specimens."
                )
            return specimens[0].link
        if _LINK_START.match(text):
            return text
        return pattern_universe(text, self._player.universe if onto_screen else None).link

    def open(self, link: str, drawn_space: str = "") -> Call[dict[str, Any]]:
        """Put a universe on screen. Its tiling is left out if the page has drawn that space already."""
        universe = Universe.from_link(link)
        if self._opened is None or self._opened.universe != universe:
            label = "Building the mesh and its neighbourhoods" if universe.law.gates else "Building the mesh"
            self._opened = Player((yield from with_progress(Timeline.opening(universe), label)))
        world = describe(universe)
        return {
            "world": world,
            "tiling": None if world["space"]["key"] == drawn_space else tiling_of(universe.space),
        }

    def frame(
        self, generation: int, view: View, plots: bool = False, cell: int | None = None
    ) -> Call[dict[str, Any]]:
        player = self._player
        frame = yield from with_progress(
            player.frame(generation, view), f"Going to generation {generation:,}"
        )
        frame["plots"] = player.plots() if plots else None
        frame["inspection"] = None if cell is None else player.inspection(cell)
        return frame

    def identify(self, gens: int) -> Call[dict[str, Any]]:
        identity = yield from with_progress(self._player.identify(gens))
        begins = identity.ship.transient if identity.ship else identity.measurement.transient
        return {
            "html": identity_report(identity),
            "begins": begins,
            "periodic": identity.cell_periods is not None,
        }

    def _redraw(self, cells: Cells, box: Box | None = None) -> dict[str, Any]:
        """Unless they are what is on screen already, the cells become a new generation 0."""
        changed = not np.array_equal(cells, self._player.cells())
        if changed:
            self._opened = self._player.redrawn(cells)
        return {"world": describe(self._player.universe) if changed else None, "box": box and box._asdict()}

    def paint(self, cells: Sequence[int], alive: bool | None, brush: int = 0) -> dict[str, Any]:
        """Set the cells under a brush, or with `alive` None, flip them."""
        field = self._player.cells()
        flat, touched = field.ravel(), editing.brushed(self._player.universe.space, cells, brush)
        flat[touched] = ~flat[touched] if alive is None else alive
        return self._redraw(field)

    def _grid_cells(self) -> Cells:
        require_grid(self._player.universe.space)
        return self._player.cells()

    def _turned(self, picture: Cells, symmetry: str | None) -> Cells:
        hexagonal = require_grid(self._player.universe.space).hexagonal
        return editing.transformed(picture, symmetry, hexagonal) if symmetry else picture

    def copy(self, box: Mapping[str, int]) -> str:
        return write_fragment(editing.lift(self._grid_cells(), Box(**box)))

    def clear(self, box: Mapping[str, int]) -> dict[str, Any]:
        field = self._grid_cells()
        editing.lift(field, Box(**box))
        return self._redraw(field, Box(**box))

    def move(
        self,
        box: Mapping[str, int],
        again: bool = False,
        dx: int = 0,
        dy: int = 0,
        symmetry: str | None = None,
    ) -> dict[str, Any]:
        """Lift a selection, turn it about its middle, and set it down. Moved `again`, it leaves what it covered."""
        field, lifted = self._grid_cells(), self._lifted
        if again and lifted and np.array_equal(field, lifted.result):
            field, picture = lifted.ground.copy(), lifted.picture
        else:
            picture = editing.lift(field, Box(**box))
        ground, picture, (x, y, width, height) = field.copy(), self._turned(picture, symmetry), Box(**box)
        moved = editing.stamp(field, picture, x + width // 2 + dx, y + height // 2 + dy)
        self._lifted = _Lifted(picture, ground, field)
        return self._redraw(field, moved)

    def read_stamp(self, text: str, symmetry: str | None = None) -> dict[str, Any]:
        """A pattern made ready for stamping: its text, and its cells from its middle for the preview."""
        picture = self._turned(read_pattern(text).picture, symmetry)
        box = Box.around(0, 0, picture)
        box.places(self._grid_cells())
        rows, columns = np.array(picture.nonzero(), np.int32)
        return {"text": write_fragment(picture), "columns": columns + box.x, "rows": rows + box.y}

    def stamp(self, text: str, x: int, y: int) -> dict[str, Any]:
        field = self._grid_cells()
        return self._redraw(field, editing.stamp(field, read_pattern(text).picture, x, y))

    def _page_link(self, at_generation: bool, view: str = "usual") -> str:
        player = self._player
        return link_to(player.universe, player.timeline.generation if at_generation else 0, view)

    def share(self, page: str, at_generation: bool, view: str) -> dict[str, str]:
        # A link has no place for the flipped cell, and another cell would be another experiment.
        address = f"{page}?{self._page_link(at_generation, 'usual' if view == 'damage' else view)}"
        return {
            "link": address,
            "embed": exports.embed_code(address, self._player.universe.space.description),
        }

    def export(self, kind: str, view: View) -> Call[str]:
        """The text of a file about the generation on screen."""
        player = self._player
        universe, generation = player.universe, player.timeline.generation
        if kind == "csv":
            return (yield from with_progress(exports.series_csv(universe, generation), "Writing the series"))
        if kind == "svg":
            colouring, _ = yield from with_progress(player.coloured(generation, view))
            return colouring_svg(universe.space, colouring, universe.space.description, 960)
        if kind == "json":
            return self.shelf_entry("", at_generation=True)
        if kind == "rle":
            return write_rle(universe, self._grid_cells(), generation)
        return write_cells(universe, self._grid_cells())

    def shelf_entry(self, name: str, at_generation: bool) -> str:
        """A collection of the universe on screen."""
        return write_collection([exports.specimen_of(self._player, name, self._page_link(at_generation))])
