"""The real command in a real pseudo-terminal: signals, kills and two at once."""

import os
import re
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

from arcade.storage.store import Store
from tests.headless import PATIENCE
from tests.processes import ARCADE

pty, termios, fcntl = (pytest.importorskip(name) for name in ("pty", "termios", "fcntl"))

LEAVE_FULL_SCREEN, SHOW_CURSOR, ERASE_LINE = b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[2K"
COLOUR = re.compile(rb"\x1b\[[0-9;]*m")  # it may change within a word


class Terminal:
    def __init__(self, *arguments, program=ARCADE, **environment):
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        os.set_blocking(self.master, False)
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        self.process = subprocess.Popen(
            [*program, *arguments],
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            preexec_fn=lambda: os.login_tty(os.dup(self.slave)),
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.output[-2000:]
            self.read()
            time.sleep(0.01)
        self.read()

    def read(self):
        with suppress(OSError):
            while chunk := os.read(self.master, 65536):
                self.output += chunk

    def until_sees(self, text):
        self.until(lambda: text.encode() in COLOUR.sub(b"", self.output))

    def type(self, keys):
        os.write(self.master, keys.encode(errors="surrogateescape"))

    def living_processes(self):
        """The arcade and all that it started."""
        rows = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True)
        pairs = (row.split() for row in rows.stdout.splitlines())
        return sum(int(group) == self.process.pid and not state.startswith("Z") for group, state in pairs)

    def hang_up(self):
        os.close(self.master)
        self.master = -1

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self.slave):
            with suppress(OSError):
                os.close(descriptor)


@pytest.fixture
def launch(home):
    home.mkdir()
    (home / "settings.toml").write_text('[tictactoe]\nplayers = "people"\nboard = "4x4"\n')
    terminals = []
    yield (
        lambda *arguments, **environment: (
            terminals.append(Terminal(*arguments, **environment)) or terminals[-1]
        )
    )
    for terminal in terminals:
        terminal.close()


def saved_games(home):
    with closing(Store(home / "games.sqlite", pytest.fail)) as store:
        return sorted(saved.replay.moves for saved in store.history())


@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
@pytest.mark.parametrize("ending", ["ctrl+c", "sigterm", "hang-up", "sigkill"])
def test_however_it_ends_during_a_first_compile_no_process_is_left(launch, tmp_path, ending):
    terminal = launch("play", "checkers", ARCADE_CACHE=str(tmp_path / "empty"))
    terminal.until_sees("Your move")
    terminal.until(lambda: terminal.living_processes() > 1)
    {
        "ctrl+c": lambda: terminal.type("\x03"),
        "sigterm": terminal.process.terminate,
        "hang-up": terminal.hang_up,
        "sigkill": terminal.process.kill,
    }[ending]()
    terminal.until(lambda: terminal.process.poll() is not None and not terminal.living_processes())
    assert not list((tmp_path / "empty").rglob("complete")), "it waited for the compiler"
    if ending in ("ctrl+c", "sigterm"):
        assert terminal.process.returncode == 0 and b"Traceback" not in terminal.output
        assert LEAVE_FULL_SCREEN in terminal.output and SHOW_CURSOR in terminal.output
        assert termios.tcgetattr(terminal.slave) == terminal.modes


def test_a_person_can_move_while_the_kernels_compile(launch, tmp_path):
    terminal = launch("play", "tictactoe", ARCADE_CACHE=str(tmp_path / "empty"))
    terminal.until_sees("X to move")
    terminal.type("\r")
    terminal.until_sees("O to move")
    terminal.until_sees("Compiling Tic-tac-toe")


@pytest.mark.parametrize("command", ["play", "solve"])
def test_a_first_compile_shows_the_time_left(launch, tmp_path, command):
    terminal = launch(command, "ricochet", ARCADE_CACHE=str(tmp_path / "empty"))
    terminal.until_sees("Compiling")
    terminal.until_sees(" s left")


def test_a_kill_loses_at_most_the_move_in_flight(launch, home):
    terminal = launch("play", "tictactoe")
    terminal.until_sees("X to move")
    for count in (1, 2, 3):
        terminal.type("\rl")
        terminal.until_sees(("b3", "c3", "d3")[count - 1])
    terminal.process.send_signal(signal.SIGKILL)
    terminal.process.wait()
    assert saved_games(home) in ([("b3", "c3")], [("b3", "c3", "d3")])


def test_two_arcades_at_once_keep_both_games(launch, home):
    one, other = launch("play", "tictactoe"), launch("play", "tictactoe")
    for terminal in (one, other):
        terminal.until_sees("X to move")
    for count in (1, 2, 3):
        one.type("\rl")
        other.type("\rj")
        one.until_sees(("b3", "c3", "d3")[count - 1])
        other.until_sees(("b3", "b2", "b1")[count - 1])
    for terminal in (one, other):
        terminal.type("\x03")
        terminal.until(lambda terminal=terminal: terminal.process.poll() == 0)
    assert saved_games(home) == [("b3", "b2", "b1"), ("b3", "c3", "d3")]


