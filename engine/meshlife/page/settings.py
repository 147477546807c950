"""What the page's controls do to a universe. Each keeps as much of the rest as it can."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from meshlife.base.controls import values_with
from meshlife.base.errors import MeshlifeError, quoted
from meshlife.base.wording import numbers_in
from meshlife.laws import DensityLayers, IsotropicLaw, Law, PlainLaw, Rule, TableLaw
from meshlife.laws.arrangements import ARRANGEMENTS, arrangements_of
from meshlife.laws.rule import MAX_COUNT
from meshlife.laws.written.law import WrittenLaw
from meshlife.page import mixes
from meshlife.page.carrying import keeping_symmetry, with_law
from meshlife.page.control_names import (
    control_behind,
    control_value,
    naming,
    soup_controls,
    spark_controls,
    symmetry_controls,
)
from meshlife.page.grids import lattice_of
from meshlife.page.memory import WRITTEN_SLOT, Memory, law_slot
from meshlife.page.moving import moved_to, starting_law
from meshlife.page.side_effects import side_effects
from meshlife.spaces import Grid, Space, family_of, read_space
from meshlife.spaces.family import offered_families
from meshlife.universes.classics import CLASSICS
from meshlife.universes.query import read_query
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

_RULE_HAS_GONE = "That rule no longer applies, since the universe has changed."


class Adjustment(NamedTuple):
    """`remark` says what else has changed, and `memory` is for the next change."""

    universe: Universe
    remark: str
    memory: dict[str, str]


def _counts_in(text: str) -> list[int]:
    """The counts in a text such as “34–45, 50”. This is the inverse of `wording.listed`."""
    counts: list[int] = []
    items = re.findall(r"[^\s,;.]+", re.sub(r"\s*(?:[-–]|\.\.)\s*", "-", text))
    for item in [] if items == ["none"] else items:
        ends = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", item)
        if ends is None or not int(ends[1]) <= int(ends[2] or ends[1]) <= MAX_COUNT:
            raise MeshlifeError(
                f"{quoted(item)} is neither a count nor a rising range of counts up to {MAX_COUNT:,}. "
                "Type them as in 34–45, 50."
            )
        counts += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    return counts


def _fits_a_level(rule: Rule) -> bool:
    """Whether the rule could be one level of Density Layers."""
    return (rule.states, rule.radius) == (2, 1)


class UniverseChanges:
    """One public method for each kind of change, which returns the new universe.

    The page names the method and sends its arguments. `key` and `text` are a control and what was typed into it.
    `level` counts the law's rules from 0, and `row` is 0 for birth and 1 for survival.
    """

    def __init__(self, universe: Universe, memory: Memory) -> None:
        self._universe = universe
        self._memory = memory
        self._sides = universe.space.sides

    # The space

    def _moved(self, space: Space) -> Universe:
        return moved_to(self._universe, space, self._memory)

    def family(self, name: str) -> Universe:
        """Move to another family of spaces. Grids keep their size; otherwise the family's last used space returns."""
        old, earlier = self._universe.space, self._memory.recall(name)
        if name == family_of(old).name:
            return self._universe
        space = offered_families()[name].first(old)
        return self._moved(earlier.space if earlier and not (old.lattice and space.lattice) else space)

    def space(self, key: str, text: str) -> Universe:
        old = self._universe.space
        space = family_of(old).adjusted(old, key, text)
        if old.unbounded and isinstance(space, Grid) and (earlier := self._memory.recall("torus")):
            torus = lattice_of(earlier.space)
            space = replace(space, width=torus.columns, height=torus.rows)
        return self._moved(space)

    def move(self, link: str) -> Universe:
        """Move to the space of another link."""
        return self._moved(read_space(read_query(link)))

    # The law

    def _with_law(self, law: Law) -> Universe:
        return with_law(self._universe, law)

    def _rules(self, level: int) -> TableLaw:
        """The present law, or an error if it has no rule at this level."""
        law = self._universe.law
        if not isinstance(law, TableLaw) or level >= law.levels:
            raise MeshlifeError(_RULE_HAS_GONE)
        return law

    def law(self, key: str, text: str) -> Universe:
        law, counting = self._universe.law, self._universe.space.counting
        controls = law.controls(counting)
        if values_with(controls, key, text) == {control.key: control.value for control in controls}:
            return self._universe
        return self._with_law(law.adjusted(key, text, counting))

    def layered(self, layered: bool) -> Universe:
        """Switch between one rule and Density Layers.

        A rule that the visitor chose becomes level 1, or comes from it, unless it has dying states, a radius or
        letters.
        """
        space, old = self._universe.space, self._universe.law
        if isinstance(old, TableLaw | IsotropicLaw) and layered == (old.levels > 1):
            return self._universe
        earlier = self._memory.recall(law_slot(space, DensityLayers.levels if layered else 1))
        law = earlier.law if earlier else starting_law(space, layered)
        if not (isinstance(old, TableLaw) and isinstance(law, TableLaw)):
            return self._with_law(law)
        rule, replaced = old.rules[0].in_counts(self._sides), law.rules[0]
        is_own = old != starting_law(space, not layered)
        fits = _fits_a_level(rule) and _fits_a_level(replaced) and rule.exact == replaced.exact
        if is_own and fits and rule != replaced.in_counts(self._sides):
            law = law.with_rule(0, rule) if layered else PlainLaw((rule,))
        return self._with_law(law)

    def written(self) -> Universe:
        """Switch to the written law that was put aside last, or else to the present law's written form."""
        law = self._universe.law
        earlier = None if law.as_transitions else self._memory.recall(WRITTEN_SLOT)
        return self.write((earlier.law if earlier else law).text)

    def write(self, text: str) -> Universe:
        return self._with_law(WrittenLaw(text))

    def parameter(self, key: str, text: str) -> Universe:
        return self._with_law(self._universe.law.with_parameters(**{key: text}))

    def _rows(self, level: int) -> list[set[int]]:
        """The counts for birth and for survival at one level."""
        return [set(numbers_in(row)) for row in self._rules(level).rules[level].spelling(self._sides)[:2]]

    def _with_row(self, level: int, row: int, counts: Collection[int]) -> Universe:
        """Give one row other counts. The other row keeps its band exactly, if a link can still name the rule."""
        law, rows = self._rules(level), self._rows(level)
        if set(counts) == rows[row]:
            return self._universe
        old, rows[row] = law.rules[level], set(counts)
        rule = old.with_counts(rows[0], rows[1], self._sides)
        if law.levels == 1 and old.is_one_band_each and rule.is_one_band_each:
            rule = Rule(old.birth, rule.survival) if row else Rule(rule.birth, old.survival)
        return self._with_law(law.with_rule(level, rule))

    def _toggled(self, row: int, names: frozenset[str]) -> Universe:
        law = IsotropicLaw.of(self._universe.law, self._universe.space.counting)
        if law is None or not names <= ARRANGEMENTS.keys():
            raise MeshlifeError(_RULE_HAS_GONE)
        return self._with_law(law.toggled(row, names))

    def arrangement(self, row: int, letters: str) -> Universe:
        """Tick or untick one arrangement of neighbours, such as 2i."""
        return self._toggled(row, frozenset([letters]))

    def toggle(self, level: int, row: int, count: int) -> Universe:
        """Tick or untick one count, unless it is the last in its row."""
        if isinstance(self._universe.law, IsotropicLaw) and not level:
            return self._toggled(row, arrangements_of(count))
        counts = self._rows(level)[row] ^ {count}
        return self._with_row(level, row, counts) if counts else self._universe

    def counts(self, level: int, row: int, text: str) -> Universe:
        """Set a whole row from typed counts and ranges."""
        return self._with_row(level, row, _counts_in(text))

    def rule(self, level: int, text: str) -> Universe:
        """Set one level from a typed rule, such as B3/S23."""
        if ":" in text or text.rstrip().lower().endswith(("h", "v")):
            raise MeshlifeError(
                "Type the counts alone, as in B3/S23. The kind of grid and its size are under Space."
            )
        law, counting = self._universe.law, self._universe.space.counting
        if law.levels == 1 and (lettered := IsotropicLaw.read({"rule": text}, counting)):
            return self._with_law(lettered)
        sides = None if counting.meaning == "exact" else self._sides
        if isinstance(law, IsotropicLaw) and not level:
            return self._with_law(PlainLaw((Rule.parse(text, sides),)))
        return self._with_law(self._rules(level).with_rule(level, Rule.parse(text, sides)))

    def roll_law(self, seed: str) -> Universe:
        return self._with_law(self._universe.law.rolled(f"law:{seed}", 0, self._sides))

    def borrow(self, link: str) -> Universe:
        """Take the law and the start of another link, and keep this space."""
        other = Universe.from_link(link)
        return keeping_symmetry(self._universe.space, other.law, other.start)

    # The start

    def _with_start(self, start: Start) -> Universe:
        return keeping_symmetry(self._universe.space, self._universe.law, start)

    def start(self, kind: str, keep: bool = False) -> Universe:
        """Choose a kind of start. A classic pattern brings its own grid and law, unless these are to be kept."""
        if keep or kind not in CLASSICS:
            return self._with_start(self._memory.start(kind))
        return Universe.from_link(f"{CLASSICS[kind].home}&start={kind}")

    def start_from(self, table: str, heading: str) -> Universe:
        """Start from the states in one property of the table that came with the space."""
        from meshlife.spaces.own.table import Table  # Imported late, so that the page starts sooner.

        return self._universe.with_table(Table.from_text(table), heading)

    def clear(self) -> Universe:
        return replace(self._universe, start=replace(self._memory.start("empty"), spark=0))

    def soup(self, key: str, text: str) -> Universe:
        """Set the seed or the density. A start that does not use it becomes a soup, unless chance uses the seed."""
        universe, soup = self._universe, self._memory.start("soup")
        old, values = universe.start, values_with(soup_controls(soup, universe.law), key, text)
        if key == "i" and universe.law.chances and not old.uses_seed:
            return replace(universe, start=replace(old, seed=values["i"]))
        kind = old.kind if (old.uses_seed if key == "i" else old.uses_density) else "soup"
        return self._with_start(replace(soup, seed=values["i"], density=int(values["d"]), kind=kind))

    def symmetry(self, key: str, text: str) -> Universe:
        name = values_with(symmetry_controls(self._universe), key, text)[key]
        return self._with_start(replace(self._universe.start, symmetry=name, flips=b""))

    def _with_mix(self, mix: tuple[int, ...]) -> Universe:
        return replace(self._universe, start=replace(self._universe.start, mix=mix, flips=b""))

    def share(self, key: str, text: str) -> Universe:
        """Set one named state's share of a soup, in per cent."""
        return self._with_mix(mixes.mix_with_share(self._universe.start, self._universe.law, key, text))

    def even_mix(self) -> Universe:
        return self._with_mix(mixes.even_mix(self._universe.law))

    def spark(self, key: str, text: str) -> Universe:
        universe = self._universe
        spark = int(values_with(spark_controls(universe), key, text)[key])
        return replace(universe, start=replace(universe.start, spark=spark, flips=b""))


def apply(
    universe: Universe, name: str, values: Mapping[str, object], links: Mapping[str, str]
) -> Adjustment:
    """Call a method of `UniverseChanges`. `links` is the memory that the last change returned.

    A control that is set back to an earlier value brings back exactly the universe that had that value.
    """
    memory, control = Memory(links, universe), control_behind(universe, name, values)
    with naming(control):
        changed: Universe = getattr(UniverseChanges(universe, memory), name)(**values)
    shown = control_value(changed, name, values)
    if shown not in {None, control_value(universe, name, values)}:
        trail = (each for each in memory.trail(control) if control_value(each, name, values) == shown)
        if earlier := next(trail, None):
            changed = earlier
        else:
            memory.note_step(control, changed)
    remark = side_effects(universe, changed, name, values)
    if name == "toggle" and changed == universe:
        remark = "A row keeps its last count. To empty it, type the rule, as in B2/S."
    return Adjustment(changed, remark, memory.links)
