"""Reads whatever a visitor drops, pastes or opens. The kind of file is recognised by its content."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job
from meshlife.formats.cell_files.reading import CellFile
from meshlife.formats.collection import FORMAT, read_collection
from meshlife.formats.file_text import file_text
from meshlife.formats.law_file import law_permalink, read_law_file
from meshlife.formats.patterns.reading import UnknownFormatError, pattern_text, read_pattern
from meshlife.formats.space_files import NoTableError, reading_space
from meshlife.formats.space_files.columns import Columns
from meshlife.formats.space_files.stamp import stamp_of
from meshlife.laws.written.links import text_in
from meshlife.laws.written.reading import MAX_LENGTH
from meshlife.laws.written.tokens import LawError
from meshlife.page.memory import Memory
from meshlife.page.moving import first_universe, moved_to
from meshlife.spaces import family_of
from meshlife.spaces.own.space import OwnSpace
from meshlife.spaces.own.sphere_points import fits_sphere, on_surface
from meshlife.spaces.own.table import Table
from meshlife.universes.permalink import Permalink
from meshlife.universes.query import UNIVERSE_KEYS
from meshlife.universes.universe import Universe

# No pattern file begins with an address or with a link's key.
_LINK_START = re.compile(
    rf"[^\w!]*(?:\w+://|(?:[\w./-]*[?#]|[\w-]+&)?(?:{'|'.join(UNIVERSE_KEYS)})=)", re.IGNORECASE
)
_JSON_START = re.compile(r"[\ufeff\x1e\s]*+(?:\[\s*+)?\{")
_GEOJSON = re.compile(r'"type"\s*:\s*"(?:Feature|Geometry|Topology|(?:Multi)?(?:Point|Polygon|Line))')
_LAW = re.compile(r"^\ufeff?[^\S\n]*+states[^\S\n]*+:", re.IGNORECASE | re.MULTILINE)
_NUMBERS = re.compile(r"\s*+[-+.0-9][-+.0-9eE]*+[ \t,;|]++[-+.0-9]")


class BareLawError(MeshlifeError):
    """The text is a law and names no universe, or is a law with a mistake. The page puts it in the editor."""

    def __init__(self, text: str, message: str) -> None:
        super().__init__(message)
        self.text = text


class Contents(NamedTuple):
    """What a file or a pasted text holds. Only `universe` is always there.

    A link gives a `permalink`. A pattern file has `comments`, and the generation that it was `saved_at`. A space has
    a `remark` on what was read, and `is_wanted` if it is the one that a link was lacking. `tables` has the properties
    that came with a space, paired with each digest under which they may be needed.
    """

    universe: Universe
    permalink: Permalink | None = None
    saved_at: int = 0
    remark: str = ""
    is_wanted: bool = False
    tables: Sequence[tuple[str, Table]] = ()
    comments: str = ""


def _linked(permalink: Permalink) -> Contents:
    return Contents(permalink.universe, permalink)


def _saved_universe(text: str, wanted: str) -> Contents:
    """The one universe of a collection or, if it holds the space that is `wanted`, a universe on that space."""
    specimens = read_collection(text)
    for universe in (specimen.universe for specimen in specimens if wanted):
        if family_of(universe.space).digest(universe.space) == wanted:
            return Contents(universe, is_wanted=True)
    if len(specimens) != 1:
        raise MeshlifeError(
            f"This collection holds {len(specimens)} universes. Import it to your shelf, under Specimens."
        )
    return _linked(specimens[0].permalink)


def _law(text: str) -> Contents:
    if len(text) > 2 * MAX_LENGTH:
        raise MeshlifeError(f"A law is limited to {MAX_LENGTH:,} characters, and this has {len(text):,}.")
    text = re.sub(r"\r\n?", "\n", text_in(text.removeprefix("\ufeff")) or text)
    try:
        law, keys = read_law_file(text)
    except LawError as error:
        raise BareLawError(text, str(error)) from None
    if not keys:
        raise BareLawError(
            text, "This law names no space. Open it in the Life tab, and then keep it from Share."
        )
    return _linked(law_permalink(law, keys))


def _looks_like_a_network(text: str) -> bool:
    """An edge list that begins “0 1”, or Pajek's “*Vertices”, is at first mistaken for a row of a pattern."""
    rows = re.sub(r"(?m)^[#%].*", "", text[:10_000])
    are_numbers = _NUMBERS.match(rows) and re.search("[2-9]", rows)
    return "#life" not in text[:100].lower() and bool(are_numbers or re.match(r"\s*+\*[A-Za-z]{7}", rows))


