"""The first screen: a card for each game, the lab and the records."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from arcade.app.marquee import draw_picture, draw_title
from arcade.app.practice import choose_practice, practice_label
from arcade.games import spec_of
from arcade.referee.actions import Action
from arcade.referee.launch import Launch
from arcade.storage.records import counts
from arcade.storage.settings import Setting, Settings, stored_form
from arcade.storage.store import Draft
from arcade.ui.host import OpenLab
from arcade.ui.screen import ArcadeScreen
from arcade.ui.widgets.base import clickable
from arcade.ui.widgets.canvas_view import CanvasView
from arcade.ui.widgets.steady import Column, Row
from arcade.ui.widgets.text_panel import TextPanel
from engines.core.options import Options
from engines.games import GAMES

_ENTRIES_THAT_FIT = 7


class Entry(NamedTuple):
    label: Text | str
    open: Callable[[], object]
    stays: bool = False  # in the menu, with the cursor where it is


class MenuScreen(ArcadeScreen):
    """The cursor is a column and a row. The row past a card's last entry is the line of rooms below."""

    BINDINGS = [
        Binding("left,h,shift+tab", "column(-1)", show=False),
        Binding("right,l,tab", "column(1)", show=False),
        Binding("up,k", "row(-1)", show=False),
        Binding("down,j", "row(1)", show=False),
        Binding("enter,space", "choose", "Choose"),
        Binding("L", "lab", "Lab", tooltip="The lab: race the algorithms and step through a search"),
        Binding("R", "records", "Records", tooltip="Your records and past games"),
        Binding("o", "settings", "Settings", tooltip="Theme, animation and ASCII mode"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__("")
        self._cards: list[list[Entry]] = [[] for _ in GAMES]
        self._rooms = [
            Entry("The lab: see how search thinks", self.action_lab),
            Entry("Records and past games", self.action_records),
        ]
        self._column = self._row = 0
        for column, game in enumerate(GAMES.values()):
            self.offer(Action(str(column + 1), f"choose({column}, 0)", game.title))

    def compose_body(self) -> ComposeResult:
        self._fill_cards()  # now, or the first frame would be drawn twice
        with Column(id="hall"):
            yield CanvasView(lambda width, height: draw_title(self.theme), id="marquee")
            yield Static("Play against search algorithms, and watch them think.", id="motto")
            with Row(id="cards"):
                for column, name in enumerate(GAMES):
                    yield self._card(column, name)
            yield TextPanel(self._room_lines, id="rooms")

    def _card(self, column: int, name: str) -> Column:
        spec = spec_of(name)
        picture = CanvasView(lambda *size: draw_picture(spec.picture, self.theme, *size), id=name)
        entries = TextPanel(partial(self._entry_lines, column))
        card = Column(picture, Static(spec.tagline, classes="tagline"), entries, classes="card")
        card.set_class(column == self._column, "-chosen", update=False)
        card.border_title = spec.game.title
        return card

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._list_entries()
            self.call_after_refresh(self.services.chores.compile_ahead, list(GAMES.values()))

    def _fill_cards(self) -> None:
        drafts = self.services.store.drafts()
        self._cards = [self._entries(name, [each for each in drafts if each.game == name]) for name in GAMES]
        self.set_class(max(map(len, self._cards)) > _ENTRIES_THAT_FIT, "-crowded")

    def _list_entries(self) -> None:
        self._fill_cards()
        self._row = min(self._row, len(self._cards[self._column]))
        self.refresh_view()

    def _entries(self, name: str, drafts: Sequence[Draft]) -> list[Entry]:
        spec, store, today = spec_of(name), self.services.store, date.today()
        doors = [(mode, door) for mode, door in spec.modes.items() if mode != "play" or not spec.levels]
        on_the_card = [(mode, door.label) for mode, door in doors if door.label and not door.practice]
        entries = [Entry(label, partial(self.open, name, mode)) for mode, label in on_the_card]
        if any(door.practice for _, door in doors):
            entries.insert(2, Entry(practice_label(store, name), partial(choose_practice, self, name)))
        if spec.switch:
            entries.insert(0, self._switch(name, *spec.switch))
        entries[:0] = [Entry(label, partial(self._play_at, name, at)) for label, at in spec.levels.items()]
        if spec.daily_mode:
            tried = store.daily(name, str(today))
            label = "Daily puzzle" + (" ✓" if tried and counts(tried) and tried.result == "win" else "")
            launch = Launch(daily=today, saved=tried)
            entries.insert(1, Entry(label, partial(self.open, name, spec.daily_mode, launch)))
        if (saved := store.unfinished(name)) and saved.mode in spec.modes:
            entries.insert(0, Entry("Continue", partial(self.open, name, saved.mode, Launch(saved=saved))))
        if drafts:
            entries.insert(0, Entry(f"Drafts ({len(drafts)})", partial(self.offer_drafts, drafts)))
        return entries

    def offer_drafts(self, drafts: Sequence[Draft]) -> None:
        from arcade.ui.dialogs import Choose  # the menu does without Textual's lists and fields

        def resume(place: int) -> None:
            self.open(drafts[place].game, drafts[place].mode, Launch(draft=drafts[place]))

        titles = [f"{GAMES[draft.game].title}: {draft.title}" for draft in drafts]
        self.ask(Choose("Drafts", titles, "This work is not saved yet. Choose one to go on with it."), resume)

    def _play_at(self, name: str, level: Options) -> None:
        for key, value in level.items():
            self.services.settings_file.set(name, key, stored_form(value))
        self.open(name, "play")

    def _switch(self, name: str, setting: Setting, values: Sequence[Any]) -> Entry:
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

        return Entry(Text.assemble(f"{setting.label} " * (present in values), label), flip, stays=True)

    @property
    def _in_rooms(self) -> bool:
        return self._row >= len(self._cards[self._column])

    def _room_under(self, column: int) -> int:
        return column * len(self._rooms) // len(self._cards)

    def _line(self, entry: Entry, width: int, chosen: bool, action: str) -> Text:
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

    def _room_lines(self, width: int) -> list[Text]:
        chosen = self._room_under(self._column) if self._in_rooms else None
        share = width // len(self._rooms)
        rooms = enumerate(self._rooms)
        return [Text().join(self._line(room, share, n == chosen, f"room({n})") for n, room in rooms)]

    def refresh_view(self) -> None:
        for column, card in enumerate(self.query(".card")):
            card.set_class(column == self._column and not self._in_rooms, "-chosen")
        super().refresh_view()

    def on_canvas_view_clicked(self, event: CanvasView.Clicked) -> None:
        if event.view.id in GAMES:
            self.action_choose(list(GAMES).index(event.view.id), 0)

    def action_column(self, step: int) -> None:
        in_rooms = self._in_rooms
        stride = len(self._cards) // len(self._rooms) if in_rooms else 1
        self._column = (self._column + step * stride) % len(self._cards)
        entries = len(self._cards[self._column])
        self._row = entries if in_rooms else min(self._row, entries - 1)
        self.refresh_view()

    def action_row(self, step: int) -> None:
        self._row = (self._row + step) % (len(self._cards[self._column]) + 1)
        self.refresh_view()

    def action_choose(self, column: int | None = None, row: int = 0) -> None:
        if column is not None:
            self._column, self._row = column, row
        if self._in_rooms:
            self.action_room(self._room_under(self._column))
        elif self.is_active:
            entry = self._cards[self._column][self._row]
            entry.open()
            self._row = self._row if entry.stays else 0

    def action_room(self, index: int) -> None:
        self._rooms[index].open()

    def action_lab(self) -> None:
        self.post_message(OpenLab(list(GAMES)[self._column]))

    def action_records(self) -> None:
        from arcade.app.records import RecordsScreen

        self.app.push_screen(RecordsScreen())

    def action_settings(self) -> None:
        from arcade.app.display import DisplayDialog

        self.app.push_screen(DisplayDialog(self.services.preferences))
