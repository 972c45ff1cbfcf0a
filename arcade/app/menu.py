"""The first screen: a card for each game, with the next step of its ladder, and the links below them."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from arcade.app.marquee import draw_picture, draw_title
from arcade.games import spec_of, watchable_games
from arcade.games.spec import ModeSpec
from arcade.referee.actions import Action
from arcade.referee.launch import Launch, OpenLab, WatchTour
from arcade.storage.ladders import Step, boards_of, cast_of, ladder_of
from arcade.storage.records import Climb, clears
from arcade.storage.settings import stored_form
from arcade.storage.store import Draft
from arcade.ui.ladder import choose_step, standing_line
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import Column, Row, TextPanel
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text import clickable
from engines.games import GAMES

_ENTRIES_ON_A_CARD = 4
_NARROWEST_CARD = 20  # columns
_MORE = "More…"


class MenuEntry(NamedTuple):
    key: str  # by which the cursor finds it again, though the list or its label has changed
    label: str
    open: Callable[[], object]
    note: str = ""


class MenuScreen(ArcadeScreen):
    """The cursor is a column and a row. The row past a card's last entry has the links below the cards."""

    BINDINGS = [
        Binding("left,h,shift+tab", "column(-1)", show=False),
        Binding("right,l,tab", "column(1)", show=False),
        Binding("up,k", "row(-1)", show=False),
        Binding("down,j", "row(1)", show=False),
        Binding("enter,space", "choose", "Choose"),
        Binding("D", "dailies", "Daily", tooltip="The daily puzzles, and their calendar"),
        Binding("L", "lab", "Lab", tooltip="The lab: race the algorithms and step through a search"),
        Binding("R", "records", "Records", tooltip="Your progress, results and past games"),
        Binding("o", "settings", "Settings", tooltip="The chosen game's depth, the theme and the animation"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__("")
        self._cards: list[list[MenuEntry]] = [[] for _ in GAMES]
        self._entries: dict[str, list[MenuEntry]] = {}  # by game: all of them, on its card or behind More
        self._climbs: dict[str, Climb] = {}
        self._dailies_solved: set[str] = set()  # today, by game
        self._links = [
            MenuEntry("daily", "Daily puzzles", self.action_dailies),
            MenuEntry("watch", "Watch them play", self._watch_all),
            MenuEntry("lab", "The search lab", self.action_lab),
            MenuEntry("records", "Your records", self.action_records),
        ]
        self._column = self._row = 0
        self._has_been_covered = False
        for column, game in enumerate(list(GAMES.values())[:9]):
            self.offer(Action(str(column + 1), f"choose({column}, 0)", game.title))

    def compose_body(self) -> ComposeResult:
        self._fill_cards()  # before the first frame, which would otherwise be drawn twice
        with Column(id="hall"):
            yield CanvasView(lambda width, height: draw_title(self.theme), id="marquee")
            yield Static("Play against search algorithms, and watch them think.", id="motto")
            with Row(id="cards"):
                for column, name in enumerate(GAMES):
                    yield self._card(column, name)
            yield Row(TextPanel(self._link_lines, id="links"), id="below")

    def _card(self, column: int, name: str) -> Column:
        spec = spec_of(name)
        picture = CanvasView(lambda *size: draw_picture(spec, self.theme, *size), id=name)
        entries = TextPanel(partial(self._entry_lines, column, name))
        card = Column(picture, Static(spec.tagline, classes="tagline"), entries, classes="card")
        card.set_class(column == self._column, "-chosen", update=False)
        card.border_title = spec.game.title
        return card

    def on_screen_suspend(self) -> None:
        self._has_been_covered = True

    def on_screen_resume(self) -> None:
        if self.is_active:
            if self._has_been_covered:
                self._list_entries()
            self.call_after_refresh(self.services.tasks.compile_ahead, list(GAMES.values()))

    def _fill_cards(self) -> None:
        store, drafts = self.services.store, self.services.store.drafts()
        self._climbs = {name: Climb(store, name, ladder_of(name)) for name in GAMES}
        self._dailies_solved = {each.replay.game for each in store.dailies(date.today()) if clears(each)}
        self._entries = {
            name: list(self._entries_of(name, [each for each in drafts if each.game == name]))
            for name in GAMES
        }
        self._cards = [self._on_the_card(name, entries) for name, entries in self._entries.items()]

    def _list_entries(self) -> None:
        chosen = None if self._is_below_cards else self._cards[self._column][self._row].key
        self._fill_cards()
        keys = [entry.key for entry in self._cards[self._column]]
        self._row = len(keys) if chosen is None else keys.index(chosen) if chosen in keys else 0
        self.refresh_view()

    def _entries_of(self, name: str, drafts: Sequence[Draft]) -> Iterator[MenuEntry]:
        """The most wanted first."""
        spec, store, climb = spec_of(name), self.services.store, self._climbs[name]
        if drafts:
            yield MenuEntry("drafts", f"Drafts ({len(drafts)})", partial(self.offer_drafts, drafts))
        if (saved := store.unfinished(name)) and saved.mode in spec.modes:
            yield MenuEntry("continue", "Continue", partial(self.open, name, saved.mode, Launch(saved=saved)))
        if climb.steps:
            step = climb.steps[climb.next_place]
            label = f"Play {step.name}" if step.face else f"Play step {climb.next_place + 1}"
            yield MenuEntry("step", label, partial(self._play, name, step))
        modes = [self._mode_entry(name, key, mode) for key, mode in spec.modes.items() if mode.label]
        yield modes[0]
        if spec.daily_mode:
            yield MenuEntry(
                "daily",
                "Daily puzzle" + " ✓" * (name in self._dailies_solved),
                partial(self.action_dailies, name),
                "Today's, and an easy one",
            )
        if boards_of(name):
            yield MenuEntry(
                "ladder", "The ladder", partial(self.action_ladder, name), "Choose any of its boards"
            )
        yield from modes[1:]

    def _mode_entry(self, name: str, key: str, mode: ModeSpec) -> MenuEntry:
        due = self.services.store.drills_due(name, date.today()) if key == spec_of(name).drill_mode else 0
        has_opponents = any(opponent.mode == key for opponent in cast_of(name))
        begin = self._choose_opponent if has_opponents else self.open
        return MenuEntry(key, mode.label + f" ({due} due)" * bool(due), partial(begin, name, key), mode.note)

    def _on_the_card(self, name: str, entries: list[MenuEntry]) -> list[MenuEntry]:
        if len(entries) <= _ENTRIES_ON_A_CARD:
            return entries
        first, rest = entries[: _ENTRIES_ON_A_CARD - 1], entries[_ENTRIES_ON_A_CARD - 1 :]
        due = self.services.store.drills_due(name, date.today())
        return [
            *first,
            MenuEntry(_MORE, _MORE + f" ({due} due)" * bool(due), partial(self._offer_more, name, rest)),
        ]

    def _offer_more(self, name: str, entries: Sequence[MenuEntry]) -> None:
        width = max(len(entry.label) for entry in entries) + 3
        self.choose(
            GAMES[name].title, {entry.label.ljust(width) + entry.note: entry.open for entry in entries}
        )

    def commands(self) -> dict[str, Callable[[], object]]:
        of_games = (
            (GAMES[name].title, entry) for name, entries in self._entries.items() for entry in entries
        )
        links = {link.label: link.open for link in self._links}
        return {f"{title}: {entry.label}": entry.open for title, entry in of_games} | links

    def _play(self, name: str, step: Step) -> None:
        self.open(name, step.mode, Launch(step=step))

    def _choose_opponent(self, name: str, mode: str) -> None:
        """The cursor starts at the one that was played last."""
        cast, stored = cast_of(name), partial(self.services.settings_file.get, name)
        others = {"With the settings as I left them": partial(self.open, name, mode)}
        if not GAMES[name].is_puzzle:
            others["Against a friend, at this keyboard"] = partial(
                self.open, name, mode, Launch(options={"players": "people"})
            )
        is_seated = [
            all(stored(key) in (None, stored_form(value)) for key, value in each.settings.items())
            for each in cast
        ]
        at = [*is_seated, True].index(True)
        choose_step(self, Climb(self.services.store, name, cast), partial(self._play, name), at, others)

    def offer_drafts(self, drafts: Sequence[Draft]) -> None:
        from arcade.ui.dialogs import Choose  # the menu does without Textual's lists and fields

        def resume(place: int) -> None:
            self.open(drafts[place].game, drafts[place].mode, Launch(draft=drafts[place]))

        titles = [f"{GAMES[draft.game].title}: {draft.title}" for draft in drafts]
        self.ask(Choose("Drafts", titles, "This work is not saved yet. Choose one to go on with it."), resume)

    @property
    def _is_below_cards(self) -> bool:
        return self._row >= len(self._cards[self._column])

    def _link_under(self, column: int) -> int:
        return column * len(self._links) // len(self._cards)

    def _line(self, entry: MenuEntry, width: int, chosen: bool, action: str) -> Text:
        line = Text.assemble("▸ " if chosen else "  ", entry.label)
        line.truncate(width, pad=True)
        line.stylize(self.theme.chosen if chosen else "")
        return clickable(line, f"screen.{action}")

    def _entry_lines(self, column: int, name: str, width: int) -> list[Text]:
        climb = self._climbs[name]
        standing = standing_line(self.theme, climb, width - 4) if climb.steps else Text()
        lines = [
            self._line(entry, width, (column, row) == (self._column, self._row), f"choose({column}, {row})")
            for row, entry in enumerate(self._cards[column])
        ]
        return [Text.assemble("  ", clickable(standing, f"screen.ladder('{name}')")), Text(), *lines]

    def _link_lines(self, width: int) -> list[Text]:
        chosen = self._link_under(self._column) if self._is_below_cards else None
        share = width // len(self._links)
        links = enumerate(self._links)
        inset = 2 if self.has_class("-tall") else 1  # as far as a card's entries are
        lines = (self._line(link, share - 2 * inset, n == chosen, f"link({n})") for n, link in links)
        return [Text(" " * inset) + Text(" " * 2 * inset).join(lines)]

    def refresh_view(self) -> None:
        for column, card in enumerate(self.query(".card")):
            card.set_class(column == self._column and not self._is_below_cards, "-chosen")
        self._scroll_cards()
        super().refresh_view()

    @on(events.Resize)
    def _scroll_cards(self) -> None:
        """If there is no room for every card, the row scrolls to keep the chosen one in view."""
        room = max(self.size.width // _NARROWEST_CARD, 1)
        first = max(min(self._column - room // 2, len(self._cards) - room), 0)
        for column, (card, game) in enumerate(zip(self.query(".card"), GAMES.values(), strict=False)):
            card.display = first <= column < first + room
            has_more_before, has_more_after = 0 < column == first, first + room == column + 1 < len(GAMES)
            card.border_title = "◂ " * has_more_before + game.title + " ▸" * has_more_after

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view.id in GAMES:
            self.action_choose(list(GAMES).index(event.view.id), 0)

    def action_column(self, step: int) -> None:
        is_below = self._is_below_cards
        stride = len(self._cards) // len(self._links) if is_below else 1
        self._column = (self._column + step * stride) % len(self._cards)
        entries = len(self._cards[self._column])
        self._row = entries if is_below else min(self._row, entries - 1)
        self.refresh_view()

    def action_row(self, step: int) -> None:
        self._row = (self._row + step) % (len(self._cards[self._column]) + 1)
        self.refresh_view()

    def action_choose(self, column: int | None = None, row: int = 0) -> None:
        if column is not None:
            self._column, self._row = column, row
        if self._is_below_cards:
            self.action_link(self._link_under(self._column))
        elif self.is_active:
            self._cards[self._column][self._row].open()

    def action_link(self, index: int) -> None:
        self._links[index].open()

    def action_ladder(self, name: str) -> None:
        climb = self._climbs[name]
        choose_step(self, climb, partial(self._play, name), climb.next_place)

    def action_dailies(self, name: str | None = None) -> None:
        from arcade.app.dailies import Dailies

        self.ask(Dailies(self.services.store, name), lambda asked: self.open(*asked))

    def _watch_all(self) -> None:
        games = watchable_games()
        self.open(games[0], WatchTour.destination, WatchTour(games=games))

    def action_lab(self) -> None:
        self.open(list(GAMES)[self._column], OpenLab.destination)

    def action_records(self) -> None:
        from arcade.app.records import RecordsScreen

        self.app.push_screen(RecordsScreen())

    def action_settings(self) -> None:
        from arcade.app.dialogs import SettingsDialog

        self.app.push_screen(SettingsDialog(spec_of(list(GAMES)[self._column]), self.services))
