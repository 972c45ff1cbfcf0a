"""Writes strict PDN 3.0: UTF-8, a GameType, and `*` after every game, whose result is in its tag."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engines.checkers import notation, rules
from engines.checkers.pdn.cleaning import printable
from engines.checkers.pdn.record import Ply, Record, move_label
from engines.checkers.pdn.variant import GAME_TYPES
from engines.checkers.state import SIDES, Move, State, opening_position
from engines.core.files import locked, write_atomically

_WIDTH = 80
_FROM_OTHER_END = {"english": "N2", "russian": "A3"}  # where square 1 or a1 lies for the usual second side
_FIRST_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Result")


def write_file(path: Path, records: Iterable[Record]) -> None:
    """Replace the file, whole or not at all: ask first if it exists. Raises OSError."""
    with locked(path):
        write_atomically(path, write_text(records).encode())


def write_text(records: Iterable[Record]) -> str:
    """Raises UnreadableError for a record whose start could not be read."""
    return "\n".join(map(_game, records))


def _game(record: Record) -> str:
    start = record.start
    tags = {name: record.tags[name] for name in _FIRST_TAGS if name in record.tags} | record.tags
    tags["GameType"] = GAME_TYPES[start.variant]
    if record.own_first_side is not None:
        tags["GameType"] += f",{SIDES[record.own_first_side][0]},8,8,{_FROM_OTHER_END[start.variant]},0"
    if start != opening_position(start.variant, auto_draw=start.auto_draw):
        tags |= {"SetUp": "1", "FEN": notation.format_position(start)}
    words = [*_comment(record.comment), *_line(record.plies, start, start, 0), "*"]
    return "\n".join([*(_tag(name, value) for name, value in tags.items()), "", *_wrapped(words), ""])


def _tag(name: str, value: str) -> str:
    name = re.sub("[^A-Za-z0-9_]", "_", name)
    name = name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}"
    value = re.sub(r'(["\\])', r"\\\1", " ".join(printable(value).split()))
    return f'[{name} "{value}"]'


def _line(plies: Sequence[Ply], state: State, start: State, first_ply: int) -> list[str]:
    """The words of a line. A reply is numbered only where it comes first: some readers need that."""
    words = []
    for index, ply in enumerate(plies, first_ply):
        label, text = move_label(start, index), _move(state, ply.move) + ply.mark
        words.append(text if label.endswith("...") and index > first_ply else f"{label} {text}")
        words += [*(f"${glyph}" for glyph in ply.glyphs), *_comment(ply.comment)]
        for variation in ply.variations:
            inner = [*_comment(variation.comment), *_line(variation.plies, state, start, index)]
            words += _enclosed("(", inner, ")")
        state = rules.advance(state, ply.move)
    return words


def _move(state: State, move: Move) -> str:
    """Of the routes of one capture, PDN wants the one that lands just behind each piece if it can."""
    if len(move.captured) > 1:
        move = next(route for route in rules.captures(state) if route.effect == move.effect)
    # The standard's table of games has a colon for Russian captures, but its grammar and readers want x.
    return notation.format_move(state, move).replace(":", "x")


def _comment(text: str) -> list[str]:
    """PDN has no way to put a closing brace in a comment. No line may begin with `[`, like a tag."""
    text = " ".join(printable(text).replace("}", ")").split())
    return _enclosed("{", re.split(r" (?!\[)", text), "}") if text else []


def _enclosed(opening: str, words: list[str], closing: str) -> list[str]:
    words[0] = opening + words[0]
    words[-1] += closing
    return words


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    line = words[0]
    for word in words[1:]:
        if len(line) + 1 + len(word) > _WIDTH:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line
