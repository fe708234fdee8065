"""Special attacks, claims and one army's abilities. Each figure is from the rule's own text."""

from fractions import Fraction

import pytest

from core.army.model import Army, Card, Profile, Rule, Save, Weapon
from core.controller.combat.assault import plan_fight
from core.controller.grammar import parse
from core.controller.shooting.plan import claims_on_offer, plan_volley
from core.game import counters
from core.game.events import Settings, Setup
from core.odds.forecast import forecast, read_question
from core.rules.special import rows
from tests.support import Table

GRANTED_BY = {claim.word: row.ability for row in rows.every() for claim in row.claims}
GUN = (Weapon("Gun", hit=4),)
DAEMON = ("creates fear", "daemonic", "fearless", "that didnt hurt", "chaos reward cards 3")


def one(*names, name="Model", **fields):
    return Profile(name, abilities=names, **({"morale": 4, "weapons": GUN} | fields))


def army(name, *models):
    return Army(name, cards=tuple(Card(model.name, models=(model,)) for model in models))


def game(ours, theirs, phase="first-fire"):
    table = Table(of=Setup((army("Us", *ours), army("Them", *theirs)), Settings((), "table"), 1))
    table.do(f"goto {phase}")
    return table


def odds(table, question):
    working = forecast(table.game, read_question(question))
    try:
        while True:
            next(working)
    except StopIteration as done:
        return done.value.data


def kills(table, question):
    return Fraction(odds(table, question)["destroyed_exact"])


def aimed(table, words):
    return plan_volley(table.game, parse(f"shoot {words}")).targets[0]


def stances(table, words=""):
    return [each.stance for each in plan_fight(table.game, parse(f"fight a1 b1 {words}"))]


ARMOURED = {"save": Save(3)}


@pytest.mark.parametrize(
    ("ability", "weapon", "target", "chance"),
    [
        ("aura of slaanesh", 2, one(**ARMOURED), "1/2"),
        ("aura of slaanesh", 2, one(void_shields=1), "1/4"),
        ("banshee mask", 2, one(**ARMOURED), "2/3"),
        ("crucible", 2, one(**ARMOURED), "1/2"),
        ("deathrolla", 2, one(**ARMOURED), "1/6"),
        ("destroy daemon", 2, one(), "181/216"),
        ("destroy daemon", 2, one(name="Wraithguard"), "575/1296"),
        ("destroy daemon", 2, one(*DAEMON), "197/1296"),
        ("drop pod", 2, one(**ARMOURED), "5/6"),
        ("fury of the salamander", 2, one(), "1/2"),
        ("gaze of sotek", 2, one(), "5/6"),
        ("headhunter", 2, one(), "1/3"),
        ("kroot mind blast", 2, one(**ARMOURED), "1/2"),
        ("laser lance", 2, one(), "1/3"),
        ("lightning tail", 2, one(), "1/3"),
        ("magna-kannon", 2, one(type="skimmer", **ARMOURED), "2/9"),
        ("martyr", 2, one(), "1/2"),
        ("mind blast", 2, one(**ARMOURED), "1/2"),
        ("mind blast", 2, one(psychic_save=4), "1/4"),
        ("mind blast", 2, one("immune to ethereal"), "0"),
        ("molten surfacing", 2, one(**ARMOURED), "1/3"),
        ("neuro-disruptor", 2, one(morale=3, **ARMOURED), "1/3"),
        ("power lance", 2, one(**ARMOURED), "5/9"),
        ("psychic blaster", 2, one(), "1/2"),
        ("purge psyker", 2, one(), "181/216"),
        ("righteous fire", 2, one(**ARMOURED), "1/3"),
        ("spear charge", 2, one(**ARMOURED), "1/9"),
        ("triple volley", 2, one(), "1/2"),
        ("triple volley", 3, one(), "1/3"),
        ("triple volley", 4, one(), "1/6"),
        ("warp blast", 2, one(save=Save(1)), "1/3"),
        ("warp blast", 3, one(save=Save(1)), "2/9"),
        ("warp blast", 4, one(save=Save(1)), "1/9"),
        ("warp hole", 2, one(save=Save(1)), "4/9"),
        ("wings in the jungle", 2, one(type="flyer", **ARMOURED), "1/3"),
    ],
)
def test_a_special_attack(ability, weapon, target, chance):
    assert kills(game([one(ability)], [target]), f"b1 by a1 weapon {weapon}") == Fraction(chance)


