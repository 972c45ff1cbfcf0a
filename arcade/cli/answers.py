"""A search's result as the fields of `--json`, and as a person reads it."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from arcade.cli.batch import Answer
from arcade.cli.console import out
from arcade.drawing import Theme
from arcade.drawing.text import counted, duration, printable, rate, summary, valuation
from arcade.games import spec_of
from engines.core import Line, Result
from engines.core.plugins.algorithm import MOST_MOVES, OwnAlgorithm
from engines.core.query import AnyGame, Query

_BOARD_ROWS = 21


def answer_to(query: Query, result: Result[Any], *, label: object = None, **extra: Any) -> Answer:
    """A labelled answer is one of many, and is shown without its board."""
    remark = spec_of(query.game.name).remark(query, result)
    fields = {**extra, **_fields(query, result), **({"remark": remark} if remark else {})}
    return Answer(fields, lambda: _shown(query, result, label, remark))


def drawn_board(game: AnyGame, state: Any) -> RenderableType:
    return spec_of(game.name).draw(state, out.width, _BOARD_ROWS, Theme.of(out))


def _fields(query: Query, result: Result[Any]) -> dict[str, Any]:
    moves = query.game.format_line(query.state, result.moves)
    if query.game.is_puzzle:
        found = {"moves": moves, "optimal": result.optimal, "lower_bound": result.lower_bound}
    else:
        found = {"best": moves[0] if moves else None, **_line_fields(query, result), "depth": result.depth}
        if len(result.lines) > 1:
            found["lines"] = [_line_fields(query, line) for line in result.lines]
    effort = {"stopped_by": result.stopped_by, "states": result.states, "seconds": round(result.seconds, 6)}
    return {"status": result.status, **found, **effort}


def _line_fields(query: Query, line: Line[Any] | Result[Any]) -> dict[str, Any]:
    moves = query.game.format_line(query.state, line.moves)
    return {"line": moves, "score": line.score, "result": line.verdict, "plies": line.plies}


def _headline(query: Query, result: Result[Any]) -> str:
    if isinstance(query.algorithm, OwnAlgorithm) and query.algorithm.kind == "strategy":
        if result.stopped_by == "depth":
            return f"not finished after {MOST_MOVES:,} moves, which is the limit"
        if not query.game.is_puzzle:
            return "the strategy's choice" if result.moves else "the game is over"
    return summary(result, query.game.is_puzzle)


def _shown(query: Query, result: Result[Any], label: object, remark: str) -> RenderableType:
    game, state = query.game, query.state
    headline = _headline(query, result)
    if not game.is_puzzle:
        headline = f"{game.sides[game.turn(state)]} to move: {headline}"
    work = (counted(result.states, "state"), duration(result.seconds), rate(result.states, result.seconds))
    parts: list[RenderableType] = [drawn_board(game, state), ""] if label is None else []
    title = "" if label is None else f"{printable(label)}: "
    parts.append(Text.assemble(title, (headline, "bold"), (f"  ({', '.join(work)})", "dim")))
    if result.moves:
        parts.append(Text(_listed(query, result)))
    parts += [Text(f"{valuation(line)}: {_listed(query, line)}") for line in result.lines[1:]]
    return Group(*parts, *[Text(remark)] * bool(remark))


def _listed(query: Query, line: Line[Any] | Result[Any]) -> str:
    moves = query.game.format_line(query.state, line.moves)
    return (", " if any(" " in move for move in moves) else " ").join(moves)
