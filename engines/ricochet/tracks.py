"""A robot's track: the cells that it has passed over, less those that it has slid back along.

A track is kept as its start, its corners and its end. One that has not left its start is that cell alone.
"""

from engines.ricochet.board import SIDE, Board

Track = tuple[int, ...]


def followed(track: Track, stop: int) -> Track:
    """The track after a slide from its end to `stop`."""
    if stop == track[-1]:
        return track
    if len(track) > 1 and _is_level(*track[-2:]) == _is_level(track[-1], stop):
        track = track[:-1]  # the last leg grows or shrinks
    return track if stop == track[-1] else (*track, stop)


def has_corner(track: Track) -> bool:
    return len(track) > 2


def is_in_line(board: Board, cell: int, target: int) -> bool:
    """Whether a track without a corner could join the two. Robots in between may yet move away."""
    if _is_level(cell, target):
        return cell == target or cell in board.ray(target, "left" if cell < target else "right")
    return cell % SIDE == target % SIDE and cell in board.ray(target, "up" if cell < target else "down")


def _is_level(first: int, second: int) -> bool:
    return first // SIDE == second // SIDE