@pytest.mark.parametrize(
    ("ability", "target"),
    [
        ("mind blast", one(rules=(Rule("Inorganic"),))),
        ("kroot mind blast", one(void_shields=1)),
        ("banshee mask", one(save=Save(fixed=6))),
        ("laser lance", one(**ARMOURED)),
        ("deathrolla", one(type="vehicle")),
        ("neuro-disruptor", one("fearless")),
        ("magna-kannon", one()),
    ],
)
def test_some_targets_are_immune(ability, target):
    game([one(ability)], [target]).refuses("shoot b1 by a1 weapon 2", "does not affect")


def test_a_power_that_slays_leaves_a_template_to_the_players():
    table = game([one("mind blast")], [one(type="titan")])
    assert "to be located" in table.do("shoot b1 by a1 weapon 2 dice 4")
    assert table["b1.1"] == (0, "standing")


def test_specials_follow_point_defence_and_leave_the_model_its_shot():
    table = game([one("mind blast", "point defence 2")], [one(count=3)])
    assert "Mind Blast" in table.do("shoot b1 by a1 weapon 3 cover dice 4")
    assert table["b1.1"][1] == "destroyed"
    assert counters.point_defence_left(table.game, table.game.cards["a1"].models[0]) == 2
    assert not any(what == "fired" for what, _ in table.game.ticks)


def test_a_duel_kills_the_psyker_whose_score_is_doubled():
    table = game([one("purge psyker")], [one()])
    assert "1 resisted" in table.do("shoot b1 by a1 weapon 2 dice 1 2 5")
    assert "destroyed (its target rolled double" in table.do("shoot b1 by a1 weapon 2 dice 1 2 6")


def test_a_martyr_dies_with_its_blast():
    assert "its own blast" in game([one("martyr")], [one()]).do("shoot b1 by a1 weapon 2 dice 1")


@pytest.mark.parametrize(
    ("firer", "target", "words", "hit", "save"),
    [
        (one("guide"), one(), "with guide", 3, 7),
        (one("glory of tzunki"), one(), "snap with tzunki", 3, 7),
        (one("khorne engine"), one(), "with winning", 3, 7),
        (one(), one("khorne engine", **ARMOURED), "with winning", 4, 2),
        (one("urban fighting"), one(), "hardcover", 5, 7),
        (one("urban fighting"), one(), "", 4, 7),
        (one(), one("lurks in cover"), "cover", 6, 7),
        (one(), one("lurks on first fire"), "cover", 5, 7),
        (one(), one("drop pod"), "snap", 4, 7),
        (one("targeting relay"), one(), "with relay", 3, 7),
        (one(), one("barrage cover"), "", 4, 7),
        (one(), one("barrage cover"), "bp 6", 4, 6),
        (one(), one("thick flanks", type="vehicle", **ARMOURED), "side", 4, 3),
        (one(), one("thick flanks", type="vehicle", **ARMOURED), "rear", 4, 4),
        (one("flyer hunter"), one(type="flyer", **ARMOURED), "", 4, 5),
        (one("flyer hunter"), one(type="floater", **ARMOURED), "", 4, 3),
        (one(), one("energy shield"), "tsm -4 with energy-shield", 4, 3),
        (one(), one("kroot camouflage", name="Kroot"), "with camouflage", 4, 5),
        (one(), one("summoning core", name="Warrior", **ARMOURED), "with core-save", 4, 2),
        (one(), one("psychic shield"), "ethereal with psychic-shield", 4, 5),
        (one("psychic attacks"), one("shield of the old ones"), "with old-ones", 4, 1),
    ],
)
def test_a_volleys_numbers(firer, target, words, hit, save):
    found = aimed(game([firer], [target]), f"b1 by a1 {words}")
    assert (found.to_hit.number, found.to_save.number) == (hit, save)


@pytest.mark.parametrize(
    ("ability", "order", "target", "weapon", "hit"),
    [
        ("warp blast", "a1 advance", one(), 2, 6),
        ("", "b1 first-fire", one("lurks on first fire"), 1, 6),
    ],
)
def test_an_order_changes_the_roll_to_hit(ability, order, target, weapon, hit):
    table = game([one(ability)], [target])
    table.do(f"order {order}")
    cover = "" if ability else "cover"
    assert aimed(table, f"b1 by a1 weapon {weapon} {cover}").to_hit.number == hit


