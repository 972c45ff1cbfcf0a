#!/usr/bin/env bash
# Checks the product on Windows Python under Wine, from an empty cache: the commands solve all four games,
# and the app gets an engine's reply in each. Needs wine (64-bit), micromamba, and python3 with pip.
#
#     scripts/check_wine.sh [FOLDER]     FOLDER keeps Windows Python and Wine's files for the next run
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
kept=$(realpath -m "${1:-$scratch}")
mkdir -p "$kept"

# Python 3.12 does not load in Wine 8.
if [ ! -e "$kept/python/python.exe" ]; then
    micromamba create --quiet --yes --prefix "$kept/python" --platform win-64 --channel conda-forge python=3.11
fi
python3 -m pip wheel --quiet --no-deps --wheel-dir "$scratch" "$project"
# pip judges markers by the system that it runs on, so it would leave out colorama.
python3 -m pip install --quiet --target "$scratch/packages" --platform win_amd64 --python-version 3.11 \
    --only-binary :all: "$scratch"/shall_we_play-*.whl colorama
cp "$project/scripts/check_install.py" "$scratch"
cd "$scratch"

export WINEPREFIX="$kept/wine" WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
export PYTHONPATH="Z:$scratch/packages" ARCADE_HOME="Z:$scratch/home"

# Python under Wine needs pipes for its standard streams.
windows_python() { true | wine "$kept/python/python.exe" "$@" 2>&1 | cat; }

solve() {
    answer=$(ARCADE_CACHE="Z:$scratch/commands" windows_python -m arcade solve "$@" --json) || true
    echo "$1: $answer"
    grep -q '"status": "solved"' <<<"$answer"
}

solve tictactoe X.O/.X./...
solve colorwalk --seed 1
solve ricochet 0765+42+2E21BD0F+93
solve checkers --depth 8
ARCADE_CACHE="Z:$scratch/app" windows_python -u check_install.py
