"""Pages of solutions to watch, over a puzzle or a match that stays as it was."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing.text import counted, puzzle_summary, sentence
from arcade.games.ricochet.symbols import goal_line
from arcade.games.ricochet.view import RobotView
from arcade.ui.widgets.base import key_button, spread
from arcade.ui.widgets.replay_bar import ReplayBar
from engines.core import Limits, Progress, Result
from engines.core.playthrough import Playthrough
from engines.ricochet import Move, State, rules

_LIMITS = Limits(time=60, memory=1024)
TakeOver = Callable[[Playthrough[State, Move]], None]


@dataclass(frozen=True)
class Page:
    start: State
    moves: Sequence[Move]
    note: str


class Gallery(RobotView):
    """With `take_over`, a person may leave to play on from any point of a page."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("A", "turn(-1)", "Previous", tooltip="The page before (also left)"),
        Binding("a", "turn(1)", "Next", tooltip="The next page (also right)"),
        Binding("t", "take_over", "Take over from here", show=False),
        Binding("escape", "leave", show=False),
    ]

    panel_title = "Solution"

    def __init__(self, subject: str, pages: Sequence[Page], take_over: TakeOver | None = None) -> None:
        super().__init__()
        self.replay_bar = ReplayBar(take_over=take_over is not None)
        self._subject, self._take_over = subject, take_over
        self._open(pages, 0)

    def _open(self, pages: Sequence[Page], number: int) -> None:
        self.pages, self.number = pages, number
        self.playthrough = Playthrough(self.game, pages[number].start, pages[number].moves)
        self.replaying = True

    def heading(self) -> str:
        return f"{self.game.title} ▸ {self._subject}"

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, playthrough = self.look, self.playthrough
        yield goal_line(self.state, look)
        if playthrough.moves:
            travelled = sum(len(path) - 1 for path in map(rules.path, playthrough.states, playthrough.moves))
            yield spread(
                Text("Page", look.muted), Text(f"{self.number + 1} of {len(self.pages)}", "bold"), width
            )
            yield spread(Text("Moves", look.muted), str(len(playthrough.moves)), width)
            yield spread(Text("Cells travelled", look.muted), str(travelled), width)
            yield spread(
                key_button(look, "←", "Previous", "turn(-1)"), key_button(look, "→", "Next", "turn(1)"), width
            )

    def status(self) -> str:
        return self.pages[self.number].note

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take_over" or self._take_over is not None

    def action_turn(self, step: int) -> None:
        self._open(self.pages, (self.number + step) % len(self.pages))
        self.position_changed()

    def action_cursor(self, across: int, down: int) -> None:
        self.action_turn(across or down)

    def action_activate(self) -> None:
        self.action_toggle_replay()

    def action_leave(self) -> None:
        if self.has_class("-settings"):
            self.action_escape()
        else:
            self.action_back()

    def action_take_over(self) -> None:
        if self._take_over and self.is_active:
            self.action_back()
            self._take_over(Playthrough(self.game, self.playthrough.start, self.playthrough.played))


class SolutionGallery(Gallery):
    """Finds the shortest solutions of a position, then shows them."""

    def __init__(self, start: State, take_over: TakeOver | None = None) -> None:
        super().__init__(
            "Optimal solutions", [Page(start, (), "Looking for every shortest solution…")], take_over
        )
        self._is_due = True

    def position_changed(self, *, animate: bool = False) -> None:
        if self.engine.busy:  # there is nothing to step through yet, and the search must go on
            self.refresh_view()
        else:
            super().position_changed(animate=animate)

    def proceed(self) -> None:
        if self._is_due:
            self._is_due = False
            self.engine.run(self._find, self._found, "listing solutions")

    def action_stop(self) -> None:
        if self.engine.busy:
            self._open([Page(self.state, (), "Stopped before any solution was listed.")], 0)
        super().action_stop()

    def _find(self, progress: Progress) -> tuple[Result[Move], int]:
        from engines.ricochet import solutions  # loads numba, so not on the UI's thread

        result = solutions.shortest_solutions(self.playthrough.start, limits=_LIMITS, progress=progress)
        return result, solutions.MOST_SOLUTIONS

    def _found(self, found: tuple[Result[Move], int]) -> None:
        (result, cap), start = found, self.playthrough.start
        count, moves = len(result.lines), counted(len(result.moves), "move")
        if count == 1:
            note = f"The only way to do it in {moves}."
        elif count < cap:
            note = f"{count} ways to do it in {moves}, fewest cells travelled first."
        else:
            note = f"The list stops at {cap} ways to do it in {moves}, fewest cells travelled first."
        pages = [Page(start, line.moves, note) for line in result.lines]
        self._open(pages or [Page(start, (), sentence(puzzle_summary(result)))], 0)
        self.position_changed()
