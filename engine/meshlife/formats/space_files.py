"""A space of one's own from a file's text: GeoJSON, a table of points, or an edge list."""

import json
from typing import Any

from meshlife.base.errors import MeshlifeError, quoted, require_content
from meshlife.formats.space_tables import NAME_COLUMNS, read_table
from meshlife.spaces.own.maps import map_of_points, map_of_shapes
from meshlife.spaces.own.space import OwnSpace, cell_name

MAX_CHARACTERS = 64_000_000

_GEOMETRIES = ("Polygon", "MultiPolygon", "GeometryCollection", "Point")


def _features(document: Any) -> list[Any]:
    kind = document.get("type") if isinstance(document, dict) else "FeatureCollection"
    if kind == "Topology":
        raise MeshlifeError("This is TopoJSON, which is not read. Convert it to GeoJSON.")
    if kind in {"FeatureCollection", "GeometryCollection"}:
        members = (
            document.get("features", document.get("geometries")) if isinstance(document, dict) else document
        )
        if isinstance(members, list) and members:
            return members
        raise MeshlifeError("This GeoJSON holds no features.")
    if kind == "MultiPoint" and isinstance(document.get("coordinates"), list):
        return [{"type": "Point", "coordinates": each} for each in document["coordinates"]]
    if kind == "Feature" or kind in _GEOMETRIES:
        return [document]
    raise MeshlifeError("This is JSON, but not GeoJSON: it is no FeatureCollection.")


def _name(feature: dict[str, Any]) -> object:
    properties = feature.get("properties")
    named = {key.lower(): value for key, value in properties.items()} if isinstance(properties, dict) else {}
    return next((named[key] for key in NAME_COLUMNS if named.get(key) is not None), feature.get("id"))


def _read_geojson(text: str) -> OwnSpace:
    try:
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            document = [json.loads(line) for line in text.replace("\x1e", "").split("\n") if line.strip()]
    except (ValueError, RecursionError) as error:
        raise MeshlifeError(f"This is not valid JSON: {error}.") from None
    if isinstance(document, dict) and not isinstance(document.get("type"), str):
        document = {}
    features = [each if isinstance(each, dict) else {} for each in _features(document)]
    found = list(map(_name, features))
    names = (
        ["" if name is None else name for name in found] if any(name is not None for name in found) else []
    )
    shapes = [feature.get("geometry", feature) for feature in features]
    kinds = [
        str(shape.get("type")) if isinstance(shape, dict) and shape else "empty feature" for shape in shapes
    ]
    for cell, kind in enumerate(kinds):
        if kind not in _GEOMETRIES or (kind == "Point") != (kinds[0] == "Point"):
            raise MeshlifeError(
                f"{cell_name('Feature', cell, names)} is of the kind {quoted(kind)}, but features must be all polygons "
                "or all points. Remove it."
            )
    if kinds[0] != "Point":
        return map_of_shapes(shapes, names)
    places = [shape.get("coordinates") for shape in shapes]
    return map_of_points([place[:2] if isinstance(place, list) else place for place in places], names)


def read_space_file(text: str) -> OwnSpace:
    """The formats are told apart by their content. An error names the feature or the line."""
    if len(require_content(text)) > MAX_CHARACTERS:
        raise MeshlifeError(f"A space's file is limited to {MAX_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff")
    if text.lstrip("\x1e \t\r\n")[:1] in {"{", "["}:
        return _read_geojson(text.lstrip("\x1e"))
    return read_table(text)
