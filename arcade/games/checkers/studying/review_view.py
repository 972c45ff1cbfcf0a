"""A review on the screen: its graph, and what it says of each move."""

from collections.abc import Iterable

from rich.text import Text

from arcade.drawing import Canvas
from arcade.games.checkers.drawing.graph import Graph
from arcade.games.checkers.studying.review import ReviewMode
from arcade.games.checkers.studying.study_view import STUDYING, StudyView
from arcade.games.checkers.wording import Opinion
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import ArcadeWidget, Key
from arcade.ui.widgets.canvas_view import CanvasView
from engines.checkers import pdn
from engines.checkers.state import SIDES
from engines.core.playthrough import Playthrough


class ReviewView(StudyView[ReviewMode]):
    mode_class = ReviewMode
    panel_title = "Review"
    actions = STUDYING

    def side_panels(self) -> list[ArcadeWidget]:
        self._graph = CanvasView(self._draw_graph, "White's chances", id="graph")
        return [self._graph, *super().side_panels()]

    def buttons(self) -> list[Key]:
        stepping = [("m", "Next mistake", "mistake(1)"), ("M", "Previous", "mistake(-1)")]
        return [*stepping, *(key for key in super().buttons() if key[0] in ";aS")]

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        findings = self.mode.findings
        valued = f"{len(findings.scores)} of {len(self.mode.reviewed.plies) + 1}"
        if self.mode.is_due:
            yield Text.assemble(
                (f"Reviewing {valued}  ", self.theme.accent), self.button("x", "Stop", "stop")
            )
        elif self.mode.is_outdated:
            yield Text.assemble("The moves changed  ", self.button("R", "Redo", "review"))
        elif not findings.complete:
            yield Text.assemble(f"Stopped at {valued}  ", self.button("R", "Redo", "review"))
        else:
            slips = [sum(mistake.state.turn == side for mistake in findings.mistakes) for side in (0, 1)]
            yield f"Mistakes: White {slips[0]}, Black {slips[1]}"
        yield from super().panel_lines(width)

    def prompt(self) -> Text | str:
        mistake, score = self.mode.mistake, self.mode.score
        if score is None or self.arrows_on_board:
            return super().prompt()
        verdict = Opinion(self.state, score).verdict
        if not mistake:
            return Text.assemble(f"{verdict}. ", super().prompt())
        move = f"{pdn.move_label(self.playthrough.start, mistake.ply)} {self.playthrough.texts[mistake.ply]}"
        blame = (f"{SIDES[mistake.state.turn]}'s {mistake.label}: {move}. ", f"bold {self.theme.bad}")
        better, retry = self.button("b", "Better", "branch"), self.button("r", "Retry", "retry")
        return Text.assemble(blame, f"{verdict}.  ", better, "  ", retry)

    def _graph_of(self, width: int) -> Graph:
        return Graph(len(self.mode.game_record.plies) + 1, width)

    def _draw_graph(self, width: int, height: int) -> Canvas:
        return self._graph_of(width).draw(self.mode.findings, self.mode.main_cursor(), height, self.theme)

    def panel_clicked(self, x: int, y: int) -> None:
        graph = self._graph_of(self._graph.size.width)
        cursors = (mistake.ply + 1 for mistake in self.mode.findings.mistakes)
        marked = (cursor for cursor in cursors if graph.column_of(cursor) == x)
        self.mode.go_to_main_line(next(marked, graph.cursor_at(x)))

    def open_neighbour(self, step: int) -> None:
        self.screen.dismiss(Launch(document=step))

    def action_retry(self) -> None:
        if mistake := self.mode.mistake:
            start, played = Playthrough(self.game, mistake.state), self.mode.reviewed.moves[mistake.ply]
            self.open("retry", Launch(playthrough=start, document=played))
        else:
            self.referee.say("Go to a mistake first: press m.")
