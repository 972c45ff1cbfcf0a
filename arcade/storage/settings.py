"""Settings as the pane shows them, and their current values."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from arcade.storage.settings_file import SettingsFile
from engines.core.declarations import AnyGame
from engines.core.errors import quoted

_STORED_NONE = "none"  # TOML has no null
ON_OFF = {False: "off", True: "on"}


@dataclass(frozen=True)
class Setting:
    """`choices` maps each value to its name in the pane. Values are stored, so a released one must stay.

    A setting named like an option of the game or a limit is passed to `deal` or `search` as that.
    """

    name: str
    label: str
    help: str
    choices: Mapping[Any, str]
    default: Any
    _: KW_ONLY
    deals: bool = False  # a change starts a new game
    shared: bool = False  # one value for the whole arcade
    notes: Mapping[Any, str] = field(default_factory=dict)  # help for single values

    def explain(self, value: Any) -> str:
        return self.notes.get(value, self.help)

    def stepped(self, value: Any, step: int) -> Any:
        values = list(self.choices)
        return values[((values.index(value) if value in values else 0) + step) % len(values)]


def algorithm_setting(game: AnyGame) -> Setting:
    names = {name: name for name in game.algorithms}
    return Setting("algorithm", "Algorithm", "How to search", names, next(iter(names)), notes=game.algorithms)


def depth_setting(meaning: str, deepest: int, default: int | None = None, unset: str = "full") -> Setting:
    choices = {depth: str(depth or unset) for depth in (*range(1, deepest + 1), None)}
    return Setting("depth", "Depth", meaning, choices, default)


def time_setting(default: float | None) -> Setting:
    choices = {seconds: f"{seconds:g} s" for seconds in (0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 30, 60, 300)}
    return Setting(
        "time", "Time", "The longest that one search may take", {**choices, None: "no limit"}, default
    )


_SPEEDS = {0.25: "0.25×", 0.5: "0.5×", 1: "1×", 2: "2×", 4: "4×", 0: "off"}
SPEED = Setting("speed", "Animation", "How fast moves and replays run", _SPEEDS, 1, shared=True)
THEME = Setting("theme", "Theme", "Dark or light", {"dark": "dark", "light": "light"}, "dark", shared=True)
ASCII = Setting("ascii", "ASCII only", "For fonts without blocks and lines", ON_OFF, False, shared=True)
DISPLAY = (SPEED, THEME, ASCII)


class Settings:
    """One section's values, with the shared ones looked up in `parent`. A bad value costs only itself."""

    def __init__(
        self, file: SettingsFile, section: str, own: Iterable[Setting], parent: "Settings | None" = None
    ) -> None:
        self._file = file
        self._section = section
        self._parent = parent
        own = tuple(own)
        self._values = {setting.name: self._stored(setting) for setting in own}
        self.listed: tuple[Setting, ...] = own + (parent.listed if parent else ())

    def __getitem__(self, name: str) -> Any:
        return self._owner(name)._values[name]

    def values(self) -> dict[str, Any]:
        """This section's own values."""
        return dict(self._values)

    def setting(self, name: str) -> Setting:
        return next(setting for setting in self.listed if setting.name == name)

    def set(self, name: str, value: Any) -> None:
        owner = self._owner(name)
        owner._values[name] = value
        self._file.set(owner._section, name, _STORED_NONE if value is None else value)

    def adopt(self, values: Mapping[str, Any]) -> None:
        """Take on, without storing them, those of a game's own values that the pane can show."""
        for name, value in values.items():
            if name in self._values and value in list(self.setting(name).choices):
                self._values[name] = value

    def _owner(self, name: str) -> "Settings":
        return self._parent if self._parent and name not in self._values else self

    def _stored(self, setting: Setting) -> Any:
        stored = self._file.get(self._section, setting.name)
        if stored is None:
            return setting.default
        wanted = stored.strip().lower() if isinstance(stored, str) else stored
        for value in setting.choices:
            same_kind = isinstance(value, bool) == isinstance(wanted, bool)  # or true would pass for 1
            if same_kind and wanted == (_STORED_NONE if value is None else value):
                return value
        used = setting.choices[setting.default]
        self._file.tell(
            f"The setting {self._section}.{setting.name} cannot be {quoted(stored)}; using {used}."
        )
        return setting.default
