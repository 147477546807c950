"""Writing each cell's state as GeoJSON or CSV, along with the names, properties and coordinates that it came with."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import Any, Literal, TypeVar

import numpy as np

from meshlife.base.arrays import Indices, run_starts
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, finish
from meshlife.formats.cell_files.columns import CellColumns, is_in_degrees, with_y_upwards
from meshlife.formats.cell_files.degrees import Ring, rings_of_cell
from meshlife.formats.space_files.geojson import document_of, features_of
from meshlife.formats.space_files.rows import escape_formula
from meshlife.formats.space_files.stamp import KEY, Stamp
from meshlife.running.run import Run
from meshlife.spaces import Field, Space
from meshlife.spaces.geometry import signed_areas
from meshlife.spaces.globe import Globe
from meshlife.spaces.look import in_degrees
from meshlife.spaces.own.family import records_of
from meshlife.spaces.own.features import properties_of, shape_of
from meshlife.spaces.own.graph import Graph
from meshlife.spaces.own.points import Points
from meshlife.spaces.own.polygons import Polygons
from meshlife.spaces.own.space import OwnSpace
from meshlife.spaces.own.table import LEFT_OUT, LINE, Table, plain
from meshlife.universes.start import usual_background
from meshlife.universes.universe import Universe, require_universe

Format = Literal["geojson", "csv"]
Item = TypeVar("Item")

MAX_FEATURES, MAX_ROWS = 512 * 512, 1024 * 1024

_AT_ONCE = 1000  # rows between two pauses
# Only what JSON itself would write counts as a number, so that a postcode keeps its leading zero.
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")

_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def require_room_for(kind: Format, cells: int) -> None:
    """Refuse a file of too many cells. A command asks before it takes the first step."""
    most, file = (MAX_FEATURES, "A GeoJSON file") if kind == "geojson" else (MAX_ROWS, "A table")
    if cells > most:
        raise MeshlifeError(f"{file} is limited to {most:,} cells, and this would have {cells:,}.")


def _columns(universe: Universe, field: Field, table: Table | None, kind: Format) -> CellColumns:
    cells = len(field.occupied()[0]) if universe.space.unbounded else universe.space.size
    require_room_for(kind, len(table.rows) if table else cells)
    return CellColumns(universe, field, table)


def _stamp(universe: Universe, field: Field) -> Stamp:
    is_usual = field.background == usual_background(universe.space, universe.law)
    return Stamp(universe.emptied().link, None if is_usual else field.background)


def _stamp_with_space(stamp: Stamp, space: OwnSpace, columns: CellColumns) -> Stamp:
    """The stamp, with what is needed to make the same space again from the file's shapes or places."""
    table, named_by = columns.table, columns.named_by
    if table and (table.geojson or table.place):
        return stamp._replace(degrees=table.degrees, scale=table.scale, named_by=named_by)
    scale = space.source.arrays["scale"].tolist()
    return stamp._replace(degrees=is_in_degrees(space), scale=scale, named_by=named_by)


def _consuming(items: Iterator[Item], count: int, use: Callable[[Iterator[Item]], object]) -> Job[None]:
    """Pass `count` items to `use` a few at a time, as a job that can be paused between them."""
    for done in range(0, count, _AT_ONCE):
        use(islice(items, _AT_ONCE))
        yield done / count


