"""Cuts PDN text into tokens, knowing nothing of the rules.

Every pattern is possessive or bounded, so that any text is scanned in linear time.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from engines.checkers.notation import DASHES
from engines.checkers.pdn.record import DRAWN, FIRST_SIDE_WON, SECOND_SIDE_WON, UNKNOWN
from engines.checkers.state import MOST_PIECES, RAYS, SQUARES

# A game has one of each of these, so a second one starts the next game.
SINGLE_TAGS = ("Event", "White", "Black", "Red", "P1", "P2", "Result", "GameType", "FEN")
_SPELLINGS = {name.lower(): name for name in (*SINGLE_TAGS, "SetUp", "WhiteElo", "BlackElo", "TimeControl")}
_RESULTS = {
    **dict.fromkeys(("1-0", "2-0"), FIRST_SIDE_WON),
    **dict.fromkeys(("0-1", "0-2"), SECOND_SIDE_WON),
    **dict.fromkeys(("1/2-1/2", "1-1", "½-½", "1/2", "½", "0.5-0.5", "0,5-0,5"), DRAWN),
    "0-0": "0-0",
}

_SQUARE = r"(?:[0-9]{1,2}+|[a-hасе][0-9])"
_DASH, _CROSS, _SIGN = f"[-{DASHES}]", "[x:×х]", f"[-{DASHES}x:×х]"
_TO = f"[ ]?[-{DASHES}:][ ]?"
_HALF = "(?:1/2|½|0[.,]5)"
# Such as `11-l5`, `11-` or `11->15`: better a fault that names it than prose that hides it.
_MISTYPED = rf"""(?: [a-z]?[0-9]{{1,3}}{_SIGN}(?:[0-9]{{3}}|\w{{0,2}})
                   | \w{{1,2}}-[a-z]?[0-9]{{1,2}}
                   | (?!1/2){_SQUARE}(?:[^\w\s.,;!?*$%"{{}}()\[\]]|_){{1,2}}{_SQUARE}
                   | {_SQUARE}[^\x00-\x7f\s]{{1,3}}{_SQUARE}            # a sign in the wrong encoding
                   | (?(number){_SQUARE}[ ]{_SQUARE}|(?!))
                 )(?!\S)"""
# Numbers without a dot: `12: 11-15`, and a first `1 11-15` or `1) c3-d4` that follows no word: `(note 1)`.
_DOTLESS = rf"""[0-9]{{1,3}}+:[ ]{{1,3}}+(?={_SQUARE}(?:{_DASH}|x)|[a-h][1-8])
             | (?<![^\s}}\]])(?<![^\s}}\]][ ])0?1\)?+[ \t]{{0,20}}+(?<![0-9])(?={_SQUARE}[ ]?{_SIGN}|[a-h])"""
_TOKEN = re.compile(
    rf"""(?:\s*\n|\A)[ \t]*+(?P<escape>%[^\n]*+)
    | \s*+(?:
      (?P<number>(?!0[.]5)[0-9]{{1,6}}+[ ]?[.…][.…\s]{{0,20}}+|{_DOTLESS})?+
      (?: (?P<result>(?:[012]{_TO}0|0{_TO}[12]|1{_TO}1|{_HALF}{_TO}{_HALF})(?![0-9])|\*)
        | (?P<move>(?:{_SQUARE}\s{{0,3}}+{_SIGN}\s{{0,3}}+{_SQUARE}
                        (?:(?:{_DASH}|\s{{0,3}}+{_CROSS}\s{{0,3}}+){_SQUARE}){{0,20}}+
                     | [a-h][1-8]?{_SIGN}?[a-h][1-8]                 # c3d4 and cd4
                   )(?!{_SIGN}?[0-9])
                 | {_MISTYPED}
          )
        | (?P<digits>[0-9]{{2,40}}+)(?=[\s!?*,;(){{]|\Z)             # perhaps 1115
      )
    | (?P<tag>\[[ \t]*+(?:
          (?P<name>\w++)\s*+"(?P<value>(?:[^"\\]|\\.)*+)"(?:\s*+\]|(?![^\[\]\n]*+\])(?=\s))
        | (?P<loose_name>\w++(?=[ \t]*+["“«'])|(?:{"|".join(SINGLE_TAGS)})\b)(?P<loose_value>[^\[\]\n]*+)\]?
      ))
    | (?P<comment>\{{(?:[^}}\n]++|\n(?![ \t]*+\[[ \t]*+\w++[ \t]++"))*+\}}?)   # never runs into the next game
    | (?P<mark>[!?]++|\([!?]++\))
    | (?P<glyph>\$[0-9]{{1,3}}+(?![0-9]))
    | (?P<open>\() | (?P<close>\))
    | (?P<setup>/FEN\b(?:\s*+"[^"/]*+"\s*+/)?)
    | (?P<end>\Z)
    | (?P<prose>\w[^\s{{}}()\[]*+|[-.,;=_]++|\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_HIDDEN_MOVE = re.compile(
    rf"(?<![0-9])(?<![0-9]{_DASH}){_SQUARE}{_SIGN}{_SQUARE}(?![0-9]|{_DASH}[0-9]{{4}})", re.IGNORECASE
)
_JUMP = re.compile(rf"\s*{_CROSS}\s*", re.IGNORECASE)
_TWO_NUMBERS = re.compile(rf"([0-9]{{1,2}}){_TO}([0-9]{{1,2}})")


@dataclass(slots=True)
class Token:
    """`kind` names a group of the pattern above, or is `stray`: like a move, but not part of a line.

    `start` is where its `number`, such as `12. `, begins. Of a tag, `text` is the value.
    """

    kind: str
    text: str
    start: int
    end: int
    number: str = ""
    name: str = ""

    @property
    def is_word(self) -> bool:
        return self.kind == "prose" and any(map(str.isalpha, self.text))

    @property
    def label(self) -> str:
        """Its number as we write it: `12.`, `12...` or nothing."""
        digits, dots = re.sub("[^0-9]", "", self.number), self.number.replace("…", "...").count(".")
        return f"{int(digits)}{'...' if dots > 1 else '.'}" if digits else ""


def tokenize(text: str) -> Iterator[Token]:
    """A jump that is written hop by hop, `27x18 4. 18x11`, comes as one move.

    No reply can start on the square where a move ended, so nothing else is written that way.
    """
    held: list[Token] = []  # a jump that may go on, and its annotations
    for token in _tokens(text):
        squares = _jump_squares(token.text) if token.kind == "move" else ()
        so_far = _jump_squares(held[0].text) if held and squares else ()
        if 0 < len(so_far) <= MOST_PIECES and so_far[-1] == squares[0]:
            held[0].text, held[0].end = held[0].text + token.text[len(squares[0]) :], token.end
            continue
        if held and token.kind not in ("comment", "mark", "glyph"):
            yield from held
            held.clear()
        if held or squares:
            held.append(token)
        else:
            yield token
    yield from held


@lru_cache(maxsize=4096)
def _jump_squares(text: str) -> tuple[str, ...]:
    """Nothing for a move that is not written as a jump."""
    squares = tuple(_JUMP.split(text))
    return squares if len(squares) > 1 else ()


def _tokens(text: str) -> Iterator[Token]:
    last_kind, moves_are_digits = "", False
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "end"
        if kind == "end":
            return
        number = match["number"] or ""
        start, end = match.span(kind)
        token = Token(kind, text[start:end], start - len(number), end, number)
        if kind == "tag":
            token.name, token.text = _tag(match)
            moves_are_digits = False
        elif kind == "digits":
            token.kind = "move" if _digits_are_a_move(token, last_kind, moves_are_digits) else "prose"
        elif kind == "prose" and (hidden := _HIDDEN_MOVE.search(token.text)) and not is_score(hidden[0]):
            token.kind = "stray"
        if token.kind == "move":
            moves_are_digits = kind == "digits"
        last_kind = token.kind
        yield token


def _digits_are_a_move(token: Token, last_kind: str, moves_are_digits: bool) -> bool:
    """Tells `1115` from a year, or from a move number without its dot."""
    may_be_move = bool(splits(token.text))
    if may_be_move and (moves_are_digits or token.number):
        return True
    if last_kind in ("prose", "open"):
        return False
    return bool(token.number) or len(token.text) > 4 or (may_be_move and len(token.text) > 2)


def splits(digits: str) -> list[tuple[int, ...]]:
    """The pairs of squares that a move written without a sign may mean."""
    pairs = ((digits[:cut], digits[cut:]) for cut in (1, 2) if 0 < len(digits) - cut <= 2)
    squares = (tuple(int(number) - 1 for number in pair) for pair in pairs)
    return [pair for pair in squares if all(square in SQUARES for square in pair)]


def is_score(text: str) -> bool:
    """Whether a text that is written like a move is rather a score, `3-2`, or a range, `1-10`."""
    if not (numbers := _TWO_NUMBERS.fullmatch(text)):
        return False
    first, second = int(numbers[1]), int(numbers[2])
    is_step = first - 1 in SQUARES and any(ray[:1] == (second - 1,) for ray in RAYS[first - 1])
    return not is_step and (first <= 1 or max(first, second) < 10 or min(first, second) > len(SQUARES))


def plain_result(text: str) -> str:
    return _RESULTS.get(re.sub(_TO, "-", "".join(text.split())), UNKNOWN)


def _tag(match: re.Match[str]) -> tuple[str, str]:
    if match["name"]:
        name, value = match["name"], match["value"]
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
    else:
        name, value = match["loose_name"], re.sub("^[\"“«']|[\"”»']$", "", match["loose_value"].strip())
    if name.isupper() and len(name) > len("ECO"):
        name = name.lower()
    name = _SPELLINGS.get(name.lower(), name[0].upper() + name[1:])
    is_unknown_position = name == "FEN" and not value.strip("?*- ")
    return name, "" if is_unknown_position else " ".join(value.split())
