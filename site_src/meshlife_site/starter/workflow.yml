# Builds this site and publishes it on GitHub Pages. It needs two things:
#  - in the repository's settings, under Pages, the source "GitHub Actions";
#  - meshlife itself: commit its wheel in vendor/, or set the repository variable MESHLIFE
#    to anything else that pip can install, such as a git+https address.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install meshlife
        env:
          MESHLIFE: ${{ vars.MESHLIFE }}
        run: pip install "${MESHLIFE:-$(ls vendor/meshlife-*.whl)}"
      - run: meshlife build --out dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v4
