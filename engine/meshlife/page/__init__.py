"""What the page talks to. Nothing here needs a browser."""
