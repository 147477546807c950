"""Tables of points and edge lists, as spreadsheets, NetworkX and people write them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from unicodedata import normalize

from meshlife.base.errors import MeshlifeError, blaming, quoted
from meshlife.base.wording import counted
from meshlife.formats.space_files.columns import ColumnRoles, Columns
from meshlife.formats.space_files.layout import TableLayout, headed_layout, layout_of
from meshlife.formats.space_files.rows import MARKS, NUMBER, WHOLE, TextRow, unescape_formula
from meshlife.formats.space_files.stamp import KEY, Stamp
from meshlife.formats.table_preview import HOW_TO_CHOOSE
from meshlife.spaces.own.graph import Graph
from meshlife.spaces.own.maps import Placing
from meshlife.spaces.own.points import Points
from meshlife.spaces.own.report import examples, left_out, merged
from meshlife.spaces.own.space import OwnSpace
from meshlife.spaces.own.table import LEFT_OUT, LINE, Table, distinct_headings, heading_like, merged_rows

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-"}
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)

_Omission = tuple[int, str, str]
"""Rows that were left out, for the report: how many, a noun for them, and the words that follow it."""


def _numeral(row: TextRow, column: int) -> str:
    return row.cell(column).removesuffix("°")


def _is_total(row: TextRow, layout: TableLayout) -> bool:
    """Whether a last row is a spreadsheet's totals. If it has both ends of an edge, it is an edge like any other."""
    is_edge = layout.roles.kind in {"edges", "cells"} and all(map(row.cell, layout.roles.pair))
    return not is_edge and bool(_TOTAL.fullmatch(row.cells[0]))


def _rows_to_read(layout: TableLayout) -> tuple[list[TextRow], list[_Omission]]:
    """The rows of data, and what was left out: comments, repeated headings and totals.

    A row that begins with # or % is data if it fits the columns, since a name may begin so, as a hashtag does.
    """
    (kind, pair, _), header = layout.roles, layout.header
    marked = [row for row in layout.rows if row.marked]
    ends = {row.cell(column) for row in layout.rows if not row.marked for column in pair} if marked else set()
    are_numbers = kind in {"points", "places"} or (
        bool(ends) and all(not end or WHOLE.fullmatch(end) for end in ends)
    )

    def fits(row: TextRow) -> bool:
        if are_numbers:
            is_named = layout.delimiter != " " or bool(row.cells[0].strip(MARKS))
            return is_named and all(NUMBER.fullmatch(_numeral(row, column)) for column in pair)
        is_wide = bool(header or row.width == max(each.width for each in layout.rows[-3:]))
        return is_wide and all(map(row.cell, pair)) and not re.match(r"[#%]+(?:\s|$)", row.cells[0])

    comments = {row.line for row in marked if not fits(row)}
    repeats = {row.line for row in layout.rows if header and row.cells == header.cells} - comments
    rows = [row for row in layout.rows if row.line not in comments and row.line not in repeats]
    totals = [row.line for row in rows[-1:] if header and _is_total(row, layout)]
    del rows[len(rows) - len(totals) :]
    for row in rows:
        if layout.widest and len(row.cells) > layout.widest and row.width > layout.widest:
            raise MeshlifeError(
                f"Line {row.line:,} has more cells than the {'header' if header else 'first row'}. Write decimals "
                "with a point, and put quotation marks round a name that holds the separator."
            )
    return rows, [
        (layout.above, "line", "above the headings"),
        (len(comments), "comment", examples("line", sorted(comments))),
        (len(repeats), "repeat", "of the headings"),
        (len(totals), "row", f"of totals {examples('line', totals)}"),
    ]


