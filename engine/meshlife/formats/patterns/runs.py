"""The body of an RLE file: runs of dead cells (b), living cells (o) and row ends ($), each after its count."""

import re
from string import ascii_letters, digits

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.formats.patterns.pattern import blank_picture, require_size
from meshlife.spaces.grid import MAX_SIDE

_MOST_DIGITS = 9
_ROWS_AT_ONCE = 128
_DEAD, _ALIVE, _ROW_END = b"bo$"

# Both end after a whole run.
_PIECE = re.compile(rb".{1,250000}(?<![0-9])")
_LINE = re.compile(r".{1,70}(?<![0-9])")

# Every digit as 9, every tag as o, and anything else as ?.
_SHAPES = bytes(
    ord("9" if chr(code) in digits else "o" if chr(code) in f"{ascii_letters}.$" else "?")
    for code in range(256)
)
_FAULTS = {
    r"[^0-9A-Za-z.$]": "but RLE holds only counts, letters and $, and ends in !",
    rf"[0-9]{{{_MOST_DIGITS + 1}}}": f"a count that is over the size limit of {MAX_SIDE:,}",
    r"(?<![0-9])0+[^0-9]": "but a count must be at least 1",
    r"[0-9]+\Z": "a count of nothing, at their end. The file may be cut short",
}


def _name_fault(body: str) -> None:
    """Slow, so it runs only once something is known to be wrong."""
    for fault, reason in _FAULTS.items():
        if found := re.search(fault, body):
            raise MeshlifeError(f"The cells hold {quoted(found[0])}, {reason}.")


def _require_runs(body: str) -> None:
    shape = body.encode(errors="replace").translate(_SHAPES)
    if b"?" in shape or b"9" * (_MOST_DIGITS + 1) in shape or shape.endswith(b"9"):
        _name_fault(body)
    if "." in body and "B" in body:
        raise MeshlifeError(
            "The cells hold both “.” and “B”, so they have more than the two states supported."
        )


def _counts_and_tags(piece: Bytes) -> tuple[Indices, Bytes]:
    values = piece - np.uint8(ord("0"))
    places = np.flatnonzero(values > 9)
    widths = np.diff(places, prepend=-1) - 1
    counts = np.where(widths, values[places - 1], 1).astype(np.int64)
    for power in range(1, widths.max()):
        wide = np.flatnonzero(widths > power)
        counts[wide] += values[places[wide] - 1 - power].astype(np.int64) * 10**power
    return counts, piece[places]


def read_runs(body: str, width: int = 0, height: int = 0) -> Cells:
    """The picture of runs without white space or the final !. It grows where they pass the given size."""
    _require_runs(body)
    living = []
    x = y = 0
    for piece in _PIECE.finditer(body.encode().replace(b".", b"b").lower()):
        counts, tags = _counts_and_tags(np.frombuffer(piece[0], np.uint8))
        if not counts.all():
            _name_fault(body)
        row_ends = tags == _ROW_END
        rows = y + np.cumsum(counts * row_ends)
        travelled = x + np.cumsum(counts * ~row_ends)
        stops = travelled - np.maximum.accumulate(travelled * row_ends)
        x, y = int(stops[-1]), int(rows[-1])
        alive = np.flatnonzero(~row_ends & (tags != _DEAD))
        if alive.size:
            rows, stops, counts = rows[alive], stops[alive], counts[alive]
            width, height = max(width, int(stops.max())), max(height, int(rows[-1]) + 1)
            require_size(width, height)
            living.append(np.array([rows, stops - counts, stops], np.int16))

    picture = blank_picture(width, height)
    changes = np.zeros((height, width + 1), bool)
    for run_rows, run_starts, run_stops in living:
        row_starts = run_rows.astype(np.intp) * (width + 1)
        changes.ravel()[row_starts + run_starts] ^= True
        changes.ravel()[row_starts + run_stops] ^= True
    np.logical_xor.accumulate(changes[:, :width], axis=1, out=picture)
    return picture


def _run_starts(tags: Bytes) -> Indices:
    return np.flatnonzero(np.diff(tags, prepend=np.uint8(0)) != 0)


def _spelled_rows(rows: Cells) -> bytes:
    marks = np.full((len(rows), rows.shape[1] + 1), _ROW_END, np.uint8)
    marks[:, :-1] = np.where(rows, np.uint8(_ALIVE), np.uint8(_DEAD))
    firsts = _run_starts(marks.ravel())
    counts, tags = np.diff(firsts, append=marks.size).astype(np.int16), marks.ravel()[firsts]
    needed = (tags != _DEAD) | (np.roll(tags, -1) != _ROW_END)
    counts, tags = counts[needed], tags[needed]
    # Row ends that dead cells kept apart now touch.
    if len(firsts := _run_starts(tags)) < len(tags):
        counts, tags = np.add.reduceat(counts, firsts), tags[firsts]
    numerals = np.array([b"%d" % count * (count > 1) for count in range(counts.max() + 1)])
    spelled = np.column_stack([numerals[counts, None].view(np.uint8), tags])
    return spelled.tobytes().translate(None, b"\0")


def write_runs(picture: Cells) -> str:
    """In lines of at most 70 characters, with the final !."""
    body = b"".join(
        _spelled_rows(picture[first : first + _ROWS_AT_ONCE])
        for first in range(0, len(picture), _ROWS_AT_ONCE)
    )
    return "\n".join(_LINE.findall(body.decode().rstrip("0123456789$") + "!")) + "\n"
