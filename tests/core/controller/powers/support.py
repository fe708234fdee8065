"""Models and tables for the tests of powers and cards."""

from core.army.model import Rule, Weapon
from core.views.json import game_json
from tests.support import between, model

GUN = (Weapon("Gun", hit=5),)


def psyker(*rules, **fields):
    return model("Psyker", rules=tuple(map(Rule, rules)), **fields)


def troops(count=4, **fields):
    return model("Trooper", count, **{"weapons": GUN, "morale": 4} | fields)


def facing(caster, *enemies, phase="first-fire", faction=""):
    """The caster is a1, with friends a2."""
    return between([caster, troops()], enemies or [troops()], phase, (faction, ""))


def lasting(table):
    return [(each["name"], each["on"]) for each in game_json(table.game)["lasting"]]


def dead(table, card):
    return table.game.cards[card].lost
