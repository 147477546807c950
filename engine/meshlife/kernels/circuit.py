"""Boolean circuits over arrays of words, written as expressions and replayed as a flat list of numpy calls.

`a & b` on two wires computes nothing; it notes a gate. A gate with a constant input folds away, so
code written for any rule becomes the short circuit of the rule at hand. `record` then drops the
gates that no output needs and lets the others share a few buffers, which stay in cache. A generation
costs one numpy call a gate and allocates nothing.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from meshlife.base.arrays import Indices, Words

Signal: TypeAlias = "Wire | bool"
Tape: TypeAlias = list[tuple[Callable[..., object], tuple[Any, ...]]]

_serials = count()


class _Gate:
    """A call that fills a buffer: `operation(*inputs, buffer)`. An input array is a gate with no operation."""

    def __init__(
        self, operation: Callable[..., object] | None, inputs: "tuple[Wire, ...]", length: int
    ) -> None:
        self.operation = operation
        self.inputs = inputs
        self.length = length
        self.serial = next(_serials)
        self.buffer: Words | None = None

    def call(self) -> tuple[Callable[..., object], tuple[Any, ...]]:
        assert self.operation is not None
        return self.operation, (*(wire.words() for wire in self.inputs), self.buffer)


class _Gather(_Gate):
    def __init__(self, source: Words, rows: Indices) -> None:
        super().__init__(source.take, (), len(rows) * source.shape[1])
        self.rows = np.ascontiguousarray(rows, np.intp)

    def call(self) -> tuple[Callable[..., object], tuple[Any, ...]]:
        assert self.operation is not None and self.buffer is not None
        # In its default mode, take goes through a second buffer.
        return self.operation, (self.rows, 0, self.buffer.reshape(len(self.rows), -1), "clip")


class _Shift(_Gate):
    def __init__(self, wire: "Wire", bits: int) -> None:
        super().__init__(np.right_shift if bits > 0 else np.left_shift, (wire,), wire.length)
        self.bits = np.array(abs(bits), np.uint64)

    def call(self) -> tuple[Callable[..., object], tuple[Any, ...]]:
        assert self.operation is not None
        return self.operation, (self.inputs[0].words(), self.bits, self.buffer)


class Wire:
    """A stretch of the words that a gate puts out."""

    __slots__ = ("gate", "length", "offset")

    def __init__(self, gate: _Gate, offset: int = 0, length: int | None = None) -> None:
        self.gate = gate
        self.offset = offset
        self.length = gate.length if length is None else length

    @classmethod
    def of(cls, words: Words) -> "Wire":
        """Whatever a flat array holds when the tape is played."""
        gate = _Gate(None, (), len(words))
        gate.buffer = words
        return cls(gate)

    @classmethod
    def gathered(cls, source: Words, rows: Indices) -> "Wire":
        """Those rows of `source`, end to end."""
        return cls(_Gather(source, rows))

    def part(self, offset: int, length: int) -> "Wire":
        return Wire(self.gate, self.offset + offset, length)

    def shifted(self, bits: int) -> "Wire":
        """Bit b of each word is what bit b + `bits` was."""
        return Wire(_Shift(self, bits)) if bits else self

    def words(self) -> Words:
        assert self.gate.buffer is not None
        return self.gate.buffer[self.offset : self.offset + self.length]

    def _through(self, operation: Callable[..., object], *others: "Wire") -> "Wire":
        return Wire(_Gate(operation, (self, *others), self.length))

    def __and__(self, other: Signal) -> Signal:
        if isinstance(other, bool):
            return self if other else False
        return self._through(np.bitwise_and, other)

    def __or__(self, other: Signal) -> Signal:
        if isinstance(other, bool):
            return True if other else self
        return self._through(np.bitwise_or, other)

    def __xor__(self, other: Signal) -> Signal:
        if isinstance(other, bool):
            return self._through(np.invert) if other else self
        return self._through(np.bitwise_xor, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class Scratch:
    """Buffers that circuits share. Nothing in them lasts from one circuit to the next."""

    def __init__(self) -> None:
        self._buffers: list[Words] = []

    def buffer(self, slot: int, length: int) -> Words:
        if slot == len(self._buffers):
            self._buffers.append(np.empty(0, np.uint64))
        if len(self._buffers[slot]) < length:
            self._buffers[slot] = np.empty(length + length // 8, np.uint64)
        return self._buffers[slot][:length]


def _needed_gates(wires: Iterable[Wire]) -> list[_Gate]:
    needed: set[_Gate] = set()
    unvisited = [wire.gate for wire in wires]
    while unvisited:
        gate = unvisited.pop()
        if gate.operation is not None and gate not in needed:
            needed.add(gate)
            unvisited.extend(wire.gate for wire in gate.inputs)
    return sorted(needed, key=lambda gate: gate.serial)


def record(outputs: Iterable[tuple[Signal, Words]], scratch: Scratch) -> Tape:
    """The calls that leave each signal in its array. The circuit must not read those arrays."""
    endings: Tape = []
    destinations: dict[_Gate, Words] = {}
    for signal, array in outputs:
        if isinstance(signal, bool):
            endings.append((array.fill, (2**64 - 1 if signal else 0,)))
        elif signal.gate.operation is None:
            endings.append((np.copyto, (array, signal.words())))
        else:
            assert signal.length == signal.gate.length
            if destinations.setdefault(signal.gate, array) is not array:
                endings.append((np.copyto, (array, destinations[signal.gate])))

    gates = _needed_gates(map(Wire, destinations))
    last_reader = {wire.gate: gate for gate in gates for wire in gate.inputs}
    slots: dict[_Gate, int] = {}
    free: list[int] = []
    tape: Tape = []
    for gate in gates:
        spent = [wire for wire in gate.inputs if last_reader[wire.gate] is gate and wire.gate in slots]
        # Writing over an input is safe only where the two line up word for word.
        if all(wire.offset == 0 for wire in spent):
            free.extend(slots.pop(wire.gate) for wire in spent if wire.gate in slots)
        if gate in destinations:
            gate.buffer = destinations[gate]
        else:
            slots[gate] = free.pop() if free else len(slots)
            gate.buffer = scratch.buffer(slots[gate], gate.length)
        tape.append(gate.call())
        free.extend(slots.pop(wire.gate) for wire in spent if wire.gate in slots)
    return tape + endings


def play(tape: Tape) -> None:
    for operation, arguments in tape:
        operation(*arguments)
