"""A circuit, recorded once and replayed as a flat list of numpy calls.

`record` drops the gates that no output needs and lets the others share a few buffers, which stay in cache. A
generation costs one numpy call a gate and allocates nothing. Where Numba is installed, `compiled/` may take over.
"""

import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from importlib.util import find_spec
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from meshlife.base.arrays import Words
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.kernels.wires import Call, Gate, Signal, needed_gates

Tape: TypeAlias = list[Call]
_Picker: TypeAlias = Callable[[list[Words]], tuple[Words, ...]]

BLOCK_WORDS = 24_000
"""The most that a circuit should be recorded for, so that its buffers stay in cache."""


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


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


def _when_to_compile() -> str:
    """`always`, `never`, or nothing for when it pays."""
    setting = os.environ.get("MESHLIFE_COMPILE", "")
    if setting not in {"", "always", "never"}:
        raise MeshlifeError(f"MESHLIFE_COMPILE is {quoted(setting)}, but must be always, never or empty.")
    if setting == "always" and not _has_numba():
        raise MeshlifeError("MESHLIFE_COMPILE is always, which needs meshlife's extra named fast.")
    return setting if setting or _has_numba() else "never"


def is_compiling() -> bool:
    """Whether a circuit that is recorded now is likely to be compiled."""
    when = _when_to_compile()
    if when:
        return when == "always"
    from meshlife.kernels.compiled import is_under_way

    return is_under_way()


def record(outputs: Iterable[tuple[Signal, Words]], scratch: Scratch) -> Tape:
    """The calls that leave each signal in its array. The circuit must not read those arrays."""
    endings: Tape = []
    destinations: dict[Gate, Words] = {}
    for signal, array in outputs:
        if isinstance(signal, bool):
            endings.append((np.copyto, (array, np.array(2**64 - 1 if signal else 0, np.uint64))))
        elif signal.gate.operation is None:
            endings.append((np.copyto, (array, signal.words())))
        else:
            assert signal.length == signal.gate.length
            if destinations.setdefault(signal.gate, array) is not array:
                endings.append((np.copyto, (array, destinations[signal.gate])))

    gates = needed_gates(destinations)
    last_reader = {wire.gate: gate for gate in gates for wire in gate.inputs}
    slots: dict[Gate, int] = {}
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
    if gates and (when := _when_to_compile()) != "never":
        from meshlife.kernels.compiled import Circuit

        output = next(iter(destinations.values()))
        lengths = Lengths(tape)
        circuit = Circuit(gates, set(destinations), lambda fewer: play(lengths.less(fewer)), when == "always")
        return [(circuit.play, (output,)), *endings]
    return tape + endings


class Lengths:
    """A tape without gathers, for any smaller number of words. Recording it again would take fifty times as long."""

    def __init__(self, tape: Tape) -> None:
        self._tapes = {0: tape}

    @cached_property
    def _numbered(self) -> tuple[list[Words], list[tuple[Callable[..., object], _Picker]]]:
        """The arrays, of which most are used many times, and for each call what picks its own from those."""
        numbers: dict[tuple[int, int], tuple[int, Words]] = {}

        def number(array: Words) -> int:
            return numbers.setdefault((array.ctypes.data, array.size), (len(numbers), array))[0]

        def picker(first: int, *others: int) -> _Picker:
            # Given one number, itemgetter would return that array bare.
            pick: _Picker = itemgetter(first, *others) if others else lambda arrays: (arrays[first],)
            return pick

        calls = [(operation, picker(*map(number, arrays))) for operation, arrays in self._tapes[0]]
        return [array for _, array in numbers.values()], calls

    def less(self, words: int) -> Tape:
        if words not in self._tapes:
            arrays, calls = self._numbered
            shorter = [each[:-words] if each.ndim else each for each in arrays]
            self._tapes[words] = [(operation, pick(shorter)) for operation, pick in calls]
        return self._tapes[words]


def play(tape: Tape) -> None:
    for operation, arguments in tape:
        operation(*arguments)
