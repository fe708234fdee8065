"""Every expected value here is worked out from the page that the fault cites."""

import os
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.army.model import Army, Card, Profile, Rule
from core.legality import Slots, check
from saves.armies import load


def card(name, kind="", points=100, *rules, models=(), **fields):
    profiles = tuple(Profile(e) if isinstance(e, str) else e for e in models or [name])
    rules = tuple(map(Rule, rules))
    return Card(name, points, 1, models=profiles, kind=kind, rules=rules, **fields)


def company(name="Company", points=500, *rules, **fields):
    return card(name, "company", points, *rules, **fields)


def support(name="Squad", points=100, *rules, **fields):
    return card(name, "support", points, *rules, **fields)


def special(name="Hero", points=100, *rules, **fields):
    return card(name, "special", points, *rules, **fields)


def army(faction, *cards, rules=(), limit=None):
    return Army("Test", faction, cards, rules=tuple(map(Rule, rules)), limit=limit)


def faults(faction, *cards, points=None, **more):
    return [fault.text for fault in check(army(faction, *cards, **more), points).faults]


def unchecked(faction, *cards, **more):
    return " / ".join(check(army(faction, *cards, **more)).unchecked)


def clans(count):
    names = ("Goff", "Bad Moon", "Snakebite", "Evil Sunz", "Blood Axe", "Deathskull", "Goff")
    return [company(f"{name} Clan") for name in names[:count]]


def listed(text):
    """'C Goff Clan 650' is a company, S support, X special, - has no kind. '@' names an ally."""
    kinds = {"C": "company", "S": "support", "X": "special", "-": ""}
    for item in text.split(", "):
        line, _, ally = item.partition(" @")
        kind, *name, points = line.split()
        yield card(" ".join(name), kinds[kind], int(points), ally=ally)


SAMPLES = {
    "space marines": "C Terminator Company 1000, S Land Raiders 250, S Land Raiders 250, "
    "C Battle Company 850, S Predators 250, S Whirlwinds 150, C Devastator Company 1000, "
    "X Apothecary 50, S Scatolos 200, C Tactical Company 750, X Warlord Titan 800, "
    "S Landspeeders 300, S Bikes 150",
    "titan legions": "C Warlord Battle Group 2650, S Warhounds 500, C Reaver Battle Group 1450, "
    "S Warhounds 500, C Tactical Company 600 @imperial guard, "
    "X Adeptus Mechanicus 100 @imperial guard, S Predators 200 @imperial guard",
    "imperial guard": "C Tactical Company 600, X Astropath 100, S Heavy Platoon 200, "
    "S Scorpions 150, C Tactical Company 600, X Psyker 100, S Thunderbolts 250, S Scorpions 150, "
    "C Leman Russ 750, C Shadowswords 650, X Mechanicus 100, C Artillery 600, X Observer 100, "
    "C Rockets 550, X Astropath 100, C Roughriders 600, S Speeders 200, S Speeders 200",
    "sisters of battle": "C Sisters 600, S Purifiers 100, S Retributors 350, C Seraphim 500, "
    "- Mother Superior 0, S Rhinos 50, S Rhinos 50, S Rhinos 50, C Immolators 600, "
    "S Annihilators 200, S Predators 250, S Cleansers 250",
    "orks": "X Warboss 250, C Goff Clan 650, S Goff Lungburstas 100, S Gretchin Mob 0, "
    "C Bad Moon Clan 600, S Extra Nobz 200, S Bad Moon Weirdboy Battletower 200, "
    "S Gretchin Mob 0, C Snakebite Clan 600, S Snakebite Boarboyz 100, "
    "S Snakebite Squiggoths 150, S Bonebreakas 150, S Madmob 0",
    "slann": "C Gravguard 900, X Great Magus 150, S Frogs 400, C Raider Cube 750 @necrons, "
    "S Protectors 150 @necrons, S Nemesis 300 @necrons, S Destroyers 350 @necrons",
    "squats": "C Warrior Brotherhood 750, S Ironshields 200, S Rhinos 50, S Hearthlord 300, "
    "C Bikers 600, S Ironhammers 250, S Iron Eagles 200, S Overlord 250, C Grand Battery 400",
    "tau": "C Mechanized Cadre 700, S Swordfish 350, C Manta Cadre 1000, "
    "C Kroot Hunter Horde 750, S Kroot Trackers 200",
    "tyranids": "- Dominatrix 500, - Haruspex 200, - Exocrines 250, - Dactylis 200, "
    "- Biovores 200, - Trygon 100, - Devourers 100, - Hive Tyrant Brood 200, - Termagants 150, "
    "- Hormagaunts 100, - Genestealers 150, - Hive Queen 150, - Devourers 100, - Devourers 100, "
    "- Lictors 200, - Harridan 150, - Gargoyles 150",
}


