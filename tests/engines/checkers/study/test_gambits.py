from engines.checkers import pdn
from engines.checkers.study.analyst import Analyst
from engines.checkers.study.gambits import Offer, as_records, find_offers, weigh
from engines.core import Limits
from tests.engines.checkers.boards import GAME, moves_of


def offer(line, fen="B:W21-32:B1-12"):
    start = GAME.parse(fen, auto_draw=False)
    return Offer(start, moves_of(start, line))


def test_an_offer_loses_a_man_with_no_recapture_and_an_exchange_is_none():
    openings = {" ".join(GAME.format_line(found.start, found.moves)) for found in find_offers("english", 2)}
    assert openings == {"9-14 21-17", "10-14 21-17"}


def test_a_shot_that_an_earlier_blunder_allows_is_told_from_a_plain_loss():
    shot, loss = offer("9-14 23-18", "B:W23,26,30:B9,16,21"), offer("9-14 21-17")
    ranked = weigh([loss, shot], Analyst(Limits(depth=9)), threads=2)
    assert [(gambit.offer, gambit.kind) for gambit in ranked] == [
        (shot, "exploits a blunder"),
        (loss, "unsound"),
    ]
    assert ranked[0].blunder == 0
    assert [gambit.wins_it_back for gambit in ranked] == [True, False]

    first, _ = pdn.read_text(pdn.write_text(as_records(ranked)))
    assert [ply.mark for ply in first.plies[:3]] == ["??", "!", ""]
    assert tuple(first.moves) == shot.moves + ranked[0].continuation


def test_a_two_for_two_from_a_level_opening_is_sound():
    (gambit,) = weigh([offer("9-14 22-18 5-9 21-17")], Analyst(Limits(depth=11)))
    assert (gambit.kind, gambit.wins_it_back, gambit.blunder) == ("sound", True, None)
