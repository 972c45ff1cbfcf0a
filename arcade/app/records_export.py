"""Exporting all of a person's games, under their name, in their game's own kind of file."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from arcade.background.jobs import in_thread
from arcade.drawing.text import counted, printable
from arcade.games import spec_of
from arcade.storage.store import SavedGame
from arcade.ui.dialogs import Ask
from arcade.ui.saving import save_as
from arcade.ui.screen import ArcadeScreen
from engines.core import GameError
from engines.games import GAMES

_NAME = ("records", "name")  # its place in the settings file


def export_games(screen: ArcadeScreen, latest_first: Sequence[SavedGame]) -> None:
    """Asks for the name, then the file."""
    game, export = next((game, export) for game in GAMES if (export := spec_of(game).export))
    games = [saved for saved in reversed(latest_first) if saved.replay.game == game and export.takes(saved)]
    heading = f"Export {counted(len(games), f'game of {game}', f'games of {game}')}"

    async def write(name: str) -> None:
        screen.services.settings_file.set(*_NAME, name)
        text, left_out = await in_thread(lambda: export.write(games, name))
        if left_out:
            screen.complain(f"left out: {counted(left_out, 'game')} whose saved moves cannot be replayed")
        if text:
            save_as(screen, heading, export.file_name, text)

    if games:
        dialog = Ask(heading, _read_name, _last_name(screen), "Your name, as it should stand in the games")
        screen.ask(dialog, lambda name: screen.jobs.start("export", partial(write, name)))
    else:
        screen.complain(f"you have played no game of {game} yet")


def _last_name(screen: ArcadeScreen) -> str:
    name = screen.services.settings_file.get(*_NAME)
    with suppress(OSError, KeyError):  # an account can have no name
        name = name or getpass.getuser()
    return printable(name or "")


def _read_name(text: str) -> str:
    if not (name := " ".join(text.split())):
        raise GameError("type a name")
    if not name.isprintable():
        raise GameError("the name has an invisible character in it")
    return name
