#!/usr/bin/env bash
# Tries every command and screen on the newest Python that pyproject.toml allows. Needs micromamba.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export ARCADE_CACHE="$scratch/cache" ARCADE_HOME="$scratch/home"

allowed=$(sed -n 's/^requires-python = "\([^"]*\)".*/\1/p' "$project/pyproject.toml")
micromamba create --quiet --yes --prefix "$scratch/python" --channel conda-forge "python$allowed" pip
python/bin/python --version
python/bin/python -m pip install --quiet "$project"
cp "$project/scripts/check_install.py" .
python/bin/python -u check_install.py
