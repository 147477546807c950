"""Steps that are played in turn, by numpy until it has spent, or is about to spend, as long as compiling will take.

So a short job pays nothing for a compiler, and a longer one at worst about twice its time. The results are the same
either way, and numpy goes on alone if there is no compiler or it fails.
"""

import os
import sys
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from meshlife.base.arrays import Indices, Words
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.kernels.loops.code import INDEX, Code
from meshlife.kernels.loops.steps import Halt, Step, require_array
from meshlife.kernels.loops.tape import Scratch

_IS_IN_BROWSER = sys.platform == "emscripten"
_SECONDS_TO_COMPILE_A_GATE = 20e-6 if _IS_IN_BROWSER else 150e-6
# What the rest of a loop costs to compile, and what starting the compiler costs, as so many gates.
_GATES_IN_ANY_LOOP, _GATES_TO_START = 30, 200
_MOST_GATES = 3000  # Beyond this, compiling slows down sharply.
_ITEMS_TO_A_CALL = 1 << 24  # Python cannot be interrupted during a compiled call.


class Function(Protocol):
    """A compiled loop. Another loop can call it by its `address`, for as long as this object lives."""

    address: int
    call: Callable[[int], int]


_failures: list[Exception] = []  # After one failure to compile, nothing more is tried.


@cache
def _has_compiler() -> bool:
    return find_spec("wasm_host" if _IS_IN_BROWSER else "llvmlite") is not None


def _when_to_compile() -> str:
    """The setting in force: "always", "never", or "" to compile when that pays."""
    setting = os.environ.get("MESHLIFE_COMPILE", "")
    if setting not in {"", "always", "never"}:
        raise MeshlifeError(f"MESHLIFE_COMPILE is {quoted(setting)}, but must be always, never or empty.")
    if setting == "always" and not _has_compiler():
        raise MeshlifeError("MESHLIFE_COMPILE is always, which needs meshlife's extra named fast.")
    return setting if setting or (_has_compiler() and not _failures) else "never"


class _Source:
    """A loop without its arguments, and the seconds that numpy has spent in its place."""

    def __init__(self, write: Callable[..., None], shape: tuple[Hashable, ...]) -> None:
        self._write, self._shape, self.spent = write, shape, 0.0
        self.function: Function | None = None

    def compiled(self) -> Function:
        if self.function is None:
            printer = import_module(f"{__package__}.{'webassembly' if _IS_IN_BROWSER else 'llvm'}")
            self._write(code := Code(printer.VECTOR_SIZE), *self._shape)
            code.leave(0)
            self.function = printer.Function(code)
        return self.function


_source = lru_cache(maxsize=500)(_Source)


def _write_turns(code: Code) -> None:
    """Write the loop that calls a list of loops for some turns, and returns how many turns were completed."""
    first, stop, turn, calls, size = code.arguments(5)
    with code.range(first, stop) as number:
        code.store(turn, 0, number, INDEX)
        with code.range(0, size, 16) as call:
            function, arguments = code.load(calls, call), code.load(calls, call + 8)
            with code.below(0, function.apply("call", arguments)):
                code.leave(number.apply("sub", first))
    code.leave(stop.apply("sub", first))


def _table(arguments: Sequence[NDArray[Any] | int]) -> Words:
    """A loop's arguments as words, with each array replaced by its address."""
    return np.array([each if isinstance(each, int) else _address(each) for each in arguments], np.uint64)


def _address(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


class Program:
    """Steps that are played in order. One pass through them all is a *turn*."""

    def __init__(self, steps: Sequence[Step], turn: Indices | None = None) -> None:
        """While it is played, `turn[0]` counts the turns from 0."""
        self._steps, self._turn = steps, np.zeros(1, np.intp) if turn is None else turn
        require_array(self._turn, np.intp, (1,), written=True)
        scratch: Scratch = {}
        for step in steps:
            step.scratch = scratch
        self._when = _when_to_compile() if all(step.gates <= _MOST_GATES for step in steps) else "never"
        self._call: Callable[[], int] | None = None
        self._turns_to_a_call = max(1, _ITEMS_TO_A_CALL // sum(step.length + 100 for step in steps))

    @cached_property
    def _sources(self) -> dict[Step, _Source]:
        return {step: _source(step.bound.write, step.bound.shape) for step in dict.fromkeys(self._steps)}

    def _compile_if_due(self, spent: float, foreseen: float = 0) -> None:
        """Compile if it now pays, given that numpy has `spent` more seconds and is `foreseen` to spend others."""
        missing = {source: step.gates for step, source in self._sources.items() if not source.function}
        for source in missing:
            source.spent += spent / len(missing)
        gates = sum(missing.values()) + _GATES_IN_ANY_LOOP * len(missing)
        gates += 0 if _source(_write_turns, ()).function else _GATES_TO_START
        seconds = foreseen + sum(source.spent for source in missing)
        if self._when != "always" and seconds < gates * _SECONDS_TO_COMPILE_A_GATE:
            return
        try:
            player = _source(_write_turns, ()).compiled()
            functions = {step: source.compiled() for step, source in self._sources.items()}
        except Exception as failure:
            # A system may forbid new code, and an llvmlite that something else installed may not suit.
            if self._when == "always":
                raise
            _failures.append(failure)
            self._when = "never"
            return
        tables = {step: _table(step.bound.arguments) for step in functions}
        calls = _table([each for step in self._steps for each in (functions[step].address, tables[step])])
        self._arguments = _table([0, 0, self._turn, calls, calls.nbytes])
        self._call = partial(player.call, _address(self._arguments))
        self._kept_alive = player, functions, tables, calls  # The loops know these only by address.

    def _played(self, first: int, stop: int) -> int:
        """Play the turns from `first` up to `stop`, and return how many were completed."""
        if self._call:
            self._arguments[0], self._arguments[1] = first, stop
            return self._call()
        try:
            for turn in range(first, stop):
                self._turn[0] = turn
                for step in self._steps:
                    step.play()
        except Halt:
            return turn - first
        return stop - first

    def play(self, turns: int = 1) -> int:
        """Play some turns, and return how many were completed before a step halted."""
        done, is_timed = 0, not self._call and self._when != "never"
        if is_timed:
            self._compile_if_due(0)
        while done < turns:
            is_timed = is_timed and not self._call and self._when != "never"
            # The first turn on numpy makes the tape, and so says nothing about the others.
            wanted = min(turns - done, 3 * done + 1 if is_timed else self._turns_to_a_call)
            began = perf_counter()
            done += (completed := self._played(done, done + wanted))
            if is_timed:
                spent = perf_counter() - began
                self._compile_if_due(spent, spent / wanted * (turns - done) * (done > 1))
            if completed < wanted:
                break
        return done
