import shutil

from engines.core import kernel_cache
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
from arcade.games import cabinet_of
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
    index, data = (next(tmp_path.rglob(f"*settle_count*.{kind}")) for kind in ("nbi", "nbc"))
    data.write_bytes(data.read_bytes()[:100])
    index.write_bytes(index.read_bytes()[:20])
    assert solve() == "draw draw draw True"
    assert solve() == "draw draw draw False"


def test_an_unwritable_cache_costs_only_a_compile(tmp_path):
    (tmp_path / "file").touch()
    assert run_python(SOLVE_TICTACTOE, ARCADE_CACHE=str(tmp_path / "file" / "cache")).startswith("draw")


def test_a_change_in_an_imported_file_moves_the_cache(tmp_path, monkeypatch):
    shutil.copytree(ENGINES_FOLDER, tmp_path / "engines", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(kernel_cache, "ENGINES_FOLDER", tmp_path / "engines")
    fingerprint = kernel_cache._fingerprint.__wrapped__

    def after_editing(name):
        with (tmp_path / "engines" / name).open("a") as file:
            file.write("# changed\n")
        return fingerprint("engines.tictactoe.kernels")

    before = fingerprint("engines.tictactoe.kernels")
    assert after_editing("checkers/rules.py") == before
    assert after_editing("core/progress.py") != before  # by way of counters.py
