"""`arcade`, `arcade play` and `arcade replay`: the commands that open the app."""

import os
import re
import sys
import threading
from pathlib import Path
from typing import Annotated, Any

import typer

from arcade.cli import flags
from arcade.games import cabinet_of
from arcade.inputs.positions import Case, is_file, read_cases, read_query, read_text
from arcade.referee.launch import Launch
from arcade.storage.replay import SUFFIX, Replay
from engines.core import GameError
from engines.core.options import Options
from engines.core.playthrough import Playthrough
from engines.core.query import deal
from engines.games import GAMES

_REPLAY_KEY = re.compile(r"(?:^|\r)[ \t]*(format|position)\s*=", re.MULTILINE | re.IGNORECASE)


def play(
    name: flags.Game,
    source: Annotated[
        str | None, typer.Argument(metavar="POSITION|FILE", help="A position, or a file of the game.")
    ] = None,
    seed: flags.Seed = None,
    variant: flags.Variant = None,
    encoding: flags.Encoding = None,
    in_a_row: flags.InARow = None,
    ricochet_rule: flags.RicochetRule = None,
    others: flags.Others = None,
) -> None:
    """Go straight to a game: a new one, a position, or what a file holds."""
    game = GAMES[name]
    rules = {"variant": variant, "in_a_row": in_a_row, "ricochet_rule": ricochet_rule}
    options = flags.given_options(game, others, seed=seed, **rules)
    if source is None:
        deal(game, {"size": options.get("in_a_row"), **options})  # refuses impossible flags at once
        open_arcade(game.name, "play", Launch(options=options))
    else:
        open_arcade(game.name, *_launch_of(game.name, source, options, encoding))


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay file, or a PDN file of checkers.")],
    variant: flags.Variant = None,
    encoding: flags.Encoding = None,
) -> None:
    """Watch a game or a solution from a file."""
    if playthrough := _replay_in(str(file), encoding):
        open_arcade(playthrough.game.name, "play", Launch.to_watch(playthrough))
    else:
        cabinet = next(cabinet for cabinet in map(cabinet_of, GAMES) if cabinet.read_document)
        options = flags.given_options(cabinet.game, variant=variant)
        open_arcade(cabinet.game.name, *_document_launch(cabinet.game.name, file, options, encoding))


def _replay_in(source: str, encoding: str | None) -> Playthrough[Any, Any] | None:
    """None if the file is of another kind."""
    text = read_text(source, encoding)
    is_replay = source.lower().endswith(SUFFIX) or _REPLAY_KEY.search(text)
    return Replay.from_text(text).playthrough() if is_replay else None


def _launch_of(name: str, source: str, options: Options, encoding: str | None) -> tuple[str, Launch]:
    cabinet = cabinet_of(name)
    if source == "-":
        raise typer.BadParameter("play needs the keyboard, so it cannot read standard input")
    if is_file(source) and (playthrough := _replay_in(source, encoding)):
        if playthrough.game.name != name:
            raise GameError(f"{source} is a game of {playthrough.game.title}, not of {cabinet.game.title}")
        return "play", Launch(playthrough=playthrough, options=dict(options))
    may_be_document = cabinet.read_document and is_file(source)
    try:
        first: Case = read_cases(source)[0]
        start = read_query(cabinet.game, first, options).state
    except GameError:
        if not may_be_document:
            raise
        return _document_launch(name, Path(source), options, encoding)
    if may_be_document and first.position.startswith(("[", "/")):  # a FEN tag, which moves may follow
        return _document_launch(name, Path(source), options, encoding)
    return "play", Launch(playthrough=Playthrough(cabinet.game, start), options=dict(options))


def _document_launch(name: str, file: Path, options: Options, encoding: str | None) -> tuple[str, Launch]:
    read_document = cabinet_of(name).read_document
    assert read_document
    return "library", Launch(document=read_document(file, {**options, "encoding": encoding}))


def open_arcade(game: str | None = None, mode: str = "play", launch: Launch | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise GameError("the arcade needs a terminal; for scripts, see `arcade solve --help`")
    from arcade.app import Arcade  # Textual is slow to load, and other commands do without it

    app = Arcade(game, mode, launch)
    app.run()
    if threading.active_count() > 1:  # a search may still be loading numba, which a normal exit would upset
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    raise typer.Exit(app.return_code or 0)
