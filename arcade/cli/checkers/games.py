"""`arcade checkers games`"""

import json
import sys
from pathlib import Path
from typing import Any

import click
from rich.cells import set_cell_size
from rich.text import Text

from arcade.cli import flags
from arcade.cli.checkers.studying import pdn_file, read_records
from arcade.cli.console import REFUSED, out
from arcade.drawing.text import counted
from engines.checkers import Checkers, pdn

_NAME_WIDTH = 18
_LINES_A_WRITE = 1000


@click.command()
@pdn_file
@flags.variant
@flags.encoding
@flags.as_json
def games(file: Path, variant: str | None, encoding: str | None, as_json: bool) -> None:
    """List the games of a PDN file, replaying each to check it."""
    lines, faulty = [], 0  # kept until all is read, since a file past a limit is refused as a whole
    for record in read_records(file, variant, encoding):
        lines.append(Text(json.dumps(_fields(record))) if as_json else _shown(record))
        faulty += record.fault is not None
    if not as_json:
        heading = Text(_row("#", "Variant", "White", "Black", "Result", "Plies", "Event"), "bold")
        total = Text(counted(len(lines), "game") + (f", {faulty:,} with a fault" if faulty else ""))
        lines = [heading, *lines, total]
    for first in range(0, len(lines), _LINES_A_WRITE):  # each write through rich is slow
        out.print(Text("\n").join(lines[first : first + _LINES_A_WRITE]), soft_wrap=True)
    if faulty:
        sys.exit(REFUSED)


def _fields(record: pdn.Record) -> dict[str, Any]:
    origin = record.origin
    notes = origin.dialect.notes(origin.text) if origin else []
    return {
        "id": str(record.number),
        "number": record.number,
        "variant": record.variant,
        "white": record.white,
        "black": record.black,
        "result": record.result,
        "plies": len(record.plies),
        "final": Checkers().format(record.final) if record.setup else None,
        "error": str(record.fault) if record.fault else None,
        "warnings": [str(warning) for warning in (*notes, *record.warnings)],
        "encoding": origin.dialect.encoding if origin else None,
    }


def _shown(record: pdn.Record) -> Text:
    who = (record.variant or "?", record.white, record.black)
    text = Text(_row(record.number, *who, record.result, len(record.plies), record.tags.get("Event", "")))
    if record.fault:
        text.append(f"\n      game {record.number}, {record.fault}", "red")
    for warning in record.warnings:
        text.append(f"\n      game {record.number}, warning, {warning}", "yellow")
    return text


def _row(number: object, variant: str, white: str, black: str, result: str, plies: object, event: str) -> str:
    names = " ".join(set_cell_size(name, _NAME_WIDTH) for name in (white, black))
    return f"{number:>4}  {variant:<7}  {names} {result:<7} {plies:>5}  {event}".rstrip()
