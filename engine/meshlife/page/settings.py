"""What the page's controls do to a universe. Each change gives a new universe, and perhaps a remark."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace as _replace
from typing import Any, NamedTuple

from meshlife.base.errors import MeshlifeError, blaming
from meshlife.laws import Gate, Law, dice
from meshlife.laws.rule import Rule, usual_size
from meshlife.page.editing import recentred
from meshlife.spaces import Grid, Space
from meshlife.universes import links
from meshlife.universes.classics import CLASSICS
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

replace: Any = _replace  # INTERIM
_SPACES = {"voronoi": {}, "square": {"g": "160x160"}, "hexagonal": {"g": "hex:96x110"}}
_LABELS = {
    "m": "Mesh seed",
    "n": "Sites",
    "r": "Relaxation",
    "i": "Soup seed",
    "d": "Density",
    "w": "Width",
    "h": "height",
}
_PLAIN_RULES = {"voronoi": "B345/S1234", "square": "B3/S23", "hexagonal": "B2/S34"}
_COMPOSITIONS = {
    8: Law.parse("B38/S23,B23/S012,B278/S468", 8, (1, 2), (4, 13)),
    6: Law.parse("B456/S01234,B345/S123,B2/S3", 6, (1, 2), (1, 7)),
}

DENSITY_LAYERS = Universe(Grid(), _COMPOSITIONS[8], Start(density=400))


class Changed(NamedTuple):
    universe: Universe
    remark: str = ""


def space_kind(space: Space) -> str:
    return ("hexagonal" if space.hexagonal else "square") if isinstance(space, Grid) else "voronoi"


def _starting_law(space: Space, layered: bool) -> Law:
    return _COMPOSITIONS[space.sides] if layered else Law.parse(_PLAIN_RULES[space_kind(space)], space.sides)


def _moved(universe: Universe, space: Space) -> Changed:
    """The same law and start on another space, as far as they carry over."""
    old, law, start, remarks = universe.space, universe.law, universe.start, []
    if space.sides != old.sides:
        law = _starting_law(space, layered=bool(law.gates))
    if (law := space.adopt(law)) != universe.law:
        remarks.append(
            f"Cells here count {space.sides} neighbours, so the law is now {law.notation(space.sides)}."
        )
    if start.kind in CLASSICS and not isinstance(space, Grid):
        start = Start(flips=start.flips)
        remarks.append("Patterns need a grid, so this starts from a soup.")
    if not start.flips or space.shape == old.shape:
        return Changed(Universe(space, law, start), " ".join(remarks))
    moved = Universe(space, law, replace(start, flips=b""))
    if isinstance(old, Grid) and isinstance(space, Grid) and not start.uses_seed:
        moved = moved.with_cells(recentred(start.field(old, law).values.view(bool).reshape(old.shape), space))
    return Changed(moved, " ".join(remarks))


def _with_rule(universe: Universe, level: int, rule: Rule) -> Changed:
    rules = [rule if place == level else old for place, old in enumerate(universe.law.rules)]
    return Changed(replace(universe, law=replace(universe.law, rules=tuple(rules))))


@contextmanager
def _typed(values: Mapping[str, str]) -> Iterator[None]:
    """Errors name the page's field. In a link an empty value means the default; in a form it is a slip."""
    with blaming(" and ".join(_LABELS[key] for key in values)):
        if not all(values.values()):
            raise MeshlifeError("Type a value.")
        yield


class Changes:
    """One method for each kind of change. The page names the method, and sends its arguments."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self._sides = universe.space.sides

    def _with_law(self, law: Law) -> Changed:
        return Changed(replace(self._universe, law=law))

    def space(self, kind: str) -> Changed:
        old, space = self._universe.space, links.read_space(_SPACES[kind])
        if isinstance(old, Grid) and isinstance(space, Grid):
            space = replace(old, hexagonal=space.hexagonal)
        return _moved(self._universe, space)

    def mesh(self, **values: str) -> Changed:
        old = self._universe.space
        kept = old.link_fields() if space_kind(old) == "voronoi" else {}
        with _typed(values):
            space = links.read_space({**kept, **values})
        return _moved(self._universe, space)

    def grid(self, width: str, height: str) -> Changed:
        prefix = "hex:" if space_kind(self._universe.space) == "hexagonal" else ""
        with _typed({"w": width, "h": height}):
            space = links.read_space({"g": f"{prefix}{width}x{height}"})
        return _moved(self._universe, space)

    def layered(self, layered: bool) -> Changed:
        """A rule of the visitor's own goes along, as level 1 or from it."""
        space, old = self._universe.space, self._universe.law
        law = _starting_law(space, layered)
        if old == _starting_law(space, layered=bool(old.gates)):
            return self._with_law(law)
        return self._with_law(replace(law, rules=(old.rules[0].in_counts(self._sides), *law.rules[1:])))

    def toggle(self, level: int, row: int, count: int) -> Changed:
        counts = [set(each) for each in self._universe.law.rules[level].counts(self._sides)]
        counts[row] ^= {count}
        if not counts[row]:
            return Changed(
                self._universe, "A row keeps its last count. To empty it, type the rule, as in B2/S."
            )
        return _with_rule(self._universe, level, Rule.from_counts(counts[0], counts[1], self._sides))

    def rule(self, level: int, text: str) -> Changed:
        if ":" in text or text.rstrip().lower().endswith("h"):
            raise MeshlifeError(
                "Type the counts alone, as in B3/S23. The kind of grid and its size are under Space."
            )
        return _with_rule(self._universe, level, Rule.parse(text, self._sides))

    def radius(self, gate: int, radius: int) -> Changed:
        """The other radius gives way if it must, and each threshold keeps its share."""
        old, sides = self._universe.law.gates, self._sides
        radii = (
            (radius, max(old[1].radius, radius + 1))
            if gate == 0
            else (min(old[0].radius, radius - 1), radius)
        )
        gates = tuple(
            Gate(new, round(each.threshold * usual_size(new, sides) / usual_size(each.radius, sides)))
            for each, new in zip(old, radii, strict=True)
        )
        return self._with_law(replace(self._universe.law, gates=gates))

    def threshold(self, gate: int, threshold: int) -> Changed:
        gates = list(self._universe.law.gates)
        gates[gate] = Gate(gates[gate].radius, threshold)
        return self._with_law(replace(self._universe.law, gates=tuple(gates)))

    def roll_law(self, seed: str) -> Changed:
        return self._with_law(dice.roll_law(f"law:{seed}", 0, self._sides, self._universe.law.radii))

    def borrow(self, link: str) -> Changed:
        """The law and start of another universe, on this space."""
        return Changed(replace(Universe.from_link(link), space=self._universe.space))

    def start(self, kind: str) -> Changed:
        old = self._universe.start
        return Changed(replace(self._universe, start=Start(old.seed, old.density, kind)))

    def soup(self, **values: str) -> Changed:
        old = self._universe.start
        kind = old.kind if old.uses_seed and "d" not in values else "soup"
        with _typed(values):
            start = links.read_start(
                links.start_fields(Start(old.seed, old.density, kind)) | values, self._universe.space
            )
        return Changed(replace(self._universe, start=start))


def apply(universe: Universe, name: str, arguments: Mapping[str, Any]) -> Changed:
    changed: Changed = getattr(Changes(universe), name)(**arguments)
    if universe.start.flips and not changed.universe.start.flips:
        return changed._replace(
            remark=f"{changed.remark} The drawing is left behind; Undo brings it back.".lstrip()
        )
    return changed
