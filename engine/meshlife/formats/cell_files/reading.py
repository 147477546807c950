"""Reading a file of cells: one that meshlife wrote, or any table that gives a state to each cell of a space."""

from meshlife.base.errors import MeshlifeError, quoted, require_kind, require_text
from meshlife.base.jobs import Job, finish
from meshlife.base.keys import SPACE_KEYS, Keys
from meshlife.formats.space_files.columns import Columns
from meshlife.formats.space_files.geojson import geojson_rows
from meshlife.formats.space_files.layout import headed_layout, layout_of
from meshlife.formats.space_files.reading import reading_space, space_text
from meshlife.formats.space_files.row_cells import with_cells_found
from meshlife.formats.space_files.stamp import Stamp, is_json, stamp_of
from meshlife.formats.space_files.tables import table_of
from meshlife.spaces import Space
from meshlife.spaces.own.space import OwnSpace
from meshlife.spaces.own.table import Table
from meshlife.universes.query import LAW_KEYS, read_query
from meshlife.universes.universe import Universe

STATE = "state"


def _table_with(text: str, heading: str, is_ours: bool) -> Table:
    """The rows of GeoJSON, or of a table that has this heading, not yet matched with cells."""
    if is_json(text):
        return geojson_rows(text, is_ours)
    layout = headed_layout(text, heading)
    if layout is None:
        raise MeshlifeError(
            f"No column of this table is headed {quoted(heading)}, next to one that says which cell each row is."
        )
    return table_of(layout, is_ours)


def _overlaid(own: Keys, given: Keys) -> Keys:
    """A file's keys, with the space and the law of a link in place of its own, if the link names those."""
    replaced = {key for group in (SPACE_KEYS, LAW_KEYS) if given.keys() & group for key in group}
    return {key: value for key, value in own.items() if key not in replaced} | dict(given)


class CellFile:
    """A file of cells. It has a `stamp` if meshlife wrote it."""

    def __init__(self, content: str | bytes) -> None:
        self._text = space_text(content)
        self.stamp = stamp_of(self._text)
        self.space: OwnSpace | None = None  # once it has been read, if the file holds one

    def finding_keys(self, given: Keys) -> Job[Keys]:
        """The link's keys for its universe, overridden by the `given` ones. If it holds a space, this sets `space`."""
        keys = dict(read_query(self.stamp.link)) if self.stamp else {}
        # The stamp's start is only a placeholder for the file's cells, and must not take the place of a soup.
        keys.pop("start", None)
        if self.stamp and self.stamp.holds_space:
            # The file may have been edited since, and then it is another space than its link names.
            self.space = yield from reading_space(self._text)
            keys["g"] = self.space.link_fields()["g"] + ":edges" * keys.get("g", "").endswith(":edges")
        return _overlaid(keys, given)

    def table_for(self, space: Space) -> Table | None:
        """The file's properties, if this is the space that it holds."""
        own = self.space
        return own.table if own and isinstance(space, OwnSpace) and space.source is own.source else None

    def onto(self, universe: Universe, heading: str = STATE) -> Universe:
        """The universe's space and law, starting from the states in one of the file's columns."""
        stamp, space = self.stamp or Stamp(""), universe.space
        table = self.table_for(space) or with_cells_found(
            _table_with(self._text, heading, bool(self.stamp)), space
        )
        return universe.with_table(table, heading, stamp.background)

    def onto_by_columns(self, universe: Universe, columns: Columns) -> Universe:
        """The same for a table in which two columns were chosen: the one that names the cells, and their states."""
        table = table_of(layout := layout_of(self._text, columns), bool(self.stamp))
        key, heading = (table.headings[column] for column in layout.roles.pair)
        return universe.with_table(with_cells_found(table, universe.space, key), heading)

    def opening(self, heading: str = STATE) -> Job[Universe]:
        """The universe that its stamp names. If the file holds the space, that has the file's properties."""
        universe = Universe.from_fields((yield from self.finding_keys({})))
        if self.space and isinstance(universe.space, OwnSpace):
            universe.space.table, universe.space.report = self.space.table, self.space.report
        return self.onto(universe, heading)


def read_cell_file(text: str | bytes, onto: Universe | None = None, states: str = STATE) -> Universe:
    """The universe in a file from `write_geojson` or `write_csv`, starting from the states that were written.

    With `onto`, any table or GeoJSON gives the states of that universe's cells, in its column called `states`.
    """
    file, states = CellFile(text), require_text("states", states)
    if onto is not None:
        require_kind("onto", onto, Universe, "Universe.from_link('g=64x64')")
        return file.onto(onto, states)
    if not file.stamp:
        raise MeshlifeError(
            "meshlife did not write this file, so it names no space or law. Give a universe as onto."
        )
    return finish(file.opening(states))
