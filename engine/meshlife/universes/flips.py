"""A drawing as bytes: where a start differs from what lies under it. Links hold these, so the layouts never change.

A cell has a bit that flips it between dead and alive and, for a law with dying states, further bits that say how
long it has been dying. On a finite space each of those bit planes follows the last, lowest bit first, and trailing
zeros are left out. On the plane, cells go 64 to a word and only words in use are kept:

    background (2 bytes: 0 for the law's own, else the state + 1), planes (1 byte),
    each word's number less the one before (8 bytes each), each plane's words, and a last byte of 1
"""

import struct
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Indices, run_starts, set_bits
from meshlife.base.errors import MeshlifeError
from meshlife.base.limits import MAX_PLANE_CELLS
from meshlife.laws.rule import MAX_STATES
from meshlife.spaces import Lattice, Space
from meshlife.spaces.field import planes_for
from meshlife.spaces.lattice import PLANE_SIDE, require_near

_HEADER, _END = struct.Struct("<HB"), b"\1"
_MOST_PLANES = planes_for(MAX_STATES)
_MOST_PLANE_BYTES = 64 << 20


class Flips(NamedTuple):
    planes: Bytes  # (planes, cells) of 0 and 1
    cells: Indices | None = None  # on the plane, which cells those are, sorted
    background: int | None = None  # on the plane, if it is not the law's own


def most_bytes(space: Space) -> int:
    """The length of the longest drawing that this space can have."""
    return _MOST_PLANE_BYTES if space.unbounded else _MOST_PLANES * space.size // 8 + 1


def write_flips(flips: Flips) -> bytes:
    planes, cells, background = flips
    if cells is None:
        return np.packbits(planes, bitorder="little").tobytes().rstrip(b"\0")
    used = planes.any(axis=0)
    planes, cells = planes[: np.flatnonzero(planes.any(axis=1)).max(initial=0) + 1, used], cells[used]
    if not len(cells) and background is None:
        return b""
    firsts = run_starts(cells >> 6)
    numbers = cells[firsts] >> 6
    bits = planes.astype("<u8") << (cells & 63).astype("<u8")
    words = np.bitwise_or.reduceat(bits, np.flatnonzero(firsts), axis=1)
    header = _HEADER.pack(0 if background is None else background + 1, len(planes))
    return header + np.diff(numbers, prepend=0).astype("<i8").tobytes() + words.tobytes() + _END


def _read_plane_flips(data: bytes, lattice: Lattice) -> Flips:
    damaged = MeshlifeError("flip is not a drawing on the plane. It may have been made on another space.")
    background, planes = _HEADER.unpack_from(data.ljust(_HEADER.size))
    count, rest = divmod(len(data) - _HEADER.size - len(_END), 8 * (1 + planes))
    if rest or count < 0 or not 1 <= planes <= _MOST_PLANES or not data.endswith(_END):
        raise damaged
    numbers = np.frombuffer(data, "<i8", count, _HEADER.size).cumsum(dtype=np.int64)
    is_sorted = (numbers[1:] > numbers[:-1]).all()
    if count and not (is_sorted and numbers[0] >= 0 and numbers[-1] < PLANE_SIDE**2 >> 6):
        raise damaged
    words = np.frombuffer(data[_HEADER.size + 8 * count : -1], "<u8").reshape(planes, count)
    used = np.bitwise_or.reduce(words)
    if np.bitwise_count(used).sum() > MAX_PLANE_CELLS:
        raise MeshlifeError(
            f"flip paints more than the {MAX_PLANE_CELLS:,} cells to which the plane is limited."
        )
    word, bit = set_bits(used)
    cells = (numbers[word] << 6) + bit
    require_near(max(np.abs(axis).max(initial=0) for axis in lattice.coordinates(cells)))
    bits = (words[:, word] >> bit.astype(np.uint64)).astype(np.uint8) & 1
    return Flips(bits, cells, background - 1 if background else None)


def read_flips(data: bytes, space: Space, states: int) -> Flips:
    """Decodes a drawing for a law with so many states. One that does not fit the space is refused with the reason."""
    if space.lattice and space.unbounded:
        return _read_plane_flips(data, space.lattice)
    length = 8 * (len(data) - 1) + data[-1].bit_length()
    if length > space.size * planes_for(states):
        raise MeshlifeError(f"flip paints cells beyond the {space.size:,} that this space has.")
    bits = np.unpackbits(
        np.frombuffer(data, np.uint8), count=length + -length % space.size, bitorder="little"
    )
    return Flips(bits.reshape(-1, space.size))
