name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that is supported, so that its download runs on the most systems.
        os: [ubuntu-24.04, windows-latest, macos-latest, macos-26-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked
      - name: Test in a window
        if: runner.os == 'Linux'
        run: .ci/desktop cargo test --locked --test window -- --ignored --skip wine --skip monkey && .ci/desktop cargo test --locked --test window -- --ignored monkey
      - name: Build the download
        run: .ci/download
      - uses: actions/upload-artifact@v4
        with:
          name: overdub-${{ runner.os }}
          path: target/download/*
          if-no-files-found: error
