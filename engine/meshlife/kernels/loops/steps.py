"""The steps of a program, and the four that no circuit can do. Each is written twice: for numpy, and as a loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from meshlife.base.arrays import Bytes, Indices, Words
from meshlife.kernels.loops.code import INDEX, Code, Value
from meshlife.kernels.loops.tape import Scratch


class Loop(NamedTuple):
    """A step in the form that is compiled.

    `write(code, *shape)` writes the instructions. Steps that differ only in their arguments share the compiled code.
    """

    write: Callable[..., None]
    shape: tuple[Hashable, ...]
    arguments: Sequence[NDArray[Any] | int]  # an array stands for its address


class Halt(Exception):
    """A step raises this to stop its program in the middle of a turn. A compiled loop returns 1 instead."""


class Step(ABC):
    """One operation on fixed arrays, which numpy can play or a loop can be compiled for."""

    gates = 0  # a measure of how long it takes to compile
    length: int  # the most items that it works on
    scratch: Scratch  # given by its program

    @abstractmethod
    def play(self) -> None:
        """Do the step with numpy."""

    @abstractmethod
    def loop(self) -> Loop: ...

    @cached_property
    def bound(self) -> Loop:
        """`loop()`, made once. Keeping it also keeps alive the arrays that the compiled code points to."""
        return self.loop()


class Extent:
    """How much of some arrays is in use: `count[0]` of their `most` equal parts. A loop can change that."""

    def __init__(self, most: int, count: int = 0) -> None:
        self.most, self.count = most, np.array([count], np.intp)

    def cover(self, parts: int) -> int:
        """Set the count to `parts`, rounded up because numpy needs a tape for each count, and return it."""
        unit = max(8, 1 << parts.bit_length() >> 5)
        self.count[0] = count = min(-(-parts // unit) * unit, self.most)
        return count

    def of(self, length: int) -> int:
        """How many items are in use, of an array of this length."""
        return int(self.count.item()) * length // self.most

    def arguments(self, length: int) -> list[NDArray[Any] | int]:
        """The arguments from which `read` works out `of(length)` in a loop."""
        require(length % self.most == 0, "its arrays do not fit its extent")
        return [self.count, self.most, length // self.most]

    @staticmethod
    def read(code: Code) -> Value:
        """Read a loop's next three arguments, and give the number of items in use."""
        return code.load(code.argument(), 0, INDEX).apply("umin", code.argument()) * code.argument()


WHOLE = Extent(1, 1)


def require(is_sound: object, what: str) -> None:
    """Refuse to bind a loop. It is given raw addresses, so a mistake must stop it even where assertions are off."""
    if not is_sound:
        raise ValueError(f"A loop cannot be bound: {what}.")


def require_array(
    array: NDArray[Any], dtype: DTypeLike, shape: tuple[int, ...], written: bool = False
) -> None:
    require(array.dtype == dtype and array.shape == shape, "an array has the wrong type or shape")
    require(array.flags.c_contiguous, "an array has gaps")
    require(array.flags.writeable or not written, "an array is read-only")


