import re
import socket
import time
from threading import Event, Thread
from urllib.request import ProxyHandler, build_opener

import pytest

from meshlife import MeshlifeError
from meshlife_site.serving import serve


def test_serve_rebuilds_on_change_and_outlives_a_failed_build(folder, capsys):
    def wait_for(pattern):
        said = ""
        for _ in range(6000):
            said += "".join(capsys.readouterr())
            if match := re.search(pattern, said):
                return match[0]
            assert server.is_alive()
            time.sleep(0.05)
        pytest.fail(f"Never said {pattern}, only {said}")

    def served():
        with build_opener(ProxyHandler({})).open(address) as response:
            return response.read().decode()

    stop = Event()
    server = Thread(target=serve, args=(folder.path, folder.path / "dist", 0, stop))
    server.start()
    try:
        address = wait_for(r"http://127\.0\.0\.1:\d+/")
        assert "A part" in served()
        folder.write("pages/10-first.md", "[x](gone.md)")
        wait_for("The build failed.*There is no page gone.md")
        assert "A part" in served()
        folder.write("pages/10-first.md", "Mended words")
        wait_for("Built")
        assert "Mended words" in served()
    finally:
        stop.set()
        server.join()


def test_a_port_in_use_is_named(folder, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(MeshlifeError, match=f"Port {port} cannot be used"):
            serve(folder.path, tmp_path / "out", port)
