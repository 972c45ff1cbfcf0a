"""A position on its way from one screen to another."""

from typing import Any

from arcade.referee.launch import Launch
from engines.core.playthrough import Playthrough
from engines.ricochet import Ricochet, State


def launch_at(start: State, document: Any = None) -> Launch:
    return Launch(playthrough=Playthrough(Ricochet(), start), document=document)


def start_of(launch: Launch) -> State:
    """Of one that `launch_at` made."""
    assert launch.playthrough
    start: State = launch.playthrough.start
    return start
