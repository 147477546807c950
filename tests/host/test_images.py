from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from scipy.spatial import KDTree

from meshlife import Run, Universe
from meshlife.drawing.colouring import DEAD, usual_colouring
from meshlife.running.timeline import Timeline

LINKS = [
    "n=64&r=0&d=400",
    "g=11x7&d=400",
    "g=hex:9x7&rule=B2/S34&d=400",
    "g=hex:6x20&rule=B2/S34&d=400",
    "g=12x12&rule=B38/S23,B23/S012,B278/S468&rings=1,2&t=4,13&d=600",
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_each_pixel_has_the_colour_of_the_nearest_cell_round_the_torus(meshlife, link, name):
    assert meshlife("run", link, "--gens", 2, "--scale", 30, "--out", name).status == 0
    pixels = np.asarray(ImageSequence.all_frames(Image.open(name))[-1].convert("RGB"))
    universe = Universe.from_link(link)
    space, (width, height) = universe.space, universe.space.geometry.extent
    classes, legend, _ = usual_colouring(Timeline.at(universe, 2))
    colours = np.array([ImageColor.getrgb(swatch.colour) for swatch in legend])[classes]

    laps = product(range(-3, 4), range(-1, 2))
    twist = -space.height / 2 if "hex" in link else 0
    sites = space.geometry.centres_of(np.arange(space.size))
    centres = [sites + np.array([x * width + y * twist, y * height]) for x, y in laps]
    rows, columns = np.indices(pixels.shape[:2]) + 0.5
    points = np.stack([columns * width / pixels.shape[1], rows * height / pixels.shape[0]], axis=-1)
    distances, nearest = KDTree(np.concatenate(centres)).query(points, 2)
    off_the_outline = distances[..., 1] - distances[..., 0] > 5 * width / pixels.shape[1]
    assert off_the_outline.mean() > 0.4
    assert np.array_equal(pixels[off_the_outline], colours[nearest[..., 0] % space.size][off_the_outline])


def test_at_scale_1_a_grid_has_a_pixel_for_each_cell(meshlife):
    meshlife("run", "g=130x70", "--scale", 1, "--out", "a.png")
    lit = (np.asarray(Image.open("a.png").convert("RGB")) != ImageColor.getrgb(DEAD)).any(axis=2)
    assert np.array_equal(lit, Run(Universe.from_link("g=130x70")).cells)


def test_a_gif_shows_the_generations_that_lead_up_to_the_last(meshlife):
    command = ("run", "g=16x16&start=glider", "--scale", 3)
    meshlife(*command, "--gens", "20", "--every", "3", "--frames", "4", "--fps", "20", "--out", "a.gif")
    frames = ImageSequence.all_frames(Image.open("a.gif"))
    for frame, generation in zip(frames, (11, 14, 17, 20), strict=True):
        meshlife(*command, "--gens", generation, "--out", "a.png", "--overwrite")
        assert frame.convert("RGB").tobytes() == Image.open("a.png").convert("RGB").tobytes()
        assert frame.info["duration"] == 50


def test_a_seed_stays_text_in_an_svg(meshlife):
    meshlife("run", "m=%22%3E%3Cb%3E%01&n=64", "--scale", 10, "--out", "a.svg")
    svg = ElementTree.parse("a.svg").getroot()
    assert '"><b>' in svg.get("aria-label")
    assert svg.get("width") == "80"


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_a_picture_has_the_view_that_its_link_names(meshlife, name):
    meshlife("run", "g=9x9&start=blinker&view=change&at=4", "--scale", 1, "--out", name)
    pixels = np.asarray(ImageSequence.all_frames(Image.open(name))[-1].convert("RGB"))
    # The four tips change at every step, alive or not, and the middle never does.
    tips = {tuple(pixels[place]) for place in ((3, 4), (5, 4), (4, 3), (4, 5))}
    assert len(tips) == 1
    assert not tips & {tuple(pixels[4, 4]), tuple(pixels[0, 0])}
