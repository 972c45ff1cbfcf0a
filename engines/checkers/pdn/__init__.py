"""Portable Draughts Notation: read files as they are really saved, and write strict PDN 3.0."""

from engines.checkers.pdn.reader import read_file, read_text, stream_file
from engines.checkers.pdn.record import Fault, Ply, Record, Variation, move_label, result_of
from engines.checkers.pdn.writer import (
    GuessedEncodingError,
    append_game,
    replace_games,
    write_file,
    write_text,
)

__all__ = [
    "Fault",
    "GuessedEncodingError",
    "Ply",
    "Record",
    "Variation",
    "append_game",
    "move_label",
    "read_file",
    "read_text",
    "replace_games",
    "result_of",
    "stream_file",
    "write_file",
    "write_text",
]