def _encodable(text: str) -> str:
    """The text with lone surrogates written as escapes. JSON can spell those, but UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()


# CSV


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return escape_formula(value)
    return _json(value) if isinstance(value, bool | list | dict) else value


def _given_places(table: Table) -> list[list[float] | None]:
    """The x and y of each GeoJSON point, exactly as the original file has them."""
    shapes = map(shape_of, features_of(document_of(table.geojson)))
    return [
        None if cell == LEFT_OUT else shape["coordinates"][:2]
        for cell, shape in zip(table.cells, shapes, strict=True)
    ]


def _add_places_and_states(columns: CellColumns) -> None:
    table = columns.table
    if table and table.geojson and isinstance(columns.space, Points):
        columns.add_places(_given_places(table))
    else:
        columns.add_places(columns.places())
    columns.add_states()


def _csv(universe: Universe, field: Field, table: Table | None) -> Job[str]:
    columns, stamp = _columns(universe, field, table, "csv"), _stamp(universe, field)
    _add_places_and_states(columns)
    columns.make_way(KEY)
    if isinstance(universe.space, Points):
        stamp = _stamp_with_space(stamp, universe.space, columns)._replace(place=columns.place)
    values, count = columns.as_dict(), len(columns.cells)
    values[KEY] = [stamp.text, *[None] * (count - 1)]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(escape_formula, values))
    rows = zip(*(map(_csv_cell, column) for column in values.values()), strict=True)
    yield from _consuming(rows, count, writer.writerows)
    return _encodable(text.getvalue())


# GeoJSON


def _polygon(parts: list[list[Ring]]) -> dict[str, Any]:
    """The GeoJSON geometry of some parts, each an outline and its holes. Each ring is closed with its first corner."""
    closed = [[[*ring, ring[0]] for ring in part] for part in parts]
    if len(closed) == 1:
        return {"type": "Polygon", "coordinates": closed[0]}
    return {"type": "MultiPolygon", "coordinates": closed}


def _map_shapes(space: Polygons) -> Iterator[dict[str, Any]]:
    """Each cell's geometry, with its rings as the map keeps them. Reversing a ring would change the digest."""
    rings = space.rings
    starts, holes = rings.starts.tolist(), rings.holes.tolist()
    firsts = np.flatnonzero(run_starts(rings.owners)).tolist()
    for first, end in zip(firsts, [*firsts[1:], len(holes)], strict=True):
        parts: list[list[Any]] = []
        for ring in range(first, end):
            if not (holes[ring] and parts):
                parts.append([])
            parts[-1].append(rings.corners[starts[ring] : starts[ring + 1]].tolist())
        yield _polygon(parts)


def _sphere_shapes(globe: Globe) -> Iterator[dict[str, Any]]:
    corners, firsts = in_degrees(globe.corners), globe.starts[:-1]
    turns = (np.cross(globe.corners[firsts], globe.corners[firsts + 1]) * globe.centres).sum(axis=1)
    for (start, end), turn in zip(pairwise(globe.starts.tolist()), turns.tolist(), strict=True):
        anticlockwise = corners[start:end][:: 1 if turn > 0 else -1]
        yield _polygon([[ring] for ring in rings_of_cell(anticlockwise.tolist())])


def _drawn_shapes(space: Space, cells: Indices) -> Iterator[dict[str, Any]]:
    """The geometry of each cell as it is drawn, running anticlockwise, as GeoJSON asks."""
    geometry = space.require_geometry()
    runs_clockwise = signed_areas(geometry.corners, geometry.starts, geometry.centres) > 0
    for first in range(0, len(cells), _AT_ONCE):
        some = cells[first : first + _AT_ONCE]
        polygons = geometry.polygons_of(some)
        corners = iter(with_y_upwards(np.concatenate(polygons), space).tolist())
        for polygon, is_turned in zip(polygons, runs_clockwise[some % len(runs_clockwise)], strict=True):
            ring = list(islice(corners, len(polygon)))
            yield _polygon([[ring[::-1] if is_turned else ring]])


def _shapes(columns: CellColumns) -> Iterator[dict[str, Any] | None]:
    """Each row's geometry: a polygon, or a point for a space that was made of points or nodes."""
    space, table = columns.space, columns.table
    if isinstance(space, Polygons):
        return _map_shapes(space)
    if not isinstance(space, OwnSpace):
        return _sphere_shapes(space.globe) if space.globe else _drawn_shapes(space, columns.cells)
    places = columns.places()
    if table and table.place:
        given = zip(table.cells, *map(table.column, table.place), strict=True)
        places = [None if cell == LEFT_OUT else [float(x), float(y)] for cell, x, y in given]
    return (place and {"type": "Point", "coordinates": place} for place in places)  # type: ignore[misc]