@pytest.mark.parametrize("faction", SAMPLES)
def test_each_books_sample_army_is_legal_in_any_order(faction):
    cards = list(listed(SAMPLES[faction]))
    total = sum(each.points for each in cards)
    assert total in (3000, 6000)
    for _ in range(3):
        assert faults(faction, *cards, points=total) == []
        random.Random(1).shuffle(cards)
    assert faults(faction, *cards, points=total - 1) == [
        f"{total} points is over the limit of {total - 1} [Core 7]"
    ]


def test_the_samples_slots():
    def slots(faction):
        return check(army(faction, *listed(SAMPLES[faction]))).slots

    assert slots("orks") == (Slots("Support", 9, 15), Slots("Special", 0, 3), Slots("Free", 3, 3))
    assert slots("tyranids") == (Slots("Command Points", 13, 13),)
    assert slots("titan legions")[-1] == Slots("Allies' points", 900, 1500)
    assert Slots("Special", 1, 3) in slots("sisters of battle")


def test_a_given_limit_overrides_the_armys_own():
    assert faults("eldar", company(), limit=400) == ["500 points is over the limit of 400 [Core 7]"]
    assert faults("eldar", company(), limit=400, points=500) == []
    assert "the points limit: none was given" in unchecked("eldar", company())


def barrage(vp):
    return Card("Off-Board Barrage", vp=vp, kind="support", pays="used")


def guard(points, **fields):
    return company("Tactical Company", points, ally="imperial guard", **fields)


GHAZGHKULL = special("Ghazghkull Thraka", 350)
DOMINATRIX, GAUNTS = card("Dominatrix", points=500), card("Termagant Brood")
DEATHWING = company("Dark Angels - Deathwing Company", 1000)
WARLORD = special("Warlord and Stompas")
SPEEDSTA = support("Mekboy Dragsta")


