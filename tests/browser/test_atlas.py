import re
import shutil

import pytest
from playwright.sync_api import expect

from meshlife import Universe, measure
from pictures import drawn, expected
from visitor import eventually, pass_frames

CAROUSEL = "m=orchid&n=700&r=12&b=417-917&s=417-917&i=o0&d=280"


def square(page, law):
    return page.locator(f"#atlas-map button[title='{law}']")


@pytest.fixture
def atlas(page, file_url):
    page.goto(f"{file_url}?tab=atlas")
    return page


def test_the_map_can_be_read_without_javascript(new_page, file_url):
    page = new_page(java_script_enabled=False)
    page.goto(file_url)
    for known in ("23,760", "5,016,657", "6,098"):
        expect(page.locator("body")).to_contain_text(known)
    expect(page.locator("#atlas-map button:visible")).to_have_count(198)
    expect(square(page, "B345/S1234")).to_have_text(re.compile(r"0\.[89]\d"))
    expect(page.locator("[data-legend]:visible")).to_contain_text("Best score")
    picture = square(page, "B345/S1234").locator("img")
    eventually(lambda: picture.evaluate("image => image.naturalWidth > 0"), True)


def test_the_map_is_recoloured_and_filtered_while_the_engine_is_still_loading(new_page, hosted_url):
    page = new_page()
    page.route("**/*.bin", lambda route: None)
    page.goto(f"{hosted_url}?tab=atlas")
    page.locator("#atlas-shading").select_option("Longest period")
    expect(square(page, "B45/S1234")).to_have_text("504")
    expect(page.locator("[data-legend]:visible")).to_contain_text("Longest period")
    square(page, "B45/S1234").click()
    rows = page.locator("#atlas-trajectories tbody tr")
    expect(rows).to_have_count(120)
    expect(rows.first).to_contain_text("orchid · 62% · o4")

    expect(page.locator("#atlas-soup")).to_have_text("orchid · 62% · o4")

    page.locator("#atlas-space").select_option("quill")
    page.locator("#atlas-density").select_option("38%")
    expect(rows).to_have_count(8)
    links = [link.get_attribute("href") for link in rows.get_by_role("link").all()]
    assert sorted(links) == [f"?m=quill&n=700&r=12&b=583-917&s=83-750&i=q{soup}&d=380" for soup in range(8)]
    longest = max(measure(Universe.from_link(link), 600).period or 0 for link in links)
    expect(square(page, "B45/S1234")).to_have_text(str(longest))
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")


def test_every_trajectory_of_the_sweep_is_listed_under_some_square(atlas):
    expect(atlas.locator("#atlas-trajectories tbody tr")).to_have_count(120)
    count = atlas.evaluate("""() => {
        const links = new Set();
        document.querySelector("#atlas-trajectories").hidden = true;
        for (const square of document.querySelectorAll("#atlas-map button")) {
            square.click();
            for (const link of document.querySelectorAll("#atlas-trajectories a")) links.add(link.href);
        }
        return links.size;
    }""")
    assert count == 23_760


def test_arrow_keys_choose_squares_and_a_trajectory_opens_in_life(atlas):
    square(atlas, "B34/S34").click()
    atlas.keyboard.press("ArrowDown")
    atlas.keyboard.press("ArrowRight")
    atlas.keyboard.press("ArrowRight")
    expect(square(atlas, "B345/S345")).to_be_focused()
    expect(atlas.locator("#atlas-law")).to_have_text("B345/S345")
    atlas.get_by_role("link", name="orchid · 28% · o0").click()
    expect(atlas.get_by_role("tab", name="Life")).to_have_attribute("aria-selected", "true")
    atlas.wait_for_url(re.compile(re.escape(CAROUSEL)))


def test_a_square_measured_in_the_browser_agrees_with_the_build(atlas):
    square(atlas, "B345/S345").click()
    atlas.get_by_role("button", name="Measure again").click()
    expect(atlas.locator("#atlas-status")).to_contain_text("120 of 120", timeout=60_000)
    row = atlas.locator("#atlas-trajectories tr", has_text="orchid · 28% · o0")
    expect(row.locator(".agrees")).to_have_text("✓ long cycle · 0.663 · 24 · 277")


def test_measuring_is_stopped_by_its_button_or_by_choosing_another_square(new_page, hosted_url):
    page = new_page()
    page.route("**/*.bin", lambda route: None)
    page.goto(f"{hosted_url}?tab=atlas")
    button, status = page.locator("#atlas-measure"), page.locator("#atlas-status")
    expect(status).to_contain_text("120 trajectories")
    for stopper, said in ((button, "Stopped."), (square(page, "B45/S1234"), "120 trajectories")):
        button.press("Enter")
        expect(button).to_have_text("Stop")
        expect(page.locator("#atlas-progress")).to_be_visible()
        stopper.press("Enter")
        expect(button).to_have_text("Measure again")
        expect(page.locator("#atlas-progress")).to_be_hidden()
        expect(status).to_contain_text(said)


