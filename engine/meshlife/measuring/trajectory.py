"""Measuring one trajectory exactly, in bounded memory.

Every state is looked up among the checkpoints, as a whole. While all states are kept, the first
hit is the first repeat. Once they are thinned, the first hit still gives the exact period, at most
one stride late, and the cycle began after the checkpoint before it: a short replay finds where.
"""

from itertools import islice

from meshlife.base.jobs import Job, finish, portion
from meshlife.base.limits import require_horizon
from meshlife.kernels import State, Stepper
from meshlife.kernels.stepper import census
from meshlife.measuring.score import Ending, Measurement, tail_length
from meshlife.running.history import BUDGET, History
from meshlife.running.run import launch
from meshlife.universes.universe import Universe

_SEARCH_SHARE = 0.9


def _cycle_start(history: History, inside: int, period: int) -> Job[int]:
    """The first generation of a cycle, given the first checkpoint that lies on it."""
    before = inside - history.stride
    if before < 0 or history.stride == 1:
        return inside
    early = yield from history.state_at(before)
    late = yield from history.state_at(before + period)
    advance = history.stepper.advance
    for generation in range(before + 1, inside):
        early, late = advance(early), advance(late)
        if early == late:
            return generation
        if generation % history.stepper.pace == 0:
            yield 1
    return inside


def _ending(history: History, keeps_empty: bool, horizon: int) -> Job[Ending]:
    state, advance, pace = history.checkpoints[0], history.stepper.advance, history.stepper.pace
    empty = bytes(len(state)) if keeps_empty else None
    if state == empty:
        return Ending.extinct(0)
    seen = {state: 0}
    generation, stride, due = 0, 1, 1
    while generation < horizon + stride - 1:
        generation += 1
        state = advance(state)
        if state in seen:
            period = generation - seen[state]
            transient = yield from portion(_cycle_start(history, seen[state], period), 1, 1)
            return (
                Ending.cycle(transient, period)
                if transient + period <= horizon
                else Ending.unsettled(horizon)
            )
        if state == empty:
            return Ending.extinct(generation) if generation <= horizon else Ending.unsettled(horizon)
        if generation == due and generation <= horizon + stride:
            history.keep(state)
            seen[state] = generation
            if history.stride != stride:
                stride = history.stride
                seen = {kept: index * stride for index, kept in enumerate(history.checkpoints)}
            due = history.next_due
        if generation % pace == 0:
            yield min(1, generation / horizon)
    return Ending.unsettled(horizon)


def _tail_totals(history: History, last: int) -> Job[tuple[int, int]]:
    length = tail_length(last)
    previous = yield from portion(history.state_at(last - length), 0, 0)
    states = history.following(previous, last - length, length)
    alive = changed = done = 0
    while batch := list(islice(states, 4 * history.stepper.pace)):
        populations, changes = census([previous, *batch])
        alive += int(populations.sum(dtype="int64"))
        changed += int(changes.sum(dtype="int64"))
        previous, done = batch[-1], done + len(batch)
        yield done / length
    return alive, changed


def following_to_end(
    universe: Universe, stepper: Stepper, start: State, gens: int, budget: int = BUDGET
) -> Job[tuple[Measurement, History]]:
    """The measurement, and the history from which any of its states can be had."""
    history = History(stepper, start, budget)
    ending = yield from portion(
        _ending(history, universe.law.keeps_empty, require_horizon(gens)), 0, _SEARCH_SHARE
    )
    totals = yield from portion(_tail_totals(history, ending.generations), _SEARCH_SHARE, 1)
    return ending.measurement(*totals, universe.space.size), history


def measuring(universe: Universe, gens: int) -> Job[Measurement]:
    """`measure` as a job."""
    require_horizon(gens)
    stepper, start = yield from portion(launch(universe), 0, 0)
    measurement, _ = yield from following_to_end(universe, stepper, start, gens)
    return measurement


def measure(universe: Universe, gens: int) -> Measurement:
    """Run a universe until it repeats, dies or has had `gens` generations, and say what it came to."""
    return finish(measuring(universe, gens))
