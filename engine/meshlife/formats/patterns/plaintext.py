"""The formats that give every cell: drawn in rows (plaintext, Life 1.05) or listed by x and y (Life 1.06)."""

import re

import numpy as np

from meshlife.base.arrays import Cells
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.formats.patterns.pattern import blank_picture, bounds, require_size

MAX_LINES = 500_000  # of Life 1.05, whose blocks are read one by one

_PLACE = r"([-+]?[0-9]{1,15}) +([-+]?[0-9]{1,15})"
_NOT_A_PLACE = re.compile(rf"^(?! *+(?:{_PLACE})? *$).+", re.MULTILINE)
_BLOCK = re.compile(r"^ *#P(.*)", re.MULTILINE)


def without_comments(text: str, marks: str) -> str:
    return re.sub(rf"^ *[{marks}].*\n?", "", text, flags=re.MULTILINE)


def _drawn_rows(drawing: str) -> list[str]:
    """The rows, less the indent that they share."""
    drawing = drawing.rstrip()
    first_mark = len(drawing) - len(drawing.lstrip())
    drawing = drawing[drawing.rfind("\n", 0, first_mark) + 1 :]
    if not drawing:
        return []
    require_size(1, drawing.count("\n") + 1)
    rows = [row.rstrip() for row in drawing.split("\n")]
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    rows = [row[indent:] for row in rows]
    for row in rows:
        if stray := re.search(r"[^.Oo*]", row):
            raise MeshlifeError(
                f"The row {quoted(row)} holds {'a space' if stray[0] == ' ' else quoted(stray[0])}, "
                "but a dead cell is “.” and a living one is “O” or “*”."
            )
    return rows


def _living(row: str) -> Cells:
    living: Cells = np.frombuffer(row.encode(), np.uint8) != ord(".")
    return living


def _picture_of_rows(rows: list[tuple[int, int, str]]) -> Cells:
    """Each row comes after the x and y of its first cell."""
    if not rows:
        return blank_picture(0, 0)
    left, top = min(x for x, _, _ in rows), min(y for _, y, _ in rows)
    right, bottom = max(x + len(row) for x, _, row in rows), max(y for _, y, _ in rows) + 1
    picture = blank_picture(right - left, bottom - top)
    for x, y, row in rows:
        picture[y - top, x - left : x - left + len(row)] |= _living(row)
    return picture


def read_plaintext(text: str) -> Cells:
    return _picture_of_rows([(0, y, row) for y, row in enumerate(_drawn_rows(without_comments(text, "!#")))])


def read_blocks(text: str) -> Cells:
    """Life 1.05: each drawing comes after “#P x y”, and an empty row is written as “.”."""
    if text.count("\n") > MAX_LINES:
        raise MeshlifeError(f"A Life 1.05 file is limited to {MAX_LINES:,} lines. Save it as RLE.")
    parts = ["0 0", *_BLOCK.split(text)]
    rows = []
    for heading, drawing in zip(parts[::2], parts[1::2], strict=True):
        place = re.fullmatch(_PLACE, heading.strip())
        if place is None:
            raise MeshlifeError(f"{quoted('#P' + heading)} must give two whole numbers, as in “#P -1 -1”.")
        drawn = filter(None, _drawn_rows(without_comments(drawing, "#")))
        rows += [(int(place[1]), y, row) for y, row in enumerate(drawn, int(place[2]))]
    picture = _picture_of_rows(rows)
    return picture[bounds(picture)]


def read_places(text: str) -> Cells:
    """Life 1.06: a line for each living cell."""
    listed = without_comments(text, "#").strip()
    if stray := _NOT_A_PLACE.search(listed):
        raise MeshlifeError(f"The line {quoted(stray[0])} must be a cell's x and y, as in “0 -1”.")
    if not listed:
        return blank_picture(0, 0)
    x, y = np.fromstring(listed, np.int64, sep=" ").reshape(-1, 2).T
    x -= x.min()
    y -= y.min()
    picture = blank_picture(int(x.max()) + 1, int(y.max()) + 1)
    picture[y, x] = True
    return picture
