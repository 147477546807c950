"""The whole product, end to end, wherever it can be opened."""

import re

import pytest
from playwright.sync_api import expect

from meshlife import Hunt, Universe
from meshlife_site.builder import build_site
from visitor import LOOM, STORM, Visitor, living


@pytest.fixture(scope="module")
def single_file(tmp_path_factory):
    folder = build_site(tmp_path_factory.mktemp("out"), single_file=True)
    return (folder / "index.html").rename(tmp_path_factory.mktemp("elsewhere") / "alone.html")


@pytest.fixture(params=["file", "sub-path", "single file"])
def anywhere(request, new_page, file_url, hosted_url):
    url = hosted_url if request.param == "sub-path" else file_url
    if request.param == "single file":
        url = request.getfixturevalue("single_file").as_uri()
    return Visitor(new_page(offline=request.param != "sub-path", reduced_motion="reduce"), url)


def test_a_specimen_opens_steps_hunts_and_verifies(anywhere):
    visitor, page = anywhere.visit(LOOM), anywhere.page
    visitor.sees(LOOM)
    visitor.press("Step", "Step", "Step")
    visitor.sees(LOOM, 3)

    visitor.tab("Hunt")
    visitor.press("Start hunt")
    expected = Hunt(Universe.from_link(LOOM)).run()
    visitor.is_at(expected.winner.universe.link)
    expect(page.locator("#tries tbody tr")).to_have_count(len(expected.tries))

    visitor.tab("Specimens")
    visitor.press("Verify all")
    cards = page.locator("#specimens .card").count()
    expect(page.locator("#verify-summary")).to_contain_text(
        f"{cards} of {cards} specimens verified", timeout=120_000
    )
    assert cards >= 12
    expect(page.locator("#specimens [data-verdict]").first).to_contain_text(re.compile("Claimed.*Measured"))


def test_a_single_file_runs_as_the_text_of_a_sandboxed_frame(page, single_file):
    page.emulate_media(reduced_motion="reduce")
    page.set_content('<iframe sandbox="allow-scripts" width="1250" height="700"></iframe>')
    page.locator("iframe").evaluate(
        "(frame, text) => { frame.srcdoc = text }", single_file.read_text("utf-8")
    )
    page.frame_locator("iframe").locator("html[data-engine=ready]").wait_for()
    visitor = Visitor(page.frames[1], "")
    visitor.press("Step")
    visitor.sees(STORM, 1)
    visitor.tab("Anatomy")
    expect(visitor.page.locator("#anatomy")).to_be_visible()


def test_the_selftest_passes_in_the_page(visitor):
    visitor.visit("tab=specimens").press("Run selftest")
    expect(visitor.page.locator("#selftest-summary")).to_have_text(
        re.compile(r"All \d+ checks passed"), timeout=180_000
    )


def test_verify_shows_a_claim_that_is_wrong(visitor):
    visitor.visit("tab=specimens")
    card = visitor.page.locator("#specimens .card").first
    entry = f'{{"name": "loom", "link": "{LOOM}", "gens": 350, "period": 209}}'
    card.evaluate("(card, entry) => card.dataset.entry = entry", entry)
    card.get_by_role("button", name="Verify").click()
    expect(card.locator("[data-verdict]")).to_contain_text(re.compile("Differs in period.*209.*210"))


def test_the_first_picture_anatomy_cards_and_docs_need_no_javascript(new_page, file_url):
    page = new_page(java_script_enabled=False)
    page.goto(file_url)
    expect(page.locator("#first-picture svg")).to_be_visible()
    expect(page.get_by_test_id("population")).to_have_text(str(len(living(STORM))))
    for part in (".ledger", "#specimens .card", "#docs h2"):
        expect(page.locator(part).first).to_be_visible()
