import errno
import subprocess
import sys

import pytest

from engines.checkers import rules
from engines.checkers.engine import tablebase, tablebase_files
from engines.checkers.state import VARIANTS
from engines.core import GameError, ImpossiblePositionError, Limits
from engines.core.seeded_random import SeededRandom
from tests.engines.checkers.boards import GAME
from tests.engines.checkers.engine.positions import scattered

TWO_KINGS_AGAINST_ONE = GAME.parse("W:WK29,K30:BK1")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache for tables, once the kernels have come from the usual one."""
    tablebase.probe(TWO_KINGS_AGAINST_ONE)
    GAME.search(GAME.deal(), limits=Limits(depth=1))
    __import__("engines.checkers.engine.retrograde")
    monkeypatch.setenv("ARCADE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("position", "verdict", "plies"),
    [
        ("W:WK7,K10:BK14,16", "win", 29),
        ("W:WK29:B4,K21,25", "loss", 32),
        ("W:W25,29:B4,K28", "draw", None),
        ("W:W29:B22,25", "loss", 0),
        ("W:Wa1,g3,Kh2:BKc3", "win", 53),
    ],
)
def test_known_endings(position, verdict, plies):
    assert tablebase.probe(GAME.parse(position))[:2] == (verdict, plies)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_entry_follows_from_its_successors_by_the_plain_rules(variant):
    rng = SeededRandom(5)
    for _ in range(120):
        state = scattered(variant, rng, *rng.choice([(1, 1), (2, 1), (2, 2), (3, 1), (1, 3)]))
        replies = {move: tablebase.probe(rules.advance(state, move)) for move in rules.moves(state)}
        wins = [reply.plies + 1 for reply in replies.values() if reply.verdict == "loss"]
        if wins:
            expected = "win", min(wins)
        elif any(reply.verdict == "draw" for reply in replies.values()):
            expected = "draw", None
        else:
            expected = "loss", max((reply.plies + 1 for reply in replies.values()), default=0)
        verdict, plies, best = tablebase.probe(state)
        assert (verdict, plies) == expected, GAME.format(state)
        assert not replies or replies[best].plies == (plies - 1 if plies else None)


def test_a_search_never_builds_tables_but_picks_them_up(cache):
    assert GAME.search(TWO_KINGS_AGAINST_ONE, limits=Limits(depth=2)).verdict is None
    assert not tablebase.is_built("english", 3)
    fractions = []
    assert len(tablebase.build("english", 3, on_fraction=fractions.append)) == 2
    assert fractions == sorted(fractions) and len(fractions) > 5 and fractions[-1] == 1
    assert tablebase.is_built("english", 3) and not tablebase.is_built("english")
    assert GAME.search(TWO_KINGS_AGAINST_ONE, limits=Limits(depth=2)).verdict == "win"


def test_a_stopped_build_leaves_no_part_of_a_table(cache):
    def interrupt(fraction):
        if fraction > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tablebase.build("english", 4, interrupt)
    assert sorted(path.name for path in (cache / "tables").iterdir()) == ["english-2.v2", "english-3.v2"]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"\x09" * 99 + data[99:], lambda _: b""]
)
def test_a_damaged_table_is_built_again(cache, tmp_path, monkeypatch, damage):
    tablebase.build("english", 3)
    sound = tablebase_files.path_of("english", 3).read_bytes()
    monkeypatch.setenv("ARCADE_CACHE", str(tmp_path / "damaged"))
    path = tablebase_files.path_of("english", 3)
    path.parent.mkdir(parents=True)
    path.write_bytes(damage(sound))
    assert tablebase.probe(TWO_KINGS_AGAINST_ONE).verdict == "win"
    assert path.read_bytes() == sound


def test_one_table_cannot_pass_for_another(cache):
    tablebase.build("russian", 2)
    impostor = tablebase_files.path_of("english", 2)
    impostor.write_bytes(tablebase_files.path_of("russian", 2).read_bytes())
    assert tablebase_files.ready("english") == [] and not impostor.exists()


def test_building_removes_older_formats_and_abandoned_temporary_files(cache):
    (cache / "tables").mkdir(parents=True)
    for name in ("english-2.v1", "russian-5.v1", ".english-2.v2.0badf00d.tmp", "english-2.v3"):
        (cache / "tables" / name).write_bytes(bytes(7204))
    assert not tablebase.is_built("english", 2)
    tablebase.build("english", 2)
    assert sorted(path.name for path in (cache / "tables").iterdir()) == ["english-2.v2", "english-2.v3"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_four_pieces_take_less_than_half_a_byte_a_position(tables, variant):
    assert tablebase_files.path_of(variant, 4).stat().st_size < tablebase_files.position_count(4) / 2


def test_tables_meant_for_the_disk_are_refused_at_once_by_an_unwritable_cache(cache):
    cache.write_text("a file where the folder should be")
    with pytest.raises(GameError, match="cannot write the endgame tables to"):
        tablebase.build_on_disk("english", 3, lambda _: pytest.fail("it began to build"))


def test_a_full_disk_is_reported(cache, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(GameError, match="the disk may be full"):
        tablebase.build_on_disk("english", 3, lambda _: None)
    assert not list((cache / "tables").iterdir())


def test_an_unwritable_cache_is_served_from_memory(cache):
    cache.write_text("a file where the folder should be")
    assert tablebase.probe(TWO_KINGS_AGAINST_ONE).verdict == "win"
    assert tablebase.is_built("english", 3)


def test_too_many_pieces_are_refused(cache):
    with pytest.raises(ImpossiblePositionError, match="at most 5 pieces, not 24"):
        tablebase.probe(GAME.deal())
    with pytest.raises(GameError, match="--pieces 5"):
        tablebase.probe(GAME.parse("W:W21,22,23:B1,2"))


def test_the_module_builds_the_tables_and_prints_its_progress():
    command = [sys.executable, "-m", tablebase.__name__, "russian"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [float(line) for line in printed.splitlines()][-1] == 1
    assert tablebase.is_built("russian")
