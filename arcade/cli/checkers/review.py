"""`arcade checkers review`"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import click

from arcade.cli import flags
from arcade.cli.checkers import studying
from arcade.cli.checkers.tables import build_tables
from arcade.cli.console import REFUSED, abandon, complain, out, progress_bar
from arcade.drawing.text import counted
from engines.checkers import Checkers, pdn, study
from engines.checkers.study.analyst import DEFAULT_LIMITS, score_text
from engines.core.workers import map_on_threads


@click.command()
@studying.pdn_file
@flags.number("--game", "Review only the game with this number.", 1)
@click.option(
    "--output", type=flags.FILE, help="The PDN file to write.  [default: FILE's name with -reviewed, here]"
)
@studying.force
@flags.variant
@flags.encoding
@flags.depth
@flags.time
@studying.states
@studying.threads
@flags.as_json
def review(
    file: Path,
    game: int | None,
    output: Path | None,
    force: bool,
    variant: str | None,
    encoding: str | None,
    threads: int | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Find the mistakes and turning points of a PDN file's games, and write out the better lines."""
    analyst = study.Analyst(studying.search_limits(DEFAULT_LIMITS, **limits))
    chosen = studying.chosen_records(file, game, variant, encoding)
    for record in chosen:
        if record.fault:
            complain(f"game {record.number}, {record.fault}")
        for warning in record.warnings:
            complain(f"game {record.number}, warning, {warning}")
    readable = [record for record in chosen if record.setup]
    is_whole = not any(record.fault for record in chosen)
    if readable:
        output = output or Path(f"{file.stem}-reviewed.pdn")
        in_place = readable[0].is_from(output)
        may_replace = studying.claim(output, force, in_place=in_place)
        for name in sorted({record.start.variant for record in readable}):
            build_tables(name)  # without them, a blunder in a simple ending can pass unseen
        out.outlives_reader = True  # the file is still wanted after `| head`
        reviewed: list[pdn.Record] = []
        try:
            with suppress(KeyboardInterrupt):
                for record, findings in _reviews(readable, analyst, studying.cores(threads)):
                    reviewed.append(study.annotated(record, findings))
                    out.out(json.dumps(_fields(record, findings)) if as_json else _summary(record, findings))
        finally:  # however it ends, the finished games are kept
            if reviewed and in_place:
                is_whole &= studying.save_in_place(output, reviewed)
            elif reviewed:
                studying.save(output, reviewed + readable[len(reviewed) :], may_replace=may_replace)
        if len(reviewed) < len(readable):
            complain(f"interrupted after {counted(len(reviewed), 'game')}")
            abandon()
    if not is_whole:
        sys.exit(REFUSED)


def _reviews(
    records: list[pdn.Record], analyst: study.Analyst, threads: int
) -> Iterator[tuple[pdn.Record, study.Review]]:
    """In the file's order. Even one runs on a worker, so that the main thread can hear Ctrl+C."""
    done = count(1)
    positions = sum(len(record.plies) + 1 for record in records)
    try:
        with progress_bar("Reviewing", positions, lambda: studying.figures(analyst)) as advance:

            def work(record: pdn.Record) -> study.Review:
                return study.review(
                    record.start, record.moves, analyst, lambda _: advance(next(done)), winner=record.winner
                )

            yield from zip(records, map_on_threads(work, records, threads), strict=True)
    finally:
        analyst.stop()


def _fields(record: pdn.Record, findings: study.Review) -> dict[str, Any]:
    game = Checkers()
    mistakes = {
        mistake: {
            "ply": mistake.ply + 1,
            "move": game.format_move(mistake.state, record.plies[mistake.ply].move),
            "severity": mistake.severity,
            "score": mistake.played_score,
            "better": game.format_line(mistake.state, mistake.better),
            "better_score": mistake.better_score,
        }
        for mistake in findings.mistakes
    }
    return {
        "id": str(record.number),
        "number": record.number,
        "scores": findings.scores,
        "mistakes": list(mistakes.values()),
        "turning_point": findings.turning_point and mistakes[findings.turning_point],
        "conclusion": findings.conclusion or None,
    }


def _summary(record: pdn.Record, findings: study.Review) -> str:
    game = Checkers()
    players = f"{record.white or '?'} (White) and {record.black or '?'} (Black)"
    lines = [f"Game {record.number}: {players}" + ("" if findings.mistakes else ": no mistakes found")]
    for mistake in findings.mistakes:
        label = pdn.move_label(record.start, mistake.ply)
        played = f"{label} {game.format_move(mistake.state, record.plies[mistake.ply].move)}{mistake.mark}"
        better = " ".join(game.format_line(mistake.state, mistake.better[:3]))
        lines.append(
            f"  {played:<15} {mistake.severity:<10} {score_text(mistake.played_score):>5}"
            f"   better {better} ({score_text(mistake.better_score)})"
        )
    if findings.conclusion:
        lines.append(f"  {findings.conclusion}")
    return "\n".join(lines)