def _require_numbers(rows: Sequence[TextRow], layout: TableLayout) -> None:
    """Refuse coordinates that are not plain numbers. A comma is a decimal mark only if it cannot mark thousands."""
    with_commas, has_points = [], False
    for row in rows:
        for column in layout.roles.pair:
            if not NUMBER.fullmatch(text := _numeral(row, column)):
                raise MeshlifeError(
                    f"Line {row.line:,} has {quoted(row.cell(column))} in column {column + 1}, which is no plain "
                    "number, such as -1234.5."
                )
            has_points |= "." in text
            if "," in text:
                with_commas.append((row.line, text))
    may_be_thousands = layout.delimiter != ";" and all(_THOUSANDS.fullmatch(text) for _, text in with_commas)
    if with_commas and (has_points or may_be_thousands):
        line, text = with_commas[0]
        raise MeshlifeError(
            f"Line {line:,} has {quoted(text)}, whose comma could mark thousands or decimals. Write every number "
            "without thousands separators, and with a point for decimals."
        )


def _column_words(layout: TableLayout, *columns: int) -> str:
    """How a message names these columns, as in: columns “lon” and “lat”."""
    header = layout.header
    names = (quoted(header.cell(each)) if header and header.cell(each) else str(each + 1) for each in columns)
    return f"column{'s' * (len(columns) > 1)} {' and '.join(names)}"


def _headings(layout: TableLayout, is_ours: bool) -> list[str]:
    """A distinct heading for each column. One that has none is called by its role, or else by its number."""
    (kind, pair, name), header = layout.roles, layout.header
    roles = {"points": ("x", "y"), "places": ("lon", "lat")}.get(kind, ("", ""))
    spare = dict(zip((*pair, name), (*roles, "name"), strict=True))
    width = max(
        header.width if header else 0, *(row.width for row in layout.rows), max(pair) + 1, (name or 0) + 1
    )
    headings = ((header.cell(at) if header else "") or spare.get(at, "") for at in range(width))
    return distinct_headings(map(unescape_formula, headings) if is_ours else headings)


def _table(layout: TableLayout, rows: Sequence[TextRow], is_ours: bool) -> Table:
    """The rows as a table with no cells yet. One that meshlife wrote loses its stamp and its escaping apostrophes."""
    headings = _headings(layout, is_ours)
    cells = (map(unescape_formula, row.cells) if is_ours else row.cells for row in rows)
    values = [dict(zip(headings, each, strict=False)) for each in cells]
    headings = [each for each in headings if not (is_ours and each.lower() == KEY)]
    return Table(LINE, [row.line for row in rows], headings, values, [LEFT_OUT] * len(rows), is_ours=is_ours)


def table_of(layout: TableLayout, is_ours: bool) -> Table:
    """The rows of a table that is about the cells of some space, without its comments and totals."""
    return _table(layout, _rows_to_read(layout)[0], is_ours)


def _points(
    layout: TableLayout, every_row: list[TextRow], omissions: list[_Omission], stamp: Stamp | None
) -> OwnSpace:
    """The mesh of a table's points, with the table and a report of what was read."""
    kind, pair, name = layout.roles
    unplaced = {row.line for row in every_row if all(row.cell(column).lower() in _MISSING for column in pair)}
    if not (rows := [row for row in every_row if row.line not in unplaced]):
        raise MeshlifeError(f"No row has numbers in {_column_words(layout, *pair)}.")
    _require_numbers(rows, layout)
    table, headings = _table(layout, every_row, bool(stamp)), _headings(layout, bool(stamp))
    place = [headings[column] for column in pair]
    placed = [number for number, row in enumerate(every_row) if row.line not in unplaced]
    values: list[Any] = [table.rows[number] for number in placed]
    for row, own in zip(rows, values, strict=True):
        for column, heading in zip(pair, place, strict=True):
            own[heading] = _numeral(row, column).replace(",", ".")
    places = [[float(own[heading]) for heading in place] for own in values]
    names = [] if name is None else [own.get(headings[name], "") for own in values]
    placing = stamp.placing if stamp and stamp.place else Placing(kind == "places")
    space, cells = Points.of_map(places, names, placing)
    cell_of = dict(zip(placed, cells, strict=True))
    every_cell = [cell_of.get(number, LEFT_OUT) for number in range(len(every_row))]
    space.table = table._replace(cells=every_cell, place=place, **placing._asdict())
    repeats = merged_rows(every_cell)
    space.report = (
        f"Read {counted(space.size, 'point')} from {_column_words(layout, *pair)}"
        + ("" if name is None else f", with names from {_column_words(layout, name)}")
        + f".{left_out(*omissions, (len(unplaced), 'row', 'with no place ' + examples('line', sorted(unplaced))))}"
        + merged("line", [every_row[each].line for each in repeats])
    )
    return space


