"""Makes the bundled armies from the catalogues: python -m tests.bundled_armies FOLDER

Run it after any change to what the importer gives. The armies hold names and numbers only,
since the catalogues' sentences are their authors'.
"""

import sys
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import PROSE, Rule, Weapon
from saves.armies import load
from saves.armies.drafts import force
from saves.armies.drafts.draft import Bought, army_of
from saves.armies.toml import toml_writer

FOLDER = Path(load.__file__).parents[1] / "bundled" / "armies"
HEADING = """\
# Figures from NetEpic Gold, by the NetEpic Discussion Group, as catalogued by Steve Jones.
# 'python -m tests.bundled_armies' writes this file.
"""


class List(NamedTuple):
    name: str
    catalogue: str
    cards: str  # A card's picks follow a colon. Any other choice is declined.
    limit: int | None = 3000


LISTS = {
    "chaos": List(
        "Chaos",
        "Chaos",
        """Bloodthirster; Bloodletter Pack; Fleshhound Pack; Juggernaughts;
        Daemon Prince of Khorne; World Eaters Century; Khorne Berserker Detachment;
        Chaos Dreadnought Squadron; Blood Slaughterer; Beastmen Horde; Minotaur Warband;
        Troll Warband""",
    ),
    "eldar": List(
        "Eldar",
        "Eldar",
        """Defender Warhost; Avatar; Farseer; Howling Banshees; Dark Reapers; Striking Scorpions;
        War Walker Squad; Jetbike Host; Warlock; Fire Dragons; Swooping Hawks;
        Bright Lance Battery; Fire Knight Detachment: Fire Gale, Fire Gale, Fire Gale""",
    ),
    "imperial-guard": List(
        "Imperial Guard",
        "Imperial Guard",
        """Shadowsword; Baneblade; Tactical Infantry Company: Command Rhino, Command Rhino;
        Leman Russ Company; Basilisk Battery; Hydra Squadron; Hellhound Squadron;
        Rough Rider Squad; Sentinel Squadron; Leviathan""",
        None,
    ),
    "necrons": List(
        "Necrons",
        "Necrons",
        """Veteran Legion; Warrior Phalanx; Canoptek Wraith Phalanx; Necron Overlord;
        Monolith Egressor; Destroyer Eques; Flayed One Pack""",
    ),
    "orks": List(
        "Orks",
        "Orks",
        """Goff Clan; Goff Lungbursta Squadron; Stormboyz Korps; Gretchin Mob; Bad Moon Clan;
        Killa Kan Mob; Evil Sunz Clan; Warboss;
        Slasha Gargant: Cluster Buster, Deth Kannon, Slasha Attack Gun""",
    ),
    "space-marines": List(
        "Space Marines",
        "Adeptus Astartes",
        """Battle Company; Chaplain; Land Speeder Squad; Whirlwind Battery; Terminator Detachment;
        Land Raider Company; Predator Squadron;
        Reaver Titan: Volcano Cannon, Turbo-Laser Destructor, Gatling Blaster""",
    ),
    "squats": List(
        "Squats",
        "Squats",
        """Warrior Brotherhood; Grand Warlord; Iron Eagle Gyrocopter Squadron;
        Guild Trike Squadron; Steel Hawk Gyrocopter Squadron; Rhino Squadron; Grand Battery;
        Cyclops; Hearthlord; Ironhammer Squadron""",
    ),
    "tyranids": List(
        "Hive Fleet",
        "Tyranids",
        """Dominatrix; Hierophant: Bio-Cannon, Bile Launcher, Stinger Salvo; Harridan;
        Razorfex Brood; Hive Tyrant Brood; Termagant Brood; Genestealer Brood; Gargoyle Brood;
        Lictor Brood; Carnifex Brood; Exocrine Brood; Hormagaunt Brood; Trygon""",
        None,
    ),
}
# Prose that the players must apply keeps a name of ours, by the model or weapon that has it.
PROSE_NAMES = {
    "Avatar": "Must Seek Close Combat or Fire",
    "Bloodthirster": "Second Close Combat",
    "Monolith": "No Pop-Up Fire",
    "Stormboyz Kaptin": "Independent Mob : Kaptin Restriction",
}


def bought(catalogue, line):
    name, _, picks = line.strip().partition(": ")
    left = picks.split(", ") if picks else []

    def pick(choice):
        options = [option for option, _ in choice.options]
        if left and left[0] in options:
            return options.index(left.pop(0))
        assert choice.optional, f"{name} needs one of {options}"
        return None

    card = catalogue.card([each for each, _ in catalogue.cards].index(name), [], pick)
    assert not left, f"{name} has no {left[0]}"
    return catalogue.in_force(card, catalogue.forces[0])


def imported(name, catalogues):
    """The army as the builder makes it, with the catalogue's text."""
    wanted = LISTS[name]
    catalogue = load.open_file(Path(catalogues, f"{wanted.catalogue}.cat"))
    cards = (bought(catalogue, line) for line in wanted.cards.split(";"))
    keyed = tuple(Bought(key, card) for key, card in enumerate(cards, 1))
    army = army_of(replace(force.begun(catalogue), bought=keyed))
    return replace(army, name=wanted.name, limit=wanted.limit)


def without_sentences(holder):
    """Rules keep only their names. Warnings go too, since they quote the catalogue."""
    # The few words after a weapon's numbers, such as 'Turret', serve as a name.
    ours = PROSE_NAMES.get(holder.name) or (isinstance(holder, Weapon) and holder.notes)
    names = dict.fromkeys(ours if rule.name == PROSE else rule.name for rule in holder.rules)
    changes = {"rules": tuple(Rule(name) for name in names if name)}
    changes |= {key: none for key, none in (("unread", ()), ("notes", "")) if hasattr(holder, key)}
    for key in filter(holder.__struct_fields__.__contains__, ("cards", "models", "weapons")):
        changes[key] = tuple(map(without_sentences, getattr(holder, key)))
    return replace(holder, **changes)


def text_of(name, catalogues):
    return HEADING + toml_writer.write(without_sentences(imported(name, catalogues)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for each in LISTS:
        (FOLDER / f"{each}.toml").write_text(text_of(each, sys.argv[1]), "utf-8")
