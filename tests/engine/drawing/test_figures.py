import re
from xml.etree import ElementTree

import numpy as np
import pytest

from meshlife import Law, Run, Universe, Voronoi
from meshlife.drawing import plots
from meshlife.drawing.colouring import DEAD
from meshlife.drawing.markup import table, tag
from meshlife.drawing.svg import field_svg
from meshlife.running.timeline import Sample, Timeline

HOSTILE = "\"'><script>alert(1)</script>&amp;]]>"


def elements(svg, name):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{name}")


def points(element):
    return [tuple(map(float, point.split(","))) for point in element.get("points").split()]


def test_text_stays_text_in_content_and_attributes():
    root = ElementTree.fromstring(tag("p", [HOSTILE, None, tag("b", 0)], title=HOSTILE, data_x=None))
    assert (root.text, root.attrib, [child.text for child in root]) == (HOSTILE, {"title": HOSTILE}, ["0"])
    assert list(ElementTree.fromstring(table([HOSTILE], [[HOSTILE, 2]])).itertext()) == [
        HOSTILE,
        HOSTILE,
        "2",
    ]


@pytest.mark.parametrize(
    ("seed", "shown"), [(HOSTILE, HOSTILE), ("a\x00\x1b\uffffz", "a\ufffd\ufffd\ufffdz")]
)
def test_any_seed_stays_text_in_a_well_formed_picture(seed, shown):
    root = ElementTree.fromstring(field_svg(Universe(Voronoi(seed, 64, 0), Law.parse("B3/S23", 6))))
    assert shown in root.get("aria-label")
    assert {element.tag.split("}")[1] for element in root.iter()} == {"svg", "rect", "g", "path"}


def test_labels_stay_text_in_plots():
    for svg in (plots.histogram({5: 1}, HOSTILE), plots.curve([2.0, 1.5], HOSTILE, 1, x_axis=HOSTILE)):
        assert ElementTree.fromstring(svg).get("aria-label").startswith(HOSTILE)
        assert not elements(svg, "script")


def test_a_large_grid_is_drawn_as_exactly_its_living_cells():
    universe, drawn = Universe.from_link("g=90x70"), np.zeros((70, 90), int)
    for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", field_svg(universe)):
        drawn[int(y), int(x) : int(x) + int(length)] += 1
    assert (drawn == Run(universe).cells).all()


@pytest.mark.parametrize("link", ["g=12x9", "g=hex:12x9", "g=hex:5x24", "n=64&r=0"])
def test_outlined_cells_cover_the_whole_picture_and_show_the_living_share(link):
    universe = Universe.from_link(f"{link}&d=400")
    svg = field_svg(universe)
    size = np.array(ElementTree.fromstring(svg).get("viewBox").split()[2:], float)
    probes, fills = np.random.default_rng(1).random((2000, 1, 2)) * size, np.full(2000, "", object)
    for path in elements(svg, "path"):
        for shape in path.get("d").split("z")[:-1]:
            corners = np.array(re.findall(r"-?\d+", shape), float).reshape(-1, 2).cumsum(axis=0)
            sides, towards = np.roll(corners, -1, axis=0) - corners, probes - corners
            inside = sides[:, 0] * towards[..., 1] - sides[:, 1] * towards[..., 0] >= -2 * np.hypot(*sides.T)
            fills[inside.all(axis=1)] = path.get("fill")
    assert (fills != "").all()
    assert (fills != DEAD).mean() == pytest.approx(Run(universe).cells.mean(), abs=0.12)


def test_a_series_is_drawn_in_proportion():
    svg = plots.series_plot([Sample(0, 80, 0, ()), Sample(5, 40, 20, ()), Sample(10, 0, 40, ())], 20)
    lines = {line.get("class"): points(line) for line in elements(svg, "polyline")}
    (_, full), (x, half), (_, none) = lines["population-line"]
    assert (x, half) == pytest.approx((250, (full + none) / 2), abs=0.1)
    assert lines["activity-line"][-1] == (500, half)


def test_levels_are_stacked_by_their_shares():
    svg = plots.levels_plot([Sample(0, 0, 0, (5, 3, 2))], 10)
    assert [points(layer)[1][1] for layer in elements(svg, "polygon")] == [0, 50, 80]


def test_bars_are_as_tall_as_their_counts():
    heights = [float(bar.get("height")) for bar in elements(plots.histogram({5: 10, 7: 40}, "Sides"), "rect")]
    assert [height / max(heights) for height in heights] == [0, 0.25, 0, 1, 0]


def test_an_empty_field_and_a_single_value_can_be_plotted():
    samples = Timeline.at(Universe.from_link("g=5x5&d=0")).samples
    assert points(elements(plots.series_plot(samples, 1), "polyline")[1]) == [(0, 100)]
    assert len(elements(plots.curve([0.3], "Energy", 0.16, x_axis="steps"), "circle")) == 1
