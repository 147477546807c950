import re
import shutil

import pytest
from playwright.sync_api import expect

from meshlife import Universe, measure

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
    expect(page.locator("#atlas-map button:visible")).to_have_count(198)
    expect(square(page, "B345/S1234")).to_have_text(re.compile(r"0\.[89]\d"))
    expect(page.locator(".atlas-legend:visible")).to_contain_text("Best score")


def test_the_map_is_recoloured_and_filtered_while_the_engine_is_still_loading(new_page, hosted_url):
    page = new_page()
    page.route("**/*.bin", lambda route: None)
    page.goto(f"{hosted_url}?tab=atlas")
    page.locator("#atlas-shading").select_option("Longest period")
    expect(square(page, "B45/S1234")).to_have_text("504")
    expect(page.locator(".atlas-legend:visible")).to_contain_text("Longest period")
    square(page, "B45/S1234").click()
    rows = page.locator("#atlas-trajectories tbody tr")
    expect(rows).to_have_count(120)
    expect(rows.first).to_contain_text("orchid · 62% · o4")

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


def test_a_baked_result_that_is_wrong_is_shown_to_differ(page, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    (baked,) = copy.glob("assets/baked-*.js")
    baked.write_bytes(baked.read_bytes().replace(b"i=o0&d=280", b"i=o1&d=280"))
    page.goto(f"{(copy / 'index.html').as_uri()}?tab=atlas")
    square(page, "B345/S345").click()
    page.get_by_role("button", name="Measure again").click()
    expect(page.locator("#atlas-status")).to_contain_text("119 of 120", timeout=60_000)
    expect(page.locator("#atlas-trajectories tr:has(.differs)")).to_contain_text("orchid · 28% · o0")
