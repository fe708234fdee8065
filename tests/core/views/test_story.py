from core.army.model import Weapon
from core.views.chronicle import Chronicle
from core.views.story import story_of
from core.views.turning_points import plain
from tests.support import between, card, model

GUNS = card(model("Gunner", 6, weapons=(Weapon("Gun", hit=4),)), name="Battery", points=120)


def story(table):
    return story_of(table.history, Chronicle(table.history))


def test_a_busy_turn_keeps_its_weightiest_points_in_their_order():
    mobs = [card(model(f"Mob{vp}", 2), vp=vp, break_point=1) for vp in range(1, 8)]
    table = between(mobs, [GUNS])
    table.do(*(f"wound a{number}" for number in range(1, 8)), "goto end", "objectives 1 0")
    (turn,) = story(table).turns
    broke = " ".join(f"Mob{vp} broke, for {vp} VP." for vp in range(3, 8))
    assert plain(turn.words) == f"B took the lead, 1 to 0. {broke} A further 2 cards broke."
    assert (
        plain(turn.toll)
        == "A lost 7 models, and B lost none. The score of A includes 5 VP for objectives."
    )


def test_the_best_unit_destroyed_the_most_points_and_a_side_may_have_none():
    cards = [card(model("Gaunt", 5), points=50), card(model("Lord"), points=200)]
    table = between(cards, [model("Pistol"), GUNS])
    table.do("wound a1 by b1 times 5", "wound a2 by b2", "wound b2")
    nobody, best = story(table).best
    assert nobody is None
    assert best.feats == [("1", "kill"), ("200", "points destroyed"), ("120", "points paid")]


def test_a_monsters_tale():
    table = between([model("Beast", wounds=2, regeneration=4)], [GUNS])
    table.do("wound b1 by a1", "wound a1 by b1 markers 3", "goto end", "regen healed 2", "next")
    table.do("wound a1 markers 2", "goto end", "regen healed 0")
    assert [plain(tale.words) for tale in story(table).tales] == [
        "It destroyed 1 model. It took 5 wounds and healed 2. "
        "It collapsed and rose again in turn 1. It fell in turn 2, to Battery and others."
    ]


def test_luck_counts_only_dice_that_were_seen():
    table = between([model("Gaunt", 20)], [GUNS], "first-fire")
    table.do("shoot a1 by b1 dice 4 4 5 5 6 6", "shoot a1 by b1 hits 1")
    assert [each.text for each in story(table).fortunes] == [
        "Very lucky: 6 of 6 rolls succeeded, where the odds expected 3."
    ]


def test_a_shared_kill_is_help_and_earns_no_tale():
    tanks = [model("Tank", wounds=2), model("Mortar", wounds=2)]
    table = between([model("Beast", wounds=2, regeneration=4)], tanks)
    table.do("wound a1 by b1", "wound a1 by b2", "goto end", "regen healed 0")
    assert story(table).best[1].text.startswith("It helped to destroy Beast (1).")
    assert [tale.title for tale in story(table).tales] == ["Beast"]
    table.do("wound b1")
    assert plain(story(table).tales[1].words).startswith("It helped to destroy 1 model.")


def test_one_model_of_a_brood_is_one_of_them():
    table = between([model("Razorfexes", 3, wounds=2, regeneration=4)], [GUNS])
    table.do("wound a1 by b1 markers 2")
    assert [tale.title for tale in story(table).tales] == ["One of the Razorfexes"]
    assert "Battery brought one of the Razorfexes down." in plain(story(table).turns[0].words)


def test_a_building_is_told_with_those_whom_it_buried():
    table = between([model("Gaunt", 5)], [GUNS])
    table.do("build standard named Mill", "enter a1 s1", "wound a1", "destroy s1")
    assert plain(story(table).turns[0].toll).endswith("Mill fell, and buried 4 models.")
