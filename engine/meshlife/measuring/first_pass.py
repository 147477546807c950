"""The first pass over a batch notes a 64-bit fingerprint of every lane at every generation.

Equal states have equal fingerprints, so a lane whose fingerprints never repeat is proved unsettled. A repeat is only
a claim. Most soups make one early; those lanes leave, and the rest are packed closer.

Under chance a repeat says nothing. There the pass counts the steps in which a throw could have changed a lane.
"""

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words
from meshlife.base.jobs import Job
from meshlife.kernels import bits
from meshlife.measuring.members import Checkpoint, Counts, Members, Total, any_set
from meshlife.measuring.score import Ending, tail_length
from meshlife.spaces import Field

# With this many generations, every stage but the last ends at one of the glider tracker's looks.
_FIRST_STAGE = 16


def _first_repeats(prints: Words) -> tuple[Indices, Indices]:
    """The transient and the period of each row of fingerprints. The period is 0 if the row's last one is new."""
    last = prints.shape[1] - 1
    like_last = prints[:, last - 1 :: -1] == prints[:, last:]
    periods = np.where(like_last.any(axis=1), like_last.argmax(axis=1) + 1, 0)
    transients = np.zeros_like(periods)
    for period in np.flatnonzero(np.bincount(periods)[1:]) + 1:
        rows = np.flatnonzero(periods == period)
        repeating = prints[rows]
        transients[rows] = (repeating[:, period:] == repeating[:, :-period]).argmax(axis=1)
    return transients, periods


def _apparent_endings(prints: Words, keeps_empty: Cells, restless_steps: Indices | None) -> dict[int, Ending]:
    """The ending of each row of fingerprints that seems to have one, by the row's index."""
    if restless_steps is None:
        transients, periods = _first_repeats(prints)
    else:
        transients, periods = restless_steps, (restless_steps < prints.shape[1] - 1).astype(np.intp)
    died = (prints[:, -1] == 0) & keeps_empty
    transients[died] = (prints[died] == 0).argmax(axis=1)
    rows = np.flatnonzero(died | (periods > 0))
    columns = (each.tolist() for each in (rows, died[rows], transients[rows], periods[rows]))
    return {
        row: Ending.extinct(transient) if dead else Ending.cycle(transient, period)
        for row, dead, transient, period in zip(*columns, strict=True)
    }


def claiming(batch: Members, gens: int) -> Job[dict[int, Ending]]:
    """How each member seems to end. Those that are unsettled, or empty all along, get their results instead."""
    space, tail = batch.space, tail_length(gens)
    members = np.arange(len(batch.universes))
    lanes = batch.empty_lanes(members)
    lanes.step()  # This shows under which laws an empty field stays empty.
    has_chance, restless_steps = batch.law.chances > 0, np.zeros(len(members), np.intp)
    keeps_empty = ~any_set(lanes.were_restless() if has_chance else lanes.field, len(members))
    lanes.load(batch.starts(members))
    prints = np.empty((len(members), 0), np.uint64)
    open_lanes = np.ones(len(members), bool)
    totals, claims = [Total(tail) for _ in range(batch.tail_counts)], dict[int, Ending]()
    rim = space.rim(batch.law.reach) if space.has_rim else np.zeros(0, np.intp)
    while True:
        # Stages double in length. The lanes stay as they are through the tail, which is being counted.
        done = prints.shape[1]
        end = max(_FIRST_STAGE, 2 * (done - 1))
        end = gens if end >= gens - tail else end
        stage = np.empty((end + 1 - done, 64, bits.words_for(len(members))), np.uint64)
        on_rim, reached = lanes.watcher(rim), np.zeros(stage.shape[2], np.uint64)
        if batch.travels:
            batch.travels.watch(lanes, members)
        for generation, out in enumerate(stage, done):
            if batch.wanted.scores and generation > gens - tail:
                for total, count in zip(totals, lanes.step_and_count(batch.wanted.shares), strict=True):
                    total.add(count)
            elif generation:
                lanes.step()
            lanes.fingerprint(out)
            if has_chance and generation:
                restless_steps[members] += any_set(lanes.were_restless(), len(members))
            if len(rim):
                reached |= on_rim()
            if batch.travels:
                yield from batch.travels.seeing(generation)
            yield generation / gens
        batch.reached_rim[members] |= any_set(reached, len(members))
        by_lane = bits.transpose(stage.reshape(-1, stage.shape[2]))[: len(members)]
        prints = np.concatenate([prints, by_lane], axis=1)

        rows = np.flatnonzero(open_lanes)
        endings = _apparent_endings(
            prints[rows], keeps_empty[members[rows]], restless_steps[members[rows]] if has_chance else None
        )
        ended = rows[list(endings)]
        open_lanes[ended] = False
        if batch.travels:
            yield from batch.travels.tracking(members[ended], endings.values())
        for member, ending in zip(members[ended].tolist(), endings.values(), strict=True):
            if ending.transient or ending.kind != "extinct":
                claims[member] = ending
            elif not batch.starts(member).any():  # Otherwise its fingerprint was 0 by coincidence.
                batch.conclude(member, ending, Counts([0] * len(totals), [0] * (len(totals) - 1)))

        kept = np.flatnonzero(open_lanes)
        if len(kept) == 0:
            return claims
        if end == gens:
            break
        batch.checkpoints.append(checkpoint := Checkpoint(end, members[kept], lanes.rows()[kept]))
        if bits.words_for(len(kept)) < bits.words_for(len(members)):
            lanes = batch.lanes(checkpoint.members, checkpoint.rows)
            members, prints, open_lanes = members[kept], prints[kept], open_lanes[kept]
    if batch.wanted.last_fields:
        batch.last_fields = dict(
            zip(members[open_lanes].tolist(), map(Field, lanes.states()[open_lanes]), strict=True)
        )
    unsettled = Ending.unsettled(gens)
    sums = np.stack([total.by_lane(len(members)) for total in totals], axis=1)
    columns = members, sums, batch.final_counts(lanes, lanes.field, len(members))
    for member, *counts in zip(*(each[open_lanes].tolist() for each in columns), strict=True):
        batch.conclude(member, unsettled, Counts(*counts))
    return claims
