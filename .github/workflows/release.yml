# A tag such as v0.1.0 drafts a release. Run by hand, this only builds and tries the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest glibc on offer, so that the binary runs on the most systems.
          - runner: ubuntu-22.04
          - runner: macos-15
          - runner: macos-15-intel
          # Linked in, so that nobody has to install the Visual C++ runtime.
          - runner: windows-2025
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - name: Build the archive, and use it as an author would
        run: |
          archive=$(scripts/release-archive --output dist)
          scripts/try-release "$archive"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version
        run: ls dist/"sgs-${GITHUB_REF_NAME#v}"-*
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
