"""Writing a file that a person names, never over another without saying what would be lost."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path

from arcade.background.jobs import in_thread
from arcade.drawing.text import counted, printable
from arcade.ui.dialogs import Answer, Ask, Choose, Dialog, read_path
from arcade.ui.screen import ArcadeScreen
from engines.checkers.pdn import count_games
from engines.core.files import write_atomically

Ways = Mapping[str, Callable[[], object]]  # to write into a file that exists, each under its words


def save_as(
    screen: ArcadeScreen,
    heading: str,
    name: str,
    text: str,
    *,
    ways: Callable[[Path, Ways], Ways] = lambda path, replacing: replacing,
    saved: Callable[[], object] = lambda: None,
) -> None:
    """For a file that holds games, `ways` may offer more than to replace it, or other things instead."""

    async def save() -> None:
        if not (path := await _answer(screen, Ask(heading, read_path, name, "The file to write"))):
            return
        write: Callable[[], object] = lambda: write_atomically(path, text.encode())  # noqa: E731
        if path.exists():
            games = await in_thread(lambda: count_games(path))
            held, offered = "", {"Replace it": write}
            if games:
                held = f", and holds {counted(games, 'game')}"
                offered = {**ways(path, {f"Replace it, and lose its {counted(games, 'game')}": write})}
            if not (
                choice := await _answer(
                    screen, Choose("Are you sure?", ["No", *offered], f"{path} already exists{held}.")
                )
            ):
                return
            write = list(offered.values())[choice - 1]
        try:
            await in_thread(write)
        except OSError as error:
            screen.complain(f"{path} was not saved: {error.strerror}")
        else:
            screen.notify(printable(f"Saved {path.resolve()}"), markup=False)
            saved()

    screen.jobs.start("save", save)


async def _answer(screen: ArcadeScreen, dialog: Dialog[Answer]) -> Answer | None:
    answer: asyncio.Future[Answer | None] = asyncio.get_running_loop().create_future()
    screen.app.push_screen(dialog, lambda given: None if answer.cancelled() else answer.set_result(given))
    return await answer
