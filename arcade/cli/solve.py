"""`arcade solve`"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

import typer

from arcade.cli import flags
from arcade.cli.answers import answer_to
from arcade.cli.batch import Answer, Watch, answer_all
from arcade.games import cabinet_of
from arcade.inputs.positions import Case, read_cases, read_query
from arcade.storage.replay import Replay
from engines.core import GameError
from engines.core.declarations import AnyGame
from engines.core.files import write_atomically
from engines.core.playthrough import Playthrough
from engines.core.query import Query, deal
from engines.ricochet.tour import retarget, targets_in_turn


def solve(
    name: flags.Game,
    source: flags.Input = None,
    algorithm: flags.Algorithm = None,
    depth: flags.Depth = None,
    time: flags.Time = None,
    memory: flags.Memory = None,
    threads: flags.Threads = None,
    seed: flags.Seed = None,
    variant: flags.Variant = None,
    in_a_row: flags.InARow = None,
    width: flags.Width = None,
    ricochet_rule: flags.RicochetRule = None,
    others: flags.Others = None,
    match: Annotated[bool, typer.Option("--match", help="Ricochet Robots: all 17 targets in turn.")] = False,
    export: Annotated[Path | None, typer.Option(help="Write the answer to a new replay file.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Solve a position, or each position of a file. With no INPUT, solves a new deal."""
    cabinet = cabinet_of(name)
    game = cabinet.game
    limits = {"depth": depth, "time": time, "memory": memory, "threads": threads, "width": width}
    rules = {"variant": variant, "in_a_row": in_a_row, "ricochet_rule": ricochet_rule}
    options = flags.given_options(game, others, algorithm=algorithm, seed=seed, **limits, **rules)
    if match and game.name != "ricochet":
        raise typer.BadParameter("--match is for ricochet")
    cases = cases_or_deal(game, source, options)
    if export and (match or len(cases) > 1):
        raise typer.BadParameter("--export takes one position")
    if export and export.exists():
        raise GameError(f"{export} already exists")
    # Cores are better spent on separate positions than shared within one search.
    workers = options.pop("threads", 1) if len(cases) > 1 else 1

    def answerer(case: Case, watch: Watch) -> Iterator[Answer]:
        query = read_query(game, case, options)
        if match:
            yield from _tour(query, watch)
        else:
            cabinet.prepare(query.state)
            result = query.run(watch.next_search())
            if export:
                _export(Playthrough(game, query.state, result.moves), export)
            yield answer_to(query, result, label=case.id if len(cases) > 1 else None)

    answer_all(cases, answerer, as_json=as_json, threads=workers)


def cases_or_deal(game: AnyGame, source: str | None, options: dict[str, Any]) -> list[Case]:
    """The cases of INPUT or, without one, a new deal whose id is its position."""
    if source is not None:
        return read_cases(source)
    position = game.format(deal(game, options))
    return [Case(position, position)]


def _export(playthrough: Playthrough[Any, Any], path: Path) -> None:
    try:
        write_atomically(path, Replay.of(playthrough).to_text().encode())
    except OSError as error:
        raise GameError(f"cannot write {path}: {error.strerror}") from error


def _tour(query: Query, watch: Watch) -> Iterator[Answer]:
    """Every target of the board in turn, the robots staying where each solution leaves them."""
    state = query.state
    for target in targets_in_turn(state):
        query = replace(query, state=retarget(state, target))
        result = query.run(watch.next_search())
        position = query.game.format(query.state)
        yield answer_to(query, result, label=target.name, target=target.name, position=position)
        state = reduce(query.game.play, result.moves, query.state)
