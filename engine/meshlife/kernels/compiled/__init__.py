"""Circuits as compiled loops, where Numba is installed. The browser has none of this folder.

A circuit starts on numpy. Each step towards machine code is taken once numpy has spent about as long as that step
will, so a short job pays nothing, and the first run of a longer one at worst about twice its time. Time is reckoned
from gates and words, not read from a clock. The results are the same either way.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from meshlife.base.arrays import Words
from meshlife.kernels.compiled.loops import Loop, loop_of
from meshlife.kernels.wires import Gate

if TYPE_CHECKING:
    from meshlife.kernels.compiled.machine_code import Function

# What things cost, in nanoseconds.
_CALL, _WORD = 400, 0.35  # a gate in numpy
_WRITING_A_GATE = 5_000
_LOADING = 50_000_000
_STARTING_NUMBA = 600_000_000
_COMPILING, _COMPILING_A_LINE = 50_000_000, 1_000_000

_MOST_GATES = 3000  # larger circuits take too long to compile
_MOST_IN_MEMORY = 500


class _Accounts:
    """What this process has spent on numpy, and the functions that it has in return."""

    def __init__(self) -> None:
        self.spent = 0.0
        self._by_source: Counter[str] = Counter()
        self._functions: dict[str, Function] = {}
        self.is_broken = False

    def function(self, source: str, spent: int, always: bool) -> "Function | None":
        """The function for a loop that has just cost so much on numpy, if it is now worth having."""
        if source not in self._functions and not self.is_broken:
            if len(self._functions) + len(self._by_source) > _MOST_IN_MEMORY:
                self._functions.clear()
                self._by_source.clear()
            try:
                self._obtain(source, spent, always)
            except (ImportError, OSError, RuntimeError):
                # A Numba that something else installed may not suit this numpy or this system.
                if always:
                    raise
                self.is_broken = True
        return self._functions.get(source)

    def _obtain(self, source: str, spent: int, always: bool) -> None:
        from meshlife.kernels.compiled import store

        may_be_stored = source not in self._by_source and store.may_hold(source)
        self._by_source[source] += spent
        compiling = _COMPILING + _COMPILING_A_LINE * source.count("\n")
        is_due = always or (self._by_source[source] >= compiling and self.spent >= _STARTING_NUMBA)
        if may_be_stored or is_due:
            from meshlife.kernels.compiled.machine_code import Function, compiled, processor

            code = store.stored(source, processor())
            if code is None and is_due:
                store.store(source, processor(), code := compiled(source))
            if code is not None:
                self._functions[source] = Function(code)


_accounts = _Accounts()


def is_under_way() -> bool:
    return _accounts.spent >= _LOADING and not _accounts.is_broken


class Circuit:
    """Plays recorded gates by numpy, until a compiled loop takes over."""

    def __init__(
        self,
        gates: Sequence[Gate],
        outputs: Collection[Gate],
        by_numpy: Callable[[int], None],
        always: bool,
    ) -> None:
        """`by_numpy` plays them for so many fewer words."""
        self._gates, self._outputs, self._by_numpy = gates, outputs, by_numpy
        self._always = always
        self._length = next(iter(outputs)).length
        self._unreported, self._patience = 0, _WRITING_A_GATE * len(gates)
        self._loop: Loop | None = None
        self._compiled: Callable[[int], None] | None = None

    def play(self, output: Words) -> None:
        """For as many words as this has."""
        if self._compiled is None and len(self._gates) <= _MOST_GATES:
            self._account_for(round(len(self._gates) * (_CALL + _WORD * len(output))))
        if self._compiled:
            self._compiled(len(output))
        else:
            self._by_numpy(self._length - len(output))

    def _account_for(self, cost: int) -> None:
        self._unreported += cost
        _accounts.spent += cost
        if self._always or (_accounts.spent >= _LOADING and self._unreported >= self._patience):
            self._loop = self._loop or loop_of(self._gates, self._outputs)
            function = _accounts.function(self._loop.source, self._unreported, self._always)
            self._compiled = function.bound(self._loop) if function else None
            self._unreported, self._patience = 0, min(2 * self._patience, _COMPILING // 5)
