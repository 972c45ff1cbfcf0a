"""A recorded game with its comments and variations, in which either side may be moved and analysed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from arcade.drawing.text import printable, sentence
from arcade.games.checkers.analysis import LINES, AnalysisPanel
from arcade.games.checkers.documents import Study
from arcade.games.checkers.notes import Notes
from arcade.games.checkers.preferences import ANALYSIS_TIME, NAMES
from arcade.games.checkers.screen import CheckersScreen
from arcade.games.checkers.tree import Path
from arcade.games.checkers.wording import Key, Opinion, key_lines, line_text, occasion, result_text
from arcade.inputs.queries import Query
from arcade.play.game_screen import Sitting
from arcade.referee.launch import Launch
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from arcade.ui.widgets.base import clickable, key_button
from engines.checkers import Move, pdn
from engines.checkers.state import SIDES
from engines.core import GameError, Outcome
from engines.core.playthrough import Playthrough

_PLIES_OF_A_VARIATION = 6  # that the notes show
_PLIES_OF_A_SOLUTION = 12


class StudyScreen(CheckersScreen):
    """The playthrough holds one line of the record. A new move adds a variation, and replaces nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "restart", "Rewind", tooltip="Go to the start of the main line"),
        Binding("t", "take_over", "Play on", tooltip="Play on from here against the engine"),
        Binding("s", "solve", "Best line", tooltip="Play out the engine's best line"),
        Binding("b", "branch", "Go to the next variation of this move", show=False),
        Binding("B", "main_line", "Go back to the main line", show=False),
        Binding("pagedown", "page_notes", "Scroll the notes", show=False),
        *(
            Binding(
                str(index + 1), f"play_line({index})", f"Play line {index + 1} of the analysis", show=False
            )
            for index in range(LINES)
        ),
    ]

    help_page = "checkers-study"
    own_settings: ClassVar[tuple[Setting, ...]] = (ANALYSIS_TIME, NAMES)
    panel_title = "Study"
    lacks = ("new_game", "share", "depth")

    def __init__(self, launch: Launch) -> None:
        study: Study = launch.document
        self._record = study.record
        self.path = Path.main_line(study.record)
        self._is_a_game = bool(study.record.plies)
        super().__init__(launch)
        self.flipped = study.flipped
        self.analysing = study.analysing
        self.analysis = AnalysisPanel(self.engine, self._show_analysis)
        self.notes = Notes(self._paragraphs)
        self._share = 0.5

    def first_sitting(self, launch: Launch) -> Sitting:
        playthrough = Playthrough(self.game, self._record.start, self._record.moves)
        playthrough.seek(launch.document.cursor)
        return Sitting(playthrough, watching=True)  # which keeps it out of the saved games

    def on_mount(self) -> None:
        self.query_one("#side").mount(*self.side_panels(), after=self.panel)

    def side_panels(self) -> list[Widget]:
        return [self.analysis, self.notes]

    def record(self) -> pdn.Record:
        return replace(self._record)  # a copy forgets what was worked out from fewer moves

    def show_record(self, record: pdn.Record) -> None:
        """Swap in the same game with other notes."""
        cursor = self.main_cursor()
        self._record = record
        self.follow(Path.main_line(record), cursor)

    def main_cursor(self) -> int:
        fork = self.path.fork
        return self.playthrough.cursor if fork is None else min(self.playthrough.cursor, fork)

    def follow(self, path: Path, cursor: int, *, animate: bool = False) -> None:
        """Put a line of the record on the board."""
        self.path, self.replaying = path, False
        self.playthrough.seek(0)
        self.playthrough.continue_with(path.moves)
        self.playthrough.seek(cursor)
        self.position_changed(animate=animate)

    def attempt(self, move: Move) -> bool:
        try:
            self.game.play(self.state, move)
        except GameError as error:
            self.say(sentence(error), bad=True)
            return False
        self.follow(self._path_with([move]), self.playthrough.cursor + 1, animate=True)
        return True

    def _path_with(self, moves: Sequence[Move]) -> Path:
        path = self.path
        for index, move in enumerate(moves, self.playthrough.cursor):
            path = path.playing(index, move, keep_main_line=self._is_a_game)
        return path

    def begin(self, sitting: Sitting) -> None:
        """A pasted position opens over this game."""
        study = Study(pdn.Record(sitting.playthrough.start), analysing=True)
        self.visit(StudyScreen(Launch(document=study)))

    # What is shown.

    def heading(self) -> str:
        return f"Checkers ▸ {occasion(self._record) or self.panel_title}"

    def players(self) -> Sequence[str]:
        return [name.strip("? ") for name in (self._record.white, self._record.black)]

    def white_share(self) -> float | None:
        return self._share if self.analysing else None

    def move_label(self, index: int) -> Text:
        plies, fork = self.path.plies, self.path.fork
        style = self.look.good if fork is not None and index >= fork else ""
        label = Text(self.playthrough.texts[index], f"italic {style}" if style else "")
        return label.append(plies[index].mark, f"bold {self.look.bad if '?' in plies[index].mark else ''}")

    def buttons(self) -> list[Key]:
        analyse = ("a", "Hide lines" if self.analysing else "Analyse", "analyse")
        keys = [analyse, ("R", "Review", "review"), ("f", "Flip", "flip"), ("w", "Names", "names")]
        return [*keys, ("S", "Save PDN", "save_pdn"), ("E", "Edit", "edit")]

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        return key_lines(self.look, self.buttons(), width)

    def result(self, outcome: Outcome) -> GameResult:
        return "played"

    def refusal(self) -> str | None:
        return "The game is over here. Step back to try other moves." if self.playthrough.outcome else None

    def closing_buttons(self) -> list[Text]:
        return [] if self.path.fork is None else [key_button(self.look, "B", "Main line", "main_line")]

    def prompt(self) -> Text | str:
        to_move = f"{SIDES[self.state.turn]} to move."
        if self.path.fork is not None:
            return Text("  ").join([Text(f"In a variation. {to_move}"), *self.closing_buttons()])
        if self.playthrough.at_end and self._record.fault:
            return Text("The record has a fault here: see the notes.", self.look.bad)
        if self.playthrough.at_end and (result := result_text(self._record)):
            return f"{to_move} The result: {result}."
        return to_move

    def _paragraphs(self) -> Iterator[Text]:
        look, cursor, record = self.look, self.playthrough.cursor, self._record
        if record.fault and self.playthrough.at_end and self.path.fork is None:
            yield Text(sentence(printable(record.fault)), look.bad)
        yield from (Text(printable(comment)) for comment in self.path.comments(cursor) if comment)
        for number, path in enumerate(self.path.choices(cursor - 1)):
            if not self._is_on(path):
                yield self._variation_line(number, path)
        if cursor == 0:
            yield from (Text(sentence(printable(fault)), look.bad) for fault in record.warnings)
            for name, value in record.tags.items():
                if value.strip("?.* "):
                    yield Text.assemble((f"{printable(name)} ", look.muted), printable(value))

    def _is_on(self, path: Path) -> bool:
        index = self.playthrough.cursor - 1
        return path.plies[index] is self.path.plies[index]

    def _variation_line(self, number: int, path: Path) -> Text:
        index = self.playthrough.cursor - 1
        moves = line_text(self.playthrough.states[index], path.moves[index:][:_PLIES_OF_A_VARIATION])
        text = Text.assemble(("b", f"bold {self.look.accent}"), " Or ", (moves, f"italic {self.look.good}"))
        return clickable(text, f"screen.branch({number})")

    def refresh_view(self) -> None:
        self.set_class(self.analysing, "-analysing")
        super().refresh_view()
        self.analysis.redraw()
        self.notes.redraw()

    # Analysis.

    def position_changed(self, *, animate: bool = False) -> None:
        self.analysis.clear()
        self.pointing = False  # reading a game needs no cursor
        super().position_changed(animate=animate)

    def proceed(self) -> None:
        is_free = not (self.analysis.has_search or self.engine.busy or self.playthrough.outcome)
        if self.analysing and is_free and self.is_current:
            self.need_tables(self.state)
            self.analysis.start(self.state, self.settings[ANALYSIS_TIME.name])

    def setting_changed(self, setting: Setting) -> None:
        self.analysis.clear()

    def pause(self) -> None:
        self.analysis.clear()
        super().pause()

    def _show_analysis(self) -> None:
        if self.analysis.opinions:
            self._share = self.analysis.opinions[0].white_share
        self.analysis.redraw()
        self.board.redraw()

    def _with_best_line(self, use: Callable[[Opinion], None], activity: str) -> None:
        state = self.state
        if refusal := self.refusal():
            self.say(refusal)
        elif self.analysis.opinions:
            use(self.analysis.opinions[0])
        else:
            self.action_seek(self.playthrough.cursor)
            self.engine.search(Query(self.game, state), lambda found: use(Opinion.of(state, found)), activity)
            self.say(f"{activity.capitalize()}…")

    # Actions.

    def action_analyse(self) -> None:
        self.analysing = not self.analysing
        self.action_seek(self.playthrough.cursor)

    def action_hint(self) -> None:
        def show(opinion: Opinion) -> None:
            self.hint = opinion.moves[0]
            self.say(f"Try {self.game.format_move(self.state, self.hint)} ({opinion.verdict}).")
            self.proceed()

        self._with_best_line(show, "finding a hint")

    def action_solve(self) -> None:
        def show(opinion: Opinion) -> None:
            self.follow(self._path_with(opinion.moves[:_PLIES_OF_A_SOLUTION]), self.playthrough.cursor)
            self.start_replay()

        self._with_best_line(show, "finding the best line")

    def action_play_line(self, index: int) -> None:
        if index < len(self.analysis.opinions):
            self.attempt(self.analysis.opinions[index].moves[0])

    def action_branch(self, number: int | None = None) -> None:
        choices = self.path.choices(self.playthrough.cursor - 1)
        if len(choices) < 2:
            self.say("This move has no variation. Step back and move a piece to make one.")
            return
        if number is None:
            number = next(place + 1 for place, path in enumerate(choices) if self._is_on(path))
        self.follow(choices[number % len(choices)], self.playthrough.cursor, animate=True)

    def action_main_line(self) -> None:
        self.follow(Path.main_line(self._record), self.main_cursor())

    def action_restart(self) -> None:
        self.follow(Path.main_line(self._record), 0)

    def action_page_notes(self) -> None:
        self.notes.turn_page()

    def action_take_over(self) -> None:
        self.play_on(self.playthrough.played)
