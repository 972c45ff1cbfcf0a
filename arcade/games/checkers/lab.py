"""Checkers in the lab."""

from dataclasses import replace

from arcade.games.lab_kit import DEPTHS, MATCH, LabKit
from arcade.storage.settings import Setting
from engines.tracing.checkers import USUAL_KING, USUAL_MAN, material

_REMARK = "pvs also counts its shallower passes, and captures beyond its depth."
_WORTHS = {worth: f"{worth:g}" for worth in (0, 0.5, 1, 1.5, 2, 3, 4, 5, 8)}
_MAN = Setting("man", "Man", "What a man counts at a leaf", _WORTHS, USUAL_MAN)
_KING = Setting(
    "king", "King", "What a king counts at a leaf. Is a crown worth losing a man?", _WORTHS, USUAL_KING
)

KIT = LabKit(
    contest=replace(DEPTHS, lineup="minimax,alphabeta,pvs", remark=_REMARK),
    match=replace(MATCH, lineup="alphabeta:3,alphabeta:4,pvs:1"),
    depth=7,
    opening_plies=4,
    example="W:W18,20,23,27:B1,4,9,11",  # a sacrifice, which pays on the third ply
    random_plies=24,
    tree_settings=(_MAN, _KING),
    evaluation=material,
)
