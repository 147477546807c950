"""Density Layers in words and pictures: its steps, what its gates rule out, and how they choose a level."""

from meshlife.base.wording import listed
from meshlife.drawing.markup import Markup, tag
from meshlife.drawing.plots import axis_label, chart
from meshlife.laws import DensityLayers
from meshlife.laws.law import Counting
from meshlife.laws.rule import usual_size


def level_warnings(law: DensityLayers, sides: int, regular: bool) -> list[str]:
    """For each level, a sentence on the counts that the gates rule out. It is empty if they rule out none."""
    warnings = []
    for level, (rule, counts) in enumerate(zip(law.rules, law.reachable_counts(sides), strict=True), 1):
        chosen = {count for row in rule.counts(sides) for count in row}
        if not counts:
            warning = f"No cell can reach level {level} with these thresholds."
        elif len(counts) == sides + 1:
            warning = ""
        else:
            warning = f"A cell reaches level {level} only with {listed(counts)} living neighbours, so "
            if chosen.isdisjoint(counts):
                warning += f"none of its counts can fire: level {level} always gives a dead cell."
            else:
                warning += "the crossed-out counts never apply."
        irregular = " That is for neighbourhoods of the usual size; in this space some differ."
        warnings.append(warning + irregular if warning and not regular else warning)
    return warnings


def composition(law: DensityLayers, counting: Counting) -> Markup:
    """The five steps of a layered law, with its values."""
    near, far = law.radii
    small, large = law.thresholds_in_words(counting)
    first, second, third = (tag("code", rule.notation(counting.sides)) for rule in law.rules)
    steps = (
        f"A cell counts who else is alive twice: out to radius {near}, and out to radius {far}.",
        (f"Quiet nearby, with at most {small} alive, it obeys level 1: ", first, "."),
        (f"Busier than that, but with at most {large} alive, it obeys level 2: ", second, "."),
        ("Crowded past both thresholds, it obeys level 3: ", third, "."),
        "Its rule asks only about the cells that touch it. No cell moves until every cell has decided.",
    )
    return tag("ol", (tag("li", step) for step in steps))


def level_map(law: DensityLayers, sides: int) -> Markup:
    """A chart of the level that each pair of counts selects, with the small count upwards and the large one across."""
    small, large = law.gates
    rows, columns = (usual_size(gate.radius, sides) + 1 for gate in law.gates)
    left, bottom, width, height = 40, 136, 268, 130
    across, up = width / columns, height / rows
    shapes = []
    for count in range(rows):
        first, last = count, count + columns - rows + 1
        split = min(max(large.threshold + 1, first), last)
        pieces = [(1, first, last)] if count <= small.threshold else [(2, first, split), (3, split, last)]
        shapes += [
            tag(
                "rect",
                x=left + begin * across,
                y=bottom - (count + 1) * up,
                width=(end - begin) * across,
                height=0.92 * up,
                class_=f"level-{level}",
            )
            for level, begin, end in pieces
            if end > begin
        ]
    for count in sorted({0, small.threshold, rows - 1}):
        shapes.append(axis_label(count, left - 6, bottom - (count + 0.5) * up + 3, "end"))
    for count in sorted({0, large.threshold, columns - 1}):
        shapes.append(axis_label(count, left + (count + 0.5) * across, bottom + 13))
    shapes += [
        axis_label(f"alive within radius {large.radius}", left + width / 2, 166),
        tag(
            "text",
            f"within radius {small.radius}",
            transform="translate(11 71) rotate(-90)",
            text_anchor="middle",
        ),
    ]
    return chart(" ".join(law.gate_sentences(Counting(sides, "regular"))), *shapes)
