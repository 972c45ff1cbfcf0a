"""A recorded game on the screen, with its notes and the engine's best lines."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, TypeVar

from rich.text import Text

from arcade.games.checkers.documents import Study
from arcade.games.checkers.studying.analysis import LINES
from arcade.games.checkers.studying.annotating import ANNOTATING, Annotating
from arcade.games.checkers.studying.explorer import Explorer
from arcade.games.checkers.studying.move_tree import MoveTree
from arcade.games.checkers.studying.notes import Notes, notes_on
from arcade.games.checkers.studying.study import StudyMode
from arcade.games.checkers.view import REVIEW, CheckersView
from arcade.games.checkers.wording import occasion, result_text
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.ui.widgets.base import ArcadeWidget, Key, clickable, key_lines
from arcade.ui.widgets.text_panel import TextPanel
from engines.checkers import State, pdn
from engines.checkers.state import SIDES
from engines.core import GameError

_VALUE_WIDTH = len("B in 10")
STUDYING = (
    *CheckersView.actions,
    *ANNOTATING,
    Action("n", "next_game(1)", "Go to the next game of the list"),
    Action("N", "next_game(-1)", "Go to the previous game"),
    Action("v", "type_position", "Paste or type a position or a game"),
    Action("pagedown", "page_notes", "Scroll the notes"),
    Action("X", "explore", "Explore: the moves that a file's games played here, and their results"),
    *(Action("", call) for call in ("go_to_move", "explore_move", "list_games")),
)
AnyStudy = TypeVar("AnyStudy", bound=StudyMode)


class StudyView(CheckersView[AnyStudy]):
    """The arrows go through the moves until enter gives them to the board, and escape takes them back."""

    mode_class: ClassVar[type[StudyMode]] = StudyMode
    help_page = "checkers-study"
    panel_title = "Study"
    actions: Sequence[Action] = (*STUDYING, REVIEW)

    is_a_record = True
    has_move_list = False
    arrows_on_board = False
    _share_drawn: float | None = None

    def reset(self) -> None:
        super().reset()
        self.flipped, self.arrows_on_board = self.mode.study.flipped, False

    def forget_input(self) -> None:
        super().forget_input()
        self.pointing = self.arrows_on_board

    # The panels. The stylesheet chooses among them by the screen's classes.

    def side_panels(self) -> list[ArcadeWidget]:
        self._analysis = TextPanel(self._best_lines, "Best lines", id="analysis")
        self._notes = Notes(lambda: notes_on(self.mode, self.theme))
        self._moves = MoveTree(lambda: self.mode)
        self._explorer = Explorer(self.screen, lambda: self.mode)
        return [self._analysis, self._explorer, self._notes, self._moves]

    def update(self) -> None:
        analysis = self.mode.analysis
        self.screen.set_class(analysis.is_on, "-analysing")
        self.screen.set_class(self._explorer.is_open, "-exploring")
        self._explorer.follow_the_board()
        title = f"Best lines, depth {analysis.depth}" if analysis.depth else "Best lines"
        if self._analysis.border_title != title:
            self._analysis.border_title = title
        if self._share_drawn != (share := self.mode.white_share()):
            self._share_drawn = share
            self.board.redraw()

    def _best_lines(self, width: int) -> Iterator[Text]:
        rows_each, opinions = max(self._analysis.size.height // LINES, 1), self.mode.analysis.opinions
        if not opinions and self.referee.jobs:
            yield Text("Thinking…", self.theme.muted)
        for index, opinion in enumerate(opinions):
            head = Text.assemble((f"{index + 1} ", self.theme.accent), opinion.brief.ljust(_VALUE_WIDTH + 1))
            head.stylize("bold")
            rows = textwrap.wrap(opinion.line, max(width - head.cell_len, 1), break_on_hyphens=False)
            for row, moves in enumerate((rows + [""] * rows_each)[:rows_each]):
                line = Text.assemble(" " * head.cell_len if row else head, moves)
                yield clickable(line, f"screen.play_line({index})")

    def action_page_notes(self) -> None:
        self._notes.turn_page()

    # The words.

    def heading(self) -> str:
        record = self.mode.game_record
        number = f"Game {record.number:,}" if self.mode.is_listed else ""
        name = ", ".join(filter(None, (number, occasion(record)))) or self.panel_title
        return f"Checkers ▸ {name}{' (not saved)' * self.mode.is_edited}"

    def buttons(self) -> list[Key]:
        analyse = ("a", "Hide lines" if self.mode.analysis.is_on else "Analyse", "analyse")
        keys = [(";", "Comment", "comment"), ("!", "Mark", "mark"), ("G", "Tags", "tags")]
        keys += [analyse, ("R", "Review", REVIEW.call), ("S", "Save", "save_pdn")]
        keys += [("X", "Explore", "explore"), ("f", "Flip", "flip")]
        if self.mode.is_listed:
            keys += [("n", "Next", "next_game(1)")]
        return keys

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        return key_lines(self.theme, self.buttons(), width)

    def closing_buttons(self) -> list[Text]:
        keys = [("B", "Main line", "main_line"), ("P", "Promote", "promote"), ("D", "Delete", "delete")]
        return [self.button(*key) for key in keys] if self._is_in_a_variation else []

    @property
    def _is_in_a_variation(self) -> bool:
        return self.mode.main_cursor() < self.playthrough.cursor

    def prompt(self) -> Text | str:
        to_move, record = f"{SIDES[self.state.turn]} to move.", self.mode.game_record
        if self.arrows_on_board:
            back = self.button("esc", "Step through the moves", "escape")
            return Text.assemble("In a variation. " * self._is_in_a_variation, f"{to_move}  ", back)
        if self._explorer.is_open:
            return Text.assemble(f"{to_move}  ", self._explorer.prompt())
        if self._is_in_a_variation:
            return Text("  ").join([Text(f"In a variation. {to_move}"), *self.closing_buttons()])
        if self.playthrough.at_end and record.fault:
            return Text("The record has a fault here: see the notes.", self.theme.bad)
        if self.playthrough.at_end and (result := result_text(record)):
            return f"{to_move} The result: {result}."
        if self.playthrough.cursor:
            return to_move
        advice = "Arrows go through the game; enter" if record.plies else "Enter"
        return Text.assemble(f"{to_move} ", (f"{advice} picks a piece.", self.theme.muted))

    # Going through the moves, and making others.

    def action_cursor(self, across: int, down: int) -> None:
        if self.arrows_on_board or self.entry.path:
            super().action_cursor(across, down)
        elif self._explorer.is_open:
            self._explorer.arrow(across, down)
        elif across:
            self.mode.action_step(across)
        elif (row := self._moves.cursor_row + down) < 0:
            self.mode.action_rewind()
        else:
            self.action_go_to_move(row, 0)

    def action_go_to_move(self, row: int, place: int) -> None:
        if entry := self._moves.entry_at(row, place):
            self.mode.follow(entry.path, entry.index + 1)

    def action_activate(self) -> None:
        if self._explorer.is_open and not self.entry.path:
            self._explorer.list_games(all_moves=False)
        elif self.arrows_on_board or self.entry.path or self.mode.refusal():
            super().action_activate()
        else:
            self.arrows_on_board = self.pointing = True
            self.referee.seek(self.playthrough.cursor)

    def action_escape(self) -> None:
        self.arrows_on_board = self.arrows_on_board and bool(self.entry.path)
        super().action_escape()

    def action_explore(self) -> None:
        self.arrows_on_board = False
        self.action_escape()
        self._explorer.toggle()

    def action_explore_move(self, row: int) -> None:
        self._explorer.play(row)

    def action_list_games(self) -> None:
        self._explorer.list_games(all_moves=True)

    # Annotating and saving.

    def action_comment(self) -> None:
        Annotating(self.screen, self.mode).comment()

    def action_mark(self) -> None:
        Annotating(self.screen, self.mode).mark()

    def action_tags(self) -> None:
        Annotating(self.screen, self.mode).tags()

    def action_delete(self) -> None:
        Annotating(self.screen, self.mode).delete()

    def adopt(self, record: pdn.Record) -> None:
        """Or the next save from here would undo that one."""
        cursor = self.mode.annotation.adopt(record, self.playthrough.cursor)
        self.mode.follow(self.mode.path, cursor)
        self.mode.note_saved(record)

    # Other games and screens.

    def action_next_game(self, step: int) -> None:
        if not self.mode.is_listed:
            raise GameError("this game was not opened from a file's list, so it has no next or previous")
        self.screen.leave_by(lambda: self.open_neighbour(step))

    def open_neighbour(self, step: int) -> None:
        self.mode.open_neighbour(step, flipped=self.flipped)

    def open_study(self, mode: str, study: Study) -> None:
        """A review that is asked for the next game closes, and hands back the step."""
        listed = replace(study, neighbour=self.mode.study.neighbour, collection=self._explorer.collection)
        self.open(mode, Launch(document=listed), lambda handed: self._go_on(handed.document))

    def _go_on(self, step: int) -> None:
        with self.referee.explaining():
            self.action_next_game(step)

    def use_position(self, start: State) -> None:
        """It opens over this game."""
        explorer = self._explorer
        study = Study(pdn.Record(start), collection=explorer.collection, exploring=explorer.is_open)
        self.open("study", Launch(document=replace(study, analysing=not explorer.is_open)))

    def action_take_over(self) -> None:
        self.open("play", self.mode.playing_on(self.playthrough.played))
