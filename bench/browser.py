"""The built site in Chromium, timed from a visitor's action to the change on the page."""

import gzip
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from meshlife_site.bundle.toolchain import toolchain

_UNTIL = """async ([action, condition]) => {
  const get = (id) => document.getElementById(id);
  const submit = (id, values) => {
    for (const [field, value] of Object.entries(values)) {
      get(field).value = value;
      get(field).dispatchEvent(new Event("change"));
    }
    get(id).requestSubmit();
  };
  const paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  const holds = eval(`() => ${condition}`);
  const began = performance.now();
  eval(action);
  await new Promise((resolve) => new MutationObserver((_, observer) => {
    if (holds()) resolve(observer.disconnect());
  }).observe(document, { subtree: true, childList: true, attributes: true }));
  return (performance.now() - began) / 1000;
}"""

_NOTE_READY = """new MutationObserver(() => {
  if (document.documentElement?.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] })"""

_STOCK_PAGE = """<script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => { document.documentElement.dataset.engine = "ready" };
</script>"""
_STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("%s", import.meta.url).href);
pyodide.runPython("import numpy");
postMessage("ready");"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])


@contextmanager
def visiting(browser: Browser, url: str, pause: float = 2, **options: object) -> Iterator[Page]:
    """A first visit, some seconds after the engine is ready."""
    options = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce", **options}
    with browser.new_context(service_workers="block", **options) as context:
        context.set_default_timeout(600_000)
        page = context.new_page()
        page.add_init_script(_NOTE_READY)
        page.goto(url)
        page.wait_for_function("window.readyAt && !document.querySelector('.awaiting')", polling=100)
        page.wait_for_timeout(1000 * pause)
        yield page


def seconds_until(page: Page, action: str, condition: str) -> float:
    """Both are JavaScript, which may use `get(id)`, `submit(form, values)` and `paste(text)`."""
    return page.evaluate(_UNTIL, [action, condition])


def stock_pyodide(folder: Path) -> Path:
    """A site that starts Pyodide as it comes, and imports the whole numpy wheel."""
    shutil.copytree(toolchain() / "node_modules/pyodide", folder)
    wheel = next((toolchain() / "wheels").glob("numpy-*"))
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(_STOCK_PAGE)
    (folder / "worker.mjs").write_text(_STOCK_WORKER % wheel.name)
    return folder


def compressed_bytes(page: Page, site: Path) -> int:
    """The files that a visit has fetched, each gzipped."""
    names = page.evaluate(
        "performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname)"
    )
    files = {site / name.lstrip("/") for name in names} | {site / "index.html"}
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())
