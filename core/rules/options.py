"""The optional rules, and the presets that switch several on."""

from typing import Literal

Option = Literal[
    "permanent-wounds",
    "collapsed-cannot-win",
    "collapsed-plus-one",
    "no-penetrating-wounds",
    "permanent-wounds-multi",
    "collapsed-always-hit",
    "sealed-orders",
    "fate-cards",
]
Options = tuple[Option, ...]

OPTIONS: dict[Option, str] = {
    "permanent-wounds": "A marker that fails its roll stays for good.",
    "collapsed-cannot-win": "A collapsed model's win in combat is a tie.",
    "collapsed-plus-one": "A collapsed model is +1 to hit, not hit on 2+.",
    "no-penetrating-wounds": "Penetrating gives one marker, not 1D(1+X).",
    "permanent-wounds-multi": "As the first, for W2+ but not bio-titans.",
    "collapsed-always-hit": "Shots at a collapsed model need no roll to hit.",
    "sealed-orders": "Only a side's own players see its orders.",
    "fate-cards": "Each side draws a Fate Card for each turn.",
}
PRESETS: dict[str, Options] = {
    "standard": (),
    "gold": ("collapsed-plus-one", "no-penetrating-wounds", "permanent-wounds-multi"),
}


def in_order(*names: str) -> Options:
    return tuple(option for option in OPTIONS if option in names)
