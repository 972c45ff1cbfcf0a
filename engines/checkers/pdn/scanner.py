"""Groups tokens into games, and decides whose the text between two games is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engines.checkers.pdn.tokens import SINGLE_TAGS, Token, is_score, tokenize
from engines.core import UnreadableError

DEEPEST_NESTING = 64
_ONE = ("1.", "1)", "1:", "1 ", "1\t", "01")  # how the first move's number may start
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


@dataclass
class Draft:
    """One game's text, from `start` to `end`. `tokens` is all of it but the tags and the `terminator`."""

    start: int = 0
    end: int = 0
    tags: dict[str, list[str]] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)  # of each tag
    tokens: list[Token] = field(default_factory=list)
    moves: list[Token] = field(default_factory=list)  # those outside variations
    terminator: Token | None = None

    def tag(self, name: str) -> str:
        return "; ".join(self.tags.get(name, ()))

    def cover(self, tokens: Sequence[Token]) -> None:
        """Stretch over these tokens. `%` lines at either end stay outside, as part of the file."""
        if tokens := [token for token in tokens if token.kind != "escape"]:
            self.start = min(self.start, tokens[0].start) if self.end else tokens[0].start
            self.end = max(self.end, tokens[-1].end)


def scan(text: str, first_line: int = 1) -> Iterator[Draft]:
    """The games of a text. Remarks between two go to the first; a title with no move in it is left out."""
    game: Draft | None = None
    title: list[Token] = []
    for section in _sections(text, first_line):
        if game and not section.tags and _goes_on(game, section, text):
            _join(game, section)
            continue
        remarks = [] if section.tags else _split_off_remarks(section, text, is_first=game is None)
        if game:
            game.tokens += remarks
            game.cover(remarks)
        else:
            title += remarks
        if section.tags or section.moves:
            if game:
                yield _finished(game)
            elif any(token.kind == "stray" for token in title):
                section.tokens[:0] = title
                section.cover(title)
            game = section
    if game:
        yield _finished(game)


def _sections(text: str, first_line: int) -> Iterator[Draft]:
    """Cuts the text after each result, and before whatever cannot belong to the game so far."""
    draft, depth = Draft(), 0
    for token in tokenize(text):
        kind = token.kind
        if kind == "move" and draft.moves and not depth and not token.number.startswith(_ONE):
            # Nine tokens in ten, for which the rest of the loop comes to this.
            draft.tokens.append(token)
            draft.moves.append(token)
            draft.end = token.end
            continue
        if _begins_a_game(token, draft, depth, text):
            yield draft
            draft, depth = Draft(), 0
        if kind != "escape":
            draft.start, draft.end = draft.start if draft.end else token.start, max(draft.end, token.end)
        if kind == "tag":
            draft.tags.setdefault(token.name, []).append(token.text)
            draft.offsets[token.name] = token.start
        elif kind == "setup" and '"' in token.text and not (draft.moves or depth):
            draft.tags["FEN"], draft.offsets["FEN"] = [token.text.split('"')[1].strip()], token.start
        elif kind == "result" and not depth and not _is_star_of_move(token, draft.tokens):
            draft.terminator = token
            yield draft
            draft = Draft()
        else:
            draft.tokens.append(token)
            if kind == "move" and not depth:
                draft.moves.append(token)
            depth = max(depth + (kind == "open") - (kind == "close"), 0)
            if depth > DEEPEST_NESTING:
                line = text.count("\n", 0, token.end) + first_line
                raise UnreadableError(f"line {line}: variations are nested more than {DEEPEST_NESTING} deep")
    yield draft


def _begins_a_game(token: Token, draft: Draft, depth: int, text: str) -> bool:
    if token.kind == "tag":
        is_repeated = token.name in draft.tags and token.name in SINGLE_TAGS
        return bool(draft.moves or depth or is_repeated or not draft.tags)
    # A second move 1, after a game with no result. After a set-up position it is another solution.
    return (
        token.number.startswith(_ONE)
        and token.kind == "move"
        and token.label == "1."
        and len(draft.moves) > 1
        and not (depth or draft.tag("FEN"))
        and "\n" in text[draft.end : token.start]
    )


