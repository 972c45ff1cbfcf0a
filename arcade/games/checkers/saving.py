"""Saving a game as PDN: to a file of its own, or into a collection whose other games stay as they are."""

from collections.abc import Callable
from pathlib import Path

from arcade.ui.saving import Ways, save_as
from arcade.ui.screen import ArcadeScreen
from engines.checkers import pdn


def save_pdn(screen: ArcadeScreen, record: pdn.Record, saved: Callable[[], object] = lambda: None) -> None:
    def ways(path: Path, replacing: Ways) -> Ways:
        adding = {"Add this game at its end": lambda: pdn.append_game(path, record)}
        in_place = {f"Replace game {record.number}, and keep the rest": lambda: pdn.replace_games([record])}
        return {**in_place, **adding} if record.is_from(path) else {**adding, **replacing}

    name = str(record.origin.path) if record.origin else "checkers.pdn"
    save_as(screen, "Save as PDN", name, pdn.write_text([record]), ways=ways, saved=saved)
