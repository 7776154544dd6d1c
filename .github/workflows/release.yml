# A tag such as v0.2.0 drafts a release and publishes the studio. Run by hand, this only builds and tests.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

env:
  # The `rust-version` of Cargo.toml, since a newer clippy has new lints.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - name: Run every check
        if: matrix.runner == 'ubuntu-24.04'
        run: .ci/run
      - name: Install what the tests drive
        if: matrix.runner == 'ubuntu-24.04-arm'
        run: scripts/need nvim:neovim parallel:parallel :fonts-wqy-microhei
      - name: Install what the tests drive
        if: runner.os == 'macOS'
        run: brew install neovim parallel
      # The pages are the same everywhere, so only the program is tested again.
      - name: Test the program
        if: matrix.runner != 'ubuntu-24.04'
        run: cargo test --workspace --tests --locked --no-fail-fast

  # Built once, so that the site and every program have the same pages.
  pages:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: scripts/release --output dist extension site
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: ls "dist/sgs-${GITHUB_REF_NAME#v}-site.zip"
      - run: scripts/try-release dist/*-site.zip
      - uses: actions/upload-artifact@v7
        with:
          name: release-portable
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  program:
    needs: pages
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - uses: actions/download-artifact@v8
        with:
          name: release-portable
          path: portable
      - name: Take the site's pages
        run: |
          python3 -m zipfile --extract portable/*-site.zip site
          mv site/* web/dist
      - run: scripts/release --keep-pages --output dist archive wheel
      - run: scripts/try-release dist portable/*.vsix
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  cargo-install:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # Cargo cannot fetch from a shallow clone.
          fetch-depth: 0
      - uses: ./.github/actions/tools
      - run: scripts/try-release --cargo-install

  draft:
    if: github.event_name == 'push'
    needs: [tests, program, cargo-install]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes

  publish-studio:
    needs: draft
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: github-pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
