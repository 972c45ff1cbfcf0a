"""The errors that bad input raises. Each message is one line that names the cause."""

_LONGEST_QUOTE = 40


class GameError(ValueError):
    """Input that a game refuses."""


class UnreadableError(GameError):
    """Text that is not in the notation."""


class ImpossiblePositionError(GameError):
    """A position that reads well but breaks the rules or a stated limit."""


class IllegalMoveError(GameError):
    """A move that the rules do not allow here."""


class AmbiguousMoveError(GameError):
    """Text that fits more than one legal move."""


class OptionError(GameError):
    """An unknown option or algorithm, or a value out of range."""


class AlgorithmError(GameError):
    """A person's own algorithm that fails: `cause` names the file and the line, and `position` is text."""

    def __init__(self, cause: str, position: str | None = None) -> None:
        super().__init__(cause, position)
        self.cause, self.position = cause, position

    def __str__(self) -> str:
        return f"{self.cause} (position {self.position})" if self.position else self.cause


def quoted(value: object) -> str:
    """Someone's input, made fit for a message: short, with control characters spelled out."""
    try:
        text = repr(value)
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
