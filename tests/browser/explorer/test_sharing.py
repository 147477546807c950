"""Links, and files in and out."""

import csv
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from meshlife import Run, Universe
from meshlife.formats.collection import read_collection
from meshlife.formats.patterns import pattern_universe
from visitor import BLANK, LOOM, STORM, Visitor, eventually, living

GLIDER = "#N Glider\r\nx = 3, y = 3, rule = B3/S23:T30,20\r\nbo$2bo$3o!\r\n"


def lit_cells(image, space):
    pixels = np.array(image.convert("RGB")).max(axis=2)
    x, y = (space.centres() * image.width / space.extent[0]).astype(int).T
    return np.flatnonzero(pixels[y, x] > 128).tolist()


def test_a_copied_link_opens_the_same_generation_and_the_embed_code_a_compact_view(
    new_page, site, serve, tmp_path
):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")
    visitor = Visitor(page, serve(site).url).visit(LOOM)
    visitor.press("Step", "Step", "Share")
    visitor.labelled("Open at the generation on screen").check()
    expect(visitor.labelled("Link")).to_have_value(re.compile("at=2$"))
    visitor.press("Copy link")
    expect(visitor.remark).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{visitor.url}?{LOOM}&at=2"

    page.set_content(visitor.labelled("Embed code").input_value())
    frame = page.frame_locator("iframe")
    expect(frame.get_by_test_id("population")).to_have_text(str(len(living(LOOM, 2))))
    expect(frame.get_by_role("link", name="Open in meshlife")).to_be_visible()
    expect(frame.get_by_role("tab")).to_have_count(0)


def test_a_refused_clipboard_leaves_the_link_selected(visitor):
    visitor.page.add_init_script("navigator.clipboard.writeText = () => Promise.reject(new Error('no'))")
    visitor.visit(LOOM).press("Share", "Copy link")
    expect(visitor.page.locator("#copy-text")).to_be_focused()
    expect(visitor.page.locator("#copy-text")).to_have_value(f"?{LOOM}")


def test_pictures_an_animation_and_the_series_show_the_universe_on_screen(visitor):
    space = visitor.visit(f"{STORM}&at=5").universe.space
    visitor.press("Share")
    visitor.labelled("Width in pixels").fill("1500")
    picture = Image.open(visitor.download("PNG"))
    assert picture.size == (1500, 1500) and lit_cells(picture, space) == living(STORM, 5)

    visitor.labelled("Width in pixels").fill("300")
    visitor.labelled("Frames of animation").fill("6")
    animation = Image.open(visitor.download("Animated GIF"))
    animation.seek(5)
    assert animation.n_frames == 6 and lit_cells(animation, space) == living(STORM, 10)

    drawing = ElementTree.parse(visitor.download("SVG"))
    assert drawing.getroot().get("width") == "300"
    assert sum(path.get("d").count("M") for path in drawing.iterfind(".//{*}path")) >= 700

    with visitor.download("Series as CSV").open() as series:
        populations = [int(row["population"]) for row in csv.DictReader(series)]
    assert populations == [len(living(STORM, generation)) for generation in range(6)]


def test_the_series_has_the_generations_that_the_plot_shows(visitor):
    visitor.visit(f"{STORM}&at=190").labelled("Timeline").fill("3")
    for button, rows in (("Step", 191), ("Reset", 1)):
        visitor.press(button, "Share")
        assert len(visitor.download("Series as CSV").read_text().splitlines()) == 1 + rows
        visitor.page.keyboard.press("Escape")


def test_the_open_panel_follows_back_and_from_a_file_gives_only_the_query(visitor):
    visitor.visit(LOOM).send("paste", BLANK)
    visitor.is_at(BLANK)
    visitor.press("Share")
    expect(visitor.labelled("Link")).to_have_value(f"?{BLANK}")
    expect(visitor.labelled("Embed code")).to_be_hidden()
    visitor.page.go_back()
    expect(visitor.labelled("Link")).to_have_value(f"?{LOOM}")


def test_a_link_is_copied_while_the_engine_is_down(new_visitor):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"]).visit(LOOM)
    visitor.page.workers[0].evaluate("setTimeout(() => { throw new Error('broken') })")
    expect(visitor.page.locator("html")).to_have_attribute("data-engine", "failed")
    visitor.press("Share", "Copy link")
    expect(visitor.remark).to_have_text("Link copied.")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == f"?{LOOM}"