# Each army is legal, and with the one card more has just that fault.
@pytest.mark.parametrize(
    ("faction", "cards", "more", "fault"),
    [
        ("eldar", [company(), *[support()] * 5], support(), "6 support cards: 1 company allows 5"),
        ("", [company(), special()] * 2, special(), "3 special cards: 2 companies allow 2"),
        ("eldar", [], support(), "no company card"),
        ("eldar", [company(), *[support()] * 3, barrage(2)], barrage(1), "6 support slots"),
        ("orks", [*clans(1), support("Gretchin Mob", 0)], support("Mad Mob", 0), "2 free cards"),
        ("sisters", [company(), card("Mother Superior", points=0)], special(), "2 special"),
        ("eldar", [company(), card("Avatar", points=0), special()], special(), "2 special"),
        ("marines", [company(), *[support()] * 5, support("Grey Knights")], special(), "6 support"),
        ("marines", [company(), company("Death Company"), special()], special(), "2 special"),
        ("orks", [company(points=9000), company(), GHAZGHKULL], GHAZGHKULL, "2 x 'Ghazghkull"),
        ("marines", [company(points=3000), DEATHWING], DEATHWING, "each full 3,000 points"),
        ("marines", [company(points=4000), DEATHWING, DEATHWING], DEATHWING, "3 x"),
        ("marines", [DEATHWING], support("Blood Angels - Baal"), "only one chapter"),
        ("orks", clans(2), clans(1)[0], "3 clans need a Warboss or a Gargant [Orks 3]"),
        ("orks", [*clans(4), special("Warboss")], clans(1)[0], "5 clans need a Warlord"),
        ("orks", [*clans(6), WARLORD], clans(1)[0], "7 clans need a Gargant"),
        ("orks", [*clans(3), *[special("Warboss")] * 4], special(), "4 special cards"),
        ("orks", [*clans(2), *[special("Warboss")] * 2], special(), "3 special cards"),
        ("orks", [*clans(3), WARLORD, special(), special()], special(), "4 special cards"),
        ("orks", [*clans(2), WARLORD], WARLORD, "an army may have one [Orks 7]"),
        ("orks", [*clans(1), SPEEDSTA], SPEEDSTA, "2 Mekboy support cards"),
        ("orks", [company("Evil Sunz Clan"), SPEEDSTA, SPEEDSTA], SPEEDSTA, "may have 2 [Orks 5]"),
        ("orks", [*clans(2), *[support("Killa Kans")] * 3], support("Onslaughters"), "[Orks 10]"),
        ("orks", clans(1), support("Snakebite Boarboyz"), "no clan here may take"),
        ("orks", [*clans(1), *[support()] * 5], support("Goff Extra Boyz"), "optional Hordes"),
        ("orks", [*clans(2), *[support(joins=1)] * 5], support(joins=1), "6 support cards join"),
        ("tyranids", [DOMINATRIX, *[GAUNTS] * 6, card("Mycetic Spores")], GAUNTS, "7 slave broods"),
        ("tyranids", [DOMINATRIX, card("Hierophant", points=4000)], DOMINATRIX, "each 3,000"),
        ("tyranids", [DOMINATRIX], guard(100), "Tyranids have no allies"),
        ("chaos", [company("Bloodthirster"), *[support()] * 5], company("Angron"), "6 needed"),
        ("tau", [company("Kroot Horde"), support("Krootox")], support(), "only Kroot cards"),
        ("slann", [company(), company(), special("Mage Chief")], special("Mage Chief"), "Slann 9"),
        ("guard", [company("Tactical"), company("Penal Company")], company("Penal Company"), "2 x"),
        ("sisters", [company(), support("Celestials")], support("Celestials"), "each company"),
        ("sisters", [company()], support("Arco-Flagellants"), "each Confessor or Inquisitor"),
        (
            "necrons",
            [company(), company(), special("Abattoir", 900, "Engine of Destruction")],
            special("Warbarque", 450, "Engine of Destruction"),
            "2 Engines of Destruction",
        ),
        ("marines", [company(), guard(500)], support(ally="Imperial Guard"), "50% of 1100 is 550"),
        ("squats", [company(points=1500), guard(500)], guard(100), "25% of 2100 is 525"),
        ("marines", [DEATHWING, guard(300)], guard(100), "25% of 1400 is 350"),
        ("marines", [company()], support(ally="eldar"), "Eldar allies: no company card"),
        ("marines", [company(points=900), guard(100)], company(ally="eldar"), "2 allies"),
        ("marines", [company()], company(ally="chaos"), "may not have Chaos as allies"),
        ("sisters", [company(points=2000)], company(ally="orks"), "may not have Orks"),
        ("marines", [company()], company(ally="squats"), "must be from a Standard List"),
        ("eldar", [company(points=2000), company("Kroot", ally="tau")], support(ally="tau"), "Tau"),
        ("squats", [company(points=2000), guard(500)], special("Ancestor Lord"), "no allies"),
        ("eldar", [company(points=2000)], company("Mega-Gargant", 1400, ally="orks"), "half Orks"),
    ],
)
def test_one_card_too_many(faction, cards, more, fault):
    assert faults(faction, *cards) == []
    found = faults(faction, *cards, more)
    assert found
    assert all(fault in text for text in found), found


def test_a_forces_rules_bring_its_own_limits():
    angels = ["Blood Angels - Death Company", "Codex Chapter Force Composition"]
    assert faults("space marines", company(), rules=angels) == [
        "this list must have the Death Company [Astartes 8]"
    ]
    assert faults("space marines", company(), company("Death Company"), rules=angels) == []
    assert faults("squats", company(), special("Slayer Cult"), rules=["Zutik : Restrictions"]) == [
        "this clan may not have 'Slayer Cult' [Squats 6]"
    ]
    allied = ("chaos", company(points=600), guard(400))
    assert faults(*allied) == []
    assert "25%" in faults(*allied, rules=["Khorne Force Composition"])[0]


def test_a_swarm_needs_a_dominatrix():
    assert faults("tyranids", card("Hive Queen"), GAUNTS) == [
        "a swarm must have a Dominatrix [Tyranids 3]"
    ]


def test_lists_that_the_books_put_together():
    assert faults("chaos", company(), company(points=2500, ally="titan legions")) == []
    assert faults("titan legions", company(), support(points=900, ally="adeptus mechanicus")) == []
    assert faults("slann", company(points=1000), guard(500), company(ally="eldar")) == []
    assert faults("orks", *clans(1), support("Goff Boyz", ally="Orks")) == []


