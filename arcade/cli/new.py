"""`arcade new`"""

from pathlib import Path

import click

from arcade.cli import flags
from arcade.cli.console import command_line, out
from arcade.drawing.text import printable
from arcade.inputs.algorithms import algorithms_folder
from arcade.storage.home import home_folder
from engines.core import GameError
from engines.core.files import asset
from engines.core.plugins.sources import algorithms_in
from engines.games import GAMES

_SMALL_BOARDS = ["-o", "columns=8", "-o", "rows=8"]  # A* in plain Python cannot finish Color Walk's own size


@click.command(epilog=flags.GAME_HELP)
@flags.game
@click.argument("file", type=flags.FILE)
def new(name: str, file: Path) -> None:
    """Write a Python file from which to start your own algorithm."""
    if file.suffix.lower() != ".py" or "," in file.name:
        raise click.UsageError("FILE must end in .py and have no comma, like mine.py")
    starter = asset("starters", f"{name}.py").read_text(encoding="utf-8")
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(starter)
    except FileExistsError:
        raise GameError(f"{file} already exists") from None
    lines = [f"Wrote {file}. Try it:"]
    for own in algorithms_in(file, str(file)):
        race = [] if GAMES[name].is_puzzle else ["--match"]
        lineup = own.name if GAMES[name].is_puzzle else f"{own.name},alphabeta:2"
        small = _SMALL_BOARDS if (name, own.kind) == ("colorwalk", "heuristic") else []
        lines.append(f"  {command_line('compare', name, '--algorithm', lineup, *race, *small)}")
        if own.kind == "strategy":
            lines.append(f"  {command_line('watch', name, '--algorithm', own.name)}")
    if file.resolve().parent != (folder := algorithms_folder(home_folder())).resolve():
        lines.append(f"To meet it in the arcade too, move it into {folder}")
    out.out("\n".join(map(printable, lines)))