def test_a_shared_damage_view_is_the_same_experiment(visitor):
    space = visitor.visit(f"{STORM}&at=40&view=damage").universe.space
    visitor.click(space, 100)
    visitor.press("Step", "Step", "Share")
    visitor.labelled("Open at the generation on screen").check()
    shared = f"{STORM}&at=42&view=damage:100@40"
    expect(visitor.labelled("Link")).to_have_value(f"?{shared}")
    remark = visitor.page.locator("#view-remark").text_content()
    visitor.page.goto("about:blank")
    expect(visitor.visit(shared).page.locator("#view-remark")).to_have_text(remark)


def test_patterns_come_in_by_picker_drop_and_paste_and_go_out_again(visitor):
    visitor.visit().drawer("Start")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Open a file…")
    chooser.value.set_files(
        {"name": "glider.rle", "mimeType": "text/plain", "buffer": GLIDER.encode("utf-8-sig")}
    )
    visitor.sees(pattern_universe(GLIDER).link)
    visitor.send("drop", "#Life 1.06\n0 0\n1 0\n2 0\n")
    expect(visitor.population).to_have_text("3")
    visitor.send("paste", BLANK)
    visitor.is_at(BLANK)
    visitor.labelled("Keep this grid and law").check()
    visitor.send("paste", ".O.\n..O\nOOO\n")
    visitor.sees("g=40x30&start=glider")

    visitor.send("paste", "x = 200, y = 1\n200o!")
    expect(visitor.alert).to_contain_text("200")
    visitor.press("Step", "Share")
    visitor.sees("g=40x30&start=glider", 1)
    for name in ("RLE", "Plaintext"):
        saved = pattern_universe(visitor.download(name).read_text())
        assert np.flatnonzero(Run(saved).cells).tolist() == living("g=40x30&start=glider", 1)


def test_a_copy_asks_for_the_clipboard_during_the_click_and_shows_the_text_if_refused(visitor):
    visitor.page.add_init_script("""
      const refuse = async () => { window.askedDuring = window.event?.type; throw new Error("Refused") };
      navigator.clipboard.write = navigator.clipboard.writeText = refuse;
    """)
    visitor.visit("g=40x30&start=glider").press("Share", "Copy RLE")
    expect(visitor.page.locator("#copy-text")).to_have_value(re.compile(r"rule = B3/S23:T40,30"))
    assert visitor.page.evaluate("askedDuring") == "click"


def test_a_drawing_too_large_for_a_link_says_so_and_is_restored_by_its_file(visitor):
    link = "g=500x500&rule=B3/S23&d=400"
    space = visitor.visit(f"{link}&at=1").universe.space
    visitor.click(space, 125_250)
    eventually(lambda: visitor.link.endswith("flip=too-large-for-a-link"), True)
    drawn = Universe.from_link(link).with_cells(
        Run(Universe.from_link(link)).step().cells ^ (np.arange(250_000) == 125_250).reshape(500, 500)
    )
    visitor.page.reload()
    visitor.wait_for_engine()
    expect(visitor.population).to_have_text(str(len(living(drawn.link))))
    visitor.page.workers[0].evaluate("setTimeout(() => { throw new Error('broken') })")
    visitor.press("Restart the engine", "Step")
    expect(visitor.population).to_have_text(str(len(living(drawn.link, 1))))
    visitor.press("Reset", "Share")
    expect(visitor.page.locator("#share-too-large")).to_be_visible()
    saved = visitor.download("Universe file").read_text()
    assert read_collection(saved)[0].universe == drawn
    visitor.visit(STORM).send("drop", saved)
    expect(visitor.population).to_have_text(str(len(living(drawn.link))))


def test_a_pattern_file_that_is_cancelled_is_not_saved(held):
    visitor, saved = held("?g=40x30&start=glider"), []
    visitor.page.on("download", lambda download: saved.append(download.suggested_filename))
    visitor.press("Share", "RLE", "Cancel")
    visitor.release()
    visitor.download("Plaintext")
    assert saved == ["meshlife-0.cells"]
