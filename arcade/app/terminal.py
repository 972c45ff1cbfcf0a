"""Textual's driver for Unix terminals, made to survive stray bytes and to end when the terminal closes."""

import codecs
import os
import re
import select
import signal
from typing import Any, NoReturn

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

_POLL_SECONDS = 0.1
# Terminals fall back to this form after a tmux reattach. Its three bytes are numbers plus 32, and not text.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_RELEASED = 3


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # All work is stored as it is done, and an orderly exit could wait for ever to write to the terminal.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")(errors="replace")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                text = decoder.decode(_OLD_MOUSE_REPORT.sub(_as_sgr_report, self._read()))
                try:
                    for event in parser.feed(text) if text else ():  # no text would mean the end of input
                        self.process_message(event)
                except (ValueError, OverflowError):  # an escape sequence with impossible numbers in it
                    parser = XTermParser()
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096) or _hang_up()
        except OSError:
            _hang_up()


def _hang_up() -> NoReturn:
    """The terminal has closed, and no signal has ended the process."""
    os._exit(128 + signal.SIGHUP)


def _as_sgr_report(report: re.Match[bytes]) -> bytes:
    button, column, row = (byte - 32 for byte in report[1])
    if min(column, row) < 1:  # past the 223rd column, which the old form cannot name
        return b""
    is_release = button == _RELEASED
    return b"\x1b[<%d;%d;%d%s" % (0 if is_release else button, column, row, b"m" if is_release else b"M")


def suspend(app: App[Any]) -> None:
    """Stop until the shell's `fg`, together with the background tasks and any wrapper such as `uv run`."""
    with app.suspend():
        handlers = {each: signal.signal(each, signal.SIG_DFL) for each in (signal.SIGTSTP, signal.SIGCONT)}
        os.killpg(0, signal.SIGTSTP)
        for each, handler in handlers.items():
            signal.signal(each, handler)
