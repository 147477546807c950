# Builds this site and publishes it on GitHub Pages. It needs two things:
#  - in the repository's settings, under Pages, the source "GitHub Actions";
#  - meshlife's wheel, committed in vendor/. Or change the pip line below to any address that
#    pip can install meshlife from.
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
      - run: pip install vendor/meshlife-*.whl
      - run: meshlife build --out dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v5
