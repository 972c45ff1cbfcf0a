"""Named options, declared once and checked alike for Python calls, flags, JSON lines and settings."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from engines.core.errors import OptionError, quoted

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    """A switch (bool), a choice (str) or a number in a range. A default of None means "not set"."""

    name: str
    kind: type
    default: Any
    help: str
    _: KW_ONLY
    choices: tuple[str, ...] = ()
    minimum: float = 0
    maximum: float = 0

    def check(self, value: object) -> Any:
        """The value in its proper type, or an OptionError that says what is allowed."""
        if value is None:
            return self.default
        value = plain(value)
        if self.kind is bool:
            if isinstance(value, bool):
                return value
        elif self.kind is str:
            if isinstance(value, str) and value.strip().lower() in self.choices:
                return value.strip().lower()
        elif isinstance(value, int | float) and not isinstance(value, bool):
            in_range = self.minimum <= value <= self.maximum
            if in_range and (self.kind is float or value == int(value)):
                return self.kind(value)
        raise OptionError(f"{self.name} must be {self.allowed}, not {quoted(value)}")

    @property
    def allowed(self) -> str:
        if self.kind is bool:
            return "true or false"
        if self.kind is str:
            return "one of " + ", ".join(self.choices)
        noun = "a whole number" if self.kind is int else "a number"
        return f"{noun} from {self.minimum:,} to {self.maximum:,}"


def plain(value: Any) -> Any:
    """A numpy scalar as Python's own number, switch or text, without importing numpy."""
    return value.item() if getattr(value, "shape", None) == () else value


def resolve(declared: Iterable[Option], given: Options) -> dict[str, Any]:
    """A checked value for every declared option, defaults filled in."""
    known = {option.name: option for option in declared}
    for name in given.keys() - known.keys():
        raise OptionError(f"unknown option {quoted(name)} (known: {', '.join(known) or 'none'})")
    return {name: option.check(given.get(name)) for name, option in known.items()}


def pick(declared: Iterable[Option], given: Options) -> dict[str, Any]:
    """Those of the given values that the declared options name."""
    return {option.name: given[option.name] for option in declared if option.name in given}


SEED = Option("seed", int, None, "Breaks ties, and makes random choices repeatable", maximum=2**63 - 1)
