"""Whatever looks like a move is played, or is kept as text with a fault or a warning."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from engines.checkers import notation, pdn, rules
from engines.core import UnreadableError
from tests.engines.checkers.boards import GAME

MOVE = re.compile(r"(?<![0-9])[0-9]{1,2}[-–‑−x][0-9]{1,2}(?![0-9])")
SCORES = ("1-0", "0-1", "1-1", "2-0")
REMARKS = (
    *("", "", "", "{a note}", "well played", "(a new idea)", "wins 60 % of games", "about 5% better"),
    *("she led the match 1-0 here", "it was 1:1 then", "after 3-2 in the match", "a *fine* move"),
    "(Earlier, 9-14 was tried by the club; 8-11 is older.)",
)
SCRAPS = (
    *SCORES,
    *("*", "%", "\n", "\n\n", "wins", "then,", "1.", "2.", "7...", "!", "$3", "{note}", "1946", "-"),
    *('[Event "x"]', '[White "y"]', "11-15", "9-13", "22-18", "24–20", "8−11", "15x22", "so,10-14", "23-19;"),
)


@st.composite
def written_games(draw):
    """A game's moves, and its text as a person might type it."""
    state, moves, words = GAME.deal(), [], []
    dash = draw(st.sampled_from(["-", "–", "‑", "−", ""]))
    for ply in range(draw(st.integers(2, 12))):
        move = draw(st.sampled_from(rules.moves(state)))
        text = notation.format_route("english", move).replace("-", dash)
        words += [text if ply % 2 else f"{ply // 2 + 1}. {text}"]
        words += [draw(st.sampled_from(REMARKS)) if dash or ply % 2 else ""]
        moves.append(move)
        state = rules.advance(state, move)
    return moves, " ".join([*words, draw(st.sampled_from(["1-0", "White wins 0-1", "1/2:1/2"]))])


@settings(max_examples=100)
@given(st.lists(written_games(), min_size=1, max_size=3), st.sampled_from(["\n", "\n\n", '\n[Event "x"]\n']))
def test_remarks_and_spelling_cost_a_game_none_of_its_moves(games, gap):
    records = pdn.read_text("".join(gap + text for _, text in games))
    assert [(record.moves, record.fault, record.warnings) for record in records] == [
        (moves, None, ()) for moves, _ in games
    ]


def moves_in(text):
    return [move for move in MOVE.findall(text) if move not in SCORES]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25))
def test_every_move_is_played_or_kept_and_reported(scraps):
    text = " ".join(scraps)
    written = moves_in(re.sub(r"(?m)^ *%.*", "", text))
    try:
        records = pdn.read_text(text, variant="english")
    except UnreadableError as error:
        assert "no PDN game" in str(error)
        return
    found = 0
    for record in records:
        comments = " ".join([record.comment, *(ply.comment for ply in record.plies)])
        found += len(record.plies) + len(moves_in(comments))
        if moves_in(comments) and "%" not in scraps:  # a line that begins with % is a comment
            assert record.fault or record.warnings
    assert found >= len(written)
    assert found == len(written) or "%" in scraps
    assert sum(len(record.plies) for record in records) == len(written) or any(
        record.fault or record.warnings for record in records
    )
