name: Publish the pocket edition

on:
  push:
    branches: [main]
  workflow_dispatch:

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
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: make pocket
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/pocket
      - id: deploy
        uses: actions/deploy-pages@v5
