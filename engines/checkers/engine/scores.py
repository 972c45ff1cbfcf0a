"""Scores are hundredths of a man for the side to move. A win is WIN less the plies until it comes."""

from engines.core.search import Verdict

MAN = 100
WIN = 30_000
DECISIVE = WIN - 1000  # any score beyond this is a proven win or loss
LOGIT = 60  # the score that multiplies the odds of winning by e, as the evaluation was trained
FADING_BITS = 7  # the evaluation fades by 1/128 with each ply of no progress
MOST_PLIES = 128  # how far from its root a search can go


def verdict_of(score: int, *, proven: bool) -> tuple[Verdict | None, int | None]:
    """The verdict and its plies. `proven` says that no estimate went into the score."""
    if abs(score) > DECISIVE:
        return "win" if score > 0 else "loss", WIN - abs(score)
    return "draw" if proven else None, None