def _table_features(columns: CellColumns) -> Iterator[dict[str, Any]]:
    """A feature for each row, where the space did not come from GeoJSON.

    A CSV has only text, so a column of plain numbers becomes numbers.
    """
    table = columns.table
    headings = table.headings if table and table.noun == LINE else ()
    numeric = {each for each in headings if columns.renamed.get(each, each) != columns.named_by}
    rows = table.rows if table else [{}] * len(columns.cells)
    numeric -= {
        key
        for row in rows
        for key, value in row.items()
        if key in numeric and not _JSON_NUMBER.fullmatch(value or "0")
    }
    for row, shape in zip(rows, _shapes(columns), strict=True):
        properties = {
            key: json.loads(value or "null") if key in numeric else value for key, value in row.items()
        }
        yield {"properties": properties, "geometry": shape}


def _geojson(universe: Universe, field: Field, table: Table | None) -> Job[str]:
    space = universe.space
    columns, stamp = _columns(universe, field, table, "geojson"), _stamp(universe, field)
    columns.add_states()
    if isinstance(space, Graph):
        stamp = stamp._replace(spaces=records_of([space]))
    elif isinstance(space, OwnSpace):
        stamp = _stamp_with_space(stamp, space, columns)
    members: dict[str, Any] = {}
    if table and table.geojson:
        document = document_of(table.geojson)
        features = iter(features_of(document))
        if isinstance(document, dict) and document["type"] == "FeatureCollection":
            members = {key: plain(each) for key, each in document.items() if key not in {"features", KEY}}
    else:
        features = _table_features(columns)
    kept = {each: columns.renamed.get(each, each) for each in columns.headings}

    def line(feature: dict[str, Any], added: tuple[Any, ...]) -> str:
        properties = {kept[key]: plain(value) for key, value in properties_of(feature).items() if key in kept}
        properties.update(zip(columns.added, added, strict=True))
        others = feature.items() if "geometry" in feature else ()
        extra = {key: plain(value) for key, value in others if key not in {"type", "properties", "geometry"}}
        return _json(
            {"type": "Feature", **extra, "properties": properties, "geometry": shape_of(feature) or None}
        )

    lines: list[str] = []
    each_line = map(line, features, zip(*columns.added.values(), strict=True))
    yield from _consuming(each_line, len(columns.cells), lines.extend)
    head = _json({"type": "FeatureCollection"} | members).removesuffix("}")
    body = ",\n".join(lines)
    return _encodable(f'{head},"{KEY}":{stamp.text},"features":[\n{body}\n]}}\n')


def writing_cells(universe: Universe, field: Field, table: Table | None, kind: Format) -> Job[str]:
    """The text of a file that gives a field's states, along with the table that the universe's space came with."""
    return _geojson(universe, field, table) if kind == "geojson" else _csv(universe, field, table)


# The library


def _universe_field_and_table(subject: Universe | Run) -> tuple[Universe, Field, Table | None]:
    universe = subject.universe if isinstance(subject, Run) else subject
    require_universe(universe)
    field = subject.field if isinstance(subject, Run) else universe.first_field()
    return universe, field, universe.space.table if isinstance(universe.space, OwnSpace) else None


def write_geojson(subject: Universe | Run) -> str:
    """GeoJSON with a feature for each cell of a run, or of a universe at its start. Its `state` is a property."""
    return finish(writing_cells(*_universe_field_and_table(subject), "geojson"))


def write_csv(subject: Universe | Run) -> str:
    """A CSV with a row for each cell of a run, or of a universe at its start."""
    return finish(writing_cells(*_universe_field_and_table(subject), "csv"))


def cell_table(subject: Universe | Run) -> dict[str, list[Any]]:
    """The columns of that CSV by their headings, for a DataFrame. Rows are in the order of the space's own data."""
    columns = _columns(*_universe_field_and_table(subject), "csv")
    _add_places_and_states(columns)
    return columns.as_dict()
