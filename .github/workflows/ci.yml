name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  checks:
    name: All checks on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  smoke:
    name: Smoke test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest] # macos-latest is Arm; numba has no wheel for Intel Macs
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build and install the wheel
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/shall_we_play-*.whl
          cp scripts/check_install.py "$RUNNER_TEMP"
      - name: Run every command and open every screen
        working-directory: ${{ runner.temp }} # outside the checkout, so that the installed copy is imported
        env:
          ARCADE_CACHE: ${{ runner.temp }}/cache
          ARCADE_HOME: ${{ runner.temp }}/home
        run: |
          arcade --version
          python -u check_install.py
