"""Finding a table's delimiter, its headings and the roles of its columns. Where there is doubt, the user is asked."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, quoted
from meshlife.formats.space_files.columns import ColumnRoles, Columns, columns_headed, known_roles
from meshlife.formats.space_files.refused_formats import refuse_lookalikes
from meshlife.formats.space_files.rows import DELIMITERS, MARKS, NUMBER, WHOLE, TextRow, rows_of
from meshlife.formats.table_preview import ColumnsNeededError
from meshlife.spaces.own.graph import MAX_EDGES

_ROWS_ABOVE_HEADER = 20
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 200_000
_MOST_ROWS = MAX_EDGES + 1000  # with headings and comments
_NODES_TO_AN_EDGE = 1.5  # an edge list seldom has more


class NoTableError(MeshlifeError):
    """The text has no columns at all, as opposed to being a faulty table."""


class TableLayout(NamedTuple):
    """A table that has been parsed. `rows` are those below the header, and `above` counts those above it."""

    roles: ColumnRoles
    header: TextRow | None
    rows: Sequence[TextRow]
    above: int
    delimiter: str
    widest: int | None  # a row with more cells is faulty, as when a name holds a comma


def _sample(text: str, delimiter: str) -> list[TextRow]:
    """The first rows, as far as they can be read. The wrong delimiter may well leave a quotation mark open."""
    rows: list[TextRow] = []
    with suppress(MeshlifeError):
        rows.extend(islice(rows_of(text[:_SAMPLE_CHARACTERS], delimiter), _SAMPLE_ROWS))
    return rows


def _all_rows(text: str, delimiter: str) -> list[TextRow]:
    rows = list(islice(rows_of(text, delimiter), _MOST_ROWS + 1))
    if not 0 < len(rows) <= _MOST_ROWS:
        raise MeshlifeError(f"A table of points or edges has from 1 to {MAX_EDGES:,} rows.")
    return rows


def _without_comments(rows: Sequence[TextRow]) -> list[TextRow]:
    """The rows that do not begin with # or %, or all of them if they all do."""
    return [row for row in rows if not row.marked] or list(rows)


def _usual_width(rows: Sequence[TextRow]) -> int:
    """The commonest number of cells in a row."""
    widths = Counter(row.width for row in _without_comments(rows[:_SAMPLE_ROWS]))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _delimiter(text: str, samples: dict[str, list[TextRow]]) -> str:
    """The first delimiter that splits most of the rows, or else one that splits the first row, or else a space."""
    for delimiter, sample in samples.items():
        rows = _without_comments(sample)
        # NetworkX writes an edge's data in braces, with commas of their own.
        if 2 * sum(row.width > 1 and not re.search(r"\s\{", row.cells[0]) for row in rows) > len(rows):
            return delimiter
    for delimiter, sample in samples.items():
        if delimiter in text and sample and _without_comments(sample)[0].width > 1:
            return delimiter
    return " "


def _possible_headers(rows: Sequence[TextRow], delimiter: str) -> Iterator[TextRow]:
    """The rows that could be headings: the first ones, and then the comments above them, as numpy and SNAP write."""
    width = _usual_width(rows)
    # Split at its spaces, any sentence has many columns.
    plain = [row for row in rows if not row.marked][:_ROWS_ABOVE_HEADER]
    yield from (row for row in plain if delimiter != " " or row.width <= max(width, 2) + (row is plain[0]))
    for row in reversed(list(takewhile(lambda row: row.marked, rows))):
        first = row.cells[0].lstrip(MARKS + " ")
        bare = row._replace(cells=(first, *row.cells[1:]))
        if not first and len(row.cells) > 1 and bare.width > width:
            bare = row._replace(cells=row.cells[1:])
        if bare.width == width or (delimiter != " " and bare.width > width):
            yield bare


def _headers_by_delimiter(samples: dict[str, list[TextRow]]) -> Iterator[tuple[str, TextRow]]:
    """Each row that could be headings, with the delimiter that splits it so, likeliest first."""
    for delimiter, sample in samples.items():
        for header in _possible_headers(sample, delimiter):
            yield delimiter, header


def _below(rows: Sequence[TextRow], header: TextRow | None) -> Sequence[TextRow]:
    return [row for row in rows if row.line > header.line] if header else rows


def _shares_a_node(row: TextRow, rows: Sequence[TextRow], pair: tuple[int, int]) -> bool:
    """Whether a row has a value in the `pair` of columns that some different row has there too."""
    ends = set(map(row.cell, pair)) - {""}
    return any(each.cell(column) in ends and each.cells != row.cells for each in rows for column in pair)