def _matrix_remark(text: str) -> str:
    """A warning for a symmetric square of 0 and 1, which is read as a pattern but may be an adjacency matrix."""
    if not re.fullmatch(r"\s*+0[ \t,;][01\s,;]{16,99999}", text):
        return ""
    rows = [tuple(re.findall("[01]", line)) for line in text.strip().splitlines()]
    if rows != list(zip(*rows, strict=False)):
        return ""
    return "This was read as a pattern. If it is an adjacency matrix, save its edges as a CSV headed source,target."


def _tables(space: OwnSpace) -> list[tuple[str, Table]]:
    """A space's table, paired with the digest of each space that its file can be read as, the sphere included."""
    if not space.table:
        return []
    tables = [(each.source.digest, space.table) for each in space.readings]
    with suppress(MeshlifeError):
        if fits_sphere(space) and (moved := on_surface(space, "sphere")).table:
            tables.append((moved.source.digest, moved.table))
    return tables


def _space(content: str | bytes, columns: str | None, wanted: str, written: Universe | None) -> Job[Contents]:
    space = yield from reading_space(content, columns)
    named = next((each for each in space.readings if each.source.digest == wanted), None)
    space, table, tables = named or space, space.table, _tables(space)
    yield from space.prepare()
    other = " This is not the space that the link names." if wanted and not named else ""
    universe = (
        moved_to(written, space, Memory({}, written)) if written and not named else first_universe(space)
    )
    has_properties = table and len(table.headings) > len(table.place) + bool(space.names)
    hint = " Under Start, a property can give the states." if has_properties and not named else ""
    return Contents(universe, remark=space.report + other + hint, is_wanted=bool(named), tables=tables)


def _cells(content: str | bytes, wanted: str) -> Job[Contents]:
    """Read a file of cells that meshlife wrote. The space that it holds may be the one that a link was lacking."""
    file = CellFile(content)
    universe = yield from file.opening()
    if not (space := file.space):
        return Contents(universe)
    return Contents(
        universe, remark=space.report, is_wanted=space.source.digest == wanted, tables=_tables(space)
    )


def reading(
    content: str | bytes,
    onto: Universe | None = None,
    columns: str | None = None,
    wanted: str = "",
    written: Universe | None = None,
) -> Job[Contents]:
    """Read pasted text, or a file's bytes. `wanted` is the digest of a space that a link was lacking.

    A pattern may go `onto` a universe's grid and law, and so does a table whose `columns` are cells and states.
    `written` is the universe on screen, if its law is a written one. That law is carried over to a new space, and
    stands in for a rule table that a pattern names.
    """
    text = pattern_text(content) if isinstance(content, bytes) else content
    if onto and columns and (chosen := Columns.parse(columns)).kind == "cells":
        return Contents(CellFile(content).onto_by_columns(onto, chosen))
    if stamp_of(text.removeprefix("\ufeff")):
        return (yield from _cells(content, wanted))
    if _JSON_START.match(text):
        if f'"{FORMAT}"' in text or ("[" not in text.partition("{")[0] and not _GEOJSON.search(text)):
            return _saved_universe(file_text(content) if isinstance(content, bytes) else text, wanted)
        return (yield from _space(content, columns, wanted, written))
    if _LAW.search(text, 0, MAX_LENGTH):
        return _law(file_text(content) if isinstance(content, bytes) else text)
    if _LINK_START.match(text):
        return _linked(Permalink.of(text))
    try:
        pattern = read_pattern(text, written.law if written else None)
    except MeshlifeError as error:
        # Any two words could be an edge, so one pasted line is no table.
        is_one_line = isinstance(content, str) and len(text[:10_000].strip().splitlines()) < 2
        if is_one_line or not (isinstance(error, UnknownFormatError) or _looks_like_a_network(text)):
            raise
        with suppress(NoTableError):
            return (yield from _space(content, columns, wanted, written))
        raise
    return Contents(
        pattern.universe(onto),
        saved_at=pattern.generation,
        remark=_matrix_remark(text),
        comments=pattern.comments,
    )
