"""Works out which game a record is of."""

import re

from engines.checkers.pdn.scanner import Draft
from engines.checkers.state import BLACK, SQUARES, VARIANTS, WHITE, Variant
from engines.core import UnreadableError
from engines.core.errors import quoted

GAME_TYPES: dict[Variant, str] = {"english": "21", "russian": "25"}
_OTHER_GAMES = {
    "0": "chess",
    "20": "10x10 international draughts",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "26": "Brazilian draughts",
    "27": "12x12 Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "10x10 Frisian draughts",
    "41": "10x8 Spantsiretti draughts",
}
# The words of a Variant tag.
_NAMES: dict[Variant, set[str]] = {
    "english": {"english", "american", "british", "straight"},
    "russian": {"russian", "shashki", "русские"},
}
_EMPTY_WORDS = {"draughts", "checkers", "шашки", "8x8", "64", "standard", "normal", "from", "position"}
_OTHER_RULES = re.compile(
    "international|italian|pool|spanish|brazilian|canadian|portuguese|czech|turkish|thai|frisian|frysk"
    "|antidraughts|giveaway|suicide|poddavki|breakthrough"
)
_ALGEBRAIC = re.compile(r"[a-hасе][1-8]", re.IGNORECASE)
_ALGEBRAIC_IN_FEN = re.compile(rf"(?:,|:\s*+[wb])\s*+k?{_ALGEBRAIC.pattern}", re.IGNORECASE)
_BEYOND_OUR_BOARD = re.compile(
    rf"(?<![0-9fh])(?:{'|'.join(map(str, range(len(SQUARES) + 1, 51)))})\b", re.IGNORECASE
)
_INTERNATIONAL_OPENING = re.compile(r"3[1-5]\D*(?:2[6-9]|30)")
_WHITES_OPENING = re.compile(r"2[1-4]\D*(?:1[7-9]|20)")
# One square past 32 is a slip of the pen. In a 10x10 game, about half of the moves have one.
_SLIPS = 2


def variant_of(draft: Draft) -> Variant | None:
    """None if nothing tells, as with a numeric FEN and no moves. Other games raise UnreadableError."""
    game_type, named = draft.tag("GameType").strip("? "), draft.tag("Variant")
    words = set(re.findall(r"\w+", named.lower())) - _EMPTY_WORDS
    by_name = next((variant for variant, names in _NAMES.items() if words and words <= names), None)
    # Beside a GameType, a name that we do not know may be that of an opening.
    if any(map(_OTHER_RULES.fullmatch, words)) or (words and not (by_name or game_type)):
        raise _unsupported(f"the variant {quoted(named)}")
    return _declared(game_type) if game_type else by_name or _inferred(draft)


def is_algebraic(draft: Draft) -> bool:
    first = _first_move(draft)
    return bool(_ALGEBRAIC_IN_FEN.search(draft.tag("FEN")) or _ALGEBRAIC.search(first))


def start_colour(draft: Draft) -> int | None:
    """The side that starts, if the GameType names one."""
    details = draft.tag("GameType").upper().split(",")[1:]
    return {"W": WHITE, "B": BLACK}.get(details[0].strip()) if details else None


def _first_move(draft: Draft) -> str:
    """The one numbered 1 if there is one, since prose above it may name others."""
    first = next((move for move in draft.moves if move.number), None)
    return first.text if first and first.label == "1." else draft.moves[0].text if draft.moves else ""


def _inferred(draft: Draft) -> Variant | None:
    if is_algebraic(draft):
        return "russian"
    fen, first = draft.tag("FEN"), _first_move(draft)
    moves = " ".join(
        token.text for token in draft.tokens if token.kind == "move" and not token.text.isdigit()
    )
    if (
        _BEYOND_OUR_BOARD.search(fen)
        or (not fen and _INTERNATIONAL_OPENING.fullmatch(first))
        or len(_BEYOND_OUR_BOARD.findall(moves)) > _SLIPS
    ):
        raise _unsupported(_OTHER_GAMES["20"])
    if not fen and _WHITES_OPENING.fullmatch(first):
        raise UnreadableError(
            "White starts, so the game seems to follow other rules, such as Italian draughts, "
            "which are not supported; if it is Russian, give the variant"
        )
    return "english" if first else None


def _declared(game_type: str) -> Variant:
    number, *details = (part.strip().lower() for part in game_type.split(","))
    for variant in VARIANTS:
        if number in (GAME_TYPES[variant], variant) and details[1:3] in ([], ["8", "8"]):
            return variant
    raise _unsupported(_OTHER_GAMES.get(number, f"GameType {quoted(game_type)}"))


def _unsupported(game: str) -> UnreadableError:
    return UnreadableError(f"{game} is not supported, only English and Russian checkers")
