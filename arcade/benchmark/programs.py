"""The programs whose start is timed. They are text, so that each imports only what its real self would."""

# Runs `app` on a terminal that discards its output, and ends at the first frame that has `words` in it.
_UNTIL_PAINTED = """
import os
from textual.drivers.headless_driver import HeadlessDriver

class Terminal(HeadlessDriver):
    is_headless = False

    def write(self, data):
        if words in data:
            os.write(1, b"painted\\n")
            app.exit()

app.driver_class = Terminal
app.run(size=(120, 40))
os._exit(app.return_code or 0)
"""

MENU = f"""
import arcade.cli.failures
from arcade.cli.launcher import load_arcade

app, words = load_arcade(), "Daily puzzle"
{_UNTIL_PAINTED}"""

BARE_APP = f"""
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Hello")

app, words = Bare(), "Hello"
{_UNTIL_PAINTED}"""

ARCADE = "from arcade.cli import main; main()"
EASY_PUZZLE = "D0B6+41+A93FAB15+92"
