"""Each army's own way of fighting: Mobs, instincts, replaced transports, auras and second shots."""

from core.army.model import Army, Rule, Weapon
from core.controller import machine
from core.game import activations
from core.rules.special import forces
from core.views.json import game_json
from saves.armies import joining
from tests.support import between, card, model

GUN = (Weapon("Gun", hit=5),)
FOE = [model("Guard", 10, morale=4, weapons=GUN)]


def orks(*more):
    clan = card(
        model("Bad Moon Nobz", 4, morale=3),
        model("Bad Moon Boyz", 15, morale=4, weapons=GUN),
        name="Bad Moon Clan",
        kind="company",
        break_point=10,
        rules=(Rule("Natural Instinct : Bad Moons"),),
    )
    return between([clan, *more], FOE, factions=("Orks", ""))


def support(*models, joins=1):
    return card(*models, kind="support", break_point=2, joins=joins)


BOYZ = model("Bad Moon Boyz Mob", 4, morale=4, weapons=GUN)
WAGONS = model("Battlewagons", 3, "transport 3", type="vehicle", morale=4)


def mobs(table):
    return {each.id: (each.name, len(each.models)) for each in table.game.cards["a1"].detachments}


def test_the_books_bad_moon_clan_has_19_boyz_and_6_battlewagons_in_one_mob_each():
    table = orks(support(BOYZ), support(WAGONS), support(WAGONS))
    assert mobs(table) == {
        "a1/1": ("Nobz Mob", 4),
        "a1/2": ("Boyz Mob", 19),
        "a1/3": ("Battlewagons Mob", 6),
    }
    cards = game_json(table.game)["armies"][0]["cards"]
    assert [len(each["detachments"]) for each in cards] == [3, 0, 0, 0]
    assert cards[1]["models"][0]["detachment"] == "Boyz Mob"


def test_a_mob_takes_one_order_and_is_one_activation():
    table = orks(support(BOYZ))
    table.do("order a2 advance", "goto advance-fire")
    assert table.game.order(table.game.detachments["a1/2"]) == "advance"
    assert [each.id for each in activations.waiting(table.game, table.game.sides[0])] == ["a1/2"]
    table.do("volley a1/2 at b1 dice " + "1 " * 19)
    assert not activations.waiting(table.game, table.game.sides[0])


def test_each_mob_of_a_broken_clan_has_its_own_die():
    table = orks(support(BOYZ))
    table.do(*(f"wound a1.{number}" for number in range(5, 17)), "goto end", "morale dice 3 3")
    assert [table.game.order_of(table.game.models[key]) for key in ("a1.1", "a1.19", "a2.1")] == [
        "none",
        "fall-back",
        "fall-back",
    ]


def test_a_card_that_joins_in_play_swells_a_mob_and_may_leave_it():
    table = orks(support(BOYZ, joins=0), support(WAGONS, joins=0))
    assert "part of Boyz Mob a1/2" in table.do("join a3 a1", "join a2 a1")
    table.refuses("order a2/1 charge", "is part of Boyz Mob a1/2")
    table.do("order a1 charge", "join a2 none", "remove a3")
    assert mobs(table) == {"a1/1": ("Nobz Mob", 4), "a1/2": ("Boyz Mob", 15)}
    assert table.game.order(table.game.detachments["a2/1"]) == "charge"


def test_a_clans_own_transports_are_in_the_mob_that_they_carry():
    rhinos = {"type": "vehicle", "morale": 4}
    clan = card(
        model("Blood Axe Boyz", 12),
        model("Blood Axe Rhinos", 6, "transport 2", **rhinos),
        model("Blood Axe Nobz", 4),
        model("Blood Axe Nobz Rhinos", 2, "transport 2", **rhinos),
        kind="company",
    )
    table = between([clan], FOE, factions=("Orks", ""))
    assert mobs(table) == {"a1/1": ("Boyz Mob", 18), "a1/2": ("Nobz Mob", 6)}


def brood(way):
    own = model("Brood", 4, morale=4, weapons=GUN, rules=(Rule(f"Instinct: {way}"),))
    return card(own, break_point=2)


def may_fire(table):
    return [each.id for each in activations.waiting(table.game, table.game.sides[0])]


