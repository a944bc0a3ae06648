name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The checks install Debian's packages, whose browsers Ubuntu has only as snaps.
    container: rust:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: .ci/install python3-venv python3-dev
      - run: .ci/run
