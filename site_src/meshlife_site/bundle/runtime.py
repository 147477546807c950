"""The four compressed parts from which the worker starts Python, each a cached layer."""

from pathlib import Path

import deflate

from meshlife_site.bundle.folders import Files, read_folder, within
from meshlife_site.bundle.toolchain import layer


def runtime_parts(engine_folder: Path) -> dict[str, bytes]:
    """Gzipped bytes by the name that worker.js knows them by, in the order in which it needs them."""
    interpreter = layer("interpreter", ["interpreter.mjs"], {}, _gzip_parts)
    sources = {
        name: data
        for name, data in read_folder(engine_folder).items()
        if not name.startswith(("host/", "cli/", "kernels/loops/llvm.py", "library.py", "notebook.py"))
    }
    # The engine keeps its assertions (-O0), as in CPython. The library loses them (-O2). Neither has docstrings.
    engine = layer("engine", ["in_pyodide.mjs", "engine", "0"], within("meshlife", sources), _gzip_parts)
    wanted = {"imports.txt": engine["imports.txt"]}
    library = layer("library", ["in_pyodide.mjs", "library", "2"], wanted, _gzip_parts)
    return {
        "loader": interpreter["loader.js"],
        "python": interpreter["python.wasm"],
        "library": library["library"],
        "engine": engine["engine"],
    }


def _gzip_parts(files: Files) -> Files:
    """The files with each part gzipped. The list of imports goes only to the next layer, so it stays as it is."""
    # libdeflate's best is ordinary gzip, 4% smaller than zlib's.
    return {
        name: content if name == "imports.txt" else bytes(deflate.gzip_compress(content, 12))
        for name, content in files.items()
    }
