"""Where and under which law a pattern runs, and what Golly makes of birth on zero."""

from typing import NamedTuple

from meshlife.base.errors import MeshlifeError
from meshlife.base.keys import SPACE_KEYS, Keys
from meshlife.laws import IsotropicLaw, Law, TableLaw
from meshlife.spaces import Grid, Plane, Space, read_space
from meshlife.universes.links import law_fields, read_law
from meshlife.universes.start import usual_background


def require_grid(space: Space) -> Grid | Plane:
    if not isinstance(space, Grid | Plane):
        raise MeshlifeError(
            f"Pattern files hold rows and columns, which this space ({space.description}) does not have. "
            "Use a square or hexagonal grid, such as g=plane or g=160x160."
        )
    return space


def backgrounds(law: Law, sides: int) -> tuple[list[int], int]:
    """The states of an empty plane from generation 0 until one repeats, and the generation at which their cycle
    starts.
    """
    states = [usual_background(Plane(sides == 6, sides == 4), law)]
    while (following := law.background_after(states[-1], sides)) not in states:
        states.append(following)
    return states, states.index(following)


def background_at(law: Law, sides: int, generation: int) -> int:
    """The state of an empty plane at a generation."""
    states, first = backgrounds(law, sides)
    return states[min(generation, first + (generation - first) % (len(states) - first))]


class Setting(NamedTuple):
    """What a pattern file says apart from its cells and their position."""

    space: Grid | Plane
    law: Law
    # On a torus, a rule of two states has a background only up to this radius. Otherwise cells are as written.
    background_reach: int = 1
    background: int | None = None  # of the plane, where the file states it
    history: bool = False  # the states are LifeHistory's
    seed: str | None = None  # of the dice, under a law with chance

    def background_at(self, generation: int) -> int:
        """The state from which the file's cells differ."""
        if self.space.unbounded and self.background is not None:
            return self.background
        law = self.law
        two_state_rule = isinstance(law, TableLaw | IsotropicLaw) and (law.levels, law.states) == (1, 2)
        if self.space.unbounded or (two_state_rule and law.reach <= self.background_reach):
            return background_at(law, self.space.sides, generation)
        return 0

    def moved(self, space: Space, law: Law) -> "Setting":
        """The setting with another space and law. A stated background is kept only under the file's own law."""
        background = self.background if law == self.law else None
        return self._replace(space=require_grid(space), law=law, background=background)

    def with_keys(self, keys: Keys) -> "Setting":
        """The setting with whatever space, law and dice's seed a link's keys name in place of its own."""
        space = require_grid(read_space(keys)) if keys.keys() & SPACE_KEYS else self.space
        if not keys.keys() & {"rule", "b", "s"}:
            if space.sides == 8 and self.space.sides != 8:
                meant = f"hex:{keys['g']}" if self.space.hexagonal else f"{keys['g']}:edges"
                raise MeshlifeError(
                    f"The file's rule counts {self.space.sides} neighbours, but g={keys['g']} has 8. "
                    f"Write g={meant}, or name a rule too."
                )
            keys = {**law_fields(self.law, self.space), **keys}
        return self.moved(space, space.adopt(read_law(keys, space)))._replace(seed=keys.get("i", self.seed))