def test_a_frontal_save_is_rolled_again():
    table = game([one()], [one("frontal armour", type="vehicle", save=Save(4))])
    assert (kills(table, "b1 hits 1"), kills(table, "b1 hits 1 side")) == (0.25, Fraction(2, 3))
    assert "second save" in table.do("shoot b1 hits 1 dice 1 4")


@pytest.mark.parametrize(
    ("ours", "theirs", "words", "dice", "bonus", "up_to"),
    [
        (one("holy rage"), one(), "with holy-rage", 2, 2, 0),
        (one("embolden"), one(), "with embolden", 2, 1, 0),
        (one("embolden"), one("embolden"), "with embolden:b", 2, 0, 0),
        (one("kroot embolden", name="Kroot"), one(), "with kroot-embolden", 2, 1, 0),
        (one("zealous devotion", "quickening"), one(), "with devotion,quickening", 2, 4, 0),
        (one("building fighter"), one(), "with building", 2, 1, 0),
        (one("summoning core", name="Wraith"), one(), "with core-caf", 2, 1, 0),
        (one("glory of tzunki"), one(), "with tzunki", 2, 1, 0),
        (one("khorne engine"), one(), "with winning", 3, 0, 0),
        (one("blood rage"), one(), "with blood-rage", 3, 0, 0),
        (one(), one("defence field"), "with defence-field", 1, 0, 0),
        (one("jungle skills"), one(), "", 2, 0, 0),
        (one("jungle skills"), one(), "woods", 3, 0, 0),
        (one("extra combat die"), one(), "", 3, 0, 0),
        (one("scorpion strike"), one(), "", 3, 0, 0),
        (one("scorpion strike"), one(type="walker"), "", 2, 0, 0),
        (one(), one("aura of dread"), "", 2, -1, 0),
        (one("immune to chaos"), one("aura of dread"), "", 2, 0, 0),
        (one("blessed"), one(), "", 2, 0, 3),
        (one("sanguinary priest"), one(), "with priest", 2, 0, 3),
        (one("shadow hunter"), one(), "with karandras", 2, 0, 1),
    ],
)
def test_a_fights_numbers(ours, theirs, words, dice, bonus, up_to):
    table = game([ours], [theirs])
    table.do("order a1 charge")
    stance = stances(table, words)[0]
    rerolled = stance.reroll.up_to if stance.reroll else 0
    assert (stance.dice, stance.bonus, rerolled) == (dice, bonus, up_to)


def test_a_claim_is_in_the_sum_and_the_odds():
    table = game([one("khorne engine")], [one("energy shield")], "close-combat")
    assert odds(table, "fight a1 b1 with winning")["win"] == pytest.approx(6054 / 7776)
    log = table.do("fight a1 b1 with winning,energy-shield dice 2 2 2 1 1 3")
    assert "winning +1D6" in log
    assert "unharmed" in log


def test_a_claim_needs_a_model_to_give_it():
    table = game([one(), one("guide", "embolden")], [one("embolden")])
    volley = parse("shoot b1 by a1")
    assert claims_on_offer(table.game, volley) == ["guide"]
    table.do("destroy a2")
    assert claims_on_offer(table.game, volley) == []
    table.refuses("shoot b1 by a1 with winning", "no model gives")
    table.refuses("shoot b1 by a1 with giude", "guide")
    table.do("goto close-combat")
    table.refuses("fight a1 b1 with embolden", "both sides")


@pytest.mark.parametrize(
    "name",
    [
        "devotion",
        "embolden",
        "ethereal-near",
        "helm-seen",
        "hive-node",
        "inspire-minions",
        "steadfast",
    ],
)
def test_a_test_is_passed_with_no_die(name):
    table = game([one(), one(GRANTED_BY[name])], [one()])
    assert "with no die" in table.do(f"morale a1 with {name}")