class Listing(Step):
    """Lists the indices of the flags that are 1, in `items` up to its `extent`.

    If there are more than `most`, it halts and leaves the extent as it was.
    """

    def __init__(self, flags: Bytes, most: int, within: Extent = WHOLE) -> None:
        require_array(flags, np.uint8, (flags.size // (8 * within.most) * 8 * within.most,))
        self._flags, self._within, self.length = flags.view(bool), within, len(flags)
        self.items, self.extent = np.zeros(most, np.intp), Extent(most)

    def hold(self, found: Indices) -> None:
        """Make these indices the list, padded with 0 to fill the extent."""
        self.items[: len(found)], self.items[len(found) : self.extent.cover(len(found))] = found, 0

    def play(self) -> None:
        (found,) = self._flags[: self._within.of(self.length)].nonzero()
        if len(found) > len(self.items):
            raise Halt
        if len(self.items):
            self.hold(found)

    def loop(self) -> Loop:
        arrays = self._flags, self.items, len(self.items), self.extent.count
        return Loop(self._write, (), [*self._within.arguments(self.length), *arrays])

    @staticmethod
    def _write(code: Code) -> None:
        length, flags, items, most, total = Extent.read(code), *code.arguments(4)
        count = code.variable(0)
        with code.range(0, length, 8) as first, code.below(0, code.load(flags, first)):
            for place in (first + each for each in range(8)):
                with code.below(0, code.load(flags, place, 1)):
                    with code.below(most, count + 1):
                        code.leave(1)
                    code.store(items, count * INDEX, place, INDEX)
                    count.set(count + 1)
        code.store(total, 0, count, INDEX)


class Packing(Step):
    """Gathers the bytes `field[seen]`, each 0 or 1, into the bits of `words`, in the order of `np.packbits`."""

    def __init__(self, field: Bytes, seen: Indices) -> None:
        require_array(field, np.uint8, (field.size,))
        require_array(seen, np.intp, (seen.size // 64 * 64,))
        require(0 <= seen.min() <= seen.max() < len(field), "an index is out of range")
        seen.flags.writeable = False
        self._field, self._seen, self.length = field, seen, len(seen)
        self.words = np.zeros(len(seen) // 64, np.uint64)
        self._octets = self.words.data.cast("B")

    def play(self) -> None:
        self._octets[:] = np.packbits(self._field[self._seen]).data

    def loop(self) -> Loop:
        return Loop(self._write, (), [self._field, self._seen, self.words, self.words.nbytes])

    @staticmethod
    def _write(code: Code) -> None:
        field, seen, octets, count = code.arguments(4)
        with code.range(0, count) as number:
            eight = seen + number * (8 * INDEX)
            octet, *others = [code.load(field, code.load(eight, bit * INDEX, INDEX), 1) for bit in range(8)]
            for other in others:
                octet = other + octet.apply("shl", 1)
            code.store(octets, number, octet, 1)


class Folding(Step):
    """Stores the "xor" or the "or" of a matrix's rows in `result`."""

    def __init__(self, matrix: Words, result: Words, operation: str = "xor") -> None:
        require_array(result, np.uint64, (result.size,), written=True)
        require_array(matrix, np.uint64, (len(matrix), result.size))
        self._matrix, self._result, self.length = matrix, result, matrix.size
        self._operation, self._reduce = operation, getattr(np, f"bitwise_{operation}").reduce

    def play(self) -> None:
        self._reduce(self._matrix, axis=0, out=self._result)

    def loop(self) -> Loop:
        arguments = self._matrix, self._matrix.nbytes, self._result, len(self._result)
        return Loop(self._write, (self._operation,), arguments)

    @staticmethod
    def _write(code: Code, operation: str) -> None:
        matrix, size, result, width = code.arguments(4)
        for offset, taken in code.in_vectors(width, 8):
            code.store(result, offset, 0, taken)
        with code.range(matrix, matrix + size, width * 8) as row:
            for offset, taken in code.in_vectors(width, 8):
                folded = code.load(result, offset, taken).apply(operation, code.load(row, offset, taken))
                code.store(result, offset, folded, taken)


class BitCounting(Step):
    """Stores the number of set bits in some words in `total[0]`."""

    def __init__(self, words: Words, within: Extent = WHOLE) -> None:
        require_array(words, np.uint64, (words.size,))
        self._words, self._within, self.length = words, within, len(words)
        self.total = np.zeros(1, np.int64)

    def play(self) -> None:
        self.total[0] = np.bitwise_count(self._words[: self._within.of(self.length)]).sum()

    def loop(self) -> Loop:
        return Loop(self._write, (), [*self._within.arguments(self.length), self._words, self.total])

    @staticmethod
    def _write(code: Code) -> None:
        length, words, count = Extent.read(code), code.argument(), code.variable(0)
        with code.range(0, length * 8, 8) as offset, code.below(0, word := code.load(words, offset)):
            count.set(count + word.apply("ctpop"))
        code.store(code.argument(), 0, count)
