"""The `arcade` command: one module for each of its commands."""

import os
import sys
from importlib import import_module, metadata
from typing import Annotated

import typer

from arcade.cli import play
from arcade.cli.console import INTERRUPTED, REFUSED, complain
from engines.core import GameError

_COMMANDS = ("play", "replay", "solve", "compare", "describe", "bench", "checkers")


def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Shall We Play: play against search algorithms and watch them think. Alone, opens the menu."""
    if version:
        print(f"arcade {metadata.version('shall-we-play')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.open_arcade()


def _app_for(asked: list[str]) -> typer.Typer:
    """Only the command asked for is loaded, since the menu waits for it. Help and a typo need them all."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu)
    for name in asked if set(asked) <= set(_COMMANDS) else _COMMANDS:
        module = play if name == "replay" else import_module(f"{__name__}.{name}")
        if name == "checkers":
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot spell is no crash
    try:
        _app_for(sys.argv[1:2])(prog_name="arcade")
    except BrokenPipeError:
        os._exit(0)  # the reader has gone, and a normal exit would try to flush to it
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except GameError as error:
        complain(str(error))
        sys.exit(REFUSED)
    except MemoryError:
        complain("the machine ran out of memory; try a lower --memory")
        sys.exit(REFUSED)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(REFUSED)
