import os
import shutil
from pathlib import Path

from engines.core.files import ENGINES_FOLDER
from tests.processes import run_python

RUN_EVERY_KERNEL = """
from numba.core import event
compiles = event.RecordingListener()
event.register("numba:compile", compiles)

from engines.checkers.engine import perft, tablebase
from engines.core import Limits
from engines.games import GAMES
for game in GAMES.values():
    for algorithm in game.algorithms:
        assert game.search(game.deal(1), algorithm, limits=Limits(depth=4, states=20_000)).states
assert perft.perft(GAMES["checkers"].deal(), 3) == [7, 49, 302]
assert tablebase.probe(GAMES["checkers"].parse("W:WK14:BK29")).verdict
print(len(compiles.buffer))
"""


def test_a_second_process_runs_every_kernel_from_the_cache():
    """The first process compiles nothing if earlier tests have filled the cache."""
    assert any(run_python(RUN_EVERY_KERNEL).strip() == "0" for _ in range(2))


def test_an_unwritable_cache_still_loads_a_module(tmp_path):
    (tmp_path / "file").touch()
    program = "from engines.core.kernel_cache import load; print(load('engines.core.errors').quoted(1))"
    assert run_python(program, ARCADE_CACHE=str(tmp_path / "file" / "cache")).strip() == "1"


def install(folder):
    shutil.copytree(ENGINES_FOLDER, folder / "engines", ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def edit(sources, name):
    with (sources / "engines" / name).open("a") as file:
        file.write("# changed\n")


def claim(sources):
    """The folder that a new process of that copy takes for tic-tac-toe's kernels."""
    program = f"""
import sys; sys.path.insert(0, {str(sources)!r})
from engines.core.kernel_cache import claim_folder
print(claim_folder("engines.tictactoe.search"))
"""
    return Path(run_python(program, ARCADE_CACHE=str(sources.parent / "cache")).strip())


def test_a_change_in_an_imported_file_moves_the_cache(tmp_path):
    sources = install(tmp_path / "copy")
    before = claim(sources)
    edit(sources, "checkers/rules.py")
    assert claim(sources) == before
    edit(sources, "core/progress.py")
    assert claim(sources) != before


def test_a_folder_is_pruned_once_no_installed_source_can_use_it(tmp_path):
    ours, theirs = install(tmp_path / "ours"), install(tmp_path / "theirs")

    def upgrade():
        edit(ours, "tictactoe/search.py")
        return claim(ours)

    shared = claim(ours)
    assert claim(theirs) == shared
    kernels = shared.parent
    unclaimed, stale, foreign = (
        kernels / name for name in (f"engines.a-{0:016}", f"engines.b-{0:016}", "mine")
    )
    for folder in (unclaimed, stale, foreign):
        folder.mkdir()
    for folder in (stale, foreign):
        os.utime(folder, (0, 0))
    upgrade()
    assert {upgrade(), shared, unclaimed, foreign} == set(kernels.iterdir())
    shutil.rmtree(theirs)
    assert {upgrade(), unclaimed, foreign} == set(kernels.iterdir())