@pytest.mark.parametrize(
    ("ours", "theirs", "words", "falls_back", "lost"),
    [
        ("tau ethereal", "", "with ethereal-seen dice 3", False, 0),
        ("", "ferocity", "with ferocity dice 4", True, 0),
        ("", "weaken resolve", "with weaken-resolve dice 4", True, 0),
        ("laud hailer", "", "with laud-hailer dice 1 4", False, 0),
        ("wolf helm", "", "with helm-again dice 1 3", True, 0),
        ("holy rage", "", "with holy-rage", False, 1),
        ("holy rage", "", "with rage-test dice 3", False, 1),
        ("holy rage", "", "with rage-test dice 4", False, 0),
        ("penal discipline", "", "dice 1 3 4", False, 2),
        ("penal discipline", "", "dice 1 1 1", False, 3),
        ("", "fearsome roar", "with roar dice 3", True, 0),
        ("immune to ethereal", "fearsome roar", "with roar", False, 0),
    ],
)
def test_a_morale_test(ours, theirs, words, falls_back, lost):
    table = game(
        [one("" if "with" in words and not theirs else ours, count=3), one(ours)], [one(theirs)]
    )
    log = table.do(f"morale a1 {words}")
    assert ("goes on Fall Back" in log, table.game.cards["a1"].lost) == (falls_back, lost)


def test_a_one_always_fails_against_the_roar():
    table = game([one(morale=1)], [one("fearsome roar")])
    assert "goes on Fall Back" in table.do("morale a1 with roar dice 1")


@pytest.mark.parametrize("ability", ["inspire minions", "tau ethereal"])
def test_a_leaders_death_calls_for_tests(ability):
    assert "must now test" in game([one(ability)], [one()]).do("wound a1")


def test_a_reward_negates_each_failed_save_while_they_last():
    table = game([one()], [one(*DAEMON, save=Save(4))])
    assert kills(table, "b1 hits 4 with reward") == Fraction(1, 16)
    assert "2 Chaos Rewards, 1 left" in table.do("shoot b1 hits 3 with reward dice 1 1 6")
    assert "destroyed" in table.do("shoot b1 failed 2 with reward")
    table.refuses("spend b reward", "no Chaos Reward left")
    table.do("undo", "spend b reward")


def test_the_limits_of_rewards():
    table = game([one("psychic attacks"), one("denies rewards")], [one(*DAEMON)])
    table.refuses("shoot b1 by a2 with reward", "no Chaos Reward can")
    table.refuses("shoot b1 hits 1 ethereal with reward", "no Chaos Reward can")
    assert claims_on_offer(table.game, parse("shoot b1 by a2")) == []
    assert "2 Chaos Rewards, 1 left" in table.do("shoot b1 by a1 with reward dice 6")
    assert "destroyed" in table.do("shoot b1 by a1 with reward dice 6")


def test_a_strike_comes_before_the_fight():
    table = game([one("power lance", caf=9)], [one(count=2)], "close-combat")
    assert "destroyed" in table.do("strike a1 b1.1 dice 3")
    table.refuses("strike b1 a1", "no attack")
    assert "Power Lance charge ('strike" in table.do("fight a1 b1 dice 1 1 1 1")


@pytest.mark.parametrize(
    ("kind", "dice", "caf"),
    [("knight", "3", 8), ("knight", "4", 0), ("titan", "5 3", 5), ("titan", "6", 4)],
)
def test_a_psychic_lance_saps_caf(kind, dice, caf):
    table = game([one("psychic lance", type="knight")], [one(type=kind, caf=8)], "close-combat")
    table.do(f"strike a1 b1 dice {dice}")
    assert stances(table)[1].bonus == caf


def test_a_psychic_lance_hits_on_a_six_and_banishes_daemons():
    theirs = [one(**ARMOURED), one(*DAEMON, save=Save(2))]
    table = game([one("psychic lance")], theirs, "close-combat")
    assert "destroyed" in table.do("strike a1 b1 dice 6 2")
    table.refuses("strike a1 b2 cards 4", "3 Chaos Rewards left")
    log = table.do("strike a1 b2 knights 3 cards 1 dice 2")
    assert "save 3+" in log
    assert "destroyed" in log


def test_initiative_bonuses():
    table = game([one("master of initiative")], [one("seizes the initiative")])
    assert "Us has it" in table.do("initiative dice 3 3")
    assert "Them has it" in table.do("initiative bonus b dice 3 4")
    table.refuses("initiative bonus b", "no bonus")


def test_nobody_bails_out_of_a_drop_pod():
    table = game([one("drop pod", "transport 2", type="special"), one()], [one()])
    table.do("embark a2 a1", "wound a1")
    assert "it was sealed" in " ".join(table.history.entries[-1].log)
