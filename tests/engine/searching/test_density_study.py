from statistics import mean, stdev
from xml.etree import ElementTree

import pytest

from meshlife import Universe, measure
from meshlife.base.jobs import finish
from meshlife.drawing.error_bars import error_bars
from meshlife.searching.density_study import Estimate, studying


def test_a_study_is_the_mean_and_standard_error_of_the_soups_that_settle_inside_the_rim():
    link = "g=rhombs:400&start=patch:12"
    study, left_out = finish(studying(Universe.from_link(link), (200, 500), 30, 60)), 0
    for first, density in ((0, 200), (30, 500)):
        results = [measure(Universe.from_link(f"{link}&d={density}&i=q0~{first + k}"), 60) for k in range(30)]
        kept = [each for each in results if each.kind != "unsettled" and not each.reached_rim]
        left_out += 30 - len(kept)
        for found, values in (
            (study.lifetimes, [each.transient for each in kept]),
            (study.ashes, [each.ash for each in kept]),
        ):
            assert found[density] == pytest.approx((mean(values), stdev(values) / len(values) ** 0.5))
    assert study.left_out == left_out > 0


def test_error_bars_stand_at_their_density_and_span_their_error():
    chart = ElementTree.fromstring(
        error_bars({0: Estimate(0, 0), 250: Estimate(20, 10), 1000: Estimate(40, 0)}, "Ash")
    )
    (left, floor), _, (right, top) = (
        [float(dot.get(key)) for key in ("cx", "cy")] for dot in chart.findall("circle")
    )
    bar = [float(chart.findall("line")[2].get(key)) for key in ("x1", "y1", "y2")]
    assert bar == pytest.approx(
        [left + (right - left) / 4, *(floor + (top - floor) * share for share in (0.25, 0.75))], abs=0.1
    )
    assert {"0", "20", "40"} < {text.text for text in chart.findall("text")}
