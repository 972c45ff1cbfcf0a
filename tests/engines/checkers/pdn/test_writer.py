import draughts
import pytest
from draughts.PDN import PDNReader

from engines.checkers import pdn, rules
from engines.checkers.state import VARIANTS
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME, moves_of

WORDS = ["good", "1-0", "22-18", "*", "(sic", ")", "{", '[Event "x"]', "%", "\\", "ход", "$3", '"']


def remark(rng):
    return " ".join(rng.choice(WORDS) for _ in range(rng.below(30))) if not rng.below(5) else ""


def random_line(rng, state, length, depth):
    plies = []
    while len(plies) < length and (moves := rules.moves(state)):
        ply = pdn.Ply(rng.choice(moves), rng.choice(["", "", "!", "?!", "(?)"]), comment=remark(rng))
        ply.glyphs = (rng.below(256),) * rng.choice([0, 0, 0, 1, 2])
        while depth and not rng.below(8):
            ply.variations += (pdn.Variation(random_line(rng, state, 4, depth - 1), remark(rng)),)
        plies.append(ply)
        state = rules.advance(state, ply.move)
    return plies


def random_moves(rng, state, length):
    return [ply.move for ply in random_line(rng, state, length, 0)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_writing_then_reading_keeps_every_game_with_its_variations_and_comments(variant):
    rng, start, records = SeededRandom(6), GAME.deal(variant=variant), []
    for _ in range(40):
        setup = pdn.Record.from_moves(start, random_moves(rng, start, rng.choice([0, 15, 30]))).final
        tags = {"Event": remark(rng), "White": 'O\'Neil "the [Ox]" \\', "Result": rng.choice(["1-0", "*"])}
        records.append(pdn.Record(setup, random_line(rng, setup, rng.below(80), 3), tags, remark(rng)))
        if (winner := records[-1].winner_on_the_board) is not None:
            records[-1].tags["Result"] = records[-1].result_for(winner)
    again = pdn.read_text(pdn.write_text(records))
    assert again == records
    assert not any(record.fault or record.warnings for record in again)


def test_the_text_is_strict_pdn():
    start = GAME.parse("W:W30:B17,18,25,26")
    record = pdn.Record.from_moves(start, moves_of(start, "30x21x14 18-22"), {"white": "A\nB"})
    record.plies[0].comment = "a } b"
    assert pdn.write_text([record]) == (
        '[Result "*"]\n[White "A B"]\n[GameType "21"]\n[SetUp "1"]\n[FEN "W:W30:B17,18,25,26"]\n\n'
        "1. 30x21x14 {a ) b} 18-22 *\n"
    )


def test_a_finished_game_gets_its_result():
    start = GAME.parse("B:W15:B11")
    assert pdn.Record.from_moves(start, moves_of(start, "11x18")).result == "1-0"


@pytest.mark.parametrize(
    "start",
    [*(GAME.deal(variant=variant) for variant in VARIANTS), GAME.parse("W:W30,32:B1,2,17,18,25,26")],
)
def test_pydraughts_reads_what_is_written(start):
    rng, variant = SeededRandom(2), start.variant
    records = [pdn.Record.from_moves(start, random_moves(rng, start, 40), {"White": "Ann"}) for _ in range(2)]
    for record in records:
        record.plies[2].mark, record.plies[2].comment = "?!", "a comment"
        record.plies[0].variations = (pdn.Variation([pdn.Ply(GAME.moves(start)[0])]),)
    theirs = PDNReader(pdn_text=pdn.write_text(records)).games
    for record, game in zip(records, theirs, strict=True):
        board = draughts.Board(game.variant, game.tags.get("FEN", "startpos"))
        for text in game.moves:
            board.push(draughts.Move(board, pdn_move=text))
        assert (game.variant, game.tags["White"]) == (variant, "Ann")
        assert GAME.format(GAME.parse(board.fen, variant=variant)) == GAME.format(record.final)
