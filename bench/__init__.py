"""Times every feature beside a peer. See docs/speed.md."""
