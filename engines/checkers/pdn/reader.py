"""Reads PDN files into records. A bad game gets a fault of its own, and the others are still read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engines.checkers.game import VARIANT
from engines.checkers.pdn.content import Content, Passage, check_size, passages, read_bytes, refuse_too_many
from engines.checkers.pdn.movetext import MovetextParser
from engines.checkers.pdn.record import UNKNOWN, Dialect, Fault, Origin, Record
from engines.checkers.pdn.scanner import ScannedGame, plain_result
from engines.checkers.pdn.tags import UNREAD_RESULT, start_colour, start_of, tags_of, variant_of
from engines.checkers.state import BLACK, FIRST_TO_MOVE, SIDES, State, Variant
from engines.core import GameError, UnreadableError
from engines.core.errors import quoted

NO_GAME = 'there is no PDN game in it: no tag such as [Event "..."], and no moves'
_GAMES_THAT_TELL = 1000  # so many at the start of a file decide its convention for results
# A file's results are reversed only if so many of its wins, or such a share, show it. Fewer may be slips.
_ENOUGH_ENDINGS, _ENOUGH_SHARE = 3, 0.1

ProgressCallback = Callable[[float], object]  # is given the fraction done, and may raise to give up


def read_file(path: Path, *, variant: str | None = None, encoding: str | None = None) -> list[Record]:
    """The games of a file, as `read_text` gives them. The encoding is worked out unless given."""
    return list(stream_file(path, variant=variant, encoding=encoding))


def stream_file(
    path: Path,
    *,
    variant: str | None = None,
    encoding: str | None = None,
    watch: ProgressCallback | None = None,
) -> Iterator[Record]:
    """The games of `read_file` one at a time, for a file whose records would not fit in memory together."""
    return _records(Content.of(read_bytes(path), encoding), path.resolve(), variant, watch)


def read_text(text: str, *, variant: str | None = None) -> list[Record]:
    """The games of a text, at least one. Each one's variant is worked out unless given.

    Raises UnreadableError only for a text that has no game or is past a limit.
    """
    check_size(len(text))
    # Lone surrogates, which UTF-8 cannot hold, become the replacement character.
    data = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()
    return list(_records(Content(data, "utf-8"), None, variant, None))


def _records(
    content: Content, path: Path | None, variant: str | None, watch: ProgressCallback | None
) -> Iterator[Record]:
    usual = cache(lambda: usual_variant(_evident_variants(content)))
    forced = VARIANT.check(variant)
    refuse_too_many(content)
    reader = Reader(path, dialect_of(content, forced), forced, usual)
    for passage in passages(content):
        if not passage.games:
            raise UnreadableError(NO_GAME)
        for index in range(len(passage.games)):
            yield reader.read(passage, index).record
            if watch:
                watch(passage.place.offset / len(content.data))


def dialect_of(content: Content, variant: Variant | None = None) -> Dialect:
    return Dialect(content.encoding, content.is_guess, content.mixed_lines(), is_reversed(content, variant))


def is_reversed(content: Content, variant: Variant | None = None) -> bool:
    """Whether the games that Black starts and that end on the board all give the win to the other side."""
    wins = endings = 0
    games = ((passage, game) for passage in passages(content) for game in passage.games)
    with suppress(UnreadableError):  # a limit, which the reading itself will meet
        for passage, game in islice(games, _GAMES_THAT_TELL):
            if not (record := _win_as_written(passage, game, variant)):
                continue
            if record.winner_on_the_board == record.winner:
                return False
            wins, endings = wins + 1, endings + (record.winner_on_the_board is not None)
    return endings >= _ENOUGH_ENDINGS or endings > wins * _ENOUGH_SHARE


def _win_as_written(passage: Passage, game: ScannedGame, variant: Variant | None) -> Record | None:
    """The game if it has a winner and Black starts in it. Most others are ruled out without replaying."""
    with suppress(UnreadableError):
        if tags_of(game)["Result"] in ("1-0", "0-1") and (variant or variant_of(game)) == "english":
            record, _ = _replayed(passage, 0, game, "english")
            return record if record.setup and record.first_side == BLACK else None
    return None


def usual_variant(evident: Iterable[Variant]) -> Variant:
    """The variant for games that do not show theirs: Russian if all that do show one are Russian."""
    usual: Variant = "english"
    for usual in evident:
        if usual == "english":
            break
    return usual


def _evident_variants(content: Content) -> Iterator[Variant]:
    for passage in passages(content):
        for game in passage.games:
            with suppress(GameError):
                if variant := variant_of(game):
                    yield start_of(game, variant).state.variant


class ParsedGame(NamedTuple):
    record: Record
    states: list[State]  # of the main line, from the start, without the history that draws need
    assumed: Variant | None = None  # the variant that it was given, if it does not show its own


class Reader(NamedTuple):
    """Turns scanned games into records. `usual` gives the variant of a game that does not show its own."""

    path: Path | None
    dialect: Dialect
    forced: Variant | None
    usual: Callable[[], Variant]

    def read(self, passage: Passage, index: int) -> ParsedGame:
        game, number = passage.games[index], passage.place.number + index
        try:
            evident = self.forced or variant_of(game)
        except UnreadableError as error:
            return ParsedGame(_refused(passage, number, game, "GameType", error), [])
        variant = evident or self.usual()
        record, states = _replayed(passage, number, game, variant)
        if self.dialect.is_reversed:
            record.reverse_result()
        _correct_result(record, passage, game)
        if self.path and record.setup:
            text = passage.text[game.start : game.end].rstrip()
            record.origin = Origin(self.path, self.dialect, text, passage.place.offset, number)
        return ParsedGame(record, states, None if evident else variant)


def _replayed(
    passage: Passage, number: int, game: ScannedGame, variant: Variant
) -> tuple[Record, list[State]]:
    try:
        start = start_of(game, variant)
    except GameError as error:
        return _refused(passage, number, game, "FEN", error), []
    parser = MovetextParser(start.state, start.rotated, passage.text, game.tokens, passage.line_at)
    colour, usual = start_colour(game), FIRST_TO_MOVE[variant]
    first_side = usual if colour is None or start.swapped else colour
    tags = tags_of(game, first_side, swapped=start.swapped and colour not in (None, usual))
    warnings = (*_tag_warnings(passage, game, tags), *parser.warnings)
    record = Record(start.state, parser.main.plies, tags, parser.main.comment, number, parser.fault, warnings)
    record.own_first_side = None if first_side == usual else first_side
    record.final = parser.states[-1]  # saves a second replay of every game in a list
    return record, parser.states


def _correct_result(record: Record, passage: Passage, game: ScannedGame) -> None:
    winner = record.winner_on_the_board
    if winner is not None and winner != record.winner:
        written, result = record.result, record.result_for(winner)
        cause = f"{SIDES[winner]} wins on the board, so the result is {result}, and not {written}"
        record.tags["Result"] = result
        record.warnings += (_fault(passage, game, "Result", cause),)


def _refused(passage: Passage, number: int, game: ScannedGame, tag: str, error: GameError) -> Record:
    return Record(None, tags=tags_of(game), number=number, fault=_fault(passage, game, tag, str(error)))


def _tag_warnings(passage: Passage, game: ScannedGame, tags: dict[str, str]) -> Iterator[Fault]:
    if game.tag("FEN").startswith("?") and not game.moves:
        yield _fault(passage, game, "FEN", "nothing says whose move it is")
    if UNREAD_RESULT in tags and UNREAD_RESULT not in game.tags:
        cause = f"{quoted(game.tag('Result'))} is not a result such as 1-0, 0-1 or 1/2-1/2"
        yield _fault(passage, game, "Result", cause)
    closing = plain_result(game.terminator.text) if game.terminator else UNKNOWN
    if closing not in (UNKNOWN, tags["Result"]):
        cause = f"the Result tag says {tags['Result']}, but the moves close with {closing}"
        yield _fault(passage, game, "Result", cause)


def _fault(passage: Passage, game: ScannedGame, tag: str, cause: str) -> Fault:
    return Fault(passage.line_at(game.offsets.get(tag, game.start)), "", cause)
