"""A 3,000-point army takes at most 70 keys, from the list of armies to its file."""

import os
import re
import shutil

import pytest

from tests.support import screen_of
from tests.tui.screens.builder.support import Desk

MOST_KEYS = 70
# The Ork and Tyranid lists follow their books' samples. After a colon come a card's choices.
LISTS = {
    "Orks": """Goff Clan; Warboss; Goff Lungbursta Squadron; Gretchin Mob; Bad Moon Clan;
        Extra Nobz; Bad Moon Weirdboy Battletower; Gretchin Mob; Snakebite Clan;
        Snakebite Boarboyz Mob; Snakebite Squiggoth Mob; Bonebreaka Squadron; Mad Mob""",
    "Tyranids": """Dominatrix; Haruspex Brood; Exocrine Brood; Dactylis Brood; Biovore Brood;
        Trygon; Hive Tyrant Brood; Termagant Brood; Hormagaunt Brood; Genestealer Brood;
        Hive Queen; Ripper Swarm; Ripper Swarm; Ripper Swarm; Lictor Brood; Harridan;
        Gargoyle Brood""",
    "Space Marines": """Battle Company; Predator Squadron; Whirlwind Battery; Apothecary;
        Tactical Company; Marine Bike Squad; Techmarine;
        Warlord Titan: Volcano Cannon, Gatling Blaster, Turbo-Laser Destructor, Laser Blaster,
        No more, No more""",
    "Imperial Guard": """Tactical Infantry Company: Command Rhino, Command Rhino;
        Astropath: Command Rhino; Heavy Infantry Platoon; Leman Russ Company;
        Thunderbolt Fighter Squadron;
        Artillery Company: Command Chimera; Forward Observer: Command Rhino;
        Land Speeder Squadron; Land Speeder Squadron; Basilisk Battery""",
    "Eldar": """Defender Warhost; Farseer; Dark Reapers; Striking Scorpions; Falcon Host;
        Warlock; Fire Prism; Fire Prism; Jetbike Host; Swooping Hawks; Scorpion""",
    "Necrons": """Warrior Legion; Monolith Triceps; Immortal Phalanx;
        Cryptek Covenant; Flesh-Eater Horde; Destroyer Eques; Doom Scythe Squadron;
        Flayed One Pack; Canoptek Scarab Swarm""",
}


class Typist:
    """Types a name's initials, or its one word, until the cursor is on it. Then arrows do."""

    def __init__(self, desk):
        self.desk, self.count = desk, 0

    def press(self, *keys):
        for key in keys:
            self.desk.stack.press(key)
            self.count += 1

    def is_on(self, name):
        rows = screen_of(self.desk.stack, 200, 40).splitlines()
        return any(re.match(rf".> +{re.escape(name)}  ", row) for row in rows)

    def letters(self, name):
        words = re.findall(r"\w+", name.casefold())
        return "".join(word[0] for word in words) + words[-1][1:3] if words[1:] else words[0]

    def choose(self, name, letters=None):
        for key in [*(letters or self.letters(name)), *["down"] * 9]:
            if self.is_on(name):
                break
            self.press(key)
        assert self.is_on(name), name
        self.press("enter")

    def build(self, faction):
        self.choose(faction, faction.casefold())
        self.press("ctrl+p", "enter")
        for line in " ".join(LISTS[faction].split()).split("; "):
            for name in re.split(": |, ", line):
                self.choose(name)
        self.press("ctrl+s", "enter")
        return self.desk.taken[0]


def check(faction):
    typist = Typist(Desk())
    army = typist.build(faction)
    print(f"{faction}: {len(army.cards)} cards, {army.points:g} points, {typist.count} keys")
    assert 2900 <= army.points <= 3100 and army.limit == 3000
    assert typist.count <= MOST_KEYS


def test_the_orks_sample_army():
    check("Orks")


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
@pytest.mark.parametrize("faction", LISTS)
def test_from_the_real_catalogues(faction, home):
    shutil.copytree(
        os.environ["ENDPHASE_CATALOGUES"], home / "catalogues", copy_function=shutil.copyfile
    )
    check(faction)
