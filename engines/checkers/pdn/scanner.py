"""Cuts PDN text into games, each with its tags and tokens, knowing nothing of the rules.

Every pattern is possessive or bounded, so that any text is scanned in linear time.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engines.checkers.pdn.record import DRAWN, FIRST_SIDE_WON, SECOND_SIDE_WON, UNKNOWN
from engines.core import UnreadableError

DEEPEST_NESTING = 64

Token = re.Match[str]  # `lastgroup` is its kind

# A game has one of each of these, so a second one starts the next game.
_SINGLE_TAGS = ("Event", "White", "Black", "Result", "GameType", "FEN")
_SPELLINGS = {name.lower(): name for name in (*_SINGLE_TAGS, "SetUp", "WhiteElo", "BlackElo", "TimeControl")}
_RESULTS = {
    **dict.fromkeys(("1-0", "2-0"), FIRST_SIDE_WON),
    **dict.fromkeys(("0-1", "0-2"), SECOND_SIDE_WON),
    **dict.fromkeys(("1/2-1/2", "1-1", "½-½", "1/2"), DRAWN),
    "0-0": "0-0",
}

_SQUARE = r"(?:[0-9]{1,2}+|[a-hасе][0-9])"
_DASH, _CROSS = "[-–—]", "[x:×х]"
_SIGN = "[-–—x:×х]"
# Such as `11-l5` or `11-`: better a fault that names it than prose that hides it.
_MISTYPED = rf"(?:[a-z]?[0-9]{{1,3}}{_SIGN}(?:[0-9]{{3}}|\w{{0,2}})|\w{{1,2}}-[a-z]?[0-9]{{1,2}})(?!\S)"
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<number>[0-9]{{1,6}}+[ ]?[.…][.…\s]{{0,20}}+)?+
      (?: (?P<result>(?:[012][ ]?{_DASH}[ ]?0|0[ ]?{_DASH}[ ]?[12]|1[ ]?{_DASH}[ ]?1|1/2[ ]?{_DASH}[ ]?1/2
                       |½[ ]?{_DASH}[ ]?½)(?![0-9])|\*)
        | (?P<move>(?:{_SQUARE}\s{{0,3}}+{_SIGN}\s{{0,3}}+{_SQUARE}
                        (?:(?:{_DASH}|\s{{0,3}}+{_CROSS}\s{{0,3}}+){_SQUARE}){{0,20}}+
                     | [a-h][1-8]?{_SIGN}?[a-h][1-8]                 # c3d4 and cd4
                   )(?!{_SIGN}?[0-9])
                 | {_MISTYPED}
          )
      )
    | (?P<tag>\[[ \t]*+(?:
          (?P<name>\w++)\s*+"(?P<value>(?:[^"\\]|\\.)*+)"\s*+\]
        | (?P<loose_name>\w++(?=[ \t]*+["“«'])|(?:{"|".join(_SINGLE_TAGS)})\b)(?P<loose_value>[^\[\]\n]*+)\]?
      ))
    | (?P<comment>\{{(?:[^}}\n]++|\n(?![ \t]*+\[[ \t]*+\w++[ \t]++"))*+\}}?)   # never runs into the next game
    | (?P<mark>[!?]++|\([!?]++\))
    | (?P<glyph>\$[0-9]{{1,3}}+(?![0-9]))
    | (?P<open>\() | (?P<close>\))
    | (?P<setup>/FEN\b)
    | (?P<ignored>%[^\n]*+|\Z)
    | (?P<prose>\w[^\s{{}}()\[]*+|[-.,;=_]++|\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass
class Draft:
    """One game's text. `offsets` has the place of each tag, and `tokens` all that follows the tags."""

    start: int
    end: int = 0
    tags: dict[str, list[str]] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    has_moves: bool = False
    result: str | None = None

    def tag(self, name: str) -> str:
        return "; ".join(self.tags.get(name, ()))


def start_of(token: Token) -> int:
    """Where a token begins, with its move number and without the space before it."""
    return token.end() - len(token[0].lstrip())


def plain_result(text: str) -> str:
    return _RESULTS.get(re.sub(_DASH, "-", "".join(text.split())), UNKNOWN)


def scan(text: str) -> Iterator[Draft]:
    """The games of a text. Remarks between two games go to the first; a title above all is dropped."""
    previous: Draft | None = None
    for draft in _sections(text):
        if draft.tags or _is_untagged_game(draft):
            if previous:
                yield previous
            previous = draft
        elif previous:
            previous.tokens += (token for token in draft.tokens if token.lastgroup in ("comment", "prose"))
            previous.end = max(previous.end, draft.end)
    if previous:
        yield previous


def _is_untagged_game(draft: Draft) -> bool:
    """Tells bare moves from a title such as `Games 1-10`, and drops such a title from above them."""
    for index, token in enumerate(draft.tokens):
        if token.lastgroup == "move" and (token["number"] or "").startswith("1."):
            if any(earlier.lastgroup == "prose" for earlier in draft.tokens[:index]):
                del draft.tokens[:index]
            draft.start = start_of(draft.tokens[0])
            return True
    draft.start = start_of(draft.tokens[0]) if draft.tokens else draft.start
    words = (token for token in draft.tokens if token.lastgroup == "prose")
    return draft.has_moves and not any(word["prose"][0].isalpha() for word in words)


def _sections(text: str) -> Iterator[Draft]:
    """Cuts the text after each result, and before each tag that cannot belong to the game so far."""
    draft, depth = Draft(0), 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "move":
            draft.has_moves = True
        elif kind == "tag":
            name, value = _tag(token)
            if draft.has_moves or not draft.tags or (name in draft.tags and name in _SINGLE_TAGS):
                yield draft
                draft, depth = Draft(start_of(token)), 0
            draft.tags.setdefault(name, []).append(value)
            draft.offsets[name], draft.end = start_of(token), token.end()
            continue
        elif kind == "result" and not depth and not _is_star_of_move(token, draft.tokens):
            draft.result, draft.end = plain_result(token["result"]), token.end()
            yield draft
            draft = Draft(token.end())
            continue
        elif kind == "open":
            depth += 1
            if depth > DEEPEST_NESTING:
                line = text.count("\n", 0, token.end()) + 1
                raise UnreadableError(f"line {line}: variations are nested more than {DEEPEST_NESTING} deep")
        elif kind == "close":
            depth = max(depth - 1, 0)
        elif kind == "ignored":
            continue
        draft.tokens.append(token)
        draft.end = token.end()
    yield draft


def _is_star_of_move(token: Token, earlier: list[Token]) -> bool:
    """Books star a move that is the only good one, as in `11-15*`. Any other star ends the game."""
    return token[0] == "*" and bool(earlier) and earlier[-1].lastgroup in ("move", "mark")


def _tag(token: Token) -> tuple[str, str]:
    if token["name"]:
        name, value = token["name"], re.sub(r'\\(["\\])', r"\1", token["value"])
    else:
        name, value = token["loose_name"], re.sub("^[\"“«']|[\"”»']$", "", token["loose_value"].strip())
    if name.isupper() and len(name) > len("ECO"):
        name = name.lower()
    return _SPELLINGS.get(name.lower(), name[0].upper() + name[1:]), " ".join(value.split())
