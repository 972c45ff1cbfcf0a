import os
import shutil
from pathlib import Path

from engines.core.files import ENGINES_FOLDER
from tests.processes import run_python

COUNT_COMPILES = """
from numba.core import event
compiles = event.RecordingListener()
event.register("numba:compile", compiles)
"""
SOLVE_TICTACTOE = f"""{COUNT_COMPILES}
from engines.tictactoe import TicTacToe
game = TicTacToe()
print(*(game.search(game.deal(), name).verdict for name in game.algorithms), bool(compiles.buffer))
"""
RUN_EVERY_KERNEL = f"""{COUNT_COMPILES}
from arcade.games import spec_of
from engines.games import GAMES
from engines.checkers.engine import perft, tablebase
from engines.core import Limits
for game in (GAMES[name] for name in GAMES):
    for algorithm in game.algorithms:
        assert game.search(game.deal(1), algorithm, limits=Limits(depth=4, states=20_000)).states
assert perft.perft(game.deal(), 3) == [7, 49, 302]
assert tablebase.probe(game.parse("W:WK14:BK29")).verdict
print(len(compiles.buffer))
"""


def test_a_second_process_runs_every_kernel_from_the_cache():
    run_python(RUN_EVERY_KERNEL)
    assert run_python(RUN_EVERY_KERNEL).strip() == "0"


def test_an_empty_cache_is_filled_and_a_damaged_one_mended(tmp_path):
    def solve():
        return run_python(SOLVE_TICTACTOE, ARCADE_CACHE=str(tmp_path)).strip()

    assert solve() == "draw draw draw True"
    index, data = (next(tmp_path.rglob(f"*negamax_with_table*.{kind}")) for kind in ("nbi", "nbc"))
    data.write_bytes(data.read_bytes()[:100])
    index.write_bytes(index.read_bytes()[:20])
    assert solve() == "draw draw draw True"
    assert solve() == "draw draw draw False"


def test_a_zeroed_sector_in_machine_code_costs_only_a_compile(tmp_path):
    run_python(SOLVE_TICTACTOE, ARCADE_CACHE=str(tmp_path))
    file = next(tmp_path.rglob("*negamax_with_table*.nbc"))
    data = bytearray(file.read_bytes())
    data[1024:1536] = bytes(512)
    file.write_bytes(data)
    assert run_python(SOLVE_TICTACTOE, ARCADE_CACHE=str(tmp_path)).strip() == "draw draw draw True"


def test_an_unwritable_cache_costs_only_a_compile(tmp_path):
    (tmp_path / "file").touch()
    assert run_python(SOLVE_TICTACTOE, ARCADE_CACHE=str(tmp_path / "file" / "cache")).startswith("draw")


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
    edit(sources, "core/progress.py")  # by way of counters.py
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
