"""A site on loopback, built again whenever its source changes."""

import os
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from watchfiles import DefaultFilter, watch

from meshlife.base.errors import MeshlifeError, require_whole
from meshlife_site.builder import DEFAULT_OUT, build_site
from meshlife_site.bundle import cache_folder
from meshlife_site.source import find_source

_HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        # Dates are in whole seconds, and two builds can fall within one.
        del self.headers["If-Modified-Since"]
        super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests would drown the news of builds."""


def _rebuild(source: Path, out: Path) -> tuple[str, bytes]:
    """What to report, and the page, which changes whenever any part of the site does."""
    try:
        return f"Built {out}.", (build_site(out, source) / "index.html").read_bytes()
    except MeshlifeError as error:
        return f"The build failed, so {out} is unchanged. {error}", b""


def _keep_building(source: Path, out: Path, greeting: str, stop: Event | None) -> None:
    is_source = DefaultFilter(
        ignore_paths=[f"{folder.resolve()}{os.sep}" for folder in (out, cache_folder())]
    )
    last = None
    # The first round is a timeout, so the watch has begun before the first build reads anything.
    for changes in watch(
        source.resolve(), watch_filter=is_source, stop_event=stop, rust_timeout=300, yield_on_timeout=True
    ):
        # Only news is reported, or a log kept in the site's folder would set off builds for ever.
        if (changes or last is None) and (outcome := _rebuild(source, out)) != last:
            report, page = outcome
            print(report, file=sys.stdout if page else sys.stderr, flush=True)
            if last is None:
                print(greeting, flush=True)
            last = outcome


def serve(
    source: Path | None = None, out: Path | None = None, port: int = 8000, stop: Event | None = None
) -> None:
    """Serve until Ctrl-C, or until `stop` is set. Port 0 stands for any free one."""
    source, out = find_source(source), out or DEFAULT_OUT
    if not source.is_dir():
        raise MeshlifeError(f"There is no folder {source}.")
    if source.resolve().is_relative_to(out.resolve()):
        raise MeshlifeError(f"{out} holds the site's source. Serve from a folder of its own.")
    address = _HOST, require_whole("The port", port, 0, 65535)
    try:
        server = ThreadingHTTPServer(address, partial(_Handler, directory=out))
    except OSError as error:
        raise MeshlifeError(f"Port {port} cannot be used: {error.strerror}. Choose another.") from None
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        greeting = (
            f"Serving http://{_HOST}:{server.server_port}/ and watching {source.resolve()}. Ctrl-C stops."
        )
        try:
            _keep_building(source, out, greeting, stop)
        finally:
            server.shutdown()
