"""settings.toml: a table for the display and one for each game."""

import re
import tomllib
from pathlib import Path
from typing import Any

from arcade.storage.home import Tell, set_aside
from engines.core.decoding import decode
from engines.core.files import locked, write_atomically

FORMAT = 1
_LARGEST_FILE = 2**20


class SettingsFile:
    """Reads once. Each change rereads the file and alters one key, keeping comments and others' changes."""

    def __init__(self, path: Path, tell: Tell) -> None:
        self._path = path
        self.tell = tell
        self._writable = True
        self._warned = False
        self._tables: dict[str, Any] = tomllib.loads(self._read())

    def get(self, section: str, name: str) -> Any:
        """The stored value, unchecked, or None."""
        tables = (self._tables.get(key) for key in (section, *self._tables) if key.lower() == section)
        values = (table.get(_spelling(table, name)) for table in tables if isinstance(table, dict))
        return next((value for value in values if value is not None), None)

    def set(self, section: str, name: str, value: Any) -> None:
        import tomlkit  # slow to load, and not needed until something changes

        _put(self._tables, section, name, value)
        text = self._read() or f"format = {FORMAT}\n"
        if not self._writable:
            return
        try:
            document = tomlkit.parse(text)
            _put(document, section, name, value)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._path):
                write_atomically(self._path, tomlkit.dumps(document).encode())
        except OSError as error:
            self._warn(f"Settings are not being saved: {error.strerror}.")
        except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:  # it nests less than tomllib
            self._warn(f"Settings are not being saved: {error}.")

    def _read(self) -> str:
        """The file's text if it is sound TOML of our format, else nothing."""
        try:
            with self._path.open("rb") as file:
                data = file.read(_LARGEST_FILE + 1)
            if len(data) > _LARGEST_FILE:
                raise ValueError("it is over 1 MB")
            text = data.decode() if data.isascii() else decode(data)  # whose library would slow the menu
            text = re.sub("\r(?!\n)", "\n", text)  # TOML lacks the old Mac's line end
            tables = tomllib.loads(text)
            version = tables.get(_spelling(tables, "format"), FORMAT)
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            return self._leave_alone(f"Settings cannot be read and are not being saved: {error.strerror}.")
        except (ValueError, RecursionError) as error:
            return self._set_aside(str(error))
        if isinstance(version, int) and version > FORMAT:
            return self._leave_alone("The settings are a newer version's. They are left as they are, unused.")
        return text

    def _set_aside(self, cause: str) -> str:
        try:
            self.tell(f"The settings file is damaged ({cause}). It is kept as {set_aside(self._path)}.")
        except OSError:
            self._leave_alone(f"The settings file is damaged ({cause}), and settings are not being saved.")
        return ""

    def _leave_alone(self, message: str) -> str:
        self._writable = False
        self._warn(message)
        return ""

    def _warn(self, message: str) -> None:
        if not self._warned:
            self._warned = True
            self.tell(message)


def _spelling(table: Any, name: str) -> str:
    """The key that stands for a name, in whatever case it was typed. Our own spelling comes first."""
    return name if name in table else next((key for key in table if key.lower() == name), name)


def _put(tables: Any, section: str, name: str, value: Any) -> None:
    section = _spelling(tables, section)
    if not isinstance(tables.get(section), dict):
        tables[section] = {}
    tables[section][_spelling(tables[section], name)] = value
