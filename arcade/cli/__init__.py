"""The `arcade` command.

Modules are imported where they are needed, since loading them is most of what a short command costs.
"""

import atexit
import gc
import sys


def main() -> None:
    atexit.register(gc.freeze)  # or Python would walk all of numba's objects for garbage as it ends
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot spell is no crash
    if sys.argv[1:]:
        from arcade.cli.commands import arcade

        arcade(prog_name="arcade")
    else:
        from arcade.cli.failures import as_exit_status
        from arcade.cli.launcher import open_arcade

        with as_exit_status():
            open_arcade()
