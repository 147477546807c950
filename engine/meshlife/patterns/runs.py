"""The body of an RLE file: runs of dead cells (b), living cells (o) and row ends ($), each after its count."""

import re

import numpy as np

from meshlife.arrays import Bytes, Cells, Indices
from meshlife.errors import MeshlifeError, quoted
from meshlife.patterns.pattern import blank_picture, require_size
from meshlife.spaces.grid import MAX_SIDE

_MOST_DIGITS = 9
_ROWS_AT_ONCE = 128
_DEAD, _ALIVE, _ROW_END = b"bo$"

# Both end after a whole run.
_PIECE = re.compile(rb".{1,250000}(?<![0-9])")
_LINE = re.compile(r".{1,70}(?<![0-9])")

_FAULTS = {
    r"[^0-9A-Za-z.$]": "but RLE holds only counts, letters and $, and ends in !",
    rf"[0-9]{{{_MOST_DIGITS + 1}}}": f"a count that is over the size limit of {MAX_SIDE:,}",
    r"(?<![0-9])0+[^0-9]": "but a count must be at least 1",
    r"[0-9]+\Z": "a count of nothing, at their end. The file may be cut short",
}


def _require_runs(body: str) -> None:
    for fault, reason in _FAULTS.items():
        if found := re.search(fault, body):
            raise MeshlifeError(f"The cells hold {quoted(found[0])}, {reason}.")
    if "." in body and "B" in body:
        raise MeshlifeError(
            "The cells hold both “.” and “B”, so they have more than the two states supported."
        )


def _counts_and_tags(piece: Bytes) -> tuple[Indices, Bytes]:
    digits = piece - np.uint8(ord("0"))
    places = np.flatnonzero(digits > 9)
    widths = np.diff(places, prepend=-1) - 1
    counts = (widths == 0).astype(np.int64)
    for power in range(widths.max()):
        wide = np.flatnonzero(widths > power)
        counts[wide] += digits[places[wide] - 1 - power].astype(np.int64) * 10**power
    return counts, piece[places]


def read_runs(body: str, width: int = 0, height: int = 0) -> Cells:
    """The picture of runs without white space or the final !. It grows where they pass the given size."""
    _require_runs(body)
    living = []
    x = y = 0
    for piece in _PIECE.finditer(body.encode().replace(b".", b"b").lower()):
        counts, tags = _counts_and_tags(np.frombuffer(piece[0], np.uint8))
        row_ends = tags == _ROW_END
        rows = y + np.cumsum(counts * row_ends)
        travelled = x + np.cumsum(counts * ~row_ends)
        stops = travelled - np.maximum.accumulate(travelled * row_ends)
        x, y = int(stops[-1]), int(rows[-1])
        runs = np.stack([rows, stops - counts, stops])[:, ~row_ends & (tags != _DEAD)]
        if runs.size:
            width, height = max(width, int(runs[2].max())), max(height, int(runs[0, -1]) + 1)
            require_size(width, height)
            living.append(runs.astype(np.int16))

    picture = blank_picture(width, height)
    changes = np.zeros((height, width + 1), bool)
    for run_rows, run_starts, run_stops in living:
        changes[run_rows, run_starts] ^= True
        changes[run_rows, run_stops] ^= True
    np.logical_xor.accumulate(changes[:, :width], axis=1, out=picture)
    return picture


def _merged(counts: Indices, tags: Bytes) -> tuple[Indices, Bytes]:
    firsts = np.flatnonzero(np.diff(tags, prepend=np.uint8(0)))
    return np.add.reduceat(counts, firsts), tags[firsts]


def _spelled_rows(rows: Cells) -> bytes:
    marks = np.full((len(rows), rows.shape[1] + 1), _ROW_END, np.uint8)
    marks[:, :-1] = np.where(rows, np.uint8(_ALIVE), np.uint8(_DEAD))
    counts, tags = _merged(np.ones(marks.size, np.int16), marks.ravel())
    needed = (tags != _DEAD) | (np.roll(tags, -1) != _ROW_END)
    counts, tags = _merged(counts[needed], tags[needed])
    numerals = np.array([b"%d" % count * (count > 1) for count in range(counts.max() + 1)])
    spelled = np.column_stack([numerals[counts, None].view(np.uint8), tags])
    return bytes(spelled[spelled > 0])


def write_runs(picture: Cells) -> str:
    """In lines of at most 70 characters, with the final !."""
    body = b"".join(
        _spelled_rows(picture[first : first + _ROWS_AT_ONCE])
        for first in range(0, len(picture), _ROWS_AT_ONCE)
    )
    return "\n".join(_LINE.findall(body.decode().rstrip("0123456789$") + "!")) + "\n"
