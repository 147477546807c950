"""The site builder, and the pages, styles and scripts that it builds."""
