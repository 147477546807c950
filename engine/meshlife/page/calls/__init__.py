"""The page's calls, by job. `Session` joins them."""
