"""Numbers as a trace takes them in and writes them."""

from engines.core import GameError
from engines.core.errors import quoted
from engines.core.options import plain

LARGEST = 10**9


def figure(number: float) -> str:
    """Short enough for a node's box: 7, 0.125, 12.3 or 1,250."""
    return f"{number:.3g}" if abs(number) < 100 else f"{number:,.0f}"


def counted(number: float, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def checked_number(answer: object, source: str) -> float:
    """What someone's function returned, if a search can order it. Raises GameError."""
    answer = plain(answer)
    if isinstance(answer, int | float) and abs(answer) <= LARGEST:
        return answer
    raise GameError(f"{source} must give a number from {-LARGEST:,} to {LARGEST:,}, not {quoted(answer)}")
