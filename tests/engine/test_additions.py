"""A new space or a new law, in one small file, runs, measures, hunts and draws with no other change."""

from xml.etree import ElementTree

import numpy as np
import pytest

import oracles
from meshlife import Hunt, Run, Universe, identify, measure
from meshlife.base.jobs import finish
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.colouring import usual_colouring
from meshlife.drawing.reports import inspection_report
from meshlife.drawing.svg import field_svg
from meshlife.running.inspection import inspect
from meshlife.running.timeline import Timeline
from toys.law import Excitable
from toys.space import Bricks

LINKS = [
    "g=bricks:6&rule=B2/S23",
    "g=bricks:6&rule=B2/S3,B34/S1,B1/S45&rings=1,2&t=2,7",
    "g=bricks:6&rule=excitable",
    "g=12x9&rule=excitable",
    "m=a&n=80&r=2&rule=excitable",
]
links = pytest.mark.parametrize("link", LINKS)


def excited(states, neighbours):
    firing = [sum(states[other] == 1 for other in row) for row in neighbours]
    return [(min(count, 1), 2, 2 * (count > 1))[state] for state, count in zip(states, firing, strict=True)]


def step_of(universe):
    space, law = universe.space, universe.law
    neighbours = [space.neighbours(np.array([cell])).cells.tolist() for cell in range(space.size)]
    if isinstance(law, Excitable):
        return lambda states: excited(states, neighbours)
    rules = [(rule.birth, rule.survival) for rule in law.rules]
    return oracles.Automaton(neighbours.__getitem__, 6, rules, law.gates, exact=True).step


@links
def test_it_runs_and_measures_from_its_link(link):
    universe = Universe.from_link(link)
    assert universe.link == f"{link}&i=q0&d=180"
    film, step = [Run(universe).states.ravel().tolist()], step_of(universe)
    while film[-1] not in film[:-1] and len(film) <= 200:
        film.append(step(film[-1]))
    assert [each.states.ravel().tolist() for each, _ in zip(Run(universe), film, strict=False)] == film
    found, first = identify(universe, 200).measurement, film.index(film[-1])
    if found.kind != "extinct":
        assert (found.transient, found.period) == (
            (first, len(film) - 1 - first) if first < 200 else (None, None)
        )
    assert (found.kind == "extinct") == (not any(film[-1]))


@links
def test_it_is_hunted(link):
    result = Hunt(Universe.from_link(link), None, "transient", gens=40, tries=14).run()
    assert [each.measurement for each in result.tries] == [
        measure(each.universe, 40) for each in result.tries
    ]
    assert len({each.measurement for each in result.tries}) > 3


@links
def test_it_is_drawn_and_explained(link):
    universe = Universe.from_link(link)
    timeline = Timeline.at(universe, 2)
    classes, legend, _ = usual_colouring(timeline)
    paths = ElementTree.fromstring(field_svg(universe, 2)).findall(".//{*}path")
    assert {path.get("fill") for path in paths} == {legend[each].colour for each in classes}
    if isinstance(universe.space, Bricks):
        assert sum(path.get("d").count("M") for path in paths) == universe.space.size
    assert "Neighbourhood sizes" in finish(anatomy(universe))
    found = inspect(universe.space, universe.law, timeline.stepper.unpack(timeline.state), 7)
    assert found.next_state == Run(universe).step(3).states.ravel()[7]
    assert "Immediate neighbours" in inspection_report(universe, 7, found, None)


def test_the_new_law_runs_on_the_plane_as_on_a_torus_that_it_does_not_cross():
    plane, torus = (
        Run(Universe.from_link(f"g={g}&rule=excitable&start=patch:8")).step(9) for g in ("plane", "40x40")
    )
    assert plane.population > 20
    assert np.array_equal(plane.coordinates + 20, torus.coordinates)