def sabotaged(statement):
    """The command, after a statement that may put `fail` in some function's place."""
    fail = "def fail(*_): raise ZeroDivisionError('on purpose')"
    return [sys.executable, "-c", f"{fail}\n{statement}\nfrom arcade.cli import main; main()"]


@pytest.mark.parametrize(
    "statement",
    [
        "from arcade.referee.duel import Duel; Duel.action_restart = fail",
        "from arcade.referee.duel import Duel; Duel.action_restart = lambda self: self.jobs.start('x', fail)",
        "from arcade.referee.duel import Duel; from threading import Thread;"
        "Duel.action_restart = lambda self: Thread(target=fail).start()",
        "from arcade.games.tictactoe.views import GridBoard; from arcade.referee.duel import Duel;"
        "Duel.action_restart = lambda self: (setattr(GridBoard, 'marks', fail), self.referee.proceed())",
    ],
    ids=["key", "job", "thread", "drawing"],
)
def test_an_exception_is_logged_and_leads_to_the_menu_with_the_game_saved(launch, home, statement):
    terminal = launch("play", "tictactoe", program=sabotaged(statement))
    terminal.until_sees("X to move")
    terminal.type("\r")
    terminal.until_sees("O to move")
    terminal.type("r")
    terminal.until_sees("Continue")
    terminal.until_sees("Something went wrong")
    assert "ZeroDivisionError: on purpose" in (home / "errors.log").read_text()
    assert saved_games(home) == [("b3",)] and b"Traceback" not in terminal.output
    terminal.type("\x03")
    terminal.until(lambda: terminal.process.poll() == 0)
    assert termios.tcgetattr(terminal.slave) == terminal.modes


def test_an_app_that_cannot_go_on_ends_with_a_bad_status(launch):
    terminal = launch(program=sabotaged("from arcade.app.menu import MenuScreen; MenuScreen.on_mount = fail"))
    terminal.until(lambda: terminal.process.poll() is not None)
    assert terminal.process.returncode == 1 and b"errors.log" in terminal.output


def test_stray_bytes_from_the_terminal_do_no_harm(launch, home):
    terminal = launch("play", "tictactoe")
    terminal.until_sees("X to move")
    strays = [b"\xe9\xff", b"\x1b[MC\x85*", b"\x1b[MC\x00\x00", b"\x1b[1114112;1u"]
    for stray, cell, step in zip(strays, (b"b3", b"c3", b"d3", b"d2"), "lljj", strict=True):
        terminal.type(stray.decode(errors="surrogateescape"))
        terminal.until(lambda cell=cell: terminal.type("\r") or cell in COLOUR.sub(b"", terminal.output))
        terminal.type(step)
    assert not (home / "errors.log").exists()


def test_under_nohup_it_ends_with_its_terminal(launch):
    terminal = launch(
        "play", "tictactoe", program=sabotaged("import signal; signal.signal(1, signal.SIG_IGN)")
    )
    terminal.until_sees("X to move")
    terminal.hang_up()
    terminal.until(lambda: terminal.process.poll() is not None)
    assert terminal.process.returncode != 0


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_ctrl_z_suspends_until_fg(launch):
    terminal = launch(program=["bash", "--norc", "-i"], HISTFILE="")
    terminal.type(f"{shlex.join(ARCADE)} play tictactoe\n")
    terminal.until_sees("X to move")
    terminal.type("\x1a")
    terminal.until_sees("Stopped")
    assert LEAVE_FULL_SCREEN in terminal.output
    terminal.output = b""
    terminal.type("fg\n")
    terminal.until_sees("X to move")
    terminal.type("\r")
    terminal.until_sees("O to move")
    terminal.type("\x03")
    terminal.until(lambda: LEAVE_FULL_SCREEN in terminal.output)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_a_comment_that_has_been_shown_survives_any_ending(launch, home, tmp_path, ending):
    (tmp_path / "club.pdn").write_text('[Black "Ann"] 1. 11-15 23-19 *')
    terminal = launch("replay", str(tmp_path / "club.pdn"))
    terminal.until_sees("Ann")
    terminal.type("\r;")
    terminal.until_sees("Comment")
    terminal.type("precious\r")
    terminal.until_sees("not saved")
    terminal.process.send_signal(ending)
    terminal.until(lambda: terminal.process.poll() is not None)
    with closing(Store(home / "games.sqlite", pytest.fail)) as store:
        (draft,) = store.drafts()
    assert "from club.pdn" in draft.title and "precious" in str(draft.data)


def test_erasing_the_progress_bar_leaves_the_whole_answer(launch):
    terminal = launch("solve", "colorwalk", "3x2c3m0:012210,1")
    terminal.until(lambda: terminal.process.poll() == 0)
    _, below = terminal.output.split(b"it takes at least 3.")
    assert below.index(b"Working") < below.index(ERASE_LINE)
