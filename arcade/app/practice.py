"""The list behind a card's Practise, for the modes that the card has no room for."""

from datetime import date

from arcade.games import spec_of
from arcade.storage.store import Store
from arcade.ui.screen import ArcadeScreen


def _due(store: Store, game: str) -> str:
    count = store.drills_due(game, date.today())
    return f" ({count} due)" if count else ""


def practice_label(store: Store, game: str) -> str:
    return f"Practise{_due(store, game)}"


def choose_practice(screen: ArcadeScreen, game: str) -> None:
    from arcade.ui.dialogs import Choose  # the menu does without Textual's lists and fields

    spec, due = spec_of(game), _due(screen.services.store, game)
    doors = {mode: door for mode, door in spec.modes.items() if door.practice}
    labels = {mode: door.label + due * (mode == spec.drill_mode) for mode, door in doors.items()}
    width = max(map(len, labels.values())) + 3
    rows = [labels[mode].ljust(width) + door.practice for mode, door in doors.items()]
    screen.ask(Choose(f"Practise {game}", rows), lambda place: screen.open(game, list(doors)[place]))
