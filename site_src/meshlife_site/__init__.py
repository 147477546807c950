"""The site builder, and the pages, styles and scripts that it builds."""

from pathlib import Path

OWN_CONTENT = Path(__file__).parent / "content"
"""The source folder of meshlife's own site."""
