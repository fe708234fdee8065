"""Three small catalogues, with the habits of the real ones."""

from tests.saves.armies.battlescribe_files import SYSTEM, between, catalogue, costs, profile, unit


def card(name, points, kind, model, count=1, **more):
    models = {"name": model, "constraints": between(count, count), "profiles": [unit(model)]}
    return {
        "name": name,
        "costs": costs(points, points / 100),
        "categoryLinks": [{"name": f"{kind} Card", "targetId": kind}],
        "selectionEntries": [models],
    } | more


def _mount(name, least, most, **weapons):
    options = [
        {
            "name": key.replace("_", " "),
            "costs": costs(points),
            "profiles": [profile(key, "Titan Weapons", {"Shooting Profile": "1d 4+ (-1)"})],
        }
        for key, points in weapons.items()
    ]
    for option in options:
        option["profiles"][0]["name"] = option["name"]
    return {"name": name, "constraints": between(least, most), "selectionEntries": options}


_GUNS = {"Volcano_Cannon": 100, "Gatling_Blaster": 50, "Laser_Blaster": 50}
_REAVER = {
    "name": "Reaver Titan",
    "costs": costs(300, 3),
    "profiles": [unit("Reaver Titan", "Titan", "See Card", "+12")],
    "selectionEntryGroups": [
        _mount("Carapace", None, 1, Vortex_Missile=150, **_GUNS),
        _mount("Arms", 2, 2, Chain_Fist=25, Multiple_Rocket_Launcher=75, **_GUNS),
    ],
}
MARINES = [
    card("Tactical Company", 750, "Company", "Tactical Marine", 18),
    card("Tactical Detachment", 250, "Support", "Tactical Marine", 6),
    card("Rhino Squadron", 50, "Support", "Rhino", 3),
    card("Land Speeder Squad", 200, "Support", "Land Speeder", 5),
    card("Chaplain", 75, "Special", "Chaplain"),
    card("Great Company", 800, "Company", "Grey Hunter", 12),
    card("Great Company with Terminators", 950, "Company", "Terminator", 12),
    card("XV-88 Team", 400, "Support", "Broadside", 4),
    card("Scorpion", 250, "Support", "Scorpion"),
    card("Striking Scorpions", 150, "Support", "Striking Scorpion", 4),
    card("Baneblade", 225, "Support", "Baneblade"),
    card("Baneblade (PDF)", 200, "Support", "Baneblade"),
    card("Magnus the Red, Primarch of the Thousand Sons", 300, "Special", "Magnus"),
    _REAVER,
    {
        "name": "Reaver Titan Battlegroup",
        "selectionEntries": [_REAVER | {"constraints": between(2, 2)}],
    },
]
ORKS = [
    card("Goff Clan", 650, "Company", "Goff Boyz", 15),
    card("Bad Moon Clan", 600, "Company", "Bad Moon Boyz", 15),
    card("Goff Lungbursta Squadron", 100, "Support", "Lungbursta", 3),
    *(card(f"{clan} Extra Boyz", 100, "Support", "Boyz", 5) for clan in ("Goff", "Bad Moon")),
    card("Deathskull Extra Boyz", 100, "Support", "Boyz", 5),
    card("Deathskull Clan", 500, "Company", "Deathskull Boyz", 15),
    card("Gretchin Mob", 0, "Support", "Gretchin", 4),
    card("Chaplin Boss", 50, "Special", "Chaplin Boss"),
    card("Warboss", 250, "Special", "Warboss"),
    {
        "name": "Mega Gargant",
        "costs": costs(1400, 14),
        "selectionEntries": [{"name": "Mega Gargant", "profiles": [unit("Mega Gargant")]}],
    },
]
TYRANIDS = [
    card("Termagant Brood", 150, "Support", "Termagant", 10),
    card("Biovore Brood", 200, "Support", "Biovore", 3),
    card("Ripper Swarm", 100, "Support", "Ripper", 5),
    card("Trygon", 100, "Support", "Trygon"),
]


def install(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "system.gst").write_bytes(SYSTEM)
    for name, cards in {"Space Marines": MARINES, "Orks": ORKS, "Tyranids": TYRANIDS}.items():
        (folder / f"{name}.cat").write_bytes(catalogue(cards, name=name, id=name))
    return folder
