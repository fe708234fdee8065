"""Rules that are left to the players are named when they matter, and only then."""

from core.army.model import PROSE, Army, Rule, Weapon
from core.game import reminders
from core.game.events import Settings, Setup
from core.rules import transports
from core.rules.special.grants import grant_of
from tests.support import Table, between, card, model

GUN = Weapon("Gun", hit=4)


def table_of(cards, *rules, faction="", foes=None):
    own = Army("A", faction, tuple(cards), rules=tuple(rules))
    other = Army("B", cards=tuple(map(card, foes or [model("Foe", 9, weapons=(GUN,))])))
    return Table(of=Setup((own, other), Settings(), 1))


def orks():
    clan = card(model("Boy", 6, morale=4), kind="company", break_point=3)
    support = [card(model("Nob", 2), kind="support", joins=joins) for joins in (1, None)]
    rules = Rule("Orks - Mob Rule"), Rule("Orks - Clan Break Points")
    return table_of([clan, clan, *support], *rules, faction="orks")


def test_the_end_phase_names_unjoined_cards_and_asks_for_no_vp():
    log = orks().do("goto end")
    assert "alone: Nob a4. 'join a4 COMPANY'" in log
    assert "VP" not in log
    for answer in ("a2", "none"):
        assert "join" not in orks().do(f"join a4 {answer}", "goto end")


def test_broken_flayed_ones_phase_out_and_ask_for_no_vp():
    flayed = model("Flayed Ones", 6, rules=(Rule("Outcasts"),))
    pack = card(flayed, vp=3, break_point=5, kind="support", rules=(Rule("Breaks Independently"),))
    table = between([pack, model("Lord")], [model("Foe")], "first-fire", ("necrons", ""))
    assert "enter any VP" not in table.do("wound a1 times 5", "goto end")
    assert (table.score, table.game.sides[0].cards[0].lost) == ((0, 3), 6)


def test_a_night_scythe_takes_one_cavalry_two_jump_packs_or_three_infantry():
    given = grant_of("Night Scythe - Allowed Passengers").abilities
    scythe = model("Scythe", 1, *given, type="flyer")
    stands = [model("C", type="cavalry"), model("J", 1, "jump packs"), model("I")]
    fit = [
        sum(transports.has_room(scythe, [stand] * aboard, stand) for aboard in range(5))
        for stand in (*stands, model("W", type="walker"))
    ]
    assert fit == [1, 2, 3, 0]


def test_a_healers_mishap_is_named_when_it_heals():
    mishap = Rule(PROSE, "Trouble on a roll of 1 in a Medic action.")
    cards = card(model("Boy", 5)), card(model("Painboy", 1, "medic", rules=(mishap,)))
    table = table_of(cards)
    side = table.game.sides[0]
    assert reminders.of_end_phase(table.game, "end") == []
    assert reminders.of_volley([], GUN, side.cards[0].models[0]) == []
    assert [each.text for each in reminders.of_healers(side, "medic")] == [mishap.text]


def shown(firer, target, place=0):
    own, foes = table_of([card(firer)], foes=[target]).game.sides
    weapon = firer.weapons[place]
    found = reminders.of_volley(own.cards[0].models, weapon, foes.cards[0].models[0])
    return [each.name for each in found]


def test_movement_sight_and_list_building_stay_off_the_log():
    names = "Headquarters (HQ)", "Stealth", "Pop-Up Attack", "Sniper", "Orks Force Composition"
    rules = (*map(Rule, names), Rule(PROSE, "It may fire its weapon over a wood."))
    gun = Weapon("Gun", hit=4, notes="Turret")
    both = model("Scout", 1, "skimmer", weapons=(gun,), rules=rules)
    assert shown(both, both) == []
    assert reminders.of_fight(*table_of([card(both)]).game.sides[0].cards[0].models) == []


def test_a_rule_about_one_gun_is_named_only_as_that_gun_fires():
    guns = Weapon("Pulsar", hit=2), Weapon("Glue Cannon", hit=4)
    titan = model("Titan", weapons=guns, rules=(Rule("Glue Cannons", "A target is -1 to hit."),))
    assert [shown(titan, model("Foe"), place) for place in (0, 1)] == [[], ["Glue Cannons"]]


def test_marines_who_shoot_a_hierophant_are_told_nothing_of_doomweavers():
    hierophant = model("Hierophant", rules=(Rule("Eldar Doomweavers vs Bio-Titans"),))
    assert shown(model("Marine", weapons=(GUN,)), hierophant) == []


def test_a_power_is_not_named_at_its_casters_other_shots():
    psyker = model("Seer", weapons=(GUN,), rules=(Rule("Psychic Power : Zap", "It hits on 3+."),))
    assert shown(psyker, psyker) == []
