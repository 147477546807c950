"""The objects of fields that have entered their cycles, on a finite space."""

from collections.abc import Sequence
from itertools import chain, compress, pairwise

import numpy as np

from meshlife.base.arrays import (
    Indices,
    Lookup,
    grouped,
    offsets_of,
    ranks_of,
    run_indices,
    run_starts,
    starts_of,
)
from meshlife.base.batches import groups_of_size
from meshlife.base.jobs import Job, finish
from meshlife.kernels import Stepper, stepper_for
from meshlife.laws import Law, Seen, gathered
from meshlife.measuring.objects.catalogue import Catalogue
from meshlife.measuring.objects.codes import Species, digests
from meshlife.measuring.objects.components import finite_clusters
from meshlife.measuring.objects.film import Film, most_entries
from meshlife.measuring.objects.found import FieldInCycle, Found
from meshlife.measuring.objects.packing import PackedCells, cell_counts, cells_of, packed_runs
from meshlife.measuring.objects.splitting import split
from meshlife.measuring.objects.unrolling import plane_species
from meshlife.measuring.ships import Ship, translation
from meshlife.spaces import Field, Plane, Space

_REMEMBERED = 200_000  # clusters


class Splitter:
    """Splits fields of one law on one space, and remembers the clusters that it has split.

    A cluster is packed with every cell that it ever occupies, so some of its states are 0.
    """

    def __init__(self, stepper: Stepper) -> None:
        self._space, self._law = space, law = stepper.space, stepper.law
        # Under a law that fills an empty field, nothing can be alone, and a whole field is one object.
        self._keeps_empty = stepper.advance(stepper.empty) == stepper.empty
        self._most_entries = most_entries(stepper)
        self._known: dict[PackedCells, list[Found] | None] = {}  # by cluster
        self._catalogue: Catalogue | None = None
        if space.lattice and self._keeps_empty:
            plane = Plane(space.lattice.hexagonal, space.sides == 4)
            self._catalogue = Catalogue(finish(stepper_for(plane, law)))

    def objects(self, fields: Sequence[FieldInCycle]) -> Job[list[list[Found] | None]]:
        """Each field's objects, or None if it has too many cells, or a cluster whose film would be too long."""
        found: dict[int, list[Found] | None] = {}
        fitting = [
            index for index, field in enumerate(fields) if len(field.envelope) <= 4 * self._most_entries
        ]
        # Finding the clusters takes a little memory for each cell of each field, dead or not.
        sizes = [len(fields[index].envelope) + self._space.size // 16 for index in fitting]
        for group in groups_of_size(fitting, sizes, self._most_entries):
            objects = yield from self._objects([fields[index] for index in group])
            found.update(zip(group, objects, strict=True))
            yield len(found) / len(fitting)
        return list(map(found.get, range(len(fields))))

    def _objects(self, fields: Sequence[FieldInCycle]) -> Job[list[list[Found] | None]]:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        clusters, owners = self._clusters(fields)
        # Most clusters have short periods, so only the rest are run for longer.
        new, longest = list(dict.fromkeys(clusters)), 2
        while new := [cluster for cluster in new if cluster not in self._known]:
            sizes = cell_counts(new) * longest
            fits = sizes <= self._most_entries
            self._known |= dict.fromkeys(compress(new, ~fits))
            for group in groups_of_size(list(compress(new, fits)), sizes[fits], self._most_entries):
                yield from self._learning(group, longest)
                yield None
            longest *= 4
        known = list(map(self._known.__getitem__, clusters))
        starts = owners.searchsorted(np.arange(len(fields) + 1)).tolist()
        by_field = (known[start:end] for start, end in pairwise(starts))
        return [None if None in each else list(chain.from_iterable(filter(None, each))) for each in by_field]

    def _clusters(self, fields: Sequence[FieldInCycle]) -> tuple[list[PackedCells], Indices]:
        """The clusters of all the fields in order, and the index of each one's field."""
        cells = np.concatenate([np.zeros(0, np.int64), *(field.envelope for field in fields)])
        if not len(cells):
            return [], cells
        states = np.concatenate([field.states for field in fields])
        owners = run_indices([len(field.envelope) for field in fields])
        order, lengths = grouped(
            finite_clusters(self._space, self._law.reach, owners, cells)
            if self._keeps_empty
            else ranks_of(run_starts(owners))
        )
        return packed_runs(cells[order], states[order], lengths), owners[order[offsets_of(lengths)]]

    def _learning(self, clusters: Sequence[PackedCells], longest: int) -> Job[None]:
        """Splits those clusters whose period is at most `longest`, and remembers their objects."""
        periodic, film = yield from _filming(self._space, self._law, clusters, longest)
        if not periodic:
            return
        parts, periods = film.clusters, film.periods
        if self._keeps_empty:
            parts = split(film, self._law)
            periods = film.periods_of(parts)
        firsts = np.flatnonzero(film.times == 0)
        order, lengths = grouped(parts[firsts], len(periods))
        first_frames = packed_runs(film.cells[firsts[order]], film.states[firsts[order]], lengths)
        # The same object occurs in many clusters, and is described once.
        part_of = {each: part for part, each in enumerate(first_frames)}
        found = yield from self._describing(film.of_parts(parts, periods, np.array(list(part_of.values()))))
        described = dict(zip(part_of, found, strict=True))
        objects: list[list[Found]] = [[] for _ in periodic]
        for each, cluster in zip(first_frames, film.clusters_of(parts).tolist(), strict=True):
            objects[cluster].append(described[each])
        self._known.update(zip(periodic, objects, strict=True))

    def _describing(self, objects: Film) -> Job[list[Found]]:
        """Describes each cluster of a film, in which each is a single object."""
        firsts, periods = objects.times == 0, objects.periods
        lengths = np.bincount(objects.clusters[firsts], minlength=len(periods))
        cells, states = objects.cells[firsts], objects.states[firsts]
        on_plane: list[Species | None] = [None] * len(periods)
        if self._catalogue and (grid := self._space.lattice):
            on_plane = yield from plane_species(self._catalogue, grid, cells, states, lengths, periods)
        species, spans = self._with_digests(objects, on_plane), pairwise(starts_of(lengths).tolist())
        return [Found(each, cells[a:b], states[a:b]) for each, (a, b) in zip(species, spans, strict=True)]

    def _with_digests(self, objects: Film, known: list[Species | None]) -> list[Species]:
        """Each object's species. Where none is known yet, its code is a digest of its film."""
        if all(known):
            return list(filter(None, known))
        alive = objects.states <= self._law.alive[-1]
        populations = np.bincount(objects.frames[alive], minlength=objects.periods.sum())
        fewest = np.minimum.reduceat(populations, objects.first_frames).tolist()
        ships = [None if each else _ship(self._space, objects, index) for index, each in enumerate(known)]
        periods = [
            ship.period if ship else lap for ship, lap in zip(ships, objects.periods.tolist(), strict=True)
        ]
        speeds = (ship and ship.speed for ship in ships)
        digested = map(Species.of, digests(objects, np.array(periods), self._law), periods, fewest, speeds)
        return [each or other for each, other in zip(known, digested, strict=True)]


def _filming(
    space: Space, law: Law, clusters: Sequence[PackedCells], longest: int
) -> Job[tuple[list[PackedCells], Film]]:
    """The clusters whose period is at most `longest`, and their film.

    Only a cluster's own cells can ever be occupied, so only those are stepped, as the nodes of one graph.
    """
    (cells, first), owners = cells_of(b"".join(clusters)), run_indices(cell_counts(clusters))
    offsets, around = owners.astype(np.int64) * space.size, {}
    for radius in law.counted:
        rows = space.within(cells, radius)
        present, others = Lookup(offsets + cells).pairs(rows.shifted(offsets))
        places = rows.places[present] if law.reads_places else None
        around[radius] = rows.owners[present], others, rows.sizes, places
    periods, frames = np.zeros(len(clusters), np.intp), [first]
    while len(frames) <= longest and not periods.all():
        seen = {
            radius: Seen(readers, frames[-1][read], sizes, places=places)
            for radius, (readers, read, sizes, places) in around.items()
        }
        states = law.next_states(frames[-1], gathered(law.inputs, seen)).astype(np.uint8)
        is_back = np.bincount(owners[states != first], minlength=len(periods)) == 0
        periods[is_back & (periods == 0)] = len(frames)
        frames.append(states)
        if len(frames) % 16 == 0:
            yield None
    table = np.stack(frames)
    times, nodes = np.nonzero((table > 0) & (np.arange(len(frames))[:, None] < periods[owners]))
    keys = (offsets_of(periods)[owners[nodes]] + times).astype(np.int64) * space.size + cells[nodes]
    film = Film.stationary(space.within, space.size, keys, table[times, nodes], periods[periods > 0])
    return list(compress(clusters, periods.tolist())), film


def _ship(space: Space, objects: Film, index: int) -> Ship | None:
    """How one of a film's objects moves, if its cycle is the lap of a torus by something of a shorter period."""
    lap = int(objects.periods[index])
    repeats = space.require_geometry().repeats if space.has_translations and lap > 1 else None
    if repeats is None:
        return None

    def frame(time: int) -> Field:
        entries = slice(*objects.frames.searchsorted(objects.first_frames[index] + time + np.arange(2)))
        return space.field_of(objects.cells[entries], objects.states[entries])

    for period in range(1, lap // 2 + 1):
        if lap % period == 0 and (move := translation(space, frame(0), frame(period))):
            return Ship(period, *move, 0, repeats.hexagonal)
    return None
