"""The settings that more than one of the modes share."""

from arcade.storage.settings import ON_OFF, Setting
from engines.ricochet import game

ROBOTS = Setting.of(
    game.ROBOTS, "Robots", {4: "4", 5: "5"}, 4, "The fifth is silver, and has no targets", deals=True
)
RULE = Setting.of(game.RICOCHET_RULE, "Ricochet", ON_OFF, True, deals=True)
