"""A comparison as records, and records as CSV or JSON lines."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from arcade.drawing.text import printable
from arcade.games.lab_kit import Kind
from arcade.lab.compare.comparison import Comparison
from arcade.lab.compare.plan import Entrant, Plan
from arcade.lab.compare.standings import Standing
from arcade.lab.compare.trials import Trial

Record = dict[str, Any]
_FORMULA_STARTS = ("=", "+", "-", "@")


def records(comparison: Comparison, *, each: bool = False) -> list[Record]:
    """One for each entrant or, with `each`, for each of its trials."""
    plan = comparison.plan
    if not each:
        return [_summary(plan, standing) for standing in comparison.standings]
    return [
        _detail(plan, trial)
        for standing in comparison.standings
        for trial in sorted(standing.trials, key=lambda trial: trial.order)
    ]


def as_json_lines(found: Sequence[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in found)


def as_csv(found: Sequence[Record]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(record) for record in found[:1]])
    writer.writerows(map(_cell, record.values()) for record in found)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, dict):
        value = [f"{key}:{times}" for key, times in value.items()]
    text = printable(" ".join(map(str, value)) if isinstance(value, list) else value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text  # or a spreadsheet runs it


def _named(plan: Plan, entrant: Entrant) -> Record:
    return {"algorithm": str(entrant.algorithm), "depth": plan.depth_of(entrant)}


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 6)


def _summary(plan: Plan, standing: Standing) -> Record:
    record = {**_named(plan, standing.entrant), "count": standing.count, "unfinished": standing.unfinished}
    if plan.kind is Kind.MATCH:
        verdicts = standing.verdicts
        record |= {"wins": verdicts["win"], "draws": verdicts["draw"], "losses": verdicts["loss"]}
    elif plan.kind is Kind.DEPTHS:
        record["states_by_depth"] = standing.states_by_depth
    else:
        record |= {
            "unsolvable": standing.unsolvable,
            "min": min(standing.lengths, default=None),
            "mean": _rounded(standing.mean),
            "max": standing.longest,
            "stdev": _rounded(standing.stdev),
            "gap": _rounded(standing.gap),
            "histogram": dict(sorted(standing.lengths.items())),
        }
    record |= _work(standing, is_known=not standing.is_partial)
    return record | _marks(standing) if plan.has_own else record


def _work(done: Standing | Trial, *, is_known: bool) -> Record:
    work = {"states": done.states, "seconds": _rounded(done.seconds)}
    return work if is_known else dict.fromkeys(work)


def _marks(standing: Standing) -> Record:
    smallest = standing.smallest_mistake
    return {
        "failed": standing.failed,
        "marked": standing.marked,
        "mistakes": len(standing.mistakes) if standing.marked else None,
        "smallest_mistake": smallest.position if smallest else None,
    }


def _detail(plan: Plan, trial: Trial) -> Record:
    game, state = plan.game, trial.position.state
    record = {"id": trial.position.id, **_named(plan, trial.entrant), "finished": trial.finished}
    if trial.opponent:
        record |= {"opponent": trial.opponent.name, "side": game.sides[trial.side], "result": trial.verdict}
    elif game.is_puzzle:
        record |= {"length": len(trial.moves) if trial.solved else None, "optimal": trial.optimal}
    record |= _work(trial, is_known=not trial.error)
    record |= {"position": game.format(state), "moves": game.format_line(state, trial.moves)}
    return record | {"error": str(trial.error) if trial.error else None} if plan.has_own else record
