"""Reads the positions of a command or of the lab: one on its own, or a file with one a line."""

import json
import re
import sys
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path
from typing import Any

from engines.core import GameError, UnreadableError
from engines.core.decoding import TRAILING_COMMENT, decode, json_fault
from engines.core.errors import quoted
from engines.core.options import Options, pick
from engines.core.query import AnyGame, Query, check_options, declared_options, query_for

LARGEST_FILE = 32 * 2**20
MOST_POSITIONS = 100_000
_SAMPLE = 100  # the cases by which a file's kind is judged
_NOTES = ("expect", "comment")  # keys that a line may carry and that are not options
_FILE_NAME = re.compile(r".*\.[a-zA-Z]{3,5}", re.DOTALL)
_MARKS_AND_DOTS = re.compile(r"[xo./\s]*", re.IGNORECASE)  # a grid, which can look like a path
_OBJECT_OVER_LINES = re.compile(r'.*\n\s*"')  # its second line begins with a key


@dataclass(frozen=True)
class InputCase:
    """A position as it was given, not yet parsed. `error` says why a line could not be read at all."""

    id: Any
    position: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    line: int | None = None
    error: str | None = None
    is_json: bool = False


def is_file(game: AnyGame, source: str) -> bool:
    """Whether INPUT names a file, or looks meant to, rather than being a position."""
    try:
        if _MARKS_AND_DOTS.fullmatch(source) or _is_position(game, source):
            return Path(source).is_file()
        return bool(_FILE_NAME.fullmatch(source)) or Path(source).exists()
    except (OSError, ValueError):  # too long for a path
        return False


def _is_position(game: AnyGame, text: str) -> bool:
    try:
        game.parse(text)
    except GameError:
        return False
    return True


def read_query(game: AnyGame, case: InputCase, flags: Options) -> Query:
    """The search that a case asks for. Its own options override the flags. Raises GameError."""
    if case.error:
        raise UnreadableError(case.error)
    options = check_options(game, {**flags, **case.options})
    state = game.parse(case.position, **pick(declared_options(game).rules, options))
    return query_for(game, state, options)


def read_text(source: str | Path, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise UnreadableError(f"cannot read {source}: {getattr(error, 'strerror', error)}") from error
    if len(data) > LARGEST_FILE:
        raise UnreadableError(f"{source} is larger than the limit of {LARGEST_FILE // 2**20} MB")
    return decode(data, encoding)


def read_cases(game: AnyGame, source: str) -> list[InputCase]:
    """The cases of INPUT: a position, a file, or `-`."""
    if source != "-" and not is_file(game, source):
        return [_read_case(source.strip(), 1, None)]
    cases = parse_cases(game, read_text(source))
    if not cases:
        raise UnreadableError(f"{'standard input' if source == '-' else source} holds no position")
    return cases


def read_game_cases(game: AnyGame, source: str, flags: Options) -> list[InputCase]:
    """As `read_cases`, but a file of some other kind has one error, rather than one for each line."""

    def fault(case: InputCase) -> GameError | None:
        try:
            if not case.is_json:  # a JSON line is meant as a position, so it gets its own error
                read_query(game, case, flags)
        except GameError as error:
            return error
        return None

    cases = read_cases(game, source)
    sample = cases[:_SAMPLE]
    if len(cases) == 1 or sum(not fault(case) for case in sample) > len(sample) // 10:
        return cases
    sound, faulty = list(filterfalse(fault, cases)), next(filter(fault, cases))
    name = "standard input" if source == "-" else source
    amount = f"is mostly not positions of {game.title}" if sound else f"holds no position of {game.title}"
    return [InputCase(faulty.id, error=f"{name} {amount}; line {faulty.line}: {fault(faulty)}"), *sound]


def parse_cases(game: AnyGame, text: str) -> list[InputCase]:
    """One case for each position that the game finds, unless the whole text is one JSON object."""
    if text.lstrip().startswith("{"):
        whole = _read_case(text.strip(), 1, None)
        if not whole.error or _OBJECT_OVER_LINES.match(text.strip()):
            return [whole]
    cases: list[InputCase] = []
    for number, line, error in game.positions_in(text):
        if len(cases) == MOST_POSITIONS:
            raise UnreadableError(f"a file holds at most {MOST_POSITIONS:,} positions")
        ordinal = len(cases) + 1
        cases.append(
            InputCase(str(ordinal), line=number, error=error) if error else _read_case(line, ordinal, number)
        )
    return cases


def _read_case(text: str, ordinal: int, line: int | None) -> InputCase:
    if not text.startswith("{"):
        return InputCase(str(ordinal), TRAILING_COMMENT.sub("", text), line=line)
    try:
        fields = _read_object(text)
    except GameError as error:
        return InputCase(str(ordinal), line=line, error=str(error))
    if "position" not in fields and "size" in fields:  # the object is itself a custom board
        return InputCase(str(ordinal), json.dumps(fields), line=line, is_json=True)
    name, position = fields.pop("id", str(ordinal)), fields.pop("position", None)
    if not isinstance(position, str | dict):
        return InputCase(name, line=line, error='the line needs a "position", as text or an object')
    options = {key: value for key, value in fields.items() if key not in _NOTES}
    position = position if isinstance(position, str) else json.dumps(position)
    return InputCase(name, position, options, line, is_json=True)


def _read_object(text: str) -> dict[str, Any]:
    try:
        fields, end = json.JSONDecoder(parse_constant=str).raw_decode(text)
    except (ValueError, RecursionError) as error:
        fault = json_fault(text, getattr(error, "msg", "too large or too deep"))
        raise UnreadableError(f"not valid JSON: {fault}") from error
    if text[end:].strip() and not TRAILING_COMMENT.fullmatch(text[end:]):
        raise UnreadableError(f"unexpected {quoted(text[end:].strip())} after the JSON object")
    return {key.strip().lower().replace("-", "_"): value for key, value in fields.items()}
