"""A race: the rival answers each of your picks with one of its own, on its own copy of the board."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from arcade.drawing import Canvas
from arcade.drawing.text import counted
from arcade.games.colorwalk import panel
from arcade.games.colorwalk.frame import Frame
from arcade.games.colorwalk.race_layout import CAPTION_ROWS, RaceLayout, race_layout
from arcade.games.colorwalk.review_screen import ReviewingScreen
from arcade.games.colorwalk.settings import BOARD, DEPTH, RIVAL, TIME, WIDTH
from arcade.inputs.queries import Query, query_for
from arcade.play.runner import Runner
from arcade.referee.launch import Launch
from arcade.storage.replay import MOST_MOVES
from arcade.storage.settings import Setting
from arcade.storage.store import GameResult
from arcade.ui.widgets.base import key_button
from engines.colorwalk import State, rules
from engines.colorwalk.rivals import RIVALS
from engines.colorwalk.strategies import STRATEGIES
from engines.core import GameError, Outcome, Result
from engines.core.playthrough import Playthrough

_LINE = "line"


class RaceScreen(ReviewingScreen):
    """The rival plans its whole game at the start, and the plan is shown a move at a time.

    The sitting's `extra` has the settings `rival` and `depth` that it began with, and the plan as `line`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("A", "choose_rival", "Choose the rival", show=False),
        Binding("m", "peek", "Look at the rival's board, where only one fits", show=False),
    ]

    mode = "race"
    help_page = "colorwalk-race"
    panel_title = "Race"
    own_settings = (RIVAL, DEPTH, TIME, *BOARD, WIDTH)

    def __init__(self, launch: Launch) -> None:
        self._peeking = False
        super().__init__(launch)
        self._planner = Runner(self, self.game, self.engine_panel)

    # The rival.

    def sat_down(self) -> None:
        super().sat_down()
        extra, names = self.sitting.extra, (RIVAL.name, DEPTH.name)
        # A stored true would pass for a depth of 1.
        self.settings.adopt(
            {name: value for name, value in extra.items() if name in names and value is not True}
        )
        extra.update({name: self.settings[name] for name in names})
        self.rival = self._read_line(extra.get(_LINE))

    def _read_line(self, line: object) -> Playthrough[State, int] | None:
        """A line that does not clear the board is dropped, and the rival plans again."""
        if isinstance(line, str) and len(line) <= MOST_MOVES:
            with suppress(GameError):
                colours = [rules.DIGITS.find(digit) + 1 for digit in line]
                walk = Playthrough(self.game, self.playthrough.start, colours)
                return walk if walk.final_outcome else None
        return None

    @property
    def rival_title(self) -> str:
        name: str = self.sitting.extra[RIVAL.name]
        depth = self.sitting.extra[DEPTH.name]
        if name in RIVALS:
            return RIVALS[name].title
        return f"{name} {depth}" if depth and name in STRATEGIES and STRATEGIES[name].looks_ahead else name

    @property
    def rival_state(self) -> State:
        states = self.rival.states if self.rival else [self.playthrough.start]
        return states[min(self.playthrough.cursor, len(states) - 1)]

    def _rival_query(self) -> Query:
        name, start = self.settings[RIVAL.name], self.playthrough.start
        if level := RIVALS.get(name):
            return Query(self.game, start, level.algorithm, level.limits, level.options)
        return query_for(self.game, start, {**self.settings.values(), "algorithm": name})

    def proceed(self) -> None:
        """The rival plans before par is sought, so that it has the machine to itself."""
        if self.rival:
            super().proceed()
        elif not self._planner.busy:
            self._planner.search(self._rival_query(), self._planned, "planning", show_line=False)

    def _planned(self, result: Result[int]) -> None:
        self.sitting.extra[_LINE] = "".join(map(str, result.moves))
        self.rival = Playthrough(self.game, self.playthrough.start, result.moves)
        self._judge()
        self.save()
        self.refresh_view()
        self.proceed()

    def interrupt(self) -> None:
        super().interrupt()
        self._planner.cancel()

    def setting_changed(self, setting: Setting) -> None:
        """Another rival is another race, on the same board."""
        if setting is RIVAL or (setting in (DEPTH, TIME, WIDTH) and self.settings[RIVAL.name] not in RIVALS):
            self.action_restart()
        super().setting_changed(setting)

    def action_choose_rival(self) -> None:
        self.choose_from(RIVAL, "Your rival: a level, or any strategy")

    # The result.

    def position_changed(self, *, animate: bool = False) -> None:
        self._judge()
        super().position_changed(animate=animate)

    def _judge(self) -> None:
        own = self.playthrough
        if self.rival and len(own.moves) >= len(self.rival.moves) and not own.final_outcome:
            own.declared = Outcome(None, f"{self.rival_title} cleared the board first")

    def level(self) -> str:
        return f"vs {self.rival_title}"

    def result(self, outcome: Outcome) -> GameResult:
        if self.rival is None:
            return "played"
        lead = len(self.rival.moves) - len(self.playthrough.moves)
        return "loss" if outcome.winner is None or lead < 0 else "win" if lead else "draw"

    def verdict(self, outcome: Outcome) -> str:
        own = len(self.playthrough.moves)
        if self.rival is None:
            return f"Cleared in {own}. The rival has yet to finish."
        theirs, title = len(self.rival.moves), self.rival_title
        verdicts = {"win": f"You win, {own} to {theirs}.", "draw": f"A dead heat at {counted(own, 'move')}."}
        return verdicts.get(self.result(outcome), f"{title} wins in {counted(theirs, 'move')}.")

    def save(self) -> None:
        """A race is recorded against the rival rather than par, and only once both have a result."""
        self.sitting.par = None
        if self.rival or not self.playthrough.final_outcome:
            super().save()

    # The view.

    def heading(self) -> str:
        return f"{super().heading()} ▸ {self.level()}"

    def _layout_in(self, width: int, height: int) -> RaceLayout | None:
        return race_layout(self.state, width, height, self.cell_scales())

    @property
    def _shows_rival_alone(self) -> bool:
        return self._peeking and not self._layout_in(*self.board.size)

    def draw_board(self, width: int, height: int) -> Canvas:
        rival = self.rival or Playthrough(self.game, self.playthrough.start)
        if not (layout := self._layout_in(width, height)):
            if self._peeking:
                return self.draw_walk(rival, self.frame_in(width, height))
            return super().draw_board(width, height)
        canvas, (x, y) = Canvas(*layout.size), layout.rival_corner
        own = self.draw_walk(self.playthrough, Frame.whole(self.state, layout.own), self.previewed())
        canvas.write(0, 0, "You", self.look.good, style="bold")
        canvas.paste(0, CAPTION_ROWS, own)
        canvas.write(x, y, self.rival_title, self.look.accent, style="bold")
        canvas.paste(x, y + CAPTION_ROWS, self.draw_walk(rival, Frame.whole(self.state, layout.rival)))
        return canvas

    def cells_at(self, x: int, y: int) -> list[int]:
        if layout := self._layout_in(*self.board.size):
            return Frame.whole(self.state, layout.own).cells_at(x, y - CAPTION_ROWS)
        return [] if self._peeking else super().cells_at(x, y)

    def action_peek(self) -> None:
        self._peeking = not self._peeking
        self.refresh_view()

    def forget_input(self) -> None:
        super().forget_input()
        self._peeking = False

    def standing_lines(self, width: int) -> Iterable[Text]:
        look = self.look
        yield panel.progress_line(look, "You  ", self.state, look.good, width)
        yield panel.progress_line(look, "Rival", self.rival_state, look.accent, width)
        yield panel.figure(look, "Moves", Text(str(self.playthrough.cursor), "bold"), width)

    def play_key_lines(self) -> Iterable[Text]:
        choose = ("A", "Rival", "choose_rival")
        if self._layout_in(*self.board.size):
            yield key_button(self.look, *choose)
        else:
            yield panel.key_pair(self.look, choose, ("m", "Back" if self._peeking else "Peek", "peek"))

    def prompt(self) -> Text | str:
        rival, title = self.rival_state, self.rival_title
        if self._shows_rival_alone:
            return Text.assemble(f"This is {title}'s board.  ", key_button(self.look, "m", "Back", "peek"))
        if self.chosen or not self.playthrough.cursor:
            return super().prompt()
        if self.rival is None:
            return f"{title} has yet to move. Play on."
        lead = rules.cells_left(rival) - rules.cells_left(self.state)
        gap = f"{counted(abs(lead), 'cell')} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return Text.assemble(f"{title} picks ", self.swatch(rival.last_colour), f". You are {gap}.")
