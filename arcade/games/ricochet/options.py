"""The settings that more than one of the screens share."""

from arcade.storage.settings import ON_OFF, Setting

ROBOTS = Setting(
    "robots", "Robots", "The fifth is silver, and has no targets", {4: "4", 5: "5"}, 4, deals=True
)
RULE = Setting(
    "ricochet_rule", "Ricochet", "The robot that finishes must have turned", ON_OFF, True, deals=True
)
