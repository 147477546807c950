"""The second pass over a batch replays each claim from a checkpoint to its end, and compares the two whole states.

On the way it counts the tail and the cycle, whose generations are known by now. A claim fails only if two
fingerprints collided.
"""

from itertools import pairwise

import numpy as np

from meshlife.base.arrays import Words
from meshlife.base.jobs import Job
from meshlife.kernels import Lanes, bits
from meshlife.measuring.members import Counts, Members, Total, any_set
from meshlife.measuring.objects.found import FieldInCycle
from meshlife.measuring.score import Ending, tail_length


def _cycles(lanes: Lanes, ever: Words, final: Words, count: int) -> list[FieldInCycle]:
    """Each lane's field in its cycle, from the cells that were `ever` occupied in it and from its `final` states."""
    lane, cells = lanes.members(np.bitwise_or.reduce(ever))
    states, ends = lanes.states_at(final, lane, cells), lane.searchsorted(np.arange(count + 1)).tolist()
    return [FieldInCycle(cells[start:end], states[start:end]) for start, end in pairwise(ends)]


def _toggle(target: Words, lanes: Lanes, mask: Words) -> None:
    """XORs the lanes in a mask into a field. Lanes that end together lie together, so most words are skipped."""
    for word in np.flatnonzero(mask).tolist():
        target[..., word] ^= lanes.field[..., word] & mask[word]


def confirming(batch: Members, claimed: dict[int, Ending]) -> Job[None]:
    """Records the result of each member whose claim holds."""
    members, wanted = np.array(list(claimed)), batch.wanted
    lasts = np.array([claim.generations for claim in claimed.values()])
    tails = np.array(list(map(tail_length, lasts.tolist()))) if wanted.scores else 1
    # An extinction has no earlier state to match: its last one must be empty.
    periods = np.array([0 if claim.kind == "extinct" else claim.period for claim in claimed.values()])
    firsts, rows = batch.latest_states(members, lasts - np.maximum(tails, periods))
    # From here on, each counts its generations from its checkpoint.
    # The longest replays come first, so that the lanes that are still running are always the first ones.
    order = np.argsort(firsts - lasts, kind="stable")
    members, tail_from, lasts, periods = (
        each[order] for each in (members, lasts - firsts - tails + 1, lasts - firsts, periods)
    )
    matches, cycle_from = np.where(periods, lasts - periods, -1), lasts - periods + 1
    totals = np.zeros((batch.tail_counts + 1, len(members)), np.int64)

    lanes, running, done = batch.lanes(members, rows[order]), len(members), 0
    differences, ever, final = (np.zeros_like(lanes.field) for _ in range(3))
    while running:
        words = bits.words_for(running)
        end = int(lasts[words // 4 * 64])  # By then, three quarters of the words have finished.
        generations = np.arange(done, end + 1)[:, None]
        last = lasts[:running]
        # For each generation, a mask of the lanes that it concerns.
        compared = bits.pack((generations == matches[:running]) | (generations == last))
        counted = bits.pack((generations >= tail_from[:running]) & (generations <= last))
        cycling = bits.pack((generations >= cycle_from[:running]) & (generations <= last))
        *in_tail, in_cycle = sums = [Total(len(generations)) for _ in totals]
        for generation, compare, count, cycle in zip(
            range(done, end + 1), compared, counted, cycling, strict=True
        ):
            if wanted.scores and (count | cycle).any():
                numbers = lanes.step_and_count(wanted.shares)
                for total, number in zip(in_tail, numbers, strict=True):
                    total.add(number, count)
                in_cycle.add(numbers[0], cycle)
            elif generation:
                lanes.step()
            if wanted.cycles and cycle.any():
                ever[..., :words] |= lanes.field & cycle
            if wanted.cycles or wanted.shares:
                _toggle(final, lanes, cycle & compare)
            _toggle(differences, lanes, compare)
            yield generation / int(lasts[0])
        totals[:, :running] += [each.by_lane(running) for each in sums]
        done, running = end + 1, int((lasts > end).sum())
        if running:
            lanes = batch.lanes(members[:running], lanes.rows()[:running])

    holds = ~any_set(differences, len(members))
    columns = members, totals[:-1].T, batch.final_counts(lanes, final, len(members)), totals[-1]
    for member, *counts in zip(*(each[holds].tolist() for each in columns), strict=True):
        batch.conclude(member, claimed[member], Counts(*counts))
    if wanted.cycles:
        batch.cycles = dict(zip(members.tolist(), _cycles(lanes, ever, final, len(members)), strict=True))
