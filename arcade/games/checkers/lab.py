"""Checkers in the lab."""

from dataclasses import replace

from arcade.games.lab_kit import DEPTHS, MATCH, LabKit
from engines.tracing.checkers import MATERIAL

_REMARK = "pvs also counts its shallower passes, and captures beyond its depth."

KIT = LabKit(
    contest=replace(DEPTHS, lineup="minimax,alphabeta,pvs", remark=_REMARK),
    match=replace(MATCH, lineup="alphabeta:3,alphabeta:4,pvs:1"),
    depth=7,
    opening_plies=4,
    example="W:W18,20,23,27:B1,4,9,11",  # a sacrifice, which pays on the third ply
    random_plies=24,
    evaluation=MATERIAL,
)
