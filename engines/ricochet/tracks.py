"""A robot's track: the cells that it has passed over, less those that it has slid back along.

A track is kept as its start, its corners and its end. One that has not left its start is that cell alone.
"""

from collections.abc import Sequence

from engines.ricochet.board import SIDE, Board

Track = tuple[int, ...]


def corners_of(path: Sequence[int]) -> list[int]:
    """The cells at which a slide bounces."""
    steps = zip(path, path[1:], path[2:], strict=False)
    return [cell for before, cell, after in steps if cell - before != after - cell]


def followed(track: Track, stops: Sequence[int]) -> Track:
    """The track after going straight from its end to each of `stops` in turn."""
    for stop in stops:
        if len(track) > 1 and stop != track[-1] and _is_level(*track[-2:]) == _is_level(track[-1], stop):
            track = track[:-1]  # the last leg grows or shrinks
        if stop != track[-1]:
            track = (*track, stop)
    return track


def has_corner(track: Track) -> bool:
    return len(track) > 2


def is_in_line(board: Board, cell: int, target: int) -> bool:
    """Whether a track without a corner could join the two. Robots in between may yet move away."""
    if _is_level(cell, target):
        return cell == target or cell in board.ray(target, "left" if cell < target else "right")
    return cell % SIDE == target % SIDE and cell in board.ray(target, "up" if cell < target else "down")


def _is_level(first: int, second: int) -> bool:
    return first // SIDE == second // SIDE