def _is_header(first: TextRow, rest: Sequence[TextRow], roles: ColumnRoles) -> bool | None:
    """Whether a table's first row is headings, or None if nothing tells."""
    if roles.kind != "edges":
        return not any(re.search("^[-+.]?[0-9]", first.cell(column)) for column in roles.pair)
    if _shares_a_node(first, rest, roles.pair) or not rest:
        return False
    below = _without_comments(rest[:_SAMPLE_ROWS])
    for column, cell in enumerate(first.cells[: first.width]):
        if cell and not NUMBER.fullmatch(cell) and all(NUMBER.fullmatch(row.cell(column)) for row in below):
            return True
    return False if all(NUMBER.fullmatch(first.cell(column)) for column in roles.pair) else None


def _columns_needed(
    reason: str, rows: Sequence[TextRow], header: TextRow | None = None
) -> ColumnsNeededError:
    """The error that asks for a choice of columns.

    Unless a `header` is given, its preview offers as headings the first row of full width, if that holds no number
    and no node.
    """
    sample, width = _without_comments(rows[:_SAMPLE_ROWS]), _usual_width(rows)
    first = next(row for row in sample if row.width >= width)
    if not (
        header
        or any(map(NUMBER.fullmatch, first.cells))
        or _shares_a_node(first, _below(sample, first), (0, 1))
    ):
        header = first
    # A comment may hold the headings, but only the last few are worth their room.
    shown = {
        row.line: row.cells
        for row in [*rows[max(0, rows.index(sample[0]) - 2) : _SAMPLE_ROWS], header or first]
    }
    return ColumnsNeededError(reason, dict(sorted(shown.items())), header.line if header else 0)


def _layout(
    roles: ColumnRoles, header: TextRow | None, rows: Sequence[TextRow], delimiter: str, widest: int | None
) -> TableLayout:
    below = _below(rows, header)
    if not below:
        raise MeshlifeError("This table has a header, but no rows.")
    return TableLayout(roles, header, below, len(rows) - len(below) - bool(header), delimiter, widest)


def _is_hashtag(row: TextRow, width: int) -> bool:
    """Whether a row that looks like a comment could be an edge from a node such as #life."""
    return row.marked and row.width == width and bool(re.match(r"[#%]\w", row.cells[0]))


def _roles_without_headings(all_rows: Sequence[TextRow], delimiter: str) -> ColumnRoles | str:
    """The one reading that every row of a table without headings fits, or else why there is none."""
    first, *rest = rows = _without_comments(all_rows)
    width, unknown = first.width, "No known headings say which columns to read."
    full = [row for row in rows if row.cell(1)]  # the others are nodes without an edge
    if width not in {2, 3} or any(row.width != width for row in full):
        return unknown
    weights = {row.cells[2] for row in full} if width == 3 else set()
    starts, stops = ({row.cells[column] for row in full} for column in (0, 1))
    nodes = starts | stops
    numbers = set(filter(NUMBER.fullmatch, nodes))
    if not all(map(NUMBER.fullmatch, weights)):
        return unknown
    if numbers != nodes:
        if starts <= numbers or stops <= numbers or _is_header(first, rest, ColumnRoles("edges", (0, 1))):
            return unknown
        if rest and not _shares_a_node(first, rest, (0, 1)):
            return f"Line {first.line:,} could be headings or an edge."
        if tagged := next((row for row in all_rows if _is_hashtag(row, width)), None):
            return f"Line {tagged.line:,} could be a comment or an edge."
        return ColumnRoles("edges", (0, 1))
    if not all(map(WHOLE.fullmatch, numbers)):
        return "It is not clear which columns are x and y." if weights else ColumnRoles("points", (0, 1))
    are_numbered_points = len(starts) == len(full) and len(weights) > 1 and all(map(WHOLE.fullmatch, weights))
    # Nodes are named again and again, or else numbered with few gaps. Coordinates are neither.
    are_scattered = len(nodes) > _NODES_TO_AN_EDGE * len(full) and max(map(float, nodes)) > 3 * len(nodes)
    if delimiter not in " \t" or are_numbered_points or are_scattered:
        return "These whole numbers could be points or edges."
    return ColumnRoles("edges", (0, 1))


def _may_be_data(header: TextRow, rows: Sequence[TextRow], roles: ColumnRoles) -> bool:
    """Whether a row of known headings could be data.

    Nodes may well be called u and v, or x and y, and further down even source and target.
    """
    above = [row for row in takewhile(lambda row: row.line < header.line, rows) if not row.marked]
    if (
        roles.kind == "edges"
        and sum(row.width == header.width for row in above[-2:] if row.line >= header.line - 2) == 2
    ):
        return True
    return (bool(above) or len(header.cell(roles.pair[0])) == 1) and _shares_a_node(
        header, [row for row in rows if not row.marked], roles.pair
    )


