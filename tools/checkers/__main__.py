"""The commands of `python -m tools.checkers`: `train`, `label`, `fit`, `tune`, `book` and `match`."""

import argparse
import io
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from engines.checkers.engine import tablebase
from engines.checkers.engine.evaluation import Network, learned_network
from engines.checkers.engine.tablebase_files import MOST_PIECES, USUAL_PIECES
from engines.checkers.state import VARIANTS
from engines.core import GameError
from engines.core.files import asset, write_atomically
from engines.core.options import SEED, Option
from engines.core.search import THREADS
from tools.checkers.match import SPRT_BOUND, EnginePlayer, Seat, play_match, read_network
from tools.checkers.openings import book_of, book_text, grow_book
from tools.checkers.tuning import as_settings, tune

_GENERATIONS = Option("generations", int, 50, "Rounds of playing and fitting", minimum=1, maximum=1000)
_SAMPLES = Option("samples", int, 700_000, "Positions in a generation", minimum=1000, maximum=1_000_000)
_BATCHES = Option("batches", int, 1500, "Batches to have in all", minimum=1, maximum=999_999)
_BATCH_SAMPLES = Option("samples", int, 10_000, "Positions in a batch", minimum=100, maximum=1_000_000)
_LABEL_STATES = Option("states", int, 3000, "States for each move", minimum=1, maximum=10**7)
_PIECES = Option(
    "pieces", int, MOST_PIECES, "Build the endgame tables this far", minimum=USUAL_PIECES, maximum=MOST_PIECES
)
_EPOCHS = Option("epochs", int, 4, "Passes over the samples", minimum=1, maximum=1000)
_RATE = Option("rate", float, 3e-4, "The first learning rate, which falls to zero", minimum=1e-6, maximum=0.1)
_BLEND = Option("blend", float, None, "The share of a label that comes from the next one", maximum=1)
_POSITIONS = Option("positions", int, 5000, "Positions to search", minimum=1, maximum=100_000)
_STATES = Option("states", int, 3_000_000, "States for each position", minimum=10_000, maximum=10**12)
_PAIRS = Option("pairs", int, 100, "Openings, each played from both sides", minimum=1, maximum=100_000)
_CPU = Option("cpu", float, None, "Mean CPU seconds a move for both", minimum=0.001, maximum=3600)
_SPRT = Option(
    "sprt", float, None, "Stop once the first is shown to gain this Elo, or not", minimum=1, maximum=400
)


def _write_network(path: Path, network: Network) -> None:
    contents = io.BytesIO()
    np.save(contents, network)
    write_atomically(path, contents.getvalue())


def _given_network(arguments: argparse.Namespace) -> Network:
    return read_network(arguments.weights) if arguments.weights else learned_network(arguments.variant)


def _train(arguments: argparse.Namespace) -> None:
    from tools.checkers.training import train  # compiles kernels

    for generation in train(
        arguments.variant, arguments.seed, arguments.generations, arguments.samples, arguments.threads
    ):
        _write_network(arguments.output, generation.network)
        print(f"generation {generation.number}: error {generation.error:.4f}", flush=True)


def _label(arguments: argparse.Namespace) -> None:
    from tools.checkers.batches import label_batch, missing_batches  # compiles kernels

    network = _given_network(arguments)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    tablebase.build(arguments.variant, arguments.pieces)
    for batch in missing_batches(arguments.folder, arguments.variant, arguments.seed, arguments.batches):
        began = time.process_time()
        count = label_batch(batch, network, arguments.samples, arguments.states)
        print(f"{batch.path.name}: {count} samples in {time.process_time() - began:.1f} s of CPU", flush=True)


