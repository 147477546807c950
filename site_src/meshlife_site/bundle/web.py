"""The site's scripts and styles, bundled by esbuild."""

from dataclasses import dataclass
from pathlib import Path

from meshlife_site.bundle.folders import Files, read_folder, within
from meshlife_site.bundle.licences import licences
from meshlife_site.bundle.toolchain import layer


@dataclass(frozen=True)
class Web:
    early_script: bytes
    script: bytes
    style: bytes
    service_worker: bytes
    #: By their paths relative to the style sheet.
    fonts: Files
    licences: bytes


def bundle_web(folder: Path, *, embed_fonts: bool) -> Web:
    """The bundles of `scripts/` and `styles/` in `folder`."""
    scripts, styles = (within(name, read_folder(folder / name)) for name in ("scripts", "styles"))
    fonts = "embed-fonts" if embed_fonts else "link-fonts"
    out = layer("scripts", ["web.mjs", fonts], scripts | styles, _add_licences)
    return Web(
        early_script=out["early.js"],
        script=out["main.js"],
        style=out["main.css"],
        service_worker=out["service-worker.js"],
        fonts={name: content for name, content in out.items() if name.startswith("fonts/")},
        licences=out["licences.txt"],
    )


def _add_licences(out: Files) -> Files:
    return {**out, "licences.txt": licences(out["packages.txt"].decode().split())}
