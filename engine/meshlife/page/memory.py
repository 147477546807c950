"""Remembers the settings that a change has dropped, so that changing back can restore them.

A link holds only what its universe uses, so a change can drop the density, or two levels of a law. The page keeps
this memory as a dictionary of links, and passes it to each change.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from meshlife.page.players import key_of
from meshlife.spaces import Space, family_of
from meshlife.universes.classics import CLASSICS
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

_MOST_CHARACTERS = 200_000

WRITTEN_SLOT = "written law"
"""A written law means the same on every space, so one slot serves them all."""


def habitat(space: Space) -> str:
    """A key that is equal for spaces between which a rule carries over.

    Exact counts that suit one tiling may not suit the next, so there it includes the tiling's starting rule.
    """
    exact = space.counting.meaning == "exact"
    return f"{space.sides} {family_of(space).starting_rule(space)}" if exact else str(space.sides)


def law_slot(space: Space, levels: int) -> str:
    return f"law of {levels} on {habitat(space)}"


def _step_slot(control: str, arrival: str) -> str:
    return f"{control} led to {key_of(arrival)}"


class Memory:
    """Links by slot. Each slot names a kind of setting, and holds the last universe that had one.

    A new memory records the present `universe` in every slot that applies to it. When it is full, the oldest links
    are dropped.
    """

    def __init__(self, links: Mapping[str, str], universe: Universe) -> None:
        self.links = dict(links)
        self._universe = universe
        space, law, start = universe.space, universe.law, replace(universe.start, flips=b"")
        slots = [family_of(space).name, WRITTEN_SLOT if law.as_transitions else law_slot(space, law.levels)]
        slots += ["seed"] * (start.uses_seed or law.chances > 0) + ["density"] * start.uses_density
        slots += ["finite"] * (not space.unbounded) + ["torus"] * bool(space.lattice and not space.unbounded)
        for slot in slots:
            self._keep(slot, replace(universe, start=start).link)

    def _keep(self, slot: str, link: str) -> None:
        self.links.pop(slot, None)
        self.links[slot] = link
        while sum(map(len, [*self.links, *self.links.values()])) > _MOST_CHARACTERS:
            del self.links[next(iter(self.links))]

    def recall(self, slot: str) -> Universe | None:
        return Universe.from_link(self.links[slot]) if slot in self.links else None

    def start(self, kind: str) -> Start:
        """A start of this kind with the latest seed, density, mix and symmetry. A classic pattern gets no spark."""
        present, seeded, dense = self._universe, self.recall("seed"), self.recall("density")
        mixed = present if present.start.uses_seed else dense
        return Start(
            seeded.start.seed if seeded else Start.seed,
            dense.start.density if dense else Start.density,
            kind,
            mix=mixed.start.mix if mixed and mixed.law.states == present.law.states else (),
            spark=0 if kind in CLASSICS else present.start.spark,
            symmetry=dense.start.symmetry if dense else "",
        )

    def trail(self, control: str) -> Iterator[Universe]:
        """The earlier universes from which changes to this one control led to the present one, the latest first."""
        seen = [self._universe.link]
        while (link := self.links.get(_step_slot(control, seen[-1]))) and link not in seen:
            seen.append(link)
            yield Universe.from_link(link)

    def note_step(self, control: str, arrival: Universe) -> None:
        """Record that a control led from the present universe to `arrival`. A huge drawing is left to Undo instead."""
        if len(left := self._universe.link) <= _MOST_CHARACTERS // 4:
            self._keep(_step_slot(control, arrival.link), left)
