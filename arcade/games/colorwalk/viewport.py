"""Which part of a large board is in view: where the person scrolled to, until the flood leaves it behind."""

from arcade.games.colorwalk.board import waves
from arcade.games.colorwalk.frame import Frame, Scale
from engines.colorwalk import State, rules

_WORTH_A_JUMP = 4  # times as much of the shore as is in view


class Viewport:
    def __init__(self) -> None:
        self._corner = (0, 0)
        self._followed: tuple[State, Frame] | None = None

    def frame(self, state: State, width: int, height: int, scales: list[Scale]) -> Frame:
        fitted = Frame.fitting(state, width, height, scales)
        if (state, fitted) != self._followed:
            self._followed = state, fitted
            kept = fitted.starting(*self._corner) if state.moves_made else fitted.around(rules.origin(state))
            self.scroll_to(_following(kept, state))
        return fitted.starting(*self._corner)

    def scroll_to(self, frame: Frame) -> None:
        self._corner = frame.corner


def _following(frame: Frame, state: State) -> Frame:
    """The same frame, unless another shows far more of the shore: the cells beside the cleared area."""
    first_waves = (wave for colour in rules.moves(state) for wave in waves(state, colour)[:1])
    shore = sorted(cell for wave in first_waves for cell in wave)
    if not shore:
        return frame
    other = frame.around(shore[len(shore) // 2])
    return other if sum(map(other.shows, shore)) > _WORTH_A_JUMP * sum(map(frame.shows, shore)) else frame
