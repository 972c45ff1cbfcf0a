"""The commands of `python -m tools.checkers`: `train`, `book`, `ballots` and `match`."""

import argparse
import io
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from engines.checkers.engine import tablebase
from engines.checkers.state import VARIANTS
from engines.core import GameError
from engines.core.files import write_atomically
from engines.core.options import SEED, Option
from engines.core.search import THREADS
from tools.checkers.match import SPRT_BOUND, EnginePlayer, Seat, play_match
from tools.checkers.openings import ballot_text, book_of, book_text, grow_book, score_ballots

_GENERATIONS = Option("generations", int, 50, "Rounds of playing and fitting", minimum=1, maximum=1000)
_SAMPLES = Option("samples", int, 700_000, "Positions in a generation", minimum=1000, maximum=1_000_000)
_POSITIONS = Option("positions", int, 600, "Positions to search", minimum=1, maximum=100_000)
_STATES = Option("states", int, 3_000_000, "States for each position", minimum=10_000, maximum=10**12)
_PAIRS = Option("pairs", int, 100, "Openings, each played from both sides", minimum=1, maximum=100_000)
_CPU = Option("cpu", float, None, "Mean CPU seconds a move for both", minimum=0.001, maximum=3600)
_SPRT = Option(
    "sprt", float, None, "Stop once the first is shown to gain this Elo, or not", minimum=1, maximum=400
)


def _train(arguments: argparse.Namespace) -> None:
    from tools.checkers.training import train  # compiles kernels

    for generation in train(
        arguments.variant, arguments.seed, arguments.generations, arguments.samples, arguments.threads
    ):
        contents = io.BytesIO()
        np.save(contents, generation.network)
        write_atomically(arguments.output, contents.getvalue())
        print(f"generation {generation.number}: error {generation.error:.4f}", flush=True)


def _book(arguments: argparse.Namespace) -> None:
    for searched in islice(grow_book(arguments.variant, arguments.states), arguments.positions):
        book = book_of(searched)
        write_atomically(arguments.output, book_text(book).encode("ascii"))
        print(f"{len(searched)} positions searched, {len(book)} in the book", flush=True)


def _ballots(arguments: argparse.Namespace) -> None:
    text = ""
    for row in map(ballot_text, score_ballots(arguments.states)):
        text += row
        write_atomically(arguments.output, text.encode("ascii"))
        print(row, end="", flush=True)


def _match(arguments: argparse.Namespace) -> None:
    seats = [Seat(EnginePlayer(description), arguments.cpu) for description in arguments.players]
    tablebase.build(arguments.variant)
    scores = play_match(
        arguments.variant, seats[0], seats[1], arguments.seed, adjudicate=arguments.adjudicate
    )
    for score in islice(scores, arguments.pairs):
        ratio = score.log_likelihood_ratio(arguments.sprt) if arguments.sprt else 0
        print(f"{score}, evidence {ratio:+.2f} of ±{SPRT_BOUND:.2f}" if arguments.sprt else score, flush=True)
        if abs(ratio) >= SPRT_BOUND:
            break
    if arguments.sprt:
        print("SPRT:", "undecided" if abs(ratio) < SPRT_BOUND else "passed" if ratio > 0 else "failed")
    for description, seat in zip(arguments.players, seats, strict=True):
        print(f"{description}: {seat.used / max(1, seat.moves):.4f} s of CPU a move")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.checkers")
    commands = parser.add_subparsers(required=True)
    train = commands.add_parser("train", help="learn a variant's weights from self-play")
    book = commands.add_parser("book", help="grow a variant's opening book by search")
    ballots = commands.add_parser("ballots", help="value the English three-move openings by search")
    match = commands.add_parser("match", help="play a match, scored for the first player")
    for command, run, options in (
        (train, _train, (SEED, _GENERATIONS, _SAMPLES, THREADS)),
        (book, _book, (_POSITIONS, _STATES)),
        (ballots, _ballots, (_STATES,)),
        (match, _match, (SEED, _PAIRS, _CPU, _SPRT)),
    ):
        command.set_defaults(run=run, options=options, seed=1)
        for option in options:
            command.add_argument(f"--{option.name}", type=option.kind, help=option.help)
    for command in (train, book, match):
        command.add_argument("variant", choices=VARIANTS)
    train.add_argument("output", type=Path, help="the .npy file to write after each generation")
    for command in (book, ballots):
        command.add_argument("output", type=Path, help="the text file to write after each search")
    match.add_argument("players", nargs=2, help="a level or an algorithm, then settings: pvs,depth=8")
    match.add_argument("--adjudicate", action="store_true", help="end decided and dead games early")
    return parser


def main(words: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(words)
    try:
        for option in arguments.options:
            setattr(arguments, option.name, option.check(getattr(arguments, option.name)))
        arguments.run(arguments)
    except (GameError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
