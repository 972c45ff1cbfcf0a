"""`arcade bench`: times the engines and the app."""

from collections.abc import Iterator

import click

from arcade.benchmark import benchmark_cases, measure
from arcade.cli import flags
from arcade.cli.batch import Answer, SearchMonitor, answer_all
from arcade.cli.console import out, print_json, progress_bar
from arcade.drawing.text import duration, rate
from arcade.inputs.positions import InputCase, read_query
from engines.games import GAMES

_ROW = "{:<11}{:<31}{:>14}{:>11}{:>12}"


@click.command(epilog=flags.GAME_HELP)
@flags.any_game
@flags.switch("--app", help="Measure the app instead of the engines.")
@flags.as_json
def bench(name: str | None, app: bool, as_json: bool) -> None:
    """Time the engines on fixed cases, then the app itself. With GAME, only that game's engine."""
    names = [name] if name else list(GAMES)
    if not app:
        if not as_json:
            out.print(_ROW.format("game", "case", "states", "time", "speed"), style="bold")
        for game in names:
            _bench_engine(game, as_json)
    if app or name is None:
        _bench_app(names, as_json)


def _bench_engine(name: str, as_json: bool) -> None:
    def answerer(case: InputCase, monitor: SearchMonitor) -> Iterator[Answer]:
        query = read_query(GAMES[name], case, {})
        result = query.run(monitor.next_search())
        states, seconds = result.states, result.seconds
        fields = {
            "game": name,
            "algorithm": query.algorithm or next(iter(query.game.algorithms)),
            "status": result.status,
            "states": states,
            "seconds": round(seconds, 6),
            "states_per_second": round(states / seconds),
        }
        yield Answer(
            fields,
            lambda: _ROW.format(name, case.id, f"{states:,}", duration(seconds), rate(states, seconds)),
        )

    answer_all(benchmark_cases(GAMES[name]), answerer, as_json=as_json)


def _bench_app(names: list[str], as_json: bool) -> None:
    if not as_json:
        out.print()
    with progress_bar("Measuring the app", None):
        figures = measure(GAMES[name] for name in names)
    for figure in figures:
        if as_json:
            print_json({"id": figure.name, "game": figure.game, "value": figure.value, "unit": figure.unit})
        else:
            out.print(f"{figure.game or 'app':<11}{figure.name:<31}{figure.value:>14g} {figure.unit}")
