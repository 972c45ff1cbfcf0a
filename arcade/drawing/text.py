"""Wording shared by the app and the command line, and the guard on other people's text."""

import math
import os
import shlex
import subprocess
import unicodedata
from typing import Any

from engines.core import Line, Result
from engines.core.query import Query
from engines.core.search import LARGEST_SCORE

_STOP_CAUSES = {
    "request": "on request",
    "time": "at the time limit",
    "memory": "at the memory limit",
    "depth": "at the depth limit",
    "states": "at the limit on states",
}
_BAR_CELLS, _FRACTION_TO_JUDGE = 8, 0.1
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: object) -> str:
    """One line that cannot drive the terminal. Show it as `Text` or with markup off."""
    spaced = " ".join(str(text).split()) if not str(text).isprintable() else str(text)
    return "".join("�" if unicodedata.category(char) in _UNPRINTABLE else char for char in spaced)


def command_line(*words: str) -> str:
    """An `arcade` command, quoted for this system's shell."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["arcade", *words])


def sentence(message: object) -> str:
    """An error or a clause, as a sentence."""
    text = str(message)
    first_word = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first_word.rstrip(":,;").isalpha() else text  # b2 stays b2
    return text if text.endswith((".", "!", "?")) else f"{text}."


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def compact(number: float) -> str:
    """A count in three or four digits: 950, 18.2 k, 549 k, 9.40 M."""
    for unit in ("", " k", " M", " G"):
        if number < 999.5:
            return f"{number:.0f}" if not unit else f"{number:#.3g}".rstrip(".") + unit
        number /= 1000
    return f"{number:,.0f} T"


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
    return f"{seconds:.2f} s" if seconds < 100 else f"{seconds:.0f} s"


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{math.ceil(seconds)} s left" if seconds < 99 else f"{round(seconds / 60)} min left"


def countdown(fraction: float, seconds: float) -> str:
    """A bar for work that has taken `seconds` so far, and the time left once that can be judged."""
    left = seconds * (1 - fraction) / fraction if fraction >= _FRACTION_TO_JUDGE else None
    return f"{'━' * round(fraction * _BAR_CELLS):─<{_BAR_CELLS}} {time_left(left):>9}"


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def rate(states: int, seconds: float) -> str:
    return f"{compact(states / seconds if seconds else 0)}/s"


def stop_reason(result: Result[Any]) -> str:
    return f"stopped {_STOP_CAUSES[result.stopped_by]}" if result.stopped_by else ""


def moves_to_end(plies: int) -> int:
    """The winner's own moves among the plies to a win."""
    return (plies + 1) // 2


def valuation(line: Line[Any] | Result[Any]) -> str:
    """A two-player value in words, for the side to move: "win in 3", "draw" or "+0.25"."""
    if line.verdict and line.plies:
        return f"{line.verdict} in {moves_to_end(line.plies)}"
    if line.verdict:
        return line.verdict
    if abs(line.score or 0) > LARGEST_SCORE:
        return "win seen" if (line.score or 0) > 0 else "loss seen"
    if isinstance(line, Line) and line.visits:
        return counted(line.visits, "visit")
    return "unknown" if line.score is None else f"{line.score / 100:+.2f}" if line.score else "even"


def puzzle_summary(result: Result[Any]) -> str:
    """What a puzzle's search found, claiming no more than it proved."""
    if result.status == "unsolvable":
        return "no solution exists"
    if result.optimal:
        return f"{counted(len(result.moves), 'move')}, optimal"
    parts = [counted(len(result.moves), "move") if result.status == "solved" else "no solution found"]
    if result.stopped_by:
        parts.append(stop_reason(result))
    if result.lower_bound:
        parts.append(f"it takes at least {result.lower_bound}")
    return "; ".join(parts)


def finding(result: Result[Any], query: Query, *, tells_values: bool = True) -> str:
    """What a search found, in a plain sentence for someone at the board."""
    cause = {"time": "Out of time", "memory": "Out of memory"}.get(result.stopped_by or "")
    if not query.game.is_puzzle:
        mover = query.game.turn(query.state)
        found = _standing(result, query.game.sides[mover], query.game.sides[1 - mover])
        if result.depth and not tells_values:
            found = f"Looked {counted(result.depth, 'move')} ahead"
        return f"{cause}. {found}" if result.stopped_by == "memory" else found
    length = counted(len(result.moves), "move")
    if result.optimal:
        return f"Shortest: {length}, proven"
    if result.status == "solved":
        return f"{cause}: {length} is the best so far" if cause else f"Found a way in {length}"
    if result.status == "unsolvable":
        return "No solution, proven"
    if not result.lower_bound:  # a person's own algorithm, which proves nothing
        return (
            f"Not finished after {counted(result.depth, 'move')}"
            if result.stopped_by == "depth"
            else f"No solution found: {stop_reason(result) or 'it gave up'}"
        )
    none = f"no solution within {counted(result.lower_bound - 1, 'move')}"
    return f"{cause}: {none}" if cause else none.capitalize()


def _standing(result: Result[Any], mover: str, waiter: str) -> str:
    leader = mover if (result.score or 0) > 0 else waiter
    if result.lines and not result.depth:
        return "From its opening book"
    if result.verdict == "draw":
        return "A draw, proven"
    if result.verdict:
        return f"{leader} wins in {moves_to_end(result.plies or 0)}, proven"
    if result.score is None:
        return "It has chosen a move" if result.status == "solved" else "Stopped before it could tell"
    if abs(result.score) > LARGEST_SCORE:
        return f"It sees a win for {leader}"
    if result.score:
        return f"{leader} leads by {abs(result.score) / 100:.2f} {_grounds(result)}"
    return f"Looks even {_grounds(result)}"


def summary(result: Result[Any], is_puzzle: bool) -> str:
    if is_puzzle:
        return puzzle_summary(result)
    return "; ".join(filter(None, (f"{valuation(result)} {_grounds(result)}", stop_reason(result))))


def _grounds(result: Result[Any]) -> str:
    visits = result.lines[0].visits if result.lines else 0
    return f"over {counted(visits, 'visit')}" if visits else f"at depth {result.depth}"
