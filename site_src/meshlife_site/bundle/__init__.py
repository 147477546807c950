"""Carries the engine into the browser, and the site onto disk. See docs/runtime.md."""

from meshlife_site.bundle.cache import cache_folder, cached
from meshlife_site.bundle.output import publish
from meshlife_site.bundle.site import Sources, package_site

__all__ = ["Sources", "cache_folder", "cached", "package_site", "publish"]
