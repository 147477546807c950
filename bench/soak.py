"""python -m bench.soak [MINUTES] plays, hunts, draws and switches universes, and prints the page's memory."""

import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import psutil
from playwright.sync_api import Browser, Page

from bench.browser import chromium, seconds_until, visiting
from meshlife_site.builder import build_site

_UNIVERSES = (
    "m=soak{0}&n=3000&i={0}",
    "g=200x150&rule=B38/S23,B23/S012,B278/S468&rings=1,2&t=4,13&i={0}&d=400",
    "g=hex:96x110&rule=B2/S34&i={0}&d=300",
    "m=soak{0}&rule=B456/S01234,B345/S123,B2/S3&rings=1,2&t=1,7&i={0}",
)
_REPORTS = 12


def _visit(page: Page, number: int) -> None:
    link = _UNIVERSES[number % len(_UNIVERSES)].format(number)
    page.click("#life-tab")
    seconds_until(page, f"paste('{link}')", f"location.search.includes('i={number}&')")
    page.select_option("#speed", "Infinity" if number % 3 else "60")
    page.click("#play")
    page.wait_for_timeout(1500)
    page.click("#overlay")
    page.mouse.wheel(0, -200 if number % 2 else 200)
    page.click("#hunt-tab")
    action = "submit('hunt-form', {'hunt-bar': '', 'hunt-tries': 64, 'hunt-gens': 100})"
    seconds_until(page, action, "document.querySelector('.winner')")
    for tab in ("anatomy", "specimens"):
        page.click(f"#{tab}-tab")
        page.wait_for_timeout(1500)


def _memory(browser: Browser, page: Page) -> str:
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap, counters = session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")
    session.detach()
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderer = max(
        psutil.Process(each["id"]).memory_info().rss for each in processes if each["type"] == "renderer"
    )
    sizes = f"{renderer / 1e6:.0f} MB | {heap['usedSize'] / 1e6:.1f} MB"
    return f"{sizes} | {counters['nodes']} | {counters['jsEventListeners']}"


def main(minutes: float) -> None:
    print(
        "| Minute | Universes | Page and worker | Script heap | Nodes | Listeners |\n|--:|--:|--:|--:|--:|--:|"
    )
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        visiting(
            browser, (build_site(Path(folder)) / "index.html").as_uri(), reduced_motion="no-preference"
        ) as page,
    ):
        began, reports = monotonic(), 0
        for number in count(1):
            _visit(page, number)
            elapsed = (monotonic() - began) / 60
            if number % len(_UNIVERSES) == 0 and elapsed >= minutes * reports / _REPORTS:
                print(f"| {elapsed:.0f} | {number} | {_memory(browser, page)} |", flush=True)
                reports += 1
                if elapsed >= minutes:
                    return


main(float(sys.argv[1]) if len(sys.argv) > 1 else 60)
