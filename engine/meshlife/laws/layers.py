"""Density Layers: three rules, and two gates by which a cell's surroundings choose among them."""

from dataclasses import replace
from typing import NamedTuple, Self

from meshlife.base.arrays import Indices
from meshlife.base.controls import Control, values_with
from meshlife.base.errors import MeshlifeError, quoted, require_whole
from meshlife.base.keys import Keys, whole_numbers
from meshlife.laws import rolls
from meshlife.laws.inputs import Count, Input, Readings
from meshlife.laws.law import MAX_RADIUS, Counting, Law
from meshlife.laws.plain import read_rules
from meshlife.laws.rule import Rule, usual_size
from meshlife.laws.spelling import split_rules
from meshlife.laws.table import TableLaw

# For each usual number of sides, this has the rules and the thresholds for the radii 1 and 2.
_STARTING = {
    21: ("B2/S12345,B234/S345,B4/S34", (4, 22)),
    18: ("B3/S123,B3/S2345,B23/S01", (3, 13)),
    16: ("B38/S345,B4/S012345,B3/S2-3.13", (4, 12)),
    14: ("B3-5.10/S12345,B2/S124,B23/S25", (3, 14)),
    12: ("B46/S234,B123/S013,B3/S34", (2, 9)),
    11: ("B345/S345,B3.11/S2-5.10,B2/S34", (2, 15)),
    10: ("B345/S345,B3.10/S23459,B2/S34", (2, 14)),
    9: ("B4/S123,B35/S012345,B234/S2345", (2, 13)),
    8: ("B38/S23,B23/S012,B278/S468", (4, 13)),
    7: ("B4/S01234,B2/S345,B2/S234", (1, 10)),
    6: ("B456/S01234,B345/S123,B2/S3", (1, 7)),
    5: ("B234/S24,B2/S123,B3/S35", (1, 9)),
    4: ("B3/S123,B23/S12,B1/S4", (1, 6)),
    3: ("B2/S01,B13/S013,B1/S23", (0, 5)),
}
_GATE_NAMES = (("Small", "First"), ("Large", "Second"))


class Gate(NamedTuple):
    """A cell passes it when more than `threshold` cells are alive within `radius` steps.

    Where counts are shares, the threshold is scaled to the size of each cell's neighbourhood.
    """

    radius: int
    threshold: int


