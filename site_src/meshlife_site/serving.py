"""A site on loopback, built again whenever its source changes."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from meshlife.errors import MeshlifeError, require_whole
from watchfiles import Change, DefaultFilter, watch

from meshlife_site.builder import DEFAULT_OUT, build_site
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


def _rebuild(source: Path, out: Path) -> None:
    try:
        build_site(out, source)
    except MeshlifeError as error:
        print(f"The build failed, so {out} is unchanged. {error}", file=sys.stderr, flush=True)
    else:
        print(f"Built {out}.", flush=True)


def serve(
    source: Path | None = None, out: Path | None = None, port: int = 8000, stop: Event | None = None
) -> None:
    """Serve until Ctrl-C, or until `stop` is set. Port 0 stands for any free one."""
    source, out = find_source(source), out or DEFAULT_OUT
    if not source.is_dir():
        raise MeshlifeError(f"There is no folder {source}.")
    watched, built, is_worth_seeing = source.resolve(), out.resolve(), DefaultFilter()
    if watched.is_relative_to(built):
        raise MeshlifeError(f"{out} holds the site's source. Serve from a folder of its own.")

    def is_source(change: Change, path: str) -> bool:
        return not Path(path).is_relative_to(built) and is_worth_seeing(change, path)

    address = _HOST, require_whole("The port", port, 0, 65535)
    try:
        server = ThreadingHTTPServer(address, partial(_Handler, directory=out))
    except OSError as error:
        raise MeshlifeError(f"Port {port} cannot be used: {error.strerror}. Choose another.") from None
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            # The first round is a timeout, so the watch has begun before the first build reads anything.
            rounds = watch(
                watched, watch_filter=is_source, stop_event=stop, rust_timeout=300, yield_on_timeout=True
            )
            for number, changes in enumerate(rounds):
                if changes or not number:
                    _rebuild(source, out)
                if not number:
                    print(
                        f"Serving http://{_HOST}:{server.server_port}/ and watching {watched}. Ctrl-C stops.",
                        flush=True,
                    )
        finally:
            server.shutdown()
