"""Small plots. The page's theme styles them by their classes. Only the lines of a law's states carry a colour."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from meshlife.drawing.markup import Content, Markup, join, tag
from meshlife.running.timeline import Sample

_WIDTH, _HEIGHT = 1000, 100  # of a strip, which stretches to its container
_CHART = (320, 170)
_MARGIN_LEFT, _MARGIN_TOP, _MARGIN_BOTTOM = 44, 16, 24


class Line(NamedTuple):
    """The number of cells in one state, at each sample."""

    counts: Sequence[int]
    colour: str


def _points(xs: Sequence[float], ys: Sequence[float], decimals: int = 1) -> str:
    return " ".join(f"{round(x, decimals):g},{round(y, decimals):g}" for x, y in zip(xs, ys, strict=True))


def _strip(label: str, *shapes: Markup) -> Markup:
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag(
        "svg", shapes, viewBox=box, preserveAspectRatio="none", role="img", aria_label=label, class_="strip"
    )


def _filled(points: str, right: float, class_: str) -> Markup:
    """The area below a line of points, which ends at `right`."""
    return tag("polygon", points=f"0,{_HEIGHT} {points} {right:.1f},{_HEIGHT}", class_=class_)


def series_plot(
    samples: Sequence[Sample], span: int, states: Sequence[Line] = (), decimals: int = 1
) -> Markup:
    """Plot activity and the population, or else each of the `states`, from generation 0 to `span`.

    All lines share one scale. A small plot can do without `decimals` in its coordinates, and is then lighter.
    """
    alive, changed = [each.population for each in samples], [each.changed for each in samples]
    top = 1.08 * max(1, *alive, *changed, *(max(line.counts) for line in states))
    xs = [_WIDTH * sample.generation / span for sample in samples]

    def points(counts: Sequence[int], first: int = 0) -> str:
        return _points(xs[first:], [_HEIGHT * (1 - count / top) for count in counts[first:]], decimals)

    activity = tag("polyline", points=points(changed, first=1), class_="activity-line")
    if states:
        lines = (
            tag("polyline", points=points(counts), stroke=colour, class_="state-line")
            for counts, colour in states
        )
        return _strip(f"Cells in each state, and activity, up to generation {span:,}", activity, *lines)
    population = points(alive)
    return _strip(
        f"Population and activity up to generation {span:,}",
        _filled(population, xs[-1], "population-area"),
        activity,
        tag("polyline", points=population, class_="population-line"),
    )


def levels_plot(samples: Sequence[Sample], span: int) -> Markup:
    """The share of cells at each level, stacked with the highest level at the bottom.

    On the plane these are shares of the living, whose number changes and may be 0.
    """
    xs = [_WIDTH * sample.generation / span for sample in samples]
    layers = []
    for level in range(len(samples[0].levels)):
        shares = [sum(sample.levels[level:]) / max(1, sum(sample.levels)) for sample in samples]
        points = _points(xs, [_HEIGHT * (1 - share) for share in shares])
        layers.append(_filled(points, xs[-1], f"level-{level + 1}"))
    return _strip(f"Share of cells at each level up to generation {span:,}", *layers)


def shares_plot(curves: Mapping[str, Mapping[int, float]], span: int, top: float) -> Markup:
    """Plot a line for each space. `curves` maps a line's colour to its share of cells at each generation."""
    lines = (
        tag(
            "polyline",
            points=_points(
                [_WIDTH * generation / span for generation in shares],
                [_HEIGHT * (1 - share / top) for share in shares.values()],
            ),
            style=f"stroke:{colour}",
        )
        for colour, shares in curves.items()
    )
    return _strip(f"Share of the cells of each space up to generation {span:,}", *lines)


def chart(label: str, *shapes: Markup) -> Markup:
    """A figure of 320 × 170 units. The label is for screen readers."""
    return tag(
        "svg", shapes, viewBox=f"0 0 {_CHART[0]} {_CHART[1]}", role="img", aria_label=label, class_="chart"
    )


def axis_label(text: Content, x: float, y: float, anchor: str = "middle") -> Markup:
    """Text in a chart. `anchor` says which part of it lies at `x`."""
    return tag("text", text, x=x, y=y, text_anchor=anchor)


def histogram(counts: Mapping[int, int], label: str) -> Markup:
    """A bar for each whole value from the lowest to the highest. Many bars get fewer labels."""
    values = range(min(counts) - 1, max(counts) + 2)
    step, floor = _CHART[0] / len(values), _CHART[1] - _MARGIN_BOTTOM
    every, most = -(-len(values) // 12), max(counts.values())
    shapes = [tag("line", x1=0, x2=_CHART[0], y1=floor, y2=floor, class_="axis")]
    for place, value in enumerate(values):
        count, middle = counts.get(value, 0), round((place + 0.5) * step, 1)
        height = round(max(1.0, (floor - _MARGIN_TOP) * count / most), 1) if count else 0
        width = round(min(0.8 * step, 48), 1)
        shapes.append(
            tag("rect", x=middle - width / 2, y=floor - height, width=width, height=height, class_="bar")
        )
        if place % every == 0:
            shapes.append(axis_label(value, middle, floor + 16))
        if count and every == 1:
            above = floor - height - 4
            shapes.append(tag("text", f"{count:,}", x=middle, y=above, text_anchor="middle", class_="value"))
    spoken = ", ".join(f"{count:,} with {value}" for value, count in sorted(counts.items()))
    return chart(f"{label}: {spoken}", *shapes)


def curve(values: Sequence[float], label: str, floor: float, *, x_axis: str) -> Markup:
    """Plot values against their index, which `x_axis` names. A dashed line marks their lower bound, `floor`."""
    top, bottom, right = max(values), _CHART[1] - _MARGIN_BOTTOM, _CHART[0] - 10
    last = max(1, len(values) - 1)
    xs = [_MARGIN_LEFT + (right - _MARGIN_LEFT) * index / last for index in range(len(values))]
    ys = [bottom - (bottom - _MARGIN_TOP) * (value - floor) / (top - floor) for value in values]
    dots = zip(xs, ys, strict=True) if len(values) <= 40 else ()
    return chart(
        f"{label}: from {values[0]:.4f} to {values[-1]:.4f}",
        tag("line", x1=_MARGIN_LEFT, x2=right, y1=bottom, y2=bottom, class_="axis floor"),
        tag("polyline", points=_points(xs, ys), class_="curve"),
        join(tag("circle", cx=round(x, 1), cy=round(y, 1), r=2.5, class_="dot") for x, y in dots),
        axis_label(f"{top:.3f}", _MARGIN_LEFT - 8, _MARGIN_TOP + 4, "end"),
        axis_label(f"{floor:.3f}", _MARGIN_LEFT - 8, bottom + 4, "end"),
        axis_label(0, _MARGIN_LEFT, bottom + 16),
        axis_label(x_axis, (_MARGIN_LEFT + right) / 2, bottom + 16),
        axis_label(len(values) - 1 or None, right, bottom + 16),
    )
