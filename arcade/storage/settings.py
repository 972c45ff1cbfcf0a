"""Settings as the pane shows them, and their current values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from arcade.drawing.text import printable
from arcade.storage.settings_file import SettingsFile
from engines.core.errors import quoted
from engines.core.options import Option
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.search import DEPTH, TIME

_STORED_NONE = "none"  # TOML has no null
ON_OFF = {False: "off", True: "on"}


@dataclass(frozen=True)
class Setting:
    """`choices` maps each value to its name in the pane. Values are stored, so a released one must stay."""

    name: str
    label: str
    help: str
    choices: Mapping[Any, str]
    default: Any
    _: KW_ONLY
    deals: bool = False  # a change starts a new game
    waits: bool = False  # a change acts once the pane is left, since the values on the way would act too
    shared: bool = False  # one value for the whole arcade
    advanced: bool = False  # a player can do without it
    notes: Mapping[Any, str] = field(default_factory=dict)  # help for single values
    is_option: bool = False
    # Lists the person's own algorithms, if they are among its values. They are stored by name.
    own: Callable[[], Sequence[OwnAlgorithm]] | None = None

    @classmethod
    def of(
        cls, option: Option, label: str, choices: Mapping[Any, str], default: Any, help: str = "", **how: Any
    ) -> "Setting":
        """A setting whose value goes to `deal` or `search` as the option, which must allow each choice."""
        for value in choices:
            option.check(value)
        return cls(option.name, label, help or option.help, choices, default, is_option=True, **how)

    def allows(self, value: Any) -> bool:
        """In Python, true would otherwise pass for 1."""
        if isinstance(value, OwnAlgorithm):
            return self.own is not None
        is_bool = isinstance(value, bool)
        return any(value == each and is_bool == isinstance(each, bool) for each in self.choices)

    def values(self, present: Any) -> list[Any]:
        """All that it can be now. The present value stays among them, though its file may have gone."""
        return list(dict.fromkeys([*self.choices, *(self.own() if self.own else ()), present]))

    def name_of(self, value: Any) -> str:
        return self.choices.get(value, printable(value))

    def explain(self, value: Any) -> str:
        return (
            printable(value.description)
            if isinstance(value, OwnAlgorithm)
            else self.notes.get(value, self.help)
        )


def stored_form(value: Any) -> Any:
    return _STORED_NONE if value is None else value.name if isinstance(value, OwnAlgorithm) else value


def depth_setting(meaning: str, deepest: int, default: int | None = None, unset: str = "full") -> Setting:
    choices = {depth: str(depth or unset) for depth in (*range(1, deepest + 1), None)}
    return Setting.of(DEPTH, "Depth", choices, default, meaning)


def time_setting(default: float | None) -> Setting:
    choices = {seconds: f"{seconds:g} s" for seconds in (0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 30, 60, 300)}
    meaning = "The longest that one search may take"
    return Setting.of(TIME, "Time", {**choices, None: "no limit"}, default, meaning, advanced=True)


_SPEEDS = {0.25: "0.25×", 0.5: "0.5×", 1: "1×", 2: "2×", 4: "4×", 0: "off"}
SPEED = Setting("speed", "Animation", "How fast moves and replays run", _SPEEDS, 1, shared=True)
THEME = Setting("theme", "Theme", "Dark or light", {"dark": "dark", "light": "light"}, "dark", shared=True)
ASCII = Setting("ascii", "ASCII only", "For fonts without blocks and lines", ON_OFF, False, shared=True)
_PACES = {10: "10/s", 1000: "1,000/s", 100_000: "100,000/s", None: "full speed"}
PACE = Setting("pace", "Pace", "States a second, while a search is on the board", _PACES, 1000, shared=True)
DISPLAY = (SPEED, THEME, ASCII, PACE)


class Settings:
    """One section's values, with the shared ones looked up in `parent`. A bad value costs only itself.

    Unless it `keeps` them, changes to its own values are not stored.
    """

    def __init__(
        self,
        file: SettingsFile,
        section: str,
        own: Iterable[Setting],
        parent: "Settings | None" = None,
        *,
        keeps: bool = True,
    ) -> None:
        self._keeps = keeps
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

    def options(self) -> dict[str, Any]:
        """The values of the settings that were made from the engine's options."""
        return {setting.name: self[setting.name] for setting in self.listed if setting.is_option}

    def setting(self, name: str) -> Setting:
        return next(setting for setting in self.listed if setting.name == name)

    def set(self, name: str, value: Any) -> None:
        owner = self._owner(name)
        owner._values[name] = value
        if owner._keeps:
            self._file.set(owner._section, name, stored_form(value))

    def cycle(self, name: str, step: int) -> None:
        values = self.setting(name).values(self[name])
        self.set(name, values[(values.index(self[name]) + step) % len(values)])

    def nudge(self, name: str, step: int) -> bool:
        """Step to the next value, unless this is the last that way."""
        values = list(self.setting(name).choices)
        place = values.index(self[name]) + step
        if is_within := 0 <= place < len(values):
            self.set(name, values[place])
        return is_within

    def adopt(self, values: Mapping[str, Any]) -> None:
        """Take on, without storing them, those of a game's own values that the pane can show."""
        for name, value in values.items():
            if name in self._values and self.setting(name).allows(value):
                self._values[name] = value

    def _owner(self, name: str) -> "Settings":
        return self._parent if self._parent and name not in self._values else self

    def _stored(self, setting: Setting) -> Any:
        stored = self._file.get(self._section, setting.name)
        if stored is None:
            return setting.default
        wanted = stored.strip().lower() if isinstance(stored, str) else stored
        wanted = None if wanted == _STORED_NONE else wanted
        if setting.allows(wanted):
            return next(value for value in setting.choices if value == wanted)  # 2, though 2.0 was written
        for algorithm in (
            setting.own() if setting.own else ()
        ):  # so only the person's own folder is ever meant
            if algorithm.name == stored:
                return algorithm
        key, used = f"{self._section}.{setting.name}", setting.choices[setting.default]
        self._file.tell(f"The setting {key} cannot be {quoted(stored)}; using {used}.")
        return setting.default
