"""Saving a game as PDN."""

from typing import Any

from textual.app import App

from arcade.ui.dialogs import save_as
from engines.checkers import pdn


def save_pdn(app: App[Any], record: pdn.Record) -> None:
    text = pdn.write_text([record])
    save_as(app, "Save as PDN", "checkers.pdn", lambda path: text)