class DensityLayers(TableLaw):
    levels = 3
    gates: tuple[Gate, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        gates = tuple(
            Gate(require_whole("A radius in rings", radius, 1, MAX_RADIUS), threshold)
            for radius, threshold in self.gates
        )
        object.__setattr__(self, "gates", gates)
        if self.radii[0] >= self.radii[1]:
            raise MeshlifeError(
                f"rings is {quoted(self._gate_fields['rings'])}, but the first radius must be the smaller."
            )
        if any(rule.states > 2 or rule.radius > 1 for rule in self.rules):
            raise MeshlifeError(
                "The three rules of a layered law have two states and radius 1: leave out /C and /R."
            )
        if len({rule.exact for rule in self.rules}) > 1:
            raise MeshlifeError("Of the three rules of a layered law, all end in /exact or none does.")

    @classmethod
    def starting(cls, sides: int) -> Law:
        """A lively composition for cells with so many sides."""
        rules, thresholds = _STARTING[max(known for known in _STARTING if known <= sides)]
        return Law.parse(rules, sides, (1, 2), thresholds)

    @property
    def radii(self) -> tuple[int, ...]:
        return tuple(gate.radius for gate in self.gates)

    def needed(self, level: int, sizes: Indices) -> Indices:
        radius, threshold = self.gates[level]
        if self.exact:
            return 0 * sizes + threshold + 1
        assert self.sides, "only a law that is fitted to a space can run"
        return threshold * sizes // usual_size(radius, self.sides) + 1

    def _comparison(self, level: int, count: Count) -> str:
        """One gate's test at one cell, in the inspector's words."""
        (radius, threshold), alive, size = self.gates[level], count.found[0], count.sizes[0]
        usual = size if self.exact else usual_size(radius, self.sides or 0)
        test = f"{alive} > {threshold}" if size == usual else f"{alive}/{size} > {threshold}/{usual}"
        return f"{test}: {'passed' if alive >= self.needed(level, count.sizes)[0] else 'not passed'}"

    def explain(self, own: int, readings: Readings) -> list[tuple[str, str]]:
        level = int(self.levels_of(readings)[0])
        facts = super().explain(own, Readings({Input(): readings.living()}))
        for gate, (radius, (size, order)) in enumerate(zip(self.radii, _GATE_NAMES, strict=True)):
            count, moot = readings.living(radius), " · first gate required" * (gate > level)
            facts += [
                (f"{size} neighbourhood", f"{count.found[0]} / {count.sizes[0]} · radius {radius}"),
                (f"{order} gate", self._comparison(gate, count) + moot),
            ]
        rule = self.rules[level].notation(self.sides or 0)
        return [*facts, ("Rule", f"level {level + 1} · {rule} · {self._verdict(own, readings)}")]

    def _written_gates(self) -> tuple[list[str], list[list[str]]]:
        parameters, tests, sides = [], [], self.sides or self.counted_on
        if not (self.exact or sides):
            raise MeshlifeError(
                "Thresholds in shares have a written form only on a space. Take a universe's law."
            )
        for name, (radius, threshold) in zip(("first", "second"), self.gates, strict=True):
            usual = usual_size(radius, sides or 8)
            parameters.append(f"{name} = {threshold} from 0 to {max(usual, threshold)}")
            in_shares = f"alive({radius}) / neighbours({radius}) {{}} {name} / {usual}"
            tests.append(f"alive({radius}) {{}} {name}" if self.exact or self._sides_if_alike else in_shares)
        (low, lower), (high, higher) = ([test.format(sign) for test in tests] for sign in ("<=", ">"))
        return parameters, [[low], [high, lower], [high, higher]]

    def reachable_counts(self, sides: int) -> list[range]:
        # Beyond the immediate neighbours, the outer cells can add anything from none to all of them.
        first, second = (gate.threshold for gate in self.gates)
        past_first, past_second = (
            max(0, threshold + 1 - (usual_size(radius, sides) - sides)) for radius, threshold in self.gates
        )
        return [
            range(min(first, sides) + 1),
            range(past_first, min(second, sides) + 1) if first < second else range(0),
            range(max(past_first, past_second), sides + 1),
        ]

    @classmethod
    def read(cls, keys: Keys, counting: Counting) -> Law | None:
        if len(split_rules(keys.get("rule", ""))) != cls.levels:
            return None
        for key in ("rings", "t"):
            if key not in keys:
                raise MeshlifeError(
                    f"rule is {quoted(keys['rule'])}, and three rules need rings and t; {key} is missing."
                )
        rings = whole_numbers(keys, "rings", "#,#", f"two radii from 1 to {MAX_RADIUS}, such as 1,2")
        thresholds = whole_numbers(keys, "t", "#,#", "two thresholds, such as 4,13")
        return cls(read_rules(keys, counting), tuple(map(Gate, rings, thresholds)))

    @property
    def _gate_fields(self) -> dict[str, str]:
        rings, thresholds = (",".join(map(str, row)) for row in zip(*self.gates, strict=True))
        return {"rings": rings, "t": thresholds}

    def link_fields(self, counting: Counting) -> dict[str, str]:
        return super().link_fields(counting) | self._gate_fields

    def name(self, sides: int | None) -> str:
        return "{} rings={rings} t={t}".format(super().name(sides), **self._gate_fields)

    def fitted(self, counting: Counting) -> Self:
        for radius, threshold in self.gates:
            size = usual_size(radius, counting.sides)
            require_whole(f"The threshold in t for radius {radius}", threshold, 0, size)
        return super().fitted(counting)

    def thresholds_in_words(self, counting: Counting) -> list[str]:
        """A phrase for each gate's threshold: a count or, where counts stand for shares, a share."""
        wording = {
            "regular": "{} of the {} cells",
            "shares": "{}/{} of the cells",
            "exact": "{} of the cells",
        }
        return [
            wording[self.meaning(counting)].format(threshold, usual_size(radius, counting.sides))
            + f" within radius {radius}"
            for radius, threshold in self.gates
        ]

    def gate_sentences(self, counting: Counting) -> list[str]:
        small, large = self.thresholds_in_words(counting)
        return [
            f"A cell stays at level 1 while at most {small} are alive.",
            f"Past that, it takes level 3 if more than {large} are alive, and otherwise level 2.",
        ]

    def controls(self, counting: Counting) -> list[Control]:
        controls, sentences = [], self.gate_sentences(counting)
        for gate, (radius, threshold) in enumerate(self.gates):
            size, order = _GATE_NAMES[gate]
            narrowest, widest, most = 1 + gate, MAX_RADIUS - 1 + gate, usual_size(radius, counting.sides)
            label, hint = f"{order} threshold", sentences[gate]
            controls += [
                Control(f"radius{gate}", f"{size} radius", "slider", str(radius), narrowest, widest),
                Control(f"threshold{gate}", label, "slider", str(threshold), 0, most, hint=hint),
            ]
        return controls + self._exactness(counting)

    def adjusted(self, key: str, text: str, counting: Counting) -> Law:
        """When one radius moves, the other gives way if it must, and each threshold keeps its share."""
        values, sides = values_with(self.controls(counting), key, text), counting.sides
        if key == "exact":
            spellings = (rule.spelling(sides)._replace(exact=values[key] == "1") for rule in self.rules)
            return replace(self, rules=tuple(Rule.from_spelling(each, sides) for each in spellings))
        small, large = int(values["radius0"]), int(values["radius1"])
        radii = (small, max(large, small + 1)) if key == "radius0" else (min(small, large - 1), large)
        gates = []
        for gate, (old, new) in enumerate(zip(self.radii, radii, strict=True)):
            threshold = int(values[f"threshold{gate}"])
            gates.append(Gate(new, round(threshold * usual_size(new, sides) / usual_size(old, sides))))
        return replace(self, gates=tuple(gates))

    def rolled(self, stream: str, roll: int, sides: int) -> Law:
        draws = rolls.draws_of(stream, roll)
        rules = tuple(rolls.roll_rule(draws, level, rule, sides) for level, rule in enumerate(self.rules))
        # Thresholds near either end would leave a level almost unused.
        gates = tuple(
            Gate(radius, int((0.15 + 0.5 * draw) * usual_size(radius, sides)))
            for radius, draw in zip(self.radii, draws[1:], strict=False)
        )
        return DensityLayers(rules, gates)
