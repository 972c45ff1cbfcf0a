import gc
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from engines.checkers.engine import tablebase
from engines.checkers.state import VARIANTS
from engines.core.kernel_cache import is_compiled
from engines.core.query import kernel_modules
from engines.games import GAMES
from tests.processes import run_python

# Kernels and endgame tables are shared by all tests and kept between runs; a person's own are untouched.
os.environ.setdefault("ARCADE_CACHE", str(Path(tempfile.gettempdir()) / "shall-we-play-test-cache"))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # each process that a test starts would compile the source

# `pytest -m quick`: the contract and the rules of every game, the flow without a screen, and what is stored.
QUICK = (
    "tests/engines/test_contract.py",
    *(f"tests/engines/{game}/test_{part}.py" for game in GAMES for part in ("rules", "notation")),
    "tests/engines/core/",
    "tests/arcade/referee/",
    "tests/arcade/storage/",
    "tests/arcade/test_game_screen.py",
    "tests/arcade/test_structure.py",
    "tests/test_",
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile each kernel once, ahead of the parallel workers, who would each compile it again."""
    if session.config.getoption("numprocesses", None):
        # One process for each game, since its modules share kernels.
        missing = [
            modules for modules in map(kernel_modules, GAMES.values()) if not all(map(is_compiled, modules))
        ]
        program = "from engines.core.kernel_cache import load; list(map(load, {!r}))"
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(run_python, map(program.format, missing)))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(QUICK):
            item.add_marker("quick")


def pytest_collection_finish():
    """Otherwise a quarter of the run goes on looking for garbage among all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(scope="session")
def tables():
    """The four-piece endgame tables, for a test whose answer depends on them."""
    for variant in VARIANTS:
        tablebase.build(variant)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder of settings and saved games for each test."""
    monkeypatch.setenv("ARCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
