# Builds every wheel on Linux, and then plays and solves from each on its own platform.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py develop
      - run: .venv/bin/python -m tools.wheels.build
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: dist/*.whl
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, platform: manylinux_2_27_x86_64 }
          - { os: ubuntu-24.04-arm, platform: manylinux_2_27_aarch64 }
          - { os: macos-15-intel, platform: macosx_10_15_x86_64 }
          - { os: macos-latest, platform: macosx_12_0_arm64 }
          - { os: windows-latest, platform: win_amd64 }
          - { os: windows-11-arm, platform: win_arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13" # The newest that has Numba on all six.
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - run: python -m pip install --only-binary ":all:" dist/*-${{ matrix.platform }}.whl
        shell: bash
      - run: python tools/wheels/trial.py kernels

  try-on-alpine:
    needs: build
    runs-on: ubuntu-latest
    container: python:3.13-alpine
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - run: python -m pip install --only-binary ":all:" dist/*-any.whl
      - run: python tools/wheels/trial.py plain
