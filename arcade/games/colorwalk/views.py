"""The words around Color Walk's board, alone, in a race and in Watch."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from rich.text import Text

from arcade.drawing.text import counted
from arcade.games.colorwalk.board import BOARD_ACTIONS, RaceBoard, SoloBoard, WalkBoard
from arcade.games.colorwalk.drawing import gain
from arcade.games.colorwalk.modes import Race, Solo, WalkWatch
from arcade.games.colorwalk.panel import colour_buttons, commentary, key_pair, mistake_lines, progress_line
from arcade.games.colorwalk.settings import ALGORITHM, PALETTE, RIVAL
from arcade.games.colorwalk.shapes import board_text, deal_from_series, deal_shape, shape_text
from arcade.referee.actions import Action
from arcade.ui.commands import Commands
from arcade.ui.dialogs import Ask, Choose
from arcade.ui.screen import ArcadeScreen
from arcade.ui.view import View
from arcade.ui.watch import WatchView
from arcade.ui.widgets.text import figure
from engines.colorwalk import ColorWalk, State, rules
from engines.colorwalk.game import COLOURS, COLUMNS, PRESETS, SERIES
from engines.colorwalk.strategies import RIVALS

AnyWalk = TypeVar("AnyWalk", bound=Solo | Race)
_FIRST_ALGORITHMS = ("astar", "beam", "lookahead", "greedy", "round-robin", "random")


class WalkCommands(Commands[Any]):
    def action_choose_algorithm(self) -> None:
        if isinstance(self.mode, Race):
            self.choose_algorithm(RIVAL, "Your rival", RIVALS)
        else:
            self.choose_algorithm(ALGORITHM, "The engine's algorithm", _FIRST_ALGORITHMS)

    def action_choose_board(self) -> None:
        choose_board(self.screen, self.mode.playthrough.start, self.mode.choose_board)


def choose_board(screen: ArcadeScreen, present: State, use: Callable[..., None]) -> None:
    """A preset, any size, or one of the series. `use` gets the board and, for a preset, if it is Flood-It."""
    presets = list(PRESETS.values())
    any_size, series, other_start = range(len(presets), len(presets) + 3)

    def offer(start: str, at: int = 0) -> None:
        names = [f"{preset.title:<12}{shape_text(preset)}" for preset in presets]
        names += ["Any size…", "A board of the series…" + " (corner)" * (start != rules.CORNER)]
        names += [
            "Start       " + " ".join(f"[{each}]" if each == start else f" {each} " for each in rules.STARTS)
        ]
        screen.ask(Choose("A new board", names, at=at), partial(chosen, start))

    def chosen(start: str, index: int) -> None:
        if index == other_start:
            offer(rules.CENTRE if start == rules.CORNER else rules.CORNER, at=index)
        elif index == series:
            message = f"Its number, from 1 to {SERIES.maximum:,}"
            screen.ask(Ask("A board of Sam Koblenski's series", deal_from_series, "1", message), use)
        elif index == any_size:
            sides, colours = (f"{option.minimum} to {option.maximum}" for option in (COLUMNS, COLOURS))
            message = f"Columns x rows ({sides}), then colours ({colours})"
            read = partial(deal_shape, colours=present.colours, start=start)
            screen.ask(Ask("Any size", read, shape_text(present), message), use)
        else:
            preset = presets[index]
            use(ColorWalk().deal(None, start=start, **preset.options), preset is PRESETS["floodit"])

    offer(rules.start_of(present) or rules.CORNER)


class WalkView(View[AnyWalk]):
    board: WalkBoard[AnyWalk]
    commands_class = WalkCommands

    actions: Sequence[Action] = (
        *(Action(digit, f"pick({rules.colour_of(digit)})") for digit in rules.DIGITS),
        *BOARD_ACTIONS,
        Action("b", "choose_board", "Choose a board: its size and start, or one of the series"),
    )

    def heading(self) -> str:
        return super().heading() + ("" if self.mode.daily else f" ▸ {board_text(self.playthrough.start)}")

    def standing_lines(self, width: int) -> Iterable[Text]:
        """How the game stands, above par."""
        raise NotImplementedError

    def moves_line(self, width: int) -> Text:
        theme, made, limit = self.theme, self.playthrough.cursor, self.mode.limit
        is_spent = limit is not None and made >= limit and rules.cells_left(self.state)
        moves = Text.assemble((str(made), f"bold {theme.bad if is_spent else theme.text}"))
        return figure(theme, "Moves", moves if limit is None else moves.append(f" of {limit}"), width)

    def key_line(self) -> Text:
        """The mode's own keys, which give way to the review's."""
        raise NotImplementedError

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        theme, gap = self.theme, [Text()] * self.screen.has_class("-tall")
        yield from (
            *self.standing_lines(width),
            figure(theme, "Par", self.mode.par.text(), width),
            *gap,
        )
        if found := self.mode.reviewer.review:
            yield from mistake_lines(self, found, width)
            yield from (*gap, self.button("R", "Close the review", "review"))
        else:
            palette = self.settings[PALETTE.name]
            yield from colour_buttons(theme, palette, self.state, self.board.previewed(), width)
            yield from (*gap, self.key_line())
        yield key_pair(theme, ("w", "Digits", "digits"), ("b", "Board", "choose_board"))

    def status(self) -> Text | str:
        return commentary(self, self.mode.reviewer.review) if self.mode.reviewer.review else super().status()

    def prompt(self) -> Text | str:
        made, state = self.playthrough.cursor, self.state
        keys = f"1 to {state.colours}" if state.colours < rules.MOST_COLOURS else "1 to 9 or 0"
        if self.board.chosen:
            cells = counted(gain(state, self.board.chosen), "cell")
            return self.phrase(self.board.chosen, f" would clear {cells}. Enter or a click picks it.")
        if made and self.playthrough.states[made - 1].cells == state.cells:
            return self.phrase(state.last_colour, " cleared nothing, but every pick counts.")
        if not self.playthrough.moves:
            star = self.theme.glyph("★", "*")
            return f"{self.goal(star)} Press {keys}, or click a colour beside it."
        return f"Pick a colour: press {keys}, or click a cell. The arrows preview."

    def goal(self, start: str) -> str:
        if (limit := self.playthrough.start.limit) is not None:
            return f"Clear the board in at most {counted(limit, 'pick')}, spreading from the {start}."
        return f"Clear the board in the fewest picks, spreading from the {start}."

    def closing_buttons(self) -> list[Text]:
        return [self.button("R", "Review", "review"), *super().closing_buttons()]

    def action_escape(self) -> None:
        if self.mode.reviewer.review:
            self.mode.reviewer.action_review()
        self.board.action_escape()


class SoloView(WalkView[Solo]):
    mode_class = Solo
    board_class = SoloBoard
    help_page = "colorwalk"

    def goal(self, start: str) -> str:
        if self.mode.is_flood_it:
            return f"Flood the board with one colour in {self.mode.limit} moves, from the {start}."
        return super().goal(start)

    def heading(self) -> str:
        return super().heading() + " ▸ Flood-It" * self.mode.is_flood_it

    def standing_lines(self, width: int) -> Iterable[Text]:
        yield progress_line(self.theme, "Clear", self.state, self.theme.good, width)
        yield self.moves_line(width)

    def key_line(self) -> Text:
        return key_pair(self.theme, ("A", "Strategy", "choose_algorithm"), ("a", "Step", "step_strategy"))

    def remark(self) -> Text:
        if not (remark := super().remark()) or not self.mode.has_stepped:
            return remark
        step, run = self.button("a", "Step", "step_strategy"), self.button("s", "Let it run", "solve")
        return Text("  ").join([remark, step, run])


class RaceView(WalkView[Race]):
    mode_class = Race
    board_class = RaceBoard
    board: RaceBoard
    help_page = "colorwalk-race"
    panel_title = "Race"
    actions = (
        *WalkView.actions,
        Action("A", "choose_algorithm", "Choose the rival"),
        Action("m", "peek", "Look at the rival's board, where only one fits"),
    )

    def heading(self) -> str:
        return super().heading().replace(" ▸ ", f" ▸ {self.mode.level()} ▸ ", 1)

    def standing_lines(self, width: int) -> Iterable[Text]:
        theme = self.theme
        yield progress_line(theme, "You  ", self.state, theme.good, width)
        yield progress_line(theme, "Rival", self.mode.rival_state, theme.accent, width)
        yield self.moves_line(width)

    def key_line(self) -> Text:
        choose = ("A", "Rival", "choose_algorithm")
        if self.board.shows_both:
            return self.button(*choose)
        return key_pair(self.theme, choose, ("m", "Back" if self.board.is_peeking else "Peek", "peek"))

    def prompt(self) -> Text | str:
        rival, title = self.mode.rival_state, self.mode.rival_title
        if self.board.is_peeking and not self.board.shows_both:
            return Text.assemble(f"This is {title}'s board.  ", self.button("m", "Back", "peek"))
        if self.board.chosen or not self.playthrough.cursor:
            return super().prompt()
        if self.mode.rival is None:
            return f"{title} has yet to move. Play on."
        lead = rules.cells_left(rival) - rules.cells_left(self.state)
        gap = f"{counted(abs(lead), 'cell')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return self.phrase(f"{title} picks ", rival.last_colour, f". You are {gap}.")


class WalkWatchView(WatchView):
    mode_class = WalkWatch
    board_class = WalkBoard
    commands_class = WalkCommands
    actions = BOARD_ACTIONS

    def panel_lines(self, width: int) -> Iterable[Text | str]:
        snapshot = self.board.snapshot
        picks = self.playthrough.cursor + (len(snapshot.best or snapshot.line) if snapshot else 0)
        return (
            *super().panel_lines(width),
            "",
            figure(self.theme, "Picks", Text(str(picks), "bold"), width),
        )
