"""What the checkers modes are given as their `Launch.document`, where that is no plain Collection."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.checkers import pdn
from engines.checkers.collection import Collection, Reached
from engines.checkers.pdn.record import Dialect, Origin


@dataclass(frozen=True)
class Narrowed:
    """For the library: only those games of a collection that reached a position."""

    collection: Collection
    reached: Reached


@dataclass(frozen=True)
class Study:
    """A game to look into, at the position after `cursor` plies. `keep` is given it once it is saved."""

    record: pdn.Record
    cursor: int = 0
    flipped: bool = False
    analysing: bool = False
    keep: Callable[[pdn.Record], None] = lambda record: None
    neighbour: Callable[[int], "Study | None"] = lambda step: None  # the list's next (1) or previous (-1)
    collection: Collection | None = None  # the one that it was opened from
    exploring: bool = False  # open with that collection's explorer shown

    def as_draft(self) -> dict[str, Any]:
        """This is part of the stored format."""
        data = {"pdn": pdn.write_text([self.record]), "cursor": self.cursor}
        if origin := self.record.origin:
            place = {"path": str(origin.path), "offset": origin.offset, "number": origin.number}
            data["origin"] = {**place, "encoding": origin.dialect.encoding, "text": origin.text}
        return data

    @classmethod
    def from_draft(cls, data: dict[str, Any]) -> "Study":
        """The file may have been converted since, so a code page is a guess again."""
        record = pdn.read_text(data["pdn"])[0]
        if place := data.get("origin"):
            dialect = Dialect(place["encoding"], is_guess=not place["encoding"].startswith("utf"))
            record.origin = Origin(
                Path(place["path"]), dialect, place["text"], place["offset"], place["number"]
            )
        return cls(record, data["cursor"])
