# Builds the game for the three desktops and for browsers. For a tag, it also drafts a release that has them all.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST_VERSION: 1.95.0

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, so that the program runs on more of them.
          - { name: linux, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: siltworks }
          - { name: macos, runner: macos-14, target: aarch64-apple-darwin, program: siltworks }
          # This is the build that tools/test-windows tests.
          - { name: windows, runner: ubuntu-24.04, target: x86_64-pc-windows-gnu, program: siltworks.exe }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: siltworks-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install "$RUST_VERSION" --profile minimal --target "$TARGET"
      - name: Install MinGW
        if: matrix.name == 'windows'
        run: sudo apt-get update && sudo apt-get install --yes g++-mingw-w64-x86-64-posix
      - name: Build
        run: |
          if [ "$TARGET" = x86_64-pc-windows-gnu ]; then source tools/mingw.sh; fi
          cargo "+$RUST_VERSION" build --release --locked --target "$TARGET"
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -r "target/$TARGET/release/$PROGRAM" README.md LICENSE-* docs "$NAME"
          zip -r "$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.zip"

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build
        run: web/build
      - name: Pack
        run: mv target/site siltworks-web && zip -r siltworks-web.zip siltworks-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: "*.zip"

  release:
    if: github.ref_type == 'tag'
    needs: [desktop, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*.zip
