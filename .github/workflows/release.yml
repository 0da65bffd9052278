# Builds the downloads for a tag such as v1.2.3, and attaches them to a draft release. Run by hand, it only builds.
# UNTESTED: this workflow has been checked with actionlint, but has never run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Ubuntu, so that its glibc is no newer than Debian 12's.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable

      # jemalloc refuses to run with larger pages than it was built for, and a Raspberry Pi 5 has 16 KiB ones.
      - if: runner.os == 'Linux' && runner.arch == 'ARM64'
        run: echo JEMALLOC_SYS_WITH_LG_PAGE=16 >>"$GITHUB_ENV"

      - if: runner.os != 'Windows'
        run: scripts/package

      - if: runner.os == 'Windows'
        env:
          # Or it would need the Visual C++ runtime installed.
          RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo build --release --locked --package pegs
          version=$(target/release/pegs.exe --version)
          mkdir target/dist
          7z a "target/dist/${version/ /-}-windows-x86_64.zip" ./target/release/pegs.exe README.md LICENSE-* docs

      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$(target/release/pegs --version)" = "pegs ${GITHUB_REF_NAME#v}"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pegs* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes pegs* SHA256SUMS
