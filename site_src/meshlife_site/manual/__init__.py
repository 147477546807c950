"""The Docs tab: Markdown pages, with their embeds drawn and their links checked."""
