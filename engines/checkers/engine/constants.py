"""The figures by which the search prunes and reduces. `python -m tools.checkers tune` tunes them together."""

from typing import NamedTuple


class SearchConstants(NamedTuple):
    """Margins are in hundredths of a man, and reductions in sixty-fourths of a ply."""

    # A position whose evaluation is so far above beta is pruned, and one so far below loses a ply.
    futility_margin: int = 7
    futility_margin_a_ply: int = 11
    razor_margin: int = 12
    razor_margin_a_ply: int = 12
    # ProbCut is tried from this far above beta. Its search has this many sixty-fourths of the depth.
    probcut_gate: int = 5
    probcut_depth: int = 22
    probcut_margin: int = 9
    probcut_margin_per_4_plies: int = 17
    # Late moves are reduced by this times log(depth) times log(moves tried),
    reduction: int = 75
    root_reduction: int = 35
    # by more for each quarter of a man that the evaluation is below alpha, and by less for these.
    reduction_for_deficit: int = 40
    reduction_for_history: int = 96
    reduction_for_pv: int = 64
    # What a cutoff adds to a move's history, for each ply of depth: less if the move was tried first.
    history_bonus: int = 250
    first_move_bonus: int = 100
    aspiration_window: int = 12
