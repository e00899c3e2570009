# Run by hand. In the repository's settings, the source of Pages must be "GitHub Actions".
name: Publish the pocket site

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
      - run: scripts/pocket build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site
      - id: deployment
        uses: actions/deploy-pages@v4
