"""`arcade describe` lists a game's algorithms, and `arcade new` starts one of a person's own."""

from pathlib import Path

import click
from rich.table import Table

from arcade.cli import flags
from arcade.cli.console import command_line, out
from arcade.drawing.text import printable
from arcade.inputs.algorithms import algorithms_folder
from arcade.storage.home import home_folder
from engines.core import GameError
from engines.core.files import asset
from engines.core.plugins.sources import algorithms_in
from engines.core.query import AnyGame, all_options, takes_depth
from engines.games import GAMES

_SMALL_BOARDS = ["-o", "columns=8", "-o", "rows=8"]  # A* in plain Python cannot finish Color Walk's own size


@click.command(epilog=flags.GAME_HELP)
@flags.game
def describe(name: str) -> None:
    """List a game's algorithms, the default first, and its options."""
    game = GAMES[name]
    algorithms = Table("algorithm", "what it does", box=None, pad_edge=False)
    for row in game.algorithms.items():
        algorithms.add_row(*row)
    options = Table("option", "default", "meaning", "values", box=None, pad_edge=False)
    for option in all_options(game):
        if option.name != "algorithm":
            default = "" if option.default is None else str(option.default).lower()
            options.add_row(option.name, default, option.help, option.allowed)
    out.print(algorithms, "", options)


@click.command(epilog=flags.GAME_HELP)
@flags.game
@click.argument("file", type=flags.FILE)
def new(name: str, file: Path) -> None:
    """Write a Python file from which to start your own algorithm."""
    if file.suffix.lower() != ".py" or "," in file.name:
        raise click.UsageError("FILE must end in .py and have no comma, like mine.py")
    game, starter = GAMES[name], asset("starters", f"{name}.py")
    if not starter.is_file():
        raise GameError(f"{game.title} has no starter file; docs/your-own.md shows how to write an algorithm")
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(starter.read_text(encoding="utf-8"))
    except FileExistsError:
        raise GameError(f"{file} already exists") from None
    lines = [f"Wrote {file}. Try it:"]
    for own in algorithms_in(file, str(file)):
        lineup = [own.name] if game.is_puzzle else [f"{own.name},{_rival_in(game)}", "--match"]
        small = _SMALL_BOARDS if (name, own.kind) == ("colorwalk", "heuristic") else []
        lines.append(f"  {command_line('compare', name, '--algorithm', *lineup, *small)}")
        if own.kind == "strategy":
            lines.append(f"  {command_line('watch', name, '--algorithm', own.name)}")
    if file.resolve().parent != (folder := algorithms_folder(home_folder())).resolve():
        lines.append(f"To meet it in the arcade too, move it into {folder}")
    out.out("\n".join(map(printable, lines)))


def _rival_in(game: AnyGame) -> str:
    """A built-in opponent that a first attempt can hope to beat."""
    name = "alphabeta" if "alphabeta" in game.algorithms else next(iter(game.algorithms))
    return f"{name}:2" if takes_depth(game, name) else name