def test_a_baked_result_that_is_wrong_is_shown_to_differ(page, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    (baked,) = copy.glob("assets/deferred-*.js")
    baked.write_bytes(baked.read_bytes().replace(b"i=o0&d=280", b"i=o1&d=280"))
    page.goto(f"{(copy / 'index.html').as_uri()}?tab=atlas")
    square(page, "B345/S345").click()
    page.get_by_role("button", name="Measure again").click()
    expect(page.locator("#atlas-status")).to_contain_text("119 of 120", timeout=60_000)
    expect(page.locator("#atlas-trajectories tr:has(.differs)")).to_contain_text("orchid · 28% · o0")


def test_a_chosen_square_plays_and_a_filter_redraws_the_pictures(atlas):
    def playing(size):
        link = atlas.locator("#atlas-open").get_attribute("href")
        return expected(link, 600, size, measure(Universe.from_link(link), 600).transient)

    chosen, generation = square(atlas, "B3/S123"), atlas.locator("#atlas-generation")
    chosen.click()
    expect(atlas.locator("#atlas-law")).to_have_text("B3/S123")
    assert drawn(chosen.locator("img")) == (baked := playing("square"))
    expect(generation).to_have_text(re.compile(r"Generation [1-9]"), timeout=60_000)
    expect(atlas.locator("#atlas-map button:has(canvas)")).to_have_attribute("title", "B3/S123")
    first = chosen.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    atlas.wait_for_function(
        "first => document.querySelector('#atlas-map canvas').toDataURL() !== first", arg=first
    )
    atlas.locator("#atlas-play").click()
    paused = generation.text_content()
    pass_frames(atlas, 25)
    assert generation.text_content() == paused

    atlas.locator("#atlas-density").select_option("18%")
    assert drawn(chosen.locator("img")) == playing("square") != baked
    row = atlas.locator("#atlas-trajectories tbody tr").nth(2)
    row.get_by_role("button").click()
    expect(atlas.locator("#atlas-soup")).to_have_text(row.get_by_role("link").text_content())
    assert drawn(row.locator("img")) == playing("sheet")


def test_the_address_holds_what_is_chosen_through_a_reload_and_back(atlas, file_url):
    def is_as_chosen():
        expect(square(atlas, "B45/S23")).to_have_attribute("aria-pressed", "true")
        expect(atlas.locator("#atlas-soup")).to_have_text("tessera · 50% · t3")
        expect(atlas.locator("#atlas-trajectories tbody tr")).to_have_count(8)
        expect(atlas.locator("#atlas-shading")).to_have_value("outcome")
        expect(atlas.locator("#atlas-map img:visible")).to_have_count(0)
        place = "#atlas;law:B45/S23;by:outcome;space:tessera;density:50;soup:tessera%20%C2%B7%2050%25%20%C2%B7%20t3"
        atlas.wait_for_url(re.compile(re.escape(f"{place};pictures:off") + "$"))

    for name, option in (("shading", "outcome"), ("space", "tessera"), ("density", "50%")):
        atlas.locator(f"#atlas-{name}").select_option(option)
    square(atlas, "B45/S23").click()
    atlas.get_by_role("button", name="Play tessera · 50% · t3").click()
    atlas.locator("#atlas-pictures").uncheck()
    is_as_chosen()
    atlas.reload()
    is_as_chosen()
    atlas.locator("#atlas-open").click()
    atlas.wait_for_url(re.compile("i=t3&d=500$"))
    atlas.go_back()
    is_as_chosen()
    for tab in ("Docs", "Atlas"):
        atlas.get_by_role("tab", name=tab).click()
    is_as_chosen()

    atlas.evaluate("location.hash = 'atlas;law:B9/S9;by:constructor;space:quill;density:%;soup:none'")
    expect(atlas.locator("#atlas-law")).to_have_text("B345/S1234")
    atlas.wait_for_url(re.compile("#atlas;space:quill$"))


def test_on_a_phone_every_square_fits_and_the_player_stays_in_view(new_page, file_url):
    page = new_page(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    page.goto(f"{file_url}?tab=atlas")
    boxes = page.locator("#atlas-map button").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect())"
    )
    assert all(box["left"] >= 0 and box["right"] <= 320 and box["width"] >= 40 for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for chooser in (square(page, "B2/S23"), page.locator("#atlas-trajectories button").nth(5)):
        chooser.click()
        expect(page.locator("#atlas-screen")).to_be_in_viewport(ratio=1)
    expect(page.locator("#atlas-play")).to_have_accessible_name("Play")
