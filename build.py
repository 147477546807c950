"""Builds the site into dist/. The same as `meshlife build`, and takes the same options."""

import sys

from meshlife.cli.main import main

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
