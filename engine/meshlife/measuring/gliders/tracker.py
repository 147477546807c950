"""What counts as a glider, for one run or for many at once.

The tracker takes a *look* every few generations. It sees an *exposure*: the cells that were occupied at any time since
the last look, or at that look, as in a photograph with the shutter open. Cells of the exposure that lie within two
steps of each other form a *streak*. Successive exposures share a generation, so a streak holds the cells that its
parents ended with. A *track* is a chain of streaks, in which each is the only parent of the next, and the next is its
only surviving child. So a spark that soon dies does not break a track, but a split or a meeting does.

A track is a glider once it has had three looks and is far from where it began, for its width.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from meshlife.base.arrays import Cells, Floats, Indices, distinct, ranks_of
from meshlife.laws import Law
from meshlife.measuring.objects.components import components_by_key
from meshlife.spaces import Space
from meshlife.spaces.metric import means, metric_of

Fate: TypeAlias = Literal[
    "still going", "closes its path", "stops", "reaches a rim", "meets another", "dies", "splits", "grows"
]

OWN_WIDTHS = 3
LEAST_DISTANCE = 8  # cells' widths
MAX_WATCH = 100_000
"""No run is watched for gliders beyond this generation."""

_MOST_EXPOSED = 50_000  # cells
_NEVER_CROWDED = 50  # cells
_ROUNDING = 1e-6


def interval_on(space: Space) -> int:
    """The generations from look to look, which are usually 8.

    They are 4 where a glider would soon reach a rim, and fewer on a torus so small that a streak would reach round it.
    """
    interval = 4 if space.has_rim else 8
    while interval > 1 and 3 * interval > metric_of(space).girth:
        interval //= 2
    return interval


def most_exposed(space: Space) -> int:
    """An exposure of more cells than this is a crowd, in which nothing can be followed."""
    return _MOST_EXPOSED if space.unbounded else min(_MOST_EXPOSED, max(_NEVER_CROWDED, space.size // 5))


def _mask(places: Indices, count: int) -> Cells:
    """A mask of length `count` that is true at the given indices."""
    marks = np.zeros(count, bool)
    marks[places] = True
    return marks


@lru_cache(maxsize=2)
def rim_of(space: Space, reach: int) -> Cells:
    """For each cell, whether it is in `space.rim(reach)`."""
    return _mask(space.rim(reach), space.size)


class Tracks(NamedTuple):
    """The tracks at one look. Each array has an entry, or a column, for each."""

    numbers: Indices  # from 0, in the order in which they began
    lanes: Indices
    firsts: Indices  # the generation in which it began
    centres: Floats
    moves: Floats  # from where it began, unwrapped over any seam
    total_widths: Floats  # over its looks
    distances: Floats  # the longest of its moves so far
    are_gliders: Cells
    are_followed: Cells  # False for a streak that touches a rim or reaches round a torus, which leads nowhere

    def picked(self, which: Indices | Cells) -> "Tracks":
        return Tracks(*(each[..., which] for each in self))  # type: ignore[arg-type]


class Tracked(NamedTuple):
    """What the tracker made of one exposure."""

    tracks: Tracks
    owners: Indices  # for each cell of the exposure, the number of the track that it belongs to, or -1
    fates: dict[int, Fate]  # of the gliders that were last seen at the look before, by number


class _Streaks(NamedTuple):
    """The streaks of one exposure. Each array but the first has an entry, or a column, for each."""

    of_cells: Indices  # for each cell of the exposure, its streak
    lanes: Indices
    middles: Floats
    ends: Floats  # the step from the middle to the centre of the cells that are occupied now
    widths: Floats  # of those cells
    survives: Cells  # whether there are any
    at_rim: Cells
    wraps: Cells  # whether it reaches round a torus, and so has no middle


class _Descent(NamedTuple):
    """Each old track, paired with each new streak that holds some of its cells."""

    parents: Indices
    children: Indices
    heirs: Indices  # for each track, how many of its children survive
    is_shared: Cells  # for each streak, whether it has several parents


class Tracker:
    """Follows runs of one space. Each run has a *lane*, numbered from 0, and the plane has only that one."""

    def __init__(self, space: Space, law: Law) -> None:
        self._space, self._metric, self.interval = space, metric_of(space), interval_on(space)
        self._stride = 0 if space.unbounded else space.size
        self._is_rim = rim_of(space, law.reach) if space.has_rim else None
        self._begun = 0
        # The occupied cells of the last look, as keys, and the index of each one's track in `_tracks`.
        self._keys = self._holders = nothing = np.zeros(0, np.intp)
        self._tracks = self._beginning(0, self._streaks(nothing, nothing, nothing, nothing > 0))

    def _streak_numbers(self, keys: Indices, cells: Indices) -> Indices:
        """Each cell's streak, numbered from 0. Cells lie within two steps if they or their neighbours coincide."""
        around = self._space.neighbours(cells)
        near = np.concatenate([keys, around.shifted(keys - cells)])
        if self._space.unbounded:
            _, near = np.unique(near, return_inverse=True)
        return components_by_key(len(cells), np.concatenate([np.arange(len(cells)), around.owners]), near)

    def _streaks(self, keys: Indices, lanes: Indices, cells: Indices, are_occupied: Cells) -> _Streaks:
        metric, of_cells = self._metric, self._streak_numbers(keys, cells)
        count, places = int(of_cells.max(initial=-1)) + 1, metric.places(cells)
        middles = metric.centres(places, of_cells, count)
        offsets = metric.steps(middles.take(of_cells, axis=1), places)
        of_occupied, occupied = of_cells[are_occupied], offsets.compress(are_occupied, axis=1)
        ends = metric.on_surface(middles + means(occupied, of_occupied, count)) - middles
        radii = np.zeros(count)
        np.maximum.at(radii, of_occupied, metric.lengths(occupied - ends.take(of_occupied, axis=1)))
        own_lanes = np.zeros(count, np.intp)
        own_lanes[of_cells] = lanes
        at_rim = of_cells[:0] if self._is_rim is None else of_cells[self._is_rim[cells]]
        marks = (_mask(each, count) for each in (of_occupied, at_rim, of_cells[~metric.are_short(offsets)]))
        return _Streaks(of_cells, own_lanes, middles, ends, 1 + 2 * radii, *marks)

    def _descent(self, keys: Indices, streaks: _Streaks, are_seen: Cells) -> _Descent:
        """`are_seen` marks the old tracks whose lanes have cells in this exposure."""
        count, held = len(streaks.lanes), are_seen[self._holders]
        children = streaks.of_cells[keys.searchsorted(self._keys[held])]
        pairs = distinct(self._holders[held].astype(np.int64) * count + children)
        parents, children = (each.astype(np.intp) for each in np.divmod(pairs, max(count, 1)))
        heirs = np.bincount(parents[streaks.survives[children]], minlength=len(are_seen))
        return _Descent(parents, children, heirs, np.bincount(children, minlength=count) > 1)

    def _beginning(self, generation: int, streaks: _Streaks) -> Tracks:
        """A new track for each streak."""
        count = len(streaks.lanes)
        self._begun += count
        return Tracks(
            numbers=np.arange(self._begun - count, self._begun, dtype=np.int64),
            lanes=streaks.lanes,
            firsts=np.full(count, generation),
            centres=streaks.middles + streaks.ends,
            moves=np.zeros_like(streaks.ends),
            total_widths=streaks.widths.copy(),
            distances=np.zeros(count),
            are_gliders=np.zeros(count, bool),
            are_followed=streaks.survives & ~streaks.wraps & ~streaks.at_rim,
        )

    def _extended(self, old: Tracks, generation: int, streaks: _Streaks, own: Indices) -> Tracks:
        """Some tracks, each after going on through its `own` streak."""
        metric, widths = self._metric, streaks.widths[own]
        middles, ends = streaks.middles[:, own], streaks.ends[:, own]
        moves = old.moves + ends - metric.steps(middles, old.centres)
        away, looks = metric.lengths(moves), (generation - old.firsts) // self.interval + 1
        widest = np.maximum(widths, (old.total_widths + widths) / looks)
        is_far = away >= np.maximum(LEAST_DISTANCE, OWN_WIDTHS * widest)
        # It must be going further, so that what has come to rest does not become a glider by growing old.
        qualifies = is_far & (looks >= 3) & (away > old.distances + _ROUNDING)
        return old._replace(
            centres=middles + ends,
            moves=moves,
            total_widths=old.total_widths + widths,
            distances=np.maximum(away, old.distances),
            are_gliders=old.are_gliders | qualifies,
        )

    def _fates(self, ended: Cells, are_seen: Cells, streaks: _Streaks, descent: _Descent) -> dict[int, Fate]:
        """Why each of the old tracks in the mask `ended` did so, by its number. The first reason that applies wins."""
        parents, children, heirs, is_shared = descent
        reasons: dict[Fate, Cells] = {
            "reaches a rim": _mask(parents[streaks.at_rim[children]], len(ended)),
            "meets another": _mask(parents[is_shared[children]], len(ended)) | ~are_seen,
            "dies": heirs == 0,
            "splits": heirs > 1,
            "grows": ended,
        }
        return {
            int(self._tracks.numbers[track]): next(
                fate for fate, applies in reasons.items() if applies[track]
            )
            for track in np.flatnonzero(ended)
        }

    def look(self, generation: int, lanes: Indices, cells: Indices, are_occupied: Cells) -> Tracked:
        """Take the next look, at an exposure whose cells are sorted by lane and then by number.

        A lane without cells has a crowd, or is watched no longer. Its gliders are said to meet another.
        """
        old = self._tracks
        if not (len(cells) or len(old.lanes)):
            return Tracked(old, cells, {})
        keys = lanes * self._stride + cells
        streaks = self._streaks(keys, lanes, cells, are_occupied)
        are_seen, new = np.isin(old.lanes, streaks.lanes), self._beginning(generation, streaks)
        parents, children, heirs, is_shared = descent = self._descent(keys, streaks, are_seen)

        mean_widths = old.total_widths * self.interval / (generation - old.firsts)
        goes_on = (
            (new.are_followed & ~is_shared)[children]
            & (old.are_followed & (heirs == 1))[parents]
            & (streaks.widths[children] <= OWN_WIDTHS * mean_widths[parents])
        )
        before, after = parents[goes_on], children[goes_on]
        extended = self._extended(old.picked(before), generation, streaks, after)
        for whole, part in zip(new, extended, strict=True):
            whole[..., after] = part
        fates = self._fates(old.are_gliders & ~_mask(before, len(old.lanes)), are_seen, streaks, descent)

        # A spark that died belongs to the track that shed it.
        owners, survives = np.full(len(new.lanes), -1, np.int64), streaks.survives
        owners[children], owners[survives] = old.numbers[parents], new.numbers[survives]
        self._tracks, self._keys = new.picked(survives), keys[are_occupied]
        self._holders = ranks_of(survives)[streaks.of_cells[are_occupied]]
        return Tracked(self._tracks, owners[streaks.of_cells], fates)
