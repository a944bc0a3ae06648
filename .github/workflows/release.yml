# Pushing a tag such as v0.2.0 builds the binaries and the Python package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # Built on Debian 11, the binaries run wherever glibc is 2.31 or later.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:bullseye" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:bullseye" }
          # Players may not have Microsoft's C runtime installed.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root installed
      - name: Search once
        run: echo 'go depth 8' | installed/bin/octello | grep '^bestmove [c-f][3-6]'
      - name: Pack
        run: |
          name=octello-$GITHUB_REF_NAME-$TARGET
          mkdir "$name" packed
          cp -R installed/bin/* README.md CHANGELOG.md protocol.md docs LICENSE-* "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "packed/$name.zip" "$name"
          else
            tar czf "packed/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: packed/*

  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          # On Linux it builds in a container with an old C library.
          manylinux: "2014"
          args: --release --locked --strip --manifest-path python/Cargo.toml --out packed
      - name: Search once
        run: |
          pip install packed/*.whl
          python -c 'import octello; assert octello.Engine().analyze(octello.Game(), depth=8).best'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: packed/*

  source-archive:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run maturin sdist --manifest-path python/Cargo.toml --out packed
      - uses: actions/upload-artifact@v4
        with:
          name: source-archive
          path: packed/*

  publish:
    needs: [build, wheels, source-archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum octello-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes octello-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
