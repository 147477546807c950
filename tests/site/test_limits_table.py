from pathlib import Path

import pytest

import meshlife_site
from meshlife_site.manual import limits


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("scripts/shell/transfer.js", f"LARGEST_FILE = {limits.PAGE_FILE_MEGABYTES} << 20;"),
        ("scripts/panels/image-export.js", f"{{ png: {limits.PAGE_PNG_SIDE}, gif: {limits.PAGE_GIF_SIDE} }}"),
        ("scripts/explorer/undo.js", f"MOST_STEPS = {limits.PAGE_UNDO_STEPS};"),
        ("templates/explorer/dialogs.html", f'"Frames of animation", 2, {limits.PAGE_GIF_FRAMES},'),
    ],
)
def test_the_table_has_the_limits_that_the_page_enforces(file, text):
    assert text in (Path(meshlife_site.__file__).parent / file).read_text("utf-8")
