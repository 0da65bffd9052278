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
        include:
          # A program needs a glibc as new as the one it was built with, and Debian 12 is the oldest system we support.
          - { runner: ubuntu-24.04, container: "debian:12" }
          - { runner: ubuntu-24.04-arm, container: "debian:12" }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Install the tools that the runners have and the container lacks
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends build-essential ca-certificates curl dpkg-dev git
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"

      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable

      # jemalloc refuses to run with larger pages than it was built for, and a Raspberry Pi 5 has 16 KiB ones.
      - if: runner.os == 'Linux' && runner.arch == 'ARM64'
        run: echo JEMALLOC_SYS_WITH_LG_PAGE=16 >>"$GITHUB_ENV"

      # Without this, the program would need the Visual C++ runtime installed.
      - if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"

      - run: cargo build --profile dist --locked --package pegs

      - if: runner.os != 'Windows'
        run: scripts/package target/dist/pegs downloads

      - if: runner.os == 'Windows'
        run: |
          version=$(target/dist/pegs.exe --version)
          mkdir downloads
          7z a "downloads/${version/ /-}-windows-x86_64.zip" ./target/dist/pegs.exe README.md LICENSE-* docs

      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$(target/dist/pegs --version)" = "pegs ${GITHUB_REF_NAME#v}"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: downloads/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pegs* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes pegs* SHA256SUMS
