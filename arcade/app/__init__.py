"""The Textual app, its menu and its records. It owns the settings, the store and the background tasks."""

from arcade.app.application import Arcade

__all__ = ["Arcade"]
