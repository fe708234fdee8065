"""Two small catalogues, installed, and ways to look at a builder."""

from saves.armies import load
from saves.armies.drafts import store
from saves.catalogues import installed
from tests.saves.armies.battlescribe_files import (
    CARDS,
    SYSTEM,
    between,
    catalogue,
    costs,
    rules,
    unit,
)
from tests.support import press
from tests.tui.running import Running
from tui.kit.theme import UNICODE
from tui.screens.setup.army_picker import ArmyPicker
from tui.screens.venue import Home

_KINDS = [{"id": kind, "name": f"{kind} Card"} for kind in ("Company", "Support", "Special")]


def entry(name, kind, points, count=4, also=(), **more):
    stands = {"name": "Stand", "constraints": between(count, count), "profiles": [unit("Stand")]}
    return {
        "name": name,
        "costs": costs(points, points / 100),
        "categoryLinks": [{"targetId": each} for each in (kind, *also)],
        "selectionEntries": [stands],
    } | more


def _optional(name, points=0, most=None):
    limits = between(None, most)
    return {"name": name, "constraints": limits, "costs": costs(points), "profiles": [unit(name)]}


ORKS = [
    *(entry(f"{clan} Clan", "Company", 600) for clan in ("Snakebite", "Bad Moon", "Blood Axe")),
    entry("Goff Clan", "Company", 650),
    entry("Mega Gargant", "Company", 1400, selectionEntries=[_optional("Mega Gargant")]),
    entry(
        "Hired Guns",
        "Support",
        10,
        selectionEntries=[_optional("Gun", 40, 3), _optional("Lobba", 20, 1)],
    ),
    entry("Warboss", "Special", 250),
    entry("Weirdboy Warphead", "Special", 50),
    CARDS[1] | {"categoryLinks": [{"targetId": "Special"}]},
    *(entry(f"{clan} Extra Boyz", "Support", 100) for clan in ("Goff", "Bad Moon", "Snakebite")),
    *(entry(name, "Support", 0) for name in ("Gretchin Mob", "Mad Mob")),
    *(entry(name, "Support", 200) for name in ("Extra Nobz", "Bad Moon Weirdboy Battletower")),
    *(
        entry(f"{name} Squadron", "Support", 100)
        for name in ("Goff Lungbursta", "Goff Gutrippa", "Battlewagon", "Warbuggy")
    ),
    entry("Snakebite Boarboyz Mob", "Support", 100),
    entry("Snakebite Squiggoth Mob", "Support", 150),
    entry("Bonebreaka Squadron", "Support", 150),
    entry("Bonecruncha Squadron", "Support", 150),
]
MARINES = [
    entry("Battle Company", "Company", 850),
    entry("Fire Company", "Company", 900, also=["fire"]),
    entry("Scouts", "Support", 150),
]


def install(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "system.gst").write_bytes(SYSTEM)
    (folder / "a.cat").write_bytes(catalogue(ORKS, name="Orks", categoryEntries=_KINDS))
    forces = [{"name": "Standard"}, {"name": "Fire", "rules": rules("Salamanders - Never Give Up")}]
    kinds = [*_KINDS, {"id": "fire", "name": "Fire"}]
    marines = catalogue(MARINES, id="m", name="Marines", categoryEntries=kinds, forceEntries=forces)
    (folder / "b.cat").write_bytes(marines)


class Desk:
    """An army picker, and the armies that it has handed on."""

    def __init__(self, venue=None, look=UNICODE):
        self.taken = []
        self.venue = venue or Home()
        if not installed.catalogues(self.venue.catalogue_folder()):
            install(self.venue.catalogue_folder())
        self.stack = Running(ArmyPicker(self.venue, "Army A", self.taken.append), look=look)

    def __call__(self, keys=""):
        return press(self.stack, keys)

    def add(self, *names):
        return self("".join(f"{name}<enter>" for name in names))

    @property
    def army(self):
        return self.stack.pages[-1].bench.army

    @property
    def cards(self):
        """Each card's name, with the number of the card that it joins."""
        return [
            each.name if each.joins is None else f"{each.name} {each.joins}"
            for each in self.army.cards
        ]

    @property
    def drafts(self):
        return store.drafts(self.venue.own_folder())

    def saved(self, name):
        return load.open_file(self.venue.own_folder() / f"{name}.toml")