def _by_known_headings(text: str, samples: dict[str, list[TextRow]]) -> TableLayout | None:
    """The layout that familiar headings, such as x and y, give. It is None if the table has none."""
    for delimiter, header in _headers_by_delimiter(samples):
        if not (candidates := known_roles(header)):
            continue
        rows = _all_rows(text, delimiter)
        ways = [" and ".join(quoted(header.cell(column)) for column in each.pair) for each in candidates]
        if len(candidates) > 1:
            raise _columns_needed(f"This table could be read by {ways[0]}, or by {ways[1]}.", rows, header)
        if _may_be_data(header, rows, candidates[0]):
            raise _columns_needed(f"{ways[0]} on line {header.line:,} could be headings or values.", rows)
        return _layout(candidates[0], header, rows, delimiter, len(header.cells))
    return None


def _by_chosen_headings(text: str, samples: dict[str, list[TextRow]], columns: Columns) -> TableLayout | None:
    """The layout under the first row that has the chosen headings, or None if no row has them."""
    for delimiter, header in _headers_by_delimiter(samples):
        if columns.header in {None, header.line} and columns.are_in(header):
            width = len(header.cells)
            return _layout(columns.roles(header, width), header, _all_rows(text, delimiter), delimiter, width)
    return None


def _by_numbers(rows: Sequence[TextRow], delimiter: str, columns: Columns) -> TableLayout:
    """The layout when columns are chosen by number, which leaves it to be found whether there is a header."""
    sample = rows[:_SAMPLE_ROWS]
    width = max(len(row.cells) for row in _without_comments(sample))
    roles, headers = columns.roles(None, width), list(_possible_headers(sample, delimiter))
    if columns.header is None:
        first, *rest = _without_comments(rows)
        header = next(
            (row for row in headers if any(each.pair == roles.pair for each in known_roles(row))), None
        )
        if header is None or _shares_a_node(header, _below(rows, header), roles.pair):
            if (is_header := _is_header(first, rest, roles)) is None:
                raise MeshlifeError(
                    f"Line {first.line:,}, {quoted(delimiter.join(first.cells))}, could be headings or an edge. "
                    f"Add header={first.line} or header=none to the columns."
                )
            header = first if is_header else None
    else:
        header = next((row for row in (*headers, *sample) if row.line == columns.header), None)
        if columns.header and not header:
            raise MeshlifeError(f"header is {columns.header}, but there are no headings on that line.")
    # Edges without headings may be followed by anything.
    has_fixed_width = header or roles.kind != "edges"
    widest = max(
        len(row.cells) for row in [*_without_comments(_below(sample, header))[:1], header or TextRow(0, ())]
    )
    return _layout(columns.roles(header, width), header, rows, delimiter, widest if has_fixed_width else None)


def _samples(text: str) -> dict[str, list[TextRow]]:
    """The first rows as each delimiter would split them, with the likeliest delimiter first."""
    samples = {delimiter: _sample(text, delimiter) for delimiter in DELIMITERS}
    delimiter = _delimiter(text, samples)
    return {delimiter: samples[delimiter]} | samples


def headed_layout(text: str, heading: str) -> TableLayout | None:
    """The layout of a table of cells with this heading, or None if it has none. Both of its pair are that column."""
    for delimiter, header in _headers_by_delimiter(_samples(text)):
        if header.width > 1 and (found := columns_headed(heading, header)):
            roles = ColumnRoles("cells", (found[0], found[0]))
            return _layout(roles, header, _all_rows(text, delimiter), delimiter, len(header.cells))
    return None


def layout_of(text: str, columns: Columns | None) -> TableLayout:
    """The layout of a table of points or edges: by the chosen `columns`, or else in the only way that fits."""
    delimiter = next(iter(samples := _samples(text)))
    if columns is None and (layout := _by_known_headings(text, samples)):
        return layout
    if columns and columns.headings:
        if layout := _by_chosen_headings(text, samples, columns):
            return layout
        missing = " and ".join(map(quoted, columns.headings))
        raise _columns_needed(f"No line has the headings {missing}.", _all_rows(text, delimiter))
    rows = _all_rows(text, delimiter)
    if columns:
        return _by_numbers(rows, delimiter, columns)
    refuse_lookalikes(text, plain := _without_comments(rows))
    if all(row.width < 2 for row in plain):
        raise NoTableError(
            "This is not GeoJSON, a table of points or an edge list: no line holds two values."
        )
    if isinstance(roles := _roles_without_headings(rows, delimiter), str):
        raise _columns_needed(roles, rows)
    return _layout(roles, None, rows, delimiter, None)
