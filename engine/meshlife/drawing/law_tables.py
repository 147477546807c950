"""A law in words and tables: its bands, what they mean for each degree, and how its gates choose a level."""

from collections.abc import Iterable, Sequence

from meshlife.drawing.markup import Markup, join, table, tag
from meshlife.laws.law import Law, usual_size
from meshlife.laws.rule import Band, Rule
from meshlife.running.inspection import reachable_counts


def runs(numbers: Iterable[int]) -> str:
    """As “0, 2–4”."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and number == spans[-1][1] + 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in spans) or "none"


def _bands(name: str, bands: Sequence[Band]) -> Markup:
    marks = (tag("i", style=f"left:{low / 10}%;width:{(high - low) / 10}%") for low, high in bands)
    text = ", ".join(f"{low}–{high}" for low, high in bands)
    return join(
        tag("dt", name), tag("dd", tag("span", marks, class_="band"), f"{text} ‰" if bands else "never")
    )


def rule_meaning(rule: Rule, degrees: Sequence[int]) -> Markup:
    """The rule's bands, and the counts that they come to on cells of each degree."""
    rows = ([f"{degree} sides", *map(runs, rule.counts(degree))] for degree in degrees)
    return join(
        tag("dl", _bands("Birth", rule.birth), _bands("Survival", rule.survival), class_="bands"),
        table(("A cell with", "is born on", "survives on"), rows, class_="compact")
        if len(degrees) > 1
        else None,
    )


def gate_sentences(law: Law, sides: int) -> list[str]:
    small, large = law.gates
    return [
        f"A cell stays at level 1 while at most {small.threshold} of the {usual_size(small.radius, sides)} cells "
        f"within radius {small.radius} are alive.",
        f"Past that, it takes level 3 if more than {large.threshold} of the {usual_size(large.radius, sides)} cells "
        f"within radius {large.radius} are alive, and otherwise level 2.",
    ]


def level_warnings(law: Law, sides: int, regular: bool) -> list[str]:
    """For each level, what the gates rule out; empty where they rule out nothing."""
    warnings = []
    for level, (rule, counts) in enumerate(zip(law.rules, reachable_counts(law, sides), strict=True), 1):
        chosen = {count for row in rule.counts(sides) for count in row}
        if not counts:
            warning = f"No cell can reach level {level} with these thresholds."
        elif len(counts) == sides + 1:
            warning = ""
        else:
            warning = f"A cell reaches level {level} only with {runs(counts)} living neighbours, so "
            if chosen.isdisjoint(counts):
                warning += f"none of its counts can fire: level {level} always gives a dead cell."
            else:
                warning += "the crossed-out counts never apply."
        irregular = " That is for neighbourhoods of the usual size; on this mesh some differ."
        warnings.append(warning + irregular if warning and not regular else warning)
    return warnings


def composition(law: Law, sides: int) -> Markup:
    """The five steps of a layered law, with its values."""
    small, large = law.gates
    first, second, third = (tag("code", rule.notation(sides)) for rule in law.rules)
    steps = (
        f"A cell counts who else is alive twice: out to radius {small.radius}, and out to radius {large.radius}.",
        (f"Quiet nearby, with {small.threshold} or fewer, it obeys level 1: ", first, "."),
        (
            f"Busier than that, but with {large.threshold} or fewer in the wider look, it obeys level 2: ",
            second,
            ".",
        ),
        (
            f"Crowded in both, with over {small.threshold} and over {large.threshold}, it obeys level 3: ",
            third,
            ".",
        ),
        "Its rule asks only about the cells that touch it. No cell moves until every cell has decided.",
    )
    return tag("ol", (tag("li", step) for step in steps))


def level_map(law: Law, sides: int) -> Markup:
    """Which level each possible pair of counts selects: the small count upwards, the large one to the right."""
    small, large = law.gates
    rows, columns = (usual_size(gate.radius, sides) + 1 for gate in law.gates)
    left, top, width, height = 40, 6, 268, 130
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
                y=top + height - (count + 1) * up,
                width=(end - begin) * across,
                height=0.92 * up,
                class_=f"level-{level}",
            )
            for level, begin, end in pieces
            if end > begin
        ]
    for count in sorted({0, small.threshold, rows - 1}):
        shapes.append(
            tag("text", count, x=left - 6, y=top + height - (count + 0.5) * up + 3, text_anchor="end")
        )
    for count in sorted({0, large.threshold, columns - 1}):
        shapes.append(
            tag("text", count, x=left + (count + 0.5) * across, y=top + height + 13, text_anchor="middle")
        )
    shapes += [
        tag("text", f"alive within radius {large.radius}", x=left + width / 2, y=166, text_anchor="middle"),
        tag(
            "text",
            f"within radius {small.radius}",
            transform="translate(11 71) rotate(-90)",
            text_anchor="middle",
        ),
    ]
    label = " ".join(gate_sentences(law, sides))
    return tag("svg", shapes, viewBox="0 0 320 170", role="img", aria_label=label, class_="chart")