def test_cards_that_joined_by_themselves_may_be_the_wildboyzs():
    assert faults("orks", *clans(1), company("Wildboyz Horde"), *[support(joins=1)] * 6) == []


def test_an_allys_share_is_of_the_points_agreed_on():
    assert faults("squats", company(points=750), guard(750), points=3000) == []


def test_the_core_army_is_the_one_with_the_most_points():
    (fault,) = faults("space marines", company(points=1250), guard(1500), points=3000)
    assert "1500 points is more than the core army's 1250" in fault


def test_a_card_is_known_under_a_name_of_the_players_own():
    boss = special("Gorbad", models=[Profile("Gorbad", caf=5), "Nobz"])
    mobs = [company("Da Ladz", models=["Goff Boyz"])] * 3
    assert faults("orks", *mobs, boss, *[special()] * 3) == []
    assert "3 clans need" in faults("orks", *mobs, special())[0]
    mother = card("Big Mother", "", 500, "Command Points : 6")
    assert check(army("tyranids", mother, GAUNTS)).slots == (Slots("Command Points", 1, 6),)
    twin = special("Da Boss", 350, "Unique", "Ghazghkull Thraka Break Point")
    (fault,) = check(army("orks", *clans(2), GHAZGHKULL, twin)).faults
    assert fault.card == 3
    assert faults("orks", *clans(2), *[special("Ghazghkull's Ladz")] * 2) == []


@pytest.mark.parametrize(
    ("faction", "cards", "why"),
    [
        ("eldar", [card("Host"), *[support()] * 5], "each company: 'Host' has no kind"),
        ("orks", [*clans(3), card("Gorbad")], "a card with no kind may be the leader"),
        ("orks", [*clans(2), company("Wildboyz Horde")], "not plain which companies are clans"),
        ("orks", [company(), support(points=0), support(points=0)], "Free cards: 2 cards have no"),
        ("tyranids", [card("Big Mother"), *[GAUNTS] * 6], "'Big Mother' is not a known brood"),
        ("tyranids", [card("Dominatrix", points=0)] * 2, "points are not known"),
        ("hrud", [company(), guard(400)], "no book is known for 'Hrud'"),
        ("", [card("Mob")], "the army has no faction"),
        ("squats", [company(points=0), guard(500)], "allies' share: some cards have no cost"),
    ],
)
def test_what_cannot_be_told_is_no_fault_and_is_said(faction, cards, why):
    verdict = check(army(faction, *cards))
    assert not verdict.faults
    assert why in " / ".join(verdict.unchecked)
    assert not {each.partition(":")[0] for each in verdict.unchecked} & set(verdict.checked)


def test_a_limit_is_broken_if_no_kind_could_mend_it():
    assert faults("eldar", card("Host"), *[support()] * 6) == [
        "6 support cards: at most 1 company allows 5 [Core 7]"
    ]


@pytest.mark.parametrize("name", load.BUNDLED)
def test_a_bundled_army_is_legal_and_has_no_rule_text(name):
    bundled = load.bundled(name)
    verdict = check(bundled, 3000)
    assert not verdict.faults
    assert {"the points limit", "Unique cards"} <= set(verdict.checked)
    assert verdict.slots
    models = [profile for each in bundled.cards for profile in each.models]
    weapons = [weapon for profile in models for weapon in profile.weapons]
    holders = (bundled, *bundled.cards, *models, *weapons)
    assert not any(rule.text for holder in holders for rule in holder.rules)
    assert not any(each.notes for each in (*models, *weapons))


def test_there_are_eight_bundled_armies():
    assert set(load.BUNDLED) == {
        *("chaos", "eldar", "imperial-guard", "necrons"),
        *("orks", "space-marines", "squats", "tyranids"),
    }


@pytest.mark.skipif("ENDPHASE_CATALOGUES" not in os.environ, reason="needs the real catalogues")
def test_three_real_ghazghkulls():
    orks = load.open_file(Path(os.environ["ENDPHASE_CATALOGUES"]) / "Orks.cat").army()
    by_name = {each.name: each for each in orks.cards}
    names = ("Goff Clan", "Bad Moon Clan", "Snakebite Clan", *["Ghazghkull Thraka"] * 3)
    verdict = check(replace(orks, cards=tuple(map(by_name.get, names))))
    assert verdict.faults == (("3 x 'Ghazghkull Thraka': there is only one [Core 7]", 4),)
