"""A record's tags, from the many ways in which files name the players and the result."""

from engines.checkers.pdn.record import UNKNOWN
from engines.checkers.pdn.scanner import Draft
from engines.checkers.pdn.tokens import plain_result
from engines.checkers.state import SIDES, WHITE

UNREAD_RESULT = "ResultText"  # keeps a Result tag that is none of the results
_SETUP_TAGS = ("GameType", "SetUp", "FEN")


def tags_of(draft: Draft, first_side: int = WHITE, *, swapped: bool = False) -> dict[str, str]:
    """`swapped` says that the text calls each side by the other's colour."""
    tags = {name: draft.tag(name) for name in draft.tags if name not in _SETUP_TAGS}
    if swapped:
        tags = {_for_other_side(name): value for name, value in tags.items()}
    # Red is the darker side against White, and the lighter against Black.
    sides = {
        "P1": SIDES[first_side],
        "P2": SIDES[1 - first_side],
        "Red": "White" if "Black" in tags else "Black",
    }
    tags = {sides[name] if name in sides and sides[name] not in tags else name: tags[name] for name in tags}

    written = tags.get("Result", "")
    result = plain_result(written)
    if result == UNKNOWN and written.strip("*?- "):
        tags[UNREAD_RESULT] = written
    if result == UNKNOWN and draft.terminator:
        result = plain_result(draft.terminator.text)
    return tags | {"Result": result}


def _for_other_side(name: str) -> str:
    for side, other in (SIDES, SIDES[::-1]):
        if name.startswith(side):
            return other + name.removeprefix(side)
    return name
