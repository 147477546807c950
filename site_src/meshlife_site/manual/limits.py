"""Every limit in one table, read from the code that enforces it."""

from meshlife import collection, hunting, law, patterns, query, run, streams, sweeping
from meshlife.figures import field
from meshlife.figures.markup import Markup, table
from meshlife.host import files, pictures, sweep_file
from meshlife.page import calls_on_links, exports, world
from meshlife.spaces import grid, voronoi
from meshlife_site import source

_MEGABYTE = 1_000_000


def limits_table() -> Markup:
    rows = {
        "Sites of a mesh": f"{voronoi.MIN_SITES} to {voronoi.MAX_SITES:,}",
        "Lloyd iterations": f"0 to {voronoi.MAX_RELAX}",
        "Side of a grid or a pattern": f"{grid.MIN_SIDE} to {grid.MAX_SIDE:,}; more than twice a gate’s radius",
        "Radius of a gate": f"1 to {law.MAX_RADIUS}",
        "Seed": f"1 to {streams.MAX_SEED_LENGTH} characters",
        "Generation, or horizon": f"{run.MAX_GENERATIONS:,}",
        "Link that is read": f"{query.MAX_LINK_LENGTH:,} characters",
        "Link that the page shares": f"{world.LONGEST_SHARED_LINK:,} characters; a larger drawing goes in a file",
        "Pattern file": f"{patterns.MAX_CHARACTERS:,} characters; {patterns.pictures.MAX_LINES:,} lines of Life 1.05",
        "Collection": f"{collection.MAX_SPECIMENS:,} specimens, {collection.MAX_CHARACTERS:,} characters",
        "Text file on the command line": f"{files.MAX_TEXT_BYTES // _MEGABYTE} MB",
        "SVG picture": f"{field.MAX_SHAPES:,} shapes",
        "PNG or GIF from a terminal": f"{pictures.MAX_PIXELS:,} pixels a frame; {pictures.MAX_FILM_PIXELS:,} in all",
        "Series saved from the page": f"{exports.MAX_SERIES:,} generations",
        "Hunt": f"{hunting.MAX_TRIES:,} tries; {calls_on_links.MAX_PAGE_TRIES:,} in the page",
        "Sweep": f"{sweep_file.MAX_SPACES:,} spaces, {sweep_file.MAX_LAWS:,} laws, {sweeping.MAX_SOUPS:,} soups",
        "Sweep of a site": f"{source.MAX_TRAJECTORIES:,} trajectories, {source.MAX_LAWS:,} laws",
        "Collection of a site": f"{source.MAX_CARDS} specimens",
        "Image or download in a site’s page": f"{source.MAX_FILE_BYTES // _MEGABYTE} MB",
    }
    return table(("What", "Limit"), rows.items())
