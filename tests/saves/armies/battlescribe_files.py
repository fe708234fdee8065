"""Writes small BattleScribe files, in the shapes that the real programs write."""

import io
import json
import zipfile
from xml.etree import ElementTree

from saves.armies.battlescribe.selections import SYSTEM_ID


def unit(name, kind="Infantry", save="N/A", caf="+0", weapons="", morale="4+", special=""):
    values = {"Type": kind, "Save": save, "CAF": caf, "Weapons": weapons, "Morale": morale}
    return profile(name, "Unit", values | {"Special Rules": special})


def profile(name, kind, values):
    items = [{"name": key} | ({"$text": text} if text else {}) for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": items}


def costs(points=0, vp=0, break_point=0):
    named = {"pts": points, " VP": vp, " Break Point": break_point}
    return [{"name": name, "value": value} for name, value in named.items() if value]


def rules(*names):
    return [{"name": name} for name in names]


def roster(*selections, stated=None, **force):
    force = {"catalogueName": "Tyranids", "selections": list(selections)} | force
    top = {"name": "Test", "gameSystemId": SYSTEM_ID, "gameSystemName": "NetEpic Gold"}
    return top | {"costs": costs(stated or 0), "forces": [force]}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree, tag="roster"):
    root = _element(tag, tree)
    root.set("xmlns", f"http://www.battlescribe.net/schema/{tag}Schema")
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def _element(tag, fields):
    element = ElementTree.Element(tag)
    for key, value in fields.items():
        if isinstance(value, list):
            one = key.removesuffix("s").replace("Entrie", "Entry").replace("sharedS", "s")
            one = one.replace("sharedR", "r").replace("sharedP", "p")
            ElementTree.SubElement(element, key).extend(_element(one, item) for item in value)
        elif key == "$text":
            element.text = value
        elif key in ("description", "customNotes"):
            ElementTree.SubElement(element, key).text = value
        else:
            element.set(key, str(value))
    return element


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def between(least, most):
    limits = {"min": least, "max": most}
    return [
        {"type": kind, "value": f"{value}.0", "scope": "parent", "field": "selections"}
        for kind, value in limits.items()
        if value is not None
    ]


def _gun(name, points, shooting):
    weapon = profile(name, "Titan Weapons", {"Shooting Profile": shooting, "Special Rules": ""})
    return {"id": name, "name": name, "costs": costs(points, points / 100), "profiles": [weapon]}


SYSTEM = as_xml(
    {
        "id": SYSTEM_ID,
        "name": "NetEpic Gold",
        "sharedRules": [
            {"id": "regen", "name": "Regeneration"},
            {"id": "pen", "name": "Penetrating (+3)"},
        ],
        "sharedSelectionEntries": [
            _gun("Blaster", 50, "4d 5+ (-1)"),
            _gun("Volcano", 75, "1d 3+ (-4)") | {"infoLinks": [{"targetId": "pen"}]},
        ],
    },
    "gameSystem",
)
_TROLLS = {"name": "Trolls", "constraints": between(5, 5), "costs": costs(10)}
_TROLLS["infoLinks"] = [{"targetId": "troll"}, {"targetId": "regen", "name": "Stale"}]
_GUNS = [
    {"name": "Stale", "targetId": name, "constraints": between(None, 2)}
    for name in ("Blaster", "Volcano")
]
CARDS = [
    {
        "name": "Troll Horde",
        "costs": costs(200, 3, 5),
        "selectionEntries": [
            {"name": "Warband", "constraints": between(2, 2), "selectionEntries": [_TROLLS]},
            {
                "name": "Banner",
                "constraints": between(None, 1),
                "costs": costs(25),
                "profiles": [unit("Banner")],
            },
        ],
    },
    {
        "name": "Scout Titan",
        "costs": costs(125, 1.25),
        "profiles": [
            unit("Scout", "Titan", "See Card", "+8", "Choose two", "N/A", "2 Void Shields, agile")
        ],
        "selectionEntryGroups": [
            {"name": "Arms", "constraints": between(2, 2), "entryLinks": _GUNS}
        ],
    },
]


def catalogue(cards=CARDS, **more):
    troll = unit("Troll", caf="+4", weapons="Club : 10cm, 1d 5+ (0)") | {"id": "troll"}
    top = {"id": "cat", "name": "Horde", "gameSystemId": SYSTEM_ID, "sharedProfiles": [troll]}
    return as_xml(top | {"selectionEntries": cards} | more, "catalogue")
