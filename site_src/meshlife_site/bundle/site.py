"""Joins a finished page, its data and the runtime into a site: a folder of files, or one file."""

import hashlib
import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import meshlife
from meshlife.base.errors import MeshlifeError
from meshlife.drawing.markup import data_url
from meshlife.page.bridge import encode
from meshlife_site.bundle.folders import Files, fingerprint, within
from meshlife_site.bundle.runtime import runtime_parts
from meshlife_site.bundle.web import Web, bundle_web

MARKER = "<!-- assets -->"
#: Where `fetch` is not allowed, a part comes as base64, in pieces too small to hold up the page.
PIECE_BYTES = 3 * 2**17


@dataclass(frozen=True)
class Sources:
    #: Holds `scripts/` and `styles/`.
    web: Path = Path(__file__).parents[1]
    #: The `meshlife` package.
    engine: Path = Path(meshlife.__file__).parent


class _BakedScripts(NamedTuple):
    """The scripts that hold the baked data. One loads with the page, and the other when it is asked for."""

    first: bytes
    deferred: bytes


def package_site(
    page: str,
    baked: Mapping[str, object],
    files: Mapping[str, bytes],
    *,
    single_file: bool,
    deferred: Collection[str] = (),
    sources: Sources | None = None,
) -> dict[str, bytes]:
    """Every file of the site, by its path.

    `page` is index.html with `MARKER` in its head. Scripts read `baked` through `engine/baked.js`.
    Its `deferred` keys go into a script of their own, which is fetched only when they are asked for.
    `files` join the site as they are; a single file holds those that the page links to.
    """
    if MARKER not in page:
        raise MeshlifeError(f"The page has no {MARKER} in its head, where its scripts and styles go.")
    sources = sources or Sources()
    web = bundle_web(sources.web, embed_fonts=single_file)
    layout = _single_file if single_file else _folder
    first = _baked_script("baked", {key: value for key, value in baked.items() if key not in deferred})
    later = _baked_script("deferred", {key: baked[key] for key in deferred})
    return layout(page, _BakedScripts(first, later), files, web, runtime_parts(sources.engine))


def _folder(page: str, baked: _BakedScripts, files: Files, web: Web, parts: Files) -> dict[str, bytes]:
    assets = within("assets", web.fonts)
    only_from_disk: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        path = f"assets/{name.replace('.', f'-{fingerprint({name: content})}.')}"
        assets[path] = content
        return path

    manifest = []
    for name, content in parts.items():
        # Some hosts would serve ".gz" with an encoding, and the browser would unpack it too soon.
        url = add(f"{name}.bin", content)
        pieces = {
            f"{url.removesuffix('.bin')}-{index}.js": b'document.currentScript.piece="%b"' % piece
            for index, piece in enumerate(_pieces(content))
        }
        only_from_disk |= pieces
        manifest.append({"name": name, "size": len(content), "url": url, "pieces": list(pieces)})

    early = _early_script(web, manifest, add("deferred.js", baked.deferred))
    tags = [
        f'<script src="{add("early.js", early)}"></script>',
        f'<link rel="stylesheet" href="{add("main.css", web.style)}">',
        f'<script defer src="{add("baked.js", baked.first)}"></script>',
        f'<script defer src="{add("main.js", web.script)}"></script>',
    ]
    named = {"index.html": page.replace(MARKER, "\n".join(tags), 1).encode(), "licences.txt": web.licences}
    worker = _service_worker(web, assets, {**files, **named})
    own = {**assets, **only_from_disk, **named, "service-worker.js": worker, ".nojekyll": b""}
    if taken := sorted(own.keys() & files.keys()):
        raise MeshlifeError(f"The site cannot have a file named {taken[0]}: the build makes its own.")
    return {**files, **own}


def _single_file(page: str, baked: _BakedScripts, files: Files, web: Web, parts: Files) -> dict[str, bytes]:
    manifest = []
    # The bulk goes last, so that the page can be read while the rest of the file is parsed.
    tail = [
        *(f"<script>{script.decode()}</script>" for script in baked),
        # Of inline scripts, only a module is deferred.
        f'<script type="module">{_inline(web.script)}//# sourceURL=main.js</script>',
    ]
    for name, content in parts.items():
        pieces = {f"meshlife-{name}-{index}": piece for index, piece in enumerate(_pieces(content))}
        tail += [
            f'<script type="text/plain" id="{key}">{text.decode()}</script>' for key, text in pieces.items()
        ]
        manifest.append({"name": name, "size": len(content), "url": None, "pieces": list(pieces)})

    head = f"<script>{_inline(_early_script(web, manifest))}</script>\n<style>{web.style.decode()}</style>"
    page = _embed_linked_files(page, {**files, "licences.txt": web.licences}).replace(MARKER, head, 1)
    end = page.rfind("</body>") if "</body>" in page else len(page)
    return {"index.html": (page[:end] + "\n".join(tail) + page[end:]).encode()}


def _baked_script(name: str, baked: Mapping[str, object]) -> bytes:
    text, buffers = encode(dict(baked))
    message = {"text": text, "buffers": [b64encode(buffer).decode() for buffer in buffers]}
    # With "<" escaped, no text in the data can end an inline script.
    return f"meshlife.{name}={json.dumps(message)}".replace("<", r"\u003c").encode()


def _pieces(content: bytes) -> list[bytes]:
    return [b64encode(content[start : start + PIECE_BYTES]) for start in range(0, len(content), PIECE_BYTES)]


def _early_script(web: Web, manifest: object, deferred_url: str | None = None) -> bytes:
    """Goes ahead of the style sheet, so that the engine waits for no other file."""
    settings = json.dumps({"parts": manifest, "deferredUrl": deferred_url})
    return f"var meshlife={settings};".encode() + web.early_script


def _inline(script: bytes) -> str:
    """esbuild has escaped "</script", but after "<!--" a parser can miss the real one."""
    return script.decode().replace("<!--", r"\x3c!--")


def _service_worker(web: Web, hashed: Files, named: Files) -> bytes:
    """Workbox's list: a hashed name needs no revision, and a named file may be rewritten by its host."""
    entries = [
        {
            "url": url,
            "revision": None,
            "integrity": f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}",
        }
        for url, content in sorted(hashed.items())
    ] + [
        {"url": quote(url), "revision": fingerprint({url: content})} for url, content in sorted(named.items())
    ]
    return f"const PRECACHE={json.dumps(entries)};".encode() + web.service_worker


def _embed_linked_files(page: str, files: Files) -> str:
    def embed(match: re.Match[str]) -> str:
        opening, url = match.groups()
        name = unquote(url)
        if name not in files:
            return match[0]
        kind = mimetypes.MimeTypes().guess_type(name)[0] or "application/octet-stream"
        # Browsers do not navigate to a data URL, but they do save one.
        download = f' download="{escape(Path(name).name)}"' if re.match(r"<a\s", opening) else ""
        address = data_url(files[name], f"{kind};charset=utf-8")
        return f'{opening}"{address}"{download}'

    return re.sub(r'(<\w[^<>]*\s(?:href|src)=)"([^"]*)"', embed, page)
