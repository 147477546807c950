"""A circuit as a flat list of numpy calls, one to a gate, which allocate nothing.

The items go through in blocks, and the gates share a few buffers of a block's length, which stay in cache.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import lcm
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np

from meshlife.base.arrays import Words
from meshlife.base.batches import even_pieces
from meshlife.kernels.wires import Access, CircuitGate, Place, Wire

NumpyCall: TypeAlias = tuple[Callable[..., object], tuple[Any, ...]]
_View: TypeAlias = Callable[[int, int], Any]  # gives a call's argument from a block's first item and length
Scratch: TypeAlias = dict[int, Words]
"""Buffers that circuits share. Nothing in them lasts from one circuit to the next."""

BLOCK = 24_000  # items


def _needs_no_call(gate: CircuitGate) -> bool:
    """Whether a gate is a load whose items can be used where they lie."""
    return isinstance(gate, Access) and not gate.is_store and (gate.place.rows is None or gate.is_constant)


def _rows(place: Place, first: int, count: int) -> Any:
    """The indices of the rows that hold a block's items."""
    assert isinstance(place.rows, np.ndarray)
    return place.rows[first // place.width : (first + count) // place.width]


class Tapes(dict[int, list[NumpyCall]]):
    """A circuit's *tapes*, or lists of calls, made on demand and keyed by how many parts of its extent are in use."""

    def __init__(self, gates: Sequence[CircuitGate], length: int, part: int, scratch: Scratch) -> None:
        self._length, self._part, self._scratch = length, part, scratch
        self._overlap = max(gate.length for gate in gates) - length
        self._width = lcm(*(gate.place.width for gate in gates if isinstance(gate, Access)))
        self._last_reader = {wire.gate: gate for gate in gates for wire in gate.wires}
        called = [gate for gate in gates if not _needs_no_call(gate)]
        self._slots = self._shared_slots(called)
        self._tiled: dict[CircuitGate, Words] = {}
        # Most gates use the same few views of the buffers, so a block makes each view once.
        self._views: dict[Hashable, tuple[int, _View]] = {}
        self._calls = [(operation, itemgetter(*views)) for operation, *views in map(self._call, called)]

    def _shared_slots(self, called: Sequence[CircuitGate]) -> dict[CircuitGate, int]:
        """The number of each gate's scratch buffer. A buffer is reused once its last reader has run."""
        slots: dict[CircuitGate, int] = {}
        free: list[int] = []
        for gate in called:
            spent = [
                wire for wire in gate.wires if self._last_reader[wire.gate] is gate and wire.gate in slots
            ]
            released = sorted({slots[wire.gate] for wire in spent})
            # Writing over an input is safe only where the two line up item for item.
            if gate.operation and all(not wire.offset and wire.gate.dtype == gate.dtype for wire in spent):
                free, released = free + released, []
            if gate in self._last_reader:
                slots[gate] = free.pop() if free else max(slots.values(), default=-1) + 1
            free += released
        return slots

    def _view(self, key: Hashable, view: _View) -> int:
        """Register a view under a key, unless it has been, and give its index."""
        return self._views.setdefault(key, (len(self._views), view))[0]

    def _fixed(self, value: object) -> int:
        """The index of a view that is the same value for every block."""
        return self._view(id(value), lambda *_: value)

    def _items(self, wire: Wire, dtype: Any = None, width: int = 0) -> int:
        """The index of the view of a wire's items in a block, optionally as another type or as rows of `width`."""
        gate, offset, spare = wire.gate, wire.offset, wire.length - self._length
        slot, dtype, scratch = self._slots.get(gate), np.dtype(dtype or gate.dtype), self._scratch
        access: Any = gate  # A gate without a slot is a load.
        tiled = self._tiled
        most = min(self._length, BLOCK + self._width) + self._overlap

        def view(first: int, count: int) -> Any:
            if slot is not None:
                if len(scratch.get(slot, ())) < most:
                    scratch[slot] = np.empty(most + most // 8, np.uint64)
                whole = scratch[slot].view(gate.dtype)
            elif not access.is_constant:
                whole = access.place.array[first:]
            elif len(access.place.array) == 1:
                # Every block sees the same row again and again, so one copy serves them all.
                if gate not in tiled:
                    tiled[gate] = np.tile(access.place.array[0], -(-most // access.place.width))
                whole = tiled[gate]
            else:
                whole = access.place.array.take(_rows(access.place, first, count), 0).ravel()
            items = whole[offset : offset + count + spare].view(dtype)
            return items.reshape(-1, width) if width else items

        return self._view((gate if slot is None else slot, offset, spare, gate.dtype, dtype, width), view)

    def _call(self, gate: CircuitGate) -> tuple[Any, ...]:
        """The function that evaluates a gate, followed by the indices of the views that are its arguments."""
        dtype = gate.wires[0].gate.dtype if gate.operation else gate.dtype

        def operand(each: Wire | int, seen_as: Any = None) -> int:
            if isinstance(each, Wire):
                return self._items(each, seen_as)
            return self._fixed(np.array([each], dtype).view(seen_as or dtype).reshape(()))

        if gate.operation:
            inputs = list(map(operand, gate.inputs))
            result = self._items(Wire(gate), bool if gate.operation is np.greater_equal else None)
            return gate.operation, *inputs, result
        assert isinstance(gate, Access)
        array, rows = place = gate.place
        if rows is None:
            return np.copyto, self._items(Wire(gate)), operand(gate.inputs[0]), self._fixed("unsafe")
        chosen = self._items(rows) if isinstance(rows, Wire) else self._view(id(rows), partial(_rows, place))
        if gate.is_store:
            # As one item each, rows are moved several times faster.
            row = np.dtype((np.void, place.width * dtype.itemsize))
            return array.view(row).put, chosen, operand(gate.inputs[0], row), self._fixed("clip")
        # In its default mode, take goes through a second buffer.
        result = self._items(Wire(gate), width=place.width * (array.ndim - 1))
        return array.take, chosen, self._fixed(0), result, self._fixed("clip")

    def __missing__(self, parts: int) -> list[NumpyCall]:
        rows, tape = parts * self._part // self._width, list[NumpyCall]()
        for block in even_pieces(range(rows), min(rows, -(-rows * self._width // BLOCK))):
            views = [
                view(block.start * self._width, len(block) * self._width) for _, view in self._views.values()
            ]
            tape += [(operation, pick(views)) for operation, pick in self._calls]
        self[parts] = tape
        return tape