def _fit(arguments: argparse.Namespace) -> None:
    from tools.checkers.batches import read_samples  # compiles kernels
    from tools.checkers.selfplay import LAMBDA
    from tools.checkers.training import Learner, fit_epochs

    if arguments.output.resolve().parent == asset("weights").resolve():
        raise GameError("write the weights outside assets/weights, and copy them in once they win a match")
    start = _given_network(arguments)
    blend = LAMBDA if arguments.blend is None else arguments.blend
    samples, held_out = read_samples(arguments.folder, arguments.variant, blend)
    print(f"{len(samples)} samples to fit, {len(held_out)} held out")

    def errors(network: Network) -> str:
        rounded = Learner(arguments.seed, network)
        fitted = samples[:: max(1, len(samples) // len(held_out))].copy()
        return f"error {rounded.error(fitted):.5f}, held out {rounded.error(held_out):.5f}"

    print(f"{arguments.weights or 'shipped weights'}: {errors(start)}", flush=True)
    learner = Learner(arguments.seed, None if arguments.fresh else start)
    networks = fit_epochs(arguments.variant, learner, samples, arguments.epochs, arguments.rate)
    for epoch, network in enumerate(networks, 1):
        _write_network(arguments.output, network)
        print(f"epoch {epoch}: {errors(network)}", flush=True)


def _tune(arguments: argparse.Namespace) -> None:
    tablebase.build(arguments.variant)
    for pairs, constants in enumerate(
        tune(arguments.variant, arguments.cpu, arguments.pairs, arguments.seed), 1
    ):
        print(f"{pairs} pairs: {as_settings(constants)}", flush=True)


def _book(arguments: argparse.Namespace) -> None:
    for searched in grow_book(arguments.variant, arguments.positions, arguments.states):
        book = book_of(searched)
        write_atomically(arguments.output, book_text(book).encode("ascii"))
        print(f"{len(searched)} positions searched, {len(book)} in the book", flush=True)


def _match(arguments: argparse.Namespace) -> None:
    seats = [Seat(EnginePlayer(description), arguments.cpu) for description in arguments.players]
    tablebase.build(arguments.variant)
    scores = play_match(
        arguments.variant,
        seats[0],
        seats[1],
        arguments.seed,
        adjudicate=arguments.adjudicate,
        sharp=arguments.sharp,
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
    label = commands.add_parser("label", help="add batches of deeply labelled games to a folder")
    fit = commands.add_parser("fit", help="fit weights to the batches in a folder")
    tune = commands.add_parser("tune", help="tune the search's constants by self-play")
    book = commands.add_parser("book", help="grow a variant's opening book by search")
    match = commands.add_parser("match", help="play a match, scored for the first player")
    for command, run, options in (
        (train, _train, (SEED, _GENERATIONS, _SAMPLES, THREADS)),
        (label, _label, (SEED, _BATCHES, _BATCH_SAMPLES, _LABEL_STATES, _PIECES)),
        (fit, _fit, (SEED, _EPOCHS, _RATE, _BLEND)),
        (tune, _tune, (SEED, replace(_PAIRS, default=5000), replace(_CPU, default=0.005))),
        (book, _book, (_POSITIONS, _STATES)),
        (match, _match, (SEED, _PAIRS, _CPU, _SPRT)),
    ):
        command.set_defaults(run=run, options=options, seed=1)
        for option in options:
            command.add_argument(f"--{option.name}", type=option.kind, help=option.help)
    for command in (train, label, fit, tune, book, match):
        command.add_argument("variant", choices=VARIANTS)
    train.add_argument("output", type=Path, help="the .npy file to write after each generation")
    for command in (label, fit):
        command.add_argument("folder", type=Path, help="the folder of batches")
        command.add_argument("--weights", help="a .npy file to use in place of the shipped weights")
    fit.add_argument("output", type=Path, help="the .npy file to write after each epoch")
    fit.add_argument("--fresh", action="store_true", help="start from random weights")
    book.add_argument("output", type=Path, help="the text file to write after each round of searches")
    match.add_argument("players", nargs=2, help="a level or an algorithm, then settings: pvs,depth=8")
    match.add_argument("--adjudicate", action="store_true", help="end decided and dead games early")
    match.add_argument("--sharp", action="store_true", help="start from openings that are nearly won")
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
