"""A person's function in a process of its own."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from engines.core import AlgorithmError, Limits, Progress
from engines.core.plugins import isolated
from engines.core.plugins.sources import algorithms_in
from engines.core.query import Query
from engines.core.watching import Watcher
from engines.games import GAMES
from tests.headless import PATIENCE
from tests.own import mine, place_of  # noqa: F401
from tests.processes import ARCADE

TICTACTOE, COLORWALK, RICOCHET, CHECKERS = map(GAMES.get, ("tictactoe", "colorwalk", "ricochet", "checkers"))
BOARD = COLORWALK.parse("3x2:.12321")
HEADER = "from engines.core import heuristic\n"


@pytest.fixture
def own(mine):  # noqa: F811
    return {each.function: each for each in algorithms_in(mine, mine.name)}


def estimate(algorithm):
    return isolated.evaluate(algorithm, COLORWALK, [BOARD])[0]


def test_one_process_serves_search_after_search_even_after_an_error(own):
    process = estimate(own["process"])
    with pytest.raises(AlgorithmError):
        Query(COLORWALK, BOARD, own["loud"]).run()
    progress = Progress()
    result = Query(COLORWALK, BOARD, own["zero"]).run(progress)
    assert (progress.states, progress.moves, progress.depth) == (result.states, result.moves, 4)
    assert estimate(own["process"]) == process


def test_a_process_is_ended_even_if_its_group_cannot_be_killed(own, monkeypatch):
    process = estimate(own["process"])
    monkeypatch.setattr(isolated, "kill_with_workers", lambda leader: None)
    ending = threading.Thread(target=isolated.release, args=[own["process"].path], daemon=True)
    ending.start()
    ending.join(PATIENCE)
    assert not ending.is_alive() and estimate(own["process"]) != process


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("loud", "ValueError: =two lines [red]"),
        ("illegal", "illegal returned the illegal move 99: the colours are 1 to 3"),
        ("forgets", "forgets returned None, not one of game.moves(state), such as 1"),
        ("nan", "nan returned nan, which is not a number"),
        ("text", "text returned '3', which is not a number"),
        ("exits", "it called exit"),
        ("asks", "EOFError"),
    ],
)
def test_wrong_code_is_named_with_its_line_and_position(own, function, cause):
    with pytest.raises(AlgorithmError) as caught:
        Query(COLORWALK, BOARD, own[function]).run()
    assert str(caught.value).startswith(place_of(function) + cause) and "(position 3x2:" in str(caught.value)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("dies", "mine.py:dies ended its process, with exit status 7"),
        ("loops", place_of("loops") + "loops had not returned after the limit of 0.5 s"),
        ("crawls", "crawls had hung, or slowed to under 500 states a second"),
        ("freezes", "freezes had not returned after the limit of 0.5 s"),
    ],
)
def test_code_that_never_returns_costs_one_search(own, monkeypatch, function, cause):
    with monkeypatch.context() as patch, pytest.raises(AlgorithmError) as caught:
        patch.setattr(isolated, "CALL_SECONDS", 0.5)
        Query(COLORWALK, BOARD, own[function]).run()
    assert cause in str(caught.value) and caught.value.position == "3x2:.12321"
    assert Query(COLORWALK, BOARD, own["greedy"]).run().status == "solved"


def test_a_search_that_keeps_playing_is_stopped_by_its_states_and_not_as_a_loop(own, monkeypatch):
    monkeypatch.setattr(isolated, "CALL_SECONDS", 0.5)
    result = Query(COLORWALK, BOARD, own["circles"]).run()
    assert (result.status, result.stopped_by, result.states) == ("stopped", "states", 200_000)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads the memory from /proc")
def test_code_that_takes_too_much_memory_costs_one_search(own, monkeypatch):
    monkeypatch.setattr(isolated, "CALL_SECONDS", PATIENCE)
    with pytest.raises(AlgorithmError, match="hoards took over the limit of 1 MB"):
        Query(COLORWALK, BOARD, own["hoards"], Limits(memory=1)).run()
    assert Query(COLORWALK, BOARD, own["walks"], Limits(memory=1)).run().status == "solved"


def test_a_paused_solver_shows_its_line_and_is_not_taken_for_an_endless_loop(own, monkeypatch):
    monkeypatch.setattr(isolated, "CALL_SECONDS", 0.5)
    progress, results, reports = Progress(), [], []
    watcher = Watcher(progress)
    watcher.hold_at = 3
    mirror = isolated._Exchange._mirror
    monkeypatch.setattr(
        isolated._Exchange, "_mirror", lambda *news, **how: reports.append(mirror(*news, **how))
    )
    search = threading.Thread(
        target=lambda: results.append(Query(COLORWALK, BOARD, own["walks"]).run(progress))
    )
    search.start()
    # Each report takes a poll, so this many outlast the limit on a call.
    while search.is_alive() and (len(watcher.snapshot().line) < 2 or len(reports) < 60):
        search.join(0.01)
    line, states = watcher.snapshot().line, progress.states
    watcher.hold_at = None
    search.join()
    assert (states, line) == (3, results[0].moves[:2])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def three(:\n", "mine.py, line 1: SyntaxError"),
        ("\nimport nothing_such\n", "mine.py, line 2: ModuleNotFoundError"),
        ("\nwhile True: pass\n", "mine.py, line 2: the file had not loaded after the limit of 0.5 s"),
        ("", "mine.py has no function three"),
    ],
)
def test_a_file_that_an_edit_has_broken(own, monkeypatch, source, cause):
    assert estimate(own["three"]) == 3
    if "limit" in cause:
        monkeypatch.setattr(isolated, "LOAD_SECONDS", 0.5)
    own["three"].path.write_text(source)
    with pytest.raises(AlgorithmError, match=cause):
        estimate(own["three"])


def test_an_edit_to_the_file_or_to_one_that_it_imports_is_picked_up(own):
    algorithm, helper = own["three"], own["three"].path.with_name("helper.py")
    helper.write_text("N = 4")
    algorithm.path.write_text(HEADER + "from helper import N\nthree = heuristic(lambda game, state: N)")
    assert estimate(algorithm) == 4
    helper.write_text("N = 5")
    assert estimate(algorithm) == 5


def test_stop_ends_an_endless_loop_and_a_duel_still_gets_a_move(own):
    progress = Progress()
    with isolated.relaying_prints(lambda line: progress.stop()):
        result = Query(CHECKERS, CHECKERS.deal(), own["loops"]).run(progress)
    assert (result.status, result.stopped_by) == ("stopped", "request")
    assert result.best in CHECKERS.moves(CHECKERS.deal())


def test_the_pace_and_the_snapshots_cross_to_the_other_process(own):
    progress, results = Progress(), []
    watcher = Watcher(progress, 10)
    query = Query(CHECKERS, CHECKERS.deal(), own["mobility"], Limits(depth=4), {"lines": 7})
    search = threading.Thread(target=lambda: results.append(query.run(progress)))
    search.start()
    while search.is_alive() and not watcher.snapshot().line:
        search.join(0.01)
    line, states_by_then = watcher.snapshot().line, progress.states
    watcher.pace = None
    search.join()
    assert (
        CHECKERS.format_line(query.state, line)
        and 0 < states_by_then < results[0].states == query.run().states
    )
    assert len(watcher.snapshot().values) == 7


def test_a_function_can_be_called_on_one_state(own):
    start, stopped = CHECKERS.deal(), Progress()
    stopped.stop()
    assert isolated.call(own["first"], CHECKERS, start, Progress()) == CHECKERS.moves(start)[0]
    assert isolated.call(own["mobility"], CHECKERS, start, Progress()) == 7
    assert isolated.call(own["loops"], CHECKERS, start, stopped) is None


def test_a_seed_repeats_its_random_choices(own):
    one, again, other = (
        Query(COLORWALK, COLORWALK.deal(1), own["chance"], options={"seed": n}).run() for n in (1, 1, 2)
    )
    assert one.moves == again.moves != other.moves


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="looks for the process in /proc")
def test_the_process_ends_when_its_parent_is_killed(own):
    command = [
        sys.executable,
        "-m",
        "arcade",
        "solve",
        "tictactoe",
        "--algorithm",
        f"{own['loops'].path}:loops",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as parent:
        status = Path("/proc", str(int(parent.stderr.readline())), "stat")
        assert is_running(status)
        parent.kill()
    await_end(status)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="looks for the processes in /proc")
@pytest.mark.parametrize(
    ("board", "ending", "status"),
    [
        ("2x2:.111", None, 0),
        ("4x2:.1111111", None, 1),  # its process dies
        ("3x2:.11111", "terminate", 130),
        ("3x2:.11111", "kill", -9),
    ],
)
def test_the_workers_that_it_starts_end_with_the_command(own, board, ending, status):
    command = [*ARCADE, "solve", "colorwalk", board, "--algorithm", f"{own['hires'].path}:hires"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        workers = list(map(int, parent.stderr.readline().split()))
        if ending:
            getattr(parent, ending)()
        assert b"had not returned" not in parent.communicate()[1]
    assert (len(workers), parent.returncode) == (2, status)
    for worker in workers:
        await_end(Path("/proc", str(worker), "stat"))


def await_end(status):
    deadline = time.monotonic() + PATIENCE
    while is_running(status):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(status):
    with suppress(OSError):
        return status.read_text().rpartition(") ")[2][0] != "Z"
    return False
