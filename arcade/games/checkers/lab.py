"""Checkers in the lab."""

from dataclasses import replace

from arcade.games.lab_kit import DEPTHS, MATCH, LabKit
from arcade.storage.settings import Setting
from engines.checkers.engine.scores import MAN
from engines.checkers.game import KING_VALUE, MAN_VALUE
from engines.tracing.games import material

_REMARK = "pvs also counts its shallower passes, and captures beyond its depth."
_WORTHS = {worth: f"{worth / MAN:g}" for worth in (0, 50, 100, 150, 200, 300, 400, 500, 800)}
_MAN = Setting.of(MAN_VALUE, "Man", _WORTHS, MAN_VALUE.default, "What a man counts at a leaf")
_KING = Setting.of(KING_VALUE, "King", _WORTHS, KING_VALUE.default, "What a king counts at a leaf")

KIT = LabKit(
    contest=replace(DEPTHS, lineup="minimax,alphabeta,pvs", remark=_REMARK),
    match=replace(MATCH, lineup="alphabeta:3,alphabeta:4,pvs:1", options={"purpose": "play"}),
    depth=7,
    example="W:W18,20,23,27:B1,4,9,11",  # a sacrifice, which pays on the third ply
    random_plies=24,
    tree_settings=(_MAN, _KING),
    evaluation=material,
)
