"""Titans for the tests, with their numbers from the army books."""

from core.notation.weapon_text import read_weapon
from core.views.json import game_json
from tests.support import between, model


def armed(name, *weapons, **fields):
    return model(name, weapons=tuple(map(read_weapon, weapons)), **{"type": "titan"} | fields)


def warlord(**fields):
    guns = ("Volcano Cannon: 1d 3+ (-4), Penetrating +3", "Gatling Blaster: 4d 5+ (-1)")
    return armed("Warlord Titan", *guns, caf=14, **fields)


def gargant(**fields):
    guns = ("Supa Lifta: 1d 4+ (-2)", "Ripper Fist: 3d 4+ (-1)", "Gutbuster: 1d 3+ (-2)")
    return armed("Great Gargant", *guns, caf=15, **fields)


def hierophant(**fields):
    gun = "Bio-Cannon: 3d 5+ (-3)"
    return armed("Hierophant", gun, type="bio-titan", caf=14, wounds=8, regeneration=4, **fields)


def against(titan, *commands, faction="", options=()):
    """The titan is a1, and faces a tank, b1, and ten stands, b2."""
    enemies = [model("Tank", type="superheavy", caf=10), model("Stand", 10)]
    table = between([titan], enemies, "first-fire", (faction, ""), options)
    if commands:
        table.do(*commands)
    return table


def shown(table):
    return game_json(table.game)["armies"][0]["cards"][0]["models"][0]


def parts_of(table):
    return {part["name"]: (part["hits"], part["state"]) for part in shown(table)["parts"]}


def due(table):
    return [step["step"] for step in game_json(table.game)["due"] if step["id"]]