def _is_star_of_move(token: Token, earlier: list[Token]) -> bool:
    """Books star a move that is the only good one, as in `11-15*`. Any other star ends the game."""
    if token.text != "*" or token.number or not earlier:
        return False
    return earlier[-1].kind in ("move", "mark") and earlier[-1].end == token.start


def _goes_on(game: Draft, section: Draft, text: str) -> bool:
    """Whether what seemed to end a game was a score in a sentence, as in `she led 1-0 here 2. 8-11`."""
    score = game.terminator
    if not (score and section.tokens) or game.end > score.end:
        return False
    after_word = any(token.is_word for token in game.tokens[-2:]) and game.tokens[-1].kind == "prose"
    following = section.tokens[0]
    before_word = following.kind == "prose" and "\n" not in text[score.end : following.start]
    if numbered := next((move for move in section.moves if move.number), None):
        if not game.moves:
            return after_word or before_word
        return _follows(numbered, game.moves) and (after_word or bool(section.terminator))
    # With no numbers to tell, the sentence must run into the next move, or else into the true result.
    next_part = section.moves[0] if section.moves else section.terminator
    if not (after_word and before_word and next_part):
        return False
    between = text[score.end : next_part.start]
    is_apart = _BLANK_LINE.search(between) or (section.moves and between.rstrip(" \t").endswith("\n"))
    return not is_apart and (bool(section.terminator) or section.tokens[-1].kind == "move")


def _follows(numbered: Token, moves: list[Token]) -> bool:
    """Whether a move's number carries on from those before it."""
    last = next((move.label for move in reversed(moves) if move.number), None)
    if last is None:
        return numbered.label != "1."
    number = int(last.rstrip("."))
    return numbered.label in (f"{number}...", f"{number + 1}.", f"{number + 1}...")


def _join(game: Draft, section: Draft) -> None:
    game.tokens += [*_as_text(_terminator_of(game)), *section.tokens]
    game.moves += section.moves
    game.terminator, game.end = section.terminator, max(game.end, section.end)


def _split_off_remarks(section: Draft, text: str, *, is_first: bool) -> list[Token]:
    """Leave in a section without tags only its game, if it has one, and return the text above that."""
    tokens = section.tokens
    first = next((move for move in section.moves if move.label == "1."), None)
    if not first or first.start > section.moves[0].start:
        first = _first_bare_move(section, text, is_first) or first
    if first is None:
        section.moves = []
        return _as_text(tokens + _terminator_of(section)) if tokens else []
    index = tokens.index(first)
    gaps = (
        at for at in range(index, 0, -1) if _BLANK_LINE.search(text, tokens[at - 1].end, tokens[at].start)
    )
    top = next(gaps, 0)
    section.tokens = _as_text(tokens[top:index]) + tokens[index:]
    section.moves = section.moves[section.moves.index(first) :]
    section.start = next(token.start for token in section.tokens if token.kind != "escape")
    return _as_text(tokens[:top])


def _first_bare_move(section: Draft, text: str, is_first: bool) -> Token | None:
    """Tells a game without move numbers from a title such as `Games 1-10`, or a remark that names a move."""
    if not section.moves or (section.moves[0].number and not is_first):
        return None
    tokens, numbered = section.tokens, next((move for move in section.moves if move.label == "1."), None)
    moves = {move.start for move in section.moves if not numbered or move.start < numbered.start}
    for index, token in enumerate(tokens):
        if token.start not in moves or is_score(token.text):
            continue
        before, after = tokens[index - 1 : index], tokens[index + 1 : index + 2]
        leads = all(other.kind == "comment" or "\n" in text[other.end : token.start] for other in before)
        is_alone = len(moves) == 1 and (numbered or token.text.isdigit() or any(o.is_word for o in after))
        if leads and (not is_alone or (section.terminator and not numbered)):
            return token
    return None


def _terminator_of(draft: Draft) -> list[Token]:
    return [draft.terminator] if draft.terminator else []


def _as_text(tokens: list[Token]) -> list[Token]:
    """The same tokens, with no more meaning than prose."""
    for token in tokens:
        if token.kind == "move" and not (is_score(token.text) or token.text.isdigit()):
            token.kind = "stray"
        elif token.kind not in ("comment", "escape", "stray"):
            token.kind = "prose"
    return tokens


def _finished(game: Draft) -> Draft:
    game.tokens = [token for token in game.tokens if game.start <= token.start < game.end]
    return game
