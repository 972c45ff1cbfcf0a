"""The settings that more than one of the modes share."""

from arcade.storage.settings import ON_OFF, Setting, depth_setting
from engines.core import search
from engines.ricochet import game

ROBOTS = Setting.of(
    game.ROBOTS, "Robots", {4: "4", 5: "5"}, 4, "The fifth is silver, and has no targets", deals=True
)
RULE = Setting.of(game.RICOCHET_RULE, "Ricochet", ON_OFF, True, deals=True)
# It is not passed on as the engine's option, which would give barriers to a plain game ID that is pasted.
BARRIERS = Setting(
    game.BARRIERS.name, "Barriers", "Deal boards with diagonal barriers", ON_OFF, False, deals=True
)
DEPTH = depth_setting("The longest solution that it tries, in moves", 30, unset="any")
_MEGABYTES = {mb: f"{mb} MB" for mb in (64, 256, 1024, 4096)}
MEMORY = Setting.of(
    search.MEMORY, "Memory", _MEGABYTES, 1024, "The most that one search may use", advanced=True
)