def _similar_names_note(names: Sequence[str]) -> str:
    """A sentence on two nodes whose names differ only in case, spacing or a full stop, or "" if there are none."""
    firsts: dict[str, str] = {}
    for name in names:
        plain = "".join(normalize("NFKC", name).casefold().split()).rstrip(".")
        if (first := firsts.setdefault(plain, name)) != name:
            return f" Names that are nearly alike, as {quoted(first)} and {quoted(name)} are, stay different nodes."
    return ""


def _edges(layout: TableLayout, rows: list[TextRow], omissions: list[_Omission]) -> OwnSpace:
    """The network of a table's edges, with a report of what was read. A node may be alone on its line."""
    spellings: dict[str, str] = {}

    @cache
    def node(text: str) -> int | str:
        """Spreadsheets and pandas write 7 as 7.0, and Unicode has two ways to write é."""
        if (whole := WHOLE.fullmatch(text)) and str(int(whole[1])) == whole[1]:
            return int(whole[1])
        return spellings.setdefault(normalize("NFC", text), text)

    pairs, alone, loops = [], [], 0
    for row in rows:
        first, second = map(row.cell, layout.roles.pair)
        if not first:
            raise MeshlifeError(f"Line {row.line:,} names no first node.")
        pairs.append((node(first), node(second or first)))
        if not second:
            alone.append(row.line)
        elif pairs[-1][0] == pairs[-1][1]:
            loops += 1
    columns = _column_words(layout, *layout.roles.pair)
    if len(alone) + loops == len(rows):
        raise MeshlifeError(f"No row joins two nodes in {columns}.")
    space = Graph(pairs)
    # Its other columns are about edges, so it has none for its nodes.
    space.table = Table("Node", range(space.size), [], [{}] * space.size, range(space.size))
    edges = len(space.source.arrays["edges"])
    repeats = len(rows) - len(alone) - loops - edges
    space.report = (
        f"Read a network of {counted(space.size, 'node')} and {counted(edges, 'edge')} from {columns}."
        + (
            f" {counted(len(alone), 'row names', 'rows name')} a node alone {examples('line', alone)}."
            if alone
            else ""
        )
        + left_out(*omissions, (loops, "loop", ""))
        + (f" Merged {counted(repeats, 'repeated edge')}." if repeats else "")
        + _similar_names_note(space.names)
    )
    return space


def _stamped_layout(text: str, place: list[str], named_by: str | None) -> TableLayout:
    """The layout of a table of points that meshlife wrote, whose stamp names the columns."""
    layout = headed_layout(text, KEY)
    assert layout
    headings = _headings(layout, is_ours=True)
    with blaming(f"The note under “{KEY}” names a column that is gone"):
        x, y, *name = (
            headings.index(heading_like(each, headings)) for each in (*place, *filter(None, [named_by]))
        )
    return layout._replace(roles=ColumnRoles("points", (x, y), name[0] if name else None))


def read_table(text: str, columns: Columns | None, stamp: Stamp | None) -> OwnSpace:
    """The space of a table of points or edges."""
    if columns and columns.kind == "cells":
        raise MeshlifeError(f"Cells and their states make no space. Choose {HOW_TO_CHOOSE}.")
    if stamp and stamp.place and not columns:
        layout = _stamped_layout(text, stamp.place, stamp.named_by)
    else:
        layout, stamp = layout_of(text, columns), stamp and Stamp(stamp.link)
    rows, omissions = _rows_to_read(layout)
    if layout.roles.kind == "edges":
        return _edges(layout, rows, omissions)
    return _points(layout, rows, omissions, stamp)
