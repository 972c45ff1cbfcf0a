"""The moves that a collection's games played from the position on the board, and how those games ended."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.text import Text

from arcade.background.jobs import in_thread
from arcade.drawing.text import counted, printable, sentence
from arcade.games.checkers.browsing.indexing import Indexing
from arcade.games.checkers.browsing.picker import PickFile
from arcade.games.checkers.requests import OpenGames
from arcade.games.checkers.studying.study import StudyMode
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import TextLines
from arcade.ui.widgets.text import clickable, key_button
from engines.checkers import Move, State, notation
from engines.checkers.collection.collection import Collection
from engines.checkers.collection.explorer import Continuation, Exploration, PositionFilter
from engines.core import GameError

_HEADINGS = ("Games", "Black", "Draw", "White")
_ALL = -1  # the row above the moves, for every game that reached the position


class Explorer(TextLines):
    """Its screen has the actions `explore_move(row)` and `list_games`. The moves' rows count from 0."""

    def __init__(self, screen: ArcadeScreen, mode: Callable[[], StudyMode]) -> None:
        super().__init__("Explorer")
        self._host, self._mode = screen, mode
        self.collection, self.is_open = mode().study.collection, mode().study.exploring
        self._indexing: Indexing | None = None
        self._asked: State | None = None
        self._answer: Exploration | GameError | None = None
        self._row, self._top = _ALL, 0

    def toggle(self) -> None:
        """A game that came from no file asks for one."""
        if self.collection:
            self.is_open = not self.is_open
            self._host.refresh_view()
        else:
            self._host.ask(PickFile("Explore the games of a PDN file"), self._open)

    def _open(self, collection: Collection) -> None:
        self.collection = collection
        self.toggle()

    # Asking the collection.

    def follow_the_board(self) -> None:
        if not (self.is_open and self.collection):
            return
        if not self._indexing:
            self.border_title = Text(printable(f"Played in {self.collection.path.name}"))
            self._indexing = Indexing(self.collection, self._host.services.tasks, self._host.jobs, self._ask)
            self._host.jobs.start("follow", self._indexing.follow)
        if self._asked != self._mode().state:
            self._answer = None
            self._ask()

    def _ask(self) -> None:
        if self.collection:
            self._asked = self._mode().state
            self._host.jobs.start("explore", partial(self._explore, self.collection, self._asked))

    async def _explore(self, collection: Collection, state: State) -> None:
        """The cursor begins on the open game's next move, and keeps to its move as the counts grow."""
        answer: Exploration | GameError
        try:
            answer = await in_thread(partial(collection.explore, state))
        except GameError as error:
            answer = error
        playthrough = self._mode().playthrough
        kept = self.chosen if self._answer else next(iter(playthrough.moves[playthrough.cursor :]), None)
        begins_on_a_move = not self._answer and playthrough.at_end
        self._answer = answer
        rows = (row for row, each in enumerate(self._moves) if kept and each.move.effect == kept.effect)
        self._row = next(rows, 0 if begins_on_a_move and self._moves else _ALL)
        self._host.refresh_view()

    @property
    def _found(self) -> Exploration | None:
        is_fresh = self._asked == self._mode().state
        return self._answer if is_fresh and isinstance(self._answer, Exploration) else None

    @property
    def _moves(self) -> Sequence[Continuation]:
        return self._found.continuations if self._found else ()

    @property
    def chosen(self) -> Move | None:
        return self._moves[self._row].move if self._row in range(len(self._moves)) else None

    # Keys and clicks.

    def arrow(self, across: int, down: int) -> None:
        if down:
            self._row = max(min(self._row + down, len(self._moves) - 1), _ALL)
            self._host.refresh_view()
        elif across > 0 and self.chosen:
            self.play(self._row)
        else:
            self._mode().action_step(across)

    def wheel_turned(self, step: int) -> None:
        self.arrow(0, step)

    def play(self, row: int) -> None:
        if row in range(len(self._moves)):
            self._mode().make(self._moves[row].move, is_own=False)

    def list_games(self, *, all_moves: bool) -> None:
        if self._found and not self._found.games:
            raise GameError("no game of the file reached this position")
        if self.collection:
            reached = PositionFilter(self._mode().state, None if all_moves else self.chosen)
            self._mode().referee.open(OpenGames(self.collection, reached))

    # Words.

    def prompt(self) -> Text:
        theme, state, move = self.theme, self._mode().state, self.chosen
        buttons = (
            [key_button(theme, theme.glyph("←", "left"), "Back", "step(-1)")]
            if self._mode().playthrough.cursor
            else []
        )
        if move:
            label = f"Play {notation.format_move(state, move)}"
            buttons.append(key_button(theme, theme.glyph("→", "right"), label, f"explore_move({self._row})"))
        if self._found and self._found.games:
            games = counted(self._moves[self._row].games if move else self._found.games, "game")
            buttons.append(key_button(theme, "enter", f"List {'its' if move else 'all'} {games}", "activate"))
        return Text("  ").join([*buttons, key_button(theme, "X", "Close", "explore")])

    def lines(self, width: int) -> Iterator[Text]:
        found = self._found
        if found and not found.extent.is_complete:
            yield Text(f"Still reading the file: {found.extent.fraction:.0%}", self.theme.accent)
        if isinstance(self._answer, GameError):
            yield from Text(printable(sentence(self._answer)), self.theme.bad).wrap(self.app.console, width)
        elif found and found.games:
            yield from self._table(found, width, self.size.height - (not found.extent.is_complete))
        elif found:
            yield Text("No game reached this position", self.theme.muted)

    def _table(self, found: Exploration, width: int, height: int) -> Iterator[Text]:
        """A heading, the row of all games, and as many moves as fit around the cursor."""
        column = max(len(str(found.games)), *map(len, _HEADINGS)) + 1

        def line(row: int | None, name: str, cells: Sequence[object]) -> Text:
            text = Text(f"{'▸' if row == self._row else ' '}{name}")
            text.truncate(max(width - column * len(_HEADINGS), 1), overflow="ellipsis", pad=True)
            text.append("".join(str(cell).rjust(column) for cell in cells))
            text.stylize(self.theme.chosen if row == self._row else self.theme.muted if row is None else "")
            return text

        yield line(None, "Move", _HEADINGS)
        yield clickable(line(_ALL, "All", [found.games, "", "", ""]), "screen.list_games")
        room = max(height - 2, 1)
        self._top = max(min(self._top, self._row, len(self._moves) - room), self._row - room + 1, 0)
        for row, (move, games, black_wins, white_wins, draws) in enumerate(self._moves):
            if self._top <= row < self._top + room:
                name = notation.format_move(self._mode().state, move)
                text = line(row, name, (games, black_wins, draws, white_wins))
                yield clickable(text, f"screen.explore_move({row})")