def test_a_nest_fires_first_a_hunt_later_and_a_rampage_never():
    table = between(map(brood, ("Nest", "Hunt", "Rampage")), FOE, factions=("Tyranids", ""))
    table.do("order a instinct", "order b advance", "goto first-fire")
    assert may_fire(table) == ["a1/1"]
    assert "may not" not in table.do("volley a1 at b1 dice 1 1 1 1")
    table.do("goto advance-fire")
    assert may_fire(table) == ["a2/1"]
    assert "may not fire [Tyranids 4]" in table.do("volley a3 at b1 dice 1 1 1 1")


def test_bad_moons_out_of_command_fire_in_first_fire():
    table = orks(support(BOYZ))
    table.do("order a instinct", "order b advance", "goto first-fire")
    assert may_fire(table) == ["a1/2"]


def test_a_brood_tests_as_it_breaks_and_after_each_initiative():
    table = between([brood("Hunt")], FOE, "first-fire", factions=("Tyranids", ""))

    def due():
        return [step.subject for step in machine.checklist(table.game) if step.verb == "morale"]

    table.do("wound a1.1", "wound a1.2")
    assert due() == ["a1/1"]
    table.do("morale dice 4", "goto end", "next")
    assert not due()
    table.do("order a1 charge", "initiative a")
    assert due() == ["a1/1"]
    table.do("morale dice 3", "next")
    assert not due()
    assert table.game.order(table.game.detachments["a1/1"]) == "instinct"
    table.do("goto end", "next", "next")
    assert due() == ["a1/1"]


def test_iron_warriors_hq_and_elite_infantry_regenerate_on_6():
    century = card(
        model("Marines", 5, "elite"),
        model("Havoks", 5),
        model("Warsmith", 1, "command"),
        model("Rhino", 1, "elite", type="vehicle"),
        rules=(Rule("Iron Warriors HQ & Elites - Regeneration"),),
    )
    numbers = [each.regeneration for each in forces.in_force(century, (), "Chaos").models]
    assert numbers == [6, None, 6, None]


def marines(joins):
    company = card(
        model("Tactical", 6),
        model("Rhinos", 3, "transport 2", type="vehicle"),
        kind="company",
        break_point=5,
    )
    razorbacks = model("Razorbacks", 6, "transport 1", type="vehicle")
    rules = (Rule("Replaces Rhinos (Razorbacks)"),)
    return company, card(razorbacks, kind="support", break_point=3, rules=rules, joins=joins)


def test_razorbacks_take_the_place_of_rhinos_as_an_army_is_read():
    army = joining.settled(Army("A", "Space Marines", marines(None)))
    assert [each.name for each in army.cards[0].models] == ["Tactical"]


def test_rhinos_that_are_replaced_in_play_are_no_casualties():
    table = between(marines(0), FOE)
    assert "replaces 3 transports" in table.do("join a2 a1")
    table.do(*(f"wound a1.{number}" for number in range(1, 7)), "wound a2.1")
    assert table.score == (0, 0)
    table.do("wound a2.2")
    assert table.score == (0, 2)


def test_an_aura_needs_no_claim_in_its_bearers_detachment_while_he_lives():
    led = card(model("Squad", 3, morale=4), model("Captain", 1, "combat leader", "inspirational"))
    table = between([led, model("Others", 2)], FOE, "close-combat")
    assert "Combat Leader +1" in table.do("fight a1.1 b1.1 dice 6 6 1 1")
    assert "Combat Leader" not in table.do("fight a2.1 b1.2 dice 6 6 1 1")
    assert "Fall Back" not in table.do("morale a1 dice 3")
    table.do("wound a1.4")
    assert "Combat Leader" not in table.do("fight a1.2 b1.3 dice 6 6 1 1")
    assert "Fall Back" in table.do("morale a1 dice 3")


def test_a_tarantula_on_first_fire_fires_in_both_segments():
    table = between([model("Tarantula", 1, "fires in both segments", weapons=GUN)], FOE)
    table.do("order a first-fire", "goto first-fire", "volley a1 at b1 dice 1", "goto advance-fire")
    assert may_fire(table) == ["a1/1"]
    assert "already" not in table.do("volley a1 at b1 dice 1")
    assert "already" in table.do("volley a1 at b1 dice 1")
