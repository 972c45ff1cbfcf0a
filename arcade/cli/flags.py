"""The arguments and flags that several commands share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from engines.core import OptionError
from engines.core.declarations import AnyGame
from engines.core.query import check_options
from engines.games import GAMES


def game_name(text: str) -> str:
    if text.lower() not in GAMES:
        raise typer.BadParameter(f"{text!r} is not one of {', '.join(map(repr, GAMES))}.")
    return text.lower()


Game = Annotated[str, typer.Argument(metavar="GAME", parser=game_name, help=", ".join(GAMES))]
Input = Annotated[
    str | None,
    typer.Argument(metavar="INPUT", help="A position, a file with one a line, or - for standard input."),
]
Algorithm = Annotated[str | None, typer.Option(help="See `arcade describe GAME`.")]
Depth = Annotated[int | None, typer.Option(help="Plies, look-ahead, or the longest solution tried.")]
Time = Annotated[float | None, typer.Option(help="Seconds for each search.")]
Memory = Annotated[int | None, typer.Option(help="Megabytes for each search.  [default: 2048]")]
Threads = Annotated[int | None, typer.Option(help="Cores to use.  [default: 1]")]
Seed = Annotated[int | None, typer.Option(help="Makes deals and random choices repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Variant = Annotated[str | None, typer.Option(help="Checkers: english or russian.")]
Encoding = Annotated[str | None, typer.Option(help="A PDN file's encoding, if not worked out.")]
InARow = Annotated[int | None, typer.Option(help="Tic-tac-toe: marks in a row that win.")]
Width = Annotated[int | None, typer.Option(help="Color Walk: the width of the beam.")]
RicochetRule = Annotated[bool | None, typer.Option(help="Ricochet Robots: whether the robot must turn.")]
Others = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="Any option that `arcade describe` lists."),
]


def given_options(game: AnyGame, others: list[str] | None = None, **flags: Any) -> dict[str, Any]:
    """The options that the flags set. A wrong one is a usage error."""
    given = {name: value for name, value in flags.items() if value is not None}
    for pair in others or []:
        name, equals, text = pair.partition("=")
        if not equals:
            raise typer.BadParameter(f"--option takes NAME=VALUE, not {pair!r}")
        given[name.strip().lower().replace("-", "_")] = _value_of(text)
    with usage_errors():
        return check_options(game, given)


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise typer.BadParameter(str(error)) from error


def _value_of(text: str) -> Any:
    try:
        return json.loads(text.lower())
    except (ValueError, RecursionError):
        return text
