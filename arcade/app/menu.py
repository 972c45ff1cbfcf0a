"""The first screen: a card for each game, the lab and the records."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from arcade.app.marquee import draw_picture, draw_title
from arcade.games import spec_of
from arcade.referee.actions import Action
from arcade.referee.launch import Launch, OpenLab
from arcade.storage.records import counts
from arcade.storage.settings import Setting, Settings, stored_form
from arcade.storage.store import Draft
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import Column, Row, TextPanel
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.text import clickable
from engines.core.options import Options
from engines.games import GAMES

_ENTRIES_THAT_FIT = 7
_NARROWEST_CARD = 20  # columns


class MenuEntry(NamedTuple):
    label: Text | str
    open: Callable[[], object]
    stays: bool = False  # in the menu, with the cursor where it is


class MenuScreen(ArcadeScreen):
    """The cursor is a column and a row. The row past a card's last entry has the lab and the records."""

    BINDINGS = [
        Binding("left,h,shift+tab", "column(-1)", show=False),
        Binding("right,l,tab", "column(1)", show=False),
        Binding("up,k", "row(-1)", show=False),
        Binding("down,j", "row(1)", show=False),
        Binding("enter,space", "choose", "Choose"),
        Binding("L", "lab", "Lab", tooltip="The lab: race the algorithms and step through a search"),
        Binding("R", "records", "Records", tooltip="Your records and past games"),
        Binding("o", "settings", "Settings", tooltip="The chosen game's depth, the theme and the animation"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__("")
        self._cards: list[list[MenuEntry]] = [[] for _ in GAMES]
        self._links = [
            MenuEntry("The lab: see how search thinks", self.action_lab),
            MenuEntry("Records and past games", self.action_records),
        ]
        self._column = self._row = 0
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
            yield TextPanel(self._link_lines, id="links")

    def _card(self, column: int, name: str) -> Column:
        spec = spec_of(name)
        picture = CanvasView(lambda *size: draw_picture(spec, self.theme, *size), id=name)
        entries = TextPanel(partial(self._entry_lines, column))
        card = Column(picture, Static(spec.tagline, classes="tagline"), entries, classes="card")
        card.set_class(column == self._column, "-chosen", update=False)
        card.border_title = spec.game.title
        return card

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._list_entries()
            self.call_after_refresh(self.services.tasks.compile_ahead, list(GAMES.values()))

    def _fill_cards(self) -> None:
        drafts = self.services.store.drafts()
        self._cards = [self._entries(name, [each for each in drafts if each.game == name]) for name in GAMES]
        self.set_class(max(map(len, self._cards)) > _ENTRIES_THAT_FIT, "-crowded")

    def _list_entries(self) -> None:
        self._fill_cards()
        self._row = min(self._row, len(self._cards[self._column]))
        self.refresh_view()

    def _entries(self, name: str, drafts: Sequence[Draft]) -> list[MenuEntry]:
        spec, store, today = spec_of(name), self.services.store, date.today()
        modes = {key: mode for key, mode in spec.modes.items() if key != "play" or not spec.levels}
        on_the_card = {key: mode.label for key, mode in modes.items() if mode.label and not mode.practice}
        entries = [MenuEntry(label, partial(self.open, name, key)) for key, label in on_the_card.items()]
        if any(mode.practice for mode in modes.values()):
            entries.insert(2, MenuEntry(f"Practise{self._due(name)}", partial(self._choose_practice, name)))
        if spec.switch:
            entries.insert(0, self._switch(name, *spec.switch))
        entries[:0] = [
            MenuEntry(label, partial(self._play_at, name, at)) for label, at in spec.levels.items()
        ]
        depth = self.services.settings_file.get(name, "depth")
        if spec.levels and isinstance(depth, int) and {"depth": depth} not in spec.levels.values():
            entries.insert(0, MenuEntry(f"Depth {depth}", partial(self.open, name, "play")))
        if spec.daily_mode:
            tried = store.daily(name, str(today))
            label = "Daily puzzle" + (" ✓" if tried and counts(tried) and tried.result == "win" else "")
            launch = Launch(daily=today, saved=tried)
            entries.insert(1, MenuEntry(label, partial(self.open, name, spec.daily_mode, launch)))
        if (saved := store.unfinished(name)) and saved.mode in spec.modes:
            entries.insert(
                0, MenuEntry("Continue", partial(self.open, name, saved.mode, Launch(saved=saved)))
            )
        if drafts:
            entries.insert(0, MenuEntry(f"Drafts ({len(drafts)})", partial(self.offer_drafts, drafts)))
        return entries

    def offer_drafts(self, drafts: Sequence[Draft]) -> None:
        from arcade.ui.dialogs import Choose  # the menu does without Textual's lists and fields

        def resume(place: int) -> None:
            self.open(drafts[place].game, drafts[place].mode, Launch(draft=drafts[place]))

        titles = [f"{GAMES[draft.game].title}: {draft.title}" for draft in drafts]
        self.ask(Choose("Drafts", titles, "This work is not saved yet. Choose one to go on with it."), resume)

    def _due(self, name: str) -> str:
        count = self.services.store.drills_due(name, date.today())
        return f" ({count} due)" if count else ""

    def _choose_practice(self, name: str) -> None:
        """The list behind Practise, for the modes that the card has no room for."""
        spec = spec_of(name)
        modes = {key: mode for key, mode in spec.modes.items() if mode.practice}
        labels = {key: mode.label + self._due(name) * (key == spec.drill_mode) for key, mode in modes.items()}
        width = max(map(len, labels.values())) + 3
        ways = {
            labels[key].ljust(width) + modes[key].practice: partial(self.open, name, key) for key in modes
        }
        self.choose(f"Practise {name}", ways)

    def _play_at(self, name: str, level: Options) -> None:
        for key, value in level.items():
            self.services.settings_file.set(name, key, stored_form(value))
        self.open(name, "play")

    def _switch(self, name: str, setting: Setting, values: Sequence[Any]) -> MenuEntry:
        settings = Settings(self.services.settings_file, name, [setting])
        present = settings[setting.name]
        label = Text(" ").join(
            Text(f"({setting.choices[value]})", "bold")
            if value == present
            else Text(setting.choices[value], "dim")
            for value in (values if present in values else [present])
        )

        def flip() -> None:
            settings.set(
                setting.name, values[(values.index(present) + 1) % len(values) if present in values else 0]
            )
            self._list_entries()

        return MenuEntry(Text.assemble(f"{setting.label} " * (present in values), label), flip, stays=True)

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

    def _entry_lines(self, column: int, width: int) -> list[Text]:
        lines = [
            self._line(entry, width, (column, row) == (self._column, self._row), f"choose({column}, {row})")
            for row, entry in enumerate(self._cards[column])
        ]
        return lines + [Text()] * (max(map(len, self._cards)) - len(lines))

    def _link_lines(self, width: int) -> list[Text]:
        chosen = self._link_under(self._column) if self._is_below_cards else None
        share = width // len(self._links)
        links = enumerate(self._links)
        return [Text().join(self._line(link, share, n == chosen, f"link({n})") for n, link in links)]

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
            entry = self._cards[self._column][self._row]
            entry.open()
            self._row = self._row if entry.stays else 0

    def action_link(self, index: int) -> None:
        self._links[index].open()

    def action_lab(self) -> None:
        self.open(list(GAMES)[self._column], OpenLab.destination)

    def action_records(self) -> None:
        from arcade.app.records import RecordsScreen

        self.app.push_screen(RecordsScreen())

    def action_settings(self) -> None:
        from arcade.app.dialogs import SettingsDialog

        self.app.push_screen(SettingsDialog(spec_of(list(GAMES)[self._column]), self.services))
