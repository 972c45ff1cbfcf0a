"""`arcade describe`"""

import click
from rich.table import Table

from arcade.cli import flags
from arcade.cli.console import out
from engines.core.query import all_options
from engines.games import GAMES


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
