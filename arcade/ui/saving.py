"""Writing a file that a person names, in the background, and never over another without keeping that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade.background.jobs import Found, in_thread
from arcade.drawing.text import printable
from arcade.ui.dialogs import Ask, read_path
from arcade.ui.screen import ArcadeScreen
from engines.core import GameError
from engines.core.files import write_keeping_old, write_new

_SECONDS_BETWEEN_NOTES = 0.2


async def write_with_progress(
    screen: ArcadeScreen, path: Path, write: Callable[[Callable[[float], None]], Found]
) -> Found:
    """`write` runs on a thread, and may report the fraction that it has done. Raises GameError."""
    fraction = 0.0

    def watch(done: float) -> None:
        nonlocal fraction
        fraction = done

    def show() -> None:
        screen.title_bar.set_note(f"Saving {path.name}… {f'{fraction:.0%}' if fraction else ''}".strip())

    timer = screen.set_interval(_SECONDS_BETWEEN_NOTES, show)
    try:
        return await in_thread(partial(write, watch))
    except OSError as error:
        raise GameError(f"{path} was not saved: {error.strerror}") from error
    finally:
        timer.stop()
        screen.title_bar.set_note("")


def announce(screen: ArcadeScreen, path: Path, old: Path | None = None) -> None:
    kept = f". The old file is kept as {old.name}" if old else ""
    screen.notify(printable(f"Saved {path.resolve()}{kept}"), markup=False)


def ask_for_a_file(screen: ArcadeScreen, heading: str, name: str, use: Callable[[Path], None]) -> None:
    screen.ask(Ask(heading, read_path, name, "The file to write"), use)


def save_as(screen: ArcadeScreen, heading: str, name: str, text: str) -> None:
    async def create(path: Path) -> None:
        announce(screen, await write_with_progress(screen, path, lambda _: write_new(path, text.encode())))

    async def replace(path: Path) -> None:
        old = await write_with_progress(screen, path, lambda _: write_keeping_old(path, text.encode()))
        announce(screen, path, old)

    def save(path: Path) -> None:
        job = f"write {path}"
        if path.exists():
            way, start = "Replace it, and keep the old one beside it", partial(replace, path)
            screen.confirm(f"{path} already exists.", {way: lambda: screen.jobs.start(job, start)})
        else:
            screen.jobs.start(job, partial(create, path))

    ask_for_a_file(screen, heading, name, save)
