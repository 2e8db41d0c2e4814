name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Tests, lint, types and the wheel (Linux, Python ${{ matrix.python }})
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install ripgrep, which regex results are compared with
        run: sudo apt-get update -qq && sudo apt-get install -y -qq ripgrep
      - run: .ci/run

  other-systems:
    name: Tests (${{ matrix.system }})
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    env:
      PYTHONUTF8: "1"
    steps:
      - name: Check out links as links, and keep line ends
        run: |
          git config --global core.symlinks true
          git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install -q -c constraints.txt -e '.[test]'
      - run: python -m pytest -q -n auto
