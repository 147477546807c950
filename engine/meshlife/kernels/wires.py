"""Boolean circuits over arrays of words, written as expressions.

`a & b` on two wires computes nothing; it notes a gate. A gate with a constant input folds away, so
code written for any rule becomes the short circuit of the rule at hand.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, TypeAlias, overload

import numpy as np

from meshlife.base.arrays import Indices, Words

Signal: TypeAlias = "Wire | bool"
Call: TypeAlias = tuple[Callable[..., object], tuple[Any, ...]]

_serials = count()


class Gate:
    """A call that fills a buffer: `operation(*inputs, buffer)`. An input array is a gate with no operation."""

    def __init__(
        self, operation: Callable[..., object] | None, inputs: "tuple[Wire, ...]", length: int
    ) -> None:
        self.operation = operation
        self.inputs = inputs
        self.length = length
        self.serial = next(_serials)
        self.buffer: Words | None = None
        self.period = 0  # of an input that repeats after so many words

    def call(self) -> Call:
        assert self.operation is not None and self.buffer is not None
        arrays = [wire.words() for wire in self.inputs]
        # Their order changes no result, and numpy is faster at writing over the first.
        if arrays[-1].base is self.buffer.base:
            arrays.reverse()
        return self.operation, (*arrays, self.buffer)


class Gather(Gate):
    def __init__(self, source: Words, rows: Indices) -> None:
        super().__init__(source.take, (), len(rows) * source.shape[1])
        self.source = source
        self.rows = np.ascontiguousarray(rows, np.intp)

    def call(self) -> Call:
        assert self.operation is not None and self.buffer is not None
        # In its default mode, take goes through a second buffer.
        return self.operation, (self.rows, 0, self.buffer.reshape(len(self.rows), -1), "clip")


class Shift(Gate):
    def __init__(self, wire: "Wire", bits: int) -> None:
        super().__init__(np.right_shift if bits > 0 else np.left_shift, (wire,), wire.length)
        self.bits = np.array(abs(bits), np.uint64)

    def call(self) -> Call:
        assert self.operation is not None
        return self.operation, (self.inputs[0].words(), self.bits, self.buffer)


class Wire:
    """A stretch of the words that a gate puts out."""

    __slots__ = ("gate", "length", "offset")

    def __init__(self, gate: Gate, offset: int = 0, length: int | None = None) -> None:
        self.gate = gate
        self.offset = offset
        self.length = gate.length if length is None else length

    @classmethod
    def of(cls, words: Words, period: int = 0) -> "Wire":
        """Whatever a flat array holds when the tape is played."""
        gate = Gate(None, (), len(words))
        gate.buffer, gate.period = words, period
        return cls(gate)

    @classmethod
    def gathered(cls, source: Words, rows: Indices) -> "Wire":
        """Those rows of `source`, end to end."""
        return cls(Gather(source, rows))

    def part(self, offset: int, length: int) -> "Wire":
        return Wire(self.gate, self.offset + offset, length)

    def shifted(self, bits: int) -> "Wire":
        """Bit b of each word is what bit b + `bits` was."""
        return Wire(Shift(self, bits)) if bits else self

    def words(self) -> Words:
        assert self.gate.buffer is not None
        return self.gate.buffer[self.offset : self.offset + self.length]

    def _through(self, operation: Callable[..., object], *others: "Wire") -> "Wire":
        return Wire(Gate(operation, (self, *others), self.length))

    def __invert__(self) -> "Wire":
        return self._through(np.invert)

    @overload
    def __and__(self, other: "Wire") -> "Wire": ...
    @overload
    def __and__(self, other: bool) -> Signal: ...
    def __and__(self, other: Signal) -> Signal:
        if isinstance(other, bool):
            return self if other else False
        return self._through(np.bitwise_and, other)

    @overload
    def __or__(self, other: "Wire") -> "Wire": ...
    @overload
    def __or__(self, other: bool) -> Signal: ...
    def __or__(self, other: Signal) -> Signal:
        if isinstance(other, bool):
            return True if other else self
        return self._through(np.bitwise_or, other)

    def __xor__(self, other: Signal) -> "Wire":
        if isinstance(other, bool):
            return ~self if other else self
        return self._through(np.bitwise_xor, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


def needed_gates(outputs: Iterable[Gate]) -> list[Gate]:
    """Those that the outputs depend on, each after its inputs."""
    needed: set[Gate] = set()
    unvisited = list(outputs)
    while unvisited:
        gate = unvisited.pop()
        if gate.operation is not None and gate not in needed:
            needed.add(gate)
            unvisited.extend(wire.gate for wire in gate.inputs)
    return sorted(needed, key=lambda gate: gate.serial)
