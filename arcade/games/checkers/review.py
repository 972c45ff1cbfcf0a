"""A game gone over by the engine: its graph, its mistakes and the better lines."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from arcade.drawing import Canvas
from arcade.games.checkers.analyst_runner import AnalystRunner
from arcade.games.checkers.graph import Graph
from arcade.games.checkers.preferences import REVIEW_EFFORT, REVIEW_LIMITS
from arcade.games.checkers.study import StudyScreen
from arcade.games.checkers.tree import Path
from arcade.games.checkers.wording import Key, Opinion, line_text
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.ui.widgets.base import key_button
from arcade.ui.widgets.canvas_view import CanvasView
from engines.checkers import pdn
from engines.checkers.state import SIDES
from engines.checkers.study import Analyst, Mistake, Review, annotated, review, win_chance


class ReviewScreen(StudyScreen):
    """The findings become marks, comments and variations of the record, and are shown and saved as such."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "mistake(1)", "Go to the next mistake", show=False),
        Binding("M", "mistake(-1)", "Go to the previous mistake", show=False),
        Binding("r", "retry", "Retry", tooltip="Retry from this mistake, against the engine"),
    ]

    own_settings = (REVIEW_EFFORT, *StudyScreen.own_settings)
    panel_title = "Review"

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self._game_record = self.record()
        self._reviewer = AnalystRunner(self, self.game)
        self._is_due = True
        self.findings = Review()
        self.graph = CanvasView(self._draw_graph, "White's chances", id="graph")

    def side_panels(self) -> list[Widget]:
        return [self.graph, *super().side_panels()]

    def proceed(self) -> None:
        super().proceed()
        if self._is_due and not self._reviewer.busy and self.is_current:
            start, moves = self._game_record.start, self._game_record.moves
            tables_built = self.need_tables(self._game_record.states[-1])

            def work(analyst: Analyst) -> Review:
                if tables_built:
                    tables_built.wait()  # without them, a blunder in a simple ending can pass unseen
                return review(start, moves, analyst, lambda so_far: self.call_later(self._advanced, so_far))

            analyst = Analyst(REVIEW_LIMITS[self.settings[REVIEW_EFFORT.name]])
            self._reviewer.consult(analyst, work, self._reviewed, "reviewing")

    def _advanced(self, so_far: Review) -> None:
        if self._reviewer.busy and not so_far.complete:
            self.findings = so_far
            self.panel.redraw()
            self.graph.redraw()

    def _reviewed(self, findings: Review) -> None:
        self._is_due, self.findings = False, findings
        self.show_record(annotated(self._game_record, findings))

    def interrupt(self) -> None:
        super().interrupt()
        self._reviewer.cancel()

    def setting_changed(self, setting: Setting) -> None:
        super().setting_changed(setting)
        if setting is REVIEW_EFFORT:
            self.action_review()

    def action_stop(self) -> None:
        """What has been found so far is kept."""
        was_reviewing = self._reviewer.busy
        super().action_stop()
        if was_reviewing:
            self._reviewed(self.findings)

    def action_review(self) -> None:
        self.interrupt()
        self._is_due, self.findings = True, Review()
        self.show_record(self._game_record)

    # What is shown.

    @property
    def mistake(self) -> Mistake | None:
        """The one that has just been played, or whose variation is on the board."""
        fork = self.path.fork
        ply = fork if fork is not None and fork < self.playthrough.cursor else self.playthrough.cursor - 1
        return next((mistake for mistake in self.findings.mistakes if mistake.ply == ply), None)

    def buttons(self) -> list[Key]:
        stepping = [("m", "Next mistake", "mistake(1)"), ("M", "Previous", "mistake(-1)")]
        return [*stepping, *(key for key in super().buttons() if key[0] in "afS")]

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        look, valued = self.look, f"{len(self.findings.scores)} of {len(self._game_record.plies) + 1}"
        if self._is_due:
            yield Text.assemble((f"Reviewing {valued}  ", look.accent), key_button(look, "x", "Stop", "stop"))
        elif not self.findings.complete:
            yield Text.assemble(f"Stopped at {valued}  ", key_button(look, "R", "Redo", "review"))
        else:
            slips = [sum(mistake.state.turn == side for mistake in self.findings.mistakes) for side in (0, 1)]
            yield f"Mistakes: White {slips[0]}, Black {slips[1]}"
        yield from super().panel_lines(width)

    def _score(self) -> int | None:
        cursor, scores = self.playthrough.cursor, self.findings.scores
        return scores[cursor] if cursor == self.main_cursor() and cursor < len(scores) else None

    def white_share(self) -> float | None:
        score = self._score()
        return super().white_share() if self.analysing or score is None else win_chance(score)

    def prompt(self) -> Text | str:
        mistake, score = self.mistake, self._score()
        if score is None:
            return super().prompt()
        verdict = Opinion(self.state, score).verdict
        if not mistake:
            return Text.assemble(f"{verdict}. ", super().prompt())
        move = f"{pdn.move_label(self.playthrough.start, mistake.ply)} {self.playthrough.texts[mistake.ply]}"
        return Text.assemble(
            (f"{SIDES[mistake.state.turn]}'s {mistake.severity}: {move}. ", f"bold {self.look.bad}"),
            f"{verdict}.  ",
            key_button(self.look, "b", "Better", "branch"),
            "  ",
            key_button(self.look, "r", "Retry", "retry"),
        )

    def _graph_of(self, width: int) -> Graph:
        return Graph(len(self._game_record.plies) + 1, width)

    def _draw_graph(self, width: int, height: int) -> Canvas:
        return self._graph_of(width).draw(self.findings, self.main_cursor(), height, self.look)

    def refresh_view(self) -> None:
        super().refresh_view()
        self.graph.redraw()

    # Moving about.

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view is self.graph:
            graph = self._graph_of(self.graph.size.width)
            marked = (
                found.ply + 1 for found in self.findings.mistakes if graph.column_of(found.ply + 1) == event.x
            )
            self._go_to(next(marked, graph.cursor_at(event.x)))

    def _go_to(self, cursor: int) -> None:
        self.follow(Path.main_line(self.record()), cursor)

    def action_mistake(self, step: int) -> None:
        cursors = [mistake.ply + 1 for mistake in self.findings.mistakes][::step]
        here = self.mistake.ply + 1 if self.mistake else self.main_cursor()
        if cursors:
            self._go_to(next((cursor for cursor in cursors if (cursor - here) * step > 0), cursors[0]))
        else:
            self.say("No mistake has been found.")

    def action_branch(self, number: int | None = None) -> None:
        """From a mistake the better line comes first, whatever other variations the move has."""
        mistake = self.mistake
        if not mistake or number is not None or self.path.fork is not None:
            super().action_branch(number)
        elif self._is_due:
            self.say(f"Better was {line_text(mistake.state, mistake.better)}.")
        else:
            better = self.path.playing(mistake.ply, mistake.better[0], keep_main_line=True)
            self.follow(better, mistake.ply + 1, animate=True)

    def action_retry(self) -> None:
        if self.mistake:
            self.play_on(self._game_record.moves[: self.mistake.ply])
        else:
            self.say("Go to a mistake first: press m.")
