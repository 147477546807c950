"""Which columns of a table to read: as someone chooses them, or as its headings say."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.formats.space_files.rows import TextRow
from meshlife.formats.table_preview import HOW_TO_CHOOSE
from meshlife.spaces.own.features import NAME_HEADINGS

_ROLE_NAMES = {
    "points": ("x", "y"),
    "places": ("lon", "lat"),
    "edges": ("source", "target"),
    "cells": ("cell", "state"),
}
_KNOWN_HEADINGS = {
    "places": [(across, up) for across in ("longitude", "lon", "long", "lng") for up in ("latitude", "lat")],
    "points": [("x", "y"), ("easting", "northing"), ("xcoord", "ycoord")],
    "edges": [
        ("source", "target"),
        ("from", "to"),
        ("src", "dst"),
        ("fromnodeid", "tonodeid"),
        ("u", "v"),
        ("start", "end"),
        ("origin", "destination"),
        ("tail", "head"),
        ("nodea", "nodeb"),
        *((f"{word}1", f"{word}2") for word in ("node", "vertex", "id")),
    ],
}
_NUMBERED = re.compile(r"[0-9]{1,9}")


class ColumnRoles(NamedTuple):
    """How a table is read: the indices of the `pair` of columns that matter, and of any column of names.

    `kind` says what a row is: "points", "places" (points in degrees), "edges", or "cells" of another space.
    """

    kind: str
    pair: tuple[int, int]
    name: int | None = None


def _bare_headings(row: TextRow) -> list[str]:
    """A row's cells in lower case, without units or punctuation."""
    return [re.sub(r"[(\[].*|[\W_]", "", cell.lower()) for cell in row.cells]


def _name_column(header: TextRow | None) -> int | None:
    headings = _bare_headings(header) if header else []
    return next((headings.index(each) for each in NAME_HEADINGS if each in headings), None)


def known_roles(header: TextRow) -> list[ColumnRoles]:
    """The ways to read a table that its headings suggest.

    Two are enough to show a doubt, so a repeated heading is taken only at its first and last place.
    """
    headings = _bare_headings(header)
    firsts = {text: at for at, text in reversed(list(enumerate(headings)))}
    lasts = {text: at for at, text in enumerate(headings)}
    found = [
        ColumnRoles(kind, (places[a], places[b]), _name_column(header))
        for kind, pairs in _KNOWN_HEADINGS.items()
        for a, b in pairs
        if a in firsts and b in firsts
        for places in (firsts, lasts)
    ]
    return list(dict.fromkeys(found))


def _entries(value: object) -> list[tuple[str, str]]:
    """The keys and values of a choice of columns, which is a mapping or text such as x=east,y=north."""
    if isinstance(value, Mapping):
        return [(str(key).lower(), str(each).strip()) for key, each in value.items()]
    # A heading may hold a comma.
    parts = [part.partition("=") for part in re.split(r"[,;](?=\s*+\w++\s*+=)", str(value).strip(" ,"))]
    return [(key.strip().lower(), each.strip().strip("\"'")) for key, _, each in parts]


class Columns(NamedTuple):
    """Someone's choice of columns, each by its heading or by its number from 1.

    `header` is the line of the headings, 0 if there are none, or None if the choice does not say.
    """

    kind: str
    pair: tuple[str, str]
    name: str | None
    header: int | None
    surface: str | None = None  # which the page's preview chooses along with the columns

    @classmethod
    def parse(cls, value: object) -> "Columns":
        given = dict(entries := _entries(value))
        is_clear = len(given) == len(entries) and all(given.values())
        name, header = given.pop("name", None), given.pop("header", None)
        surface = given.pop("surface", None)
        kind = next((kind for kind, keys in _ROLE_NAMES.items() if given.keys() == set(keys)), None)
        if kind is None or not is_clear or (name and kind == "edges"):
            raise MeshlifeError(f"columns is {quoted(value)}, but must be {HOW_TO_CHOOSE}.")
        if header is not None and not _NUMBERED.fullmatch(header := header.lower().replace("none", "0")):
            raise MeshlifeError(f"header is {quoted(header)}, but must be the number of a line, or none.")
        first, second = _ROLE_NAMES[kind]
        return cls(
            kind, (given[first], given[second]), name, None if header is None else int(header), surface
        )

    @property
    def headings(self) -> list[str]:
        """The chosen columns that are given by heading and not by number."""
        return [each for each in (*self.pair, self.name) if each and not _NUMBERED.fullmatch(each)]

    def are_in(self, row: TextRow) -> bool:
        return all(columns_headed(heading, row) for heading in self.headings)

    def roles(self, header: TextRow | None, width: int) -> ColumnRoles:
        """Find the chosen columns in a table. Points are in degrees if their headings say longitude and latitude."""
        first, second = (_column_index(each, header, width) for each in self.pair)
        if first == second:
            raise MeshlifeError(f"Column {first + 1} is chosen twice. Choose two different ones.")
        kind = self.kind
        if kind == "points" and header:
            across, up = (
                re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]", " ", header.cell(each)).lower().split()
                for each in (first, second)
            )
            kind = "places" if any(a in across and b in up for a, b in _KNOWN_HEADINGS["places"]) else kind
        return ColumnRoles(
            kind,
            (first, second),
            _column_index(self.name, header, width) if self.name else _name_column(header),
        )


def columns_headed(heading: str, row: TextRow) -> list[int]:
    """The indices of the columns with this heading: as it is written, or else in any case, or else without units."""
    wanted = TextRow(0, (heading,))
    for spelled in (lambda row: row.cells, lambda row: [cell.lower() for cell in row.cells], _bare_headings):
        (text,) = spelled(wanted)
        if found := [column for column, cell in enumerate(spelled(row)) if cell == text != ""]:
            return found
    return []


def _column_index(choice: str, header: TextRow | None, width: int) -> int:
    if _NUMBERED.fullmatch(choice):
        if not 1 <= int(choice) <= width:
            raise MeshlifeError(f"There is no column {choice}: this table's are numbered from 1 to {width}.")
        return int(choice) - 1
    found = columns_headed(choice, header) if header else []
    if len(found) != 1:
        count = "More than one" if found else "No"
        raise MeshlifeError(f"{count} column is headed {quoted(choice)}. Give its number, from 1.")
    return found[0]
