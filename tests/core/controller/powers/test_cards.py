"""The four decks: what a side may draw, what a card does, and who may see a hand."""

import pytest

from core.army.model import Army, Rule, Save
from core.controller.grammar import parse
from core.controller.powers.casting import gives_an_order
from core.errors import Refused
from core.factions.decks import DECKS
from core.game import hands, sealing
from core.game.events import Settings, Setup
from core.game.history import History
from core.views.json import game_json
from saves.journal import format
from saves.journal.file import Journal, create
from saves.journal.seat import Seat
from tests.core.controller.powers.support import dead, lasting, troops
from tests.support import between, card, model, run

HIVE = model("Queen", 1, "hive mind points 10", wounds=4, regeneration=4)
DAEMON = model("Daemon", 1, "chaos reward cards 3", "that didnt hurt", save=Save(4))
MEKBOY = model("Mekboy", 1, "mekboy kustom cards")


def table_of(holder, phase="orders", **more):
    return between([holder, troops()], [troops()], phase, **more)


def army(table, side=0):
    return game_json(table.game)["armies"][side]


def test_the_decks_have_the_books_numbers_of_cards():
    sizes = {word: sum(each.copies for each in deck.cards) for word, deck in DECKS.items()}
    assert sizes == {"hive-mind": 16, "rewards": 48, "kustom": 20, "fate": 16}


def test_a_side_draws_as_many_as_it_may_hold_and_the_same_seed_gives_the_same_cards():
    drawn = []
    for table in (table_of(HIVE), table_of(HIVE)):
        table.do("draw a", "draw a")
        table.refuses("draw a", "no card to draw")
        table.refuses("draw b", "no card to draw")
        drawn.append(army(table)["hand"])
    assert drawn[0] == drawn[1] and len(set(drawn[0])) == 2


def test_a_card_is_in_the_deck_once_and_is_played_only_from_the_hand():
    table = table_of(DAEMON)
    table.refuses("play a horns on a2", "holds no one card")
    table.do("draw a horns")
    table.refuses("draw a horns", "drawn already")
    table.do("play a horns on a2", "goto close-combat")
    assert (army(table)["hand"], army(table)["chaos_rewards"]) == ([], 2)
    assert "Horns +1" in table.do("fight a2 b1 dice 1 1 1 1")
    table.refuses("draw a horns", "drawn already")


def test_spending_takes_an_unnamed_card_first_and_then_one_from_the_hand():
    table = table_of(DAEMON, "first-fire")
    table.do("draw a horns", "draw a wings", "spend a reward")
    assert army(table)["hand"] == ["Horns", "Wings"]
    table.do("spend a reward wings")
    assert army(table)["hand"] == ["Horns"]
    table.do("shoot a1 hits 1 with reward dice 1")
    assert (army(table)["hand"], dead(table, "a1")) == ([], 0)


def test_the_hive_mind_draws_again_in_the_end_phase_and_discards_down():
    table = table_of(HIVE)
    table.do("draw a overdrive", "draw a biotoxins", "play a overdrive on a2")
    assert army(table)["hive_mind_cards"] == 1
    table.do("goto end", "discard a biotoxins", "draw a overdrive", "draw a acid blood")
    assert army(table)["hand"] == ["Overdrive", "Acid Blood"]
    table.do("next", "destroy a1", "goto end")
    assert army(table)["hand"] == []


def test_acid_blood_hits_the_killer_at_tsm_2():
    table = between([HIVE, troops()], [troops(save=Save(4))], "close-combat")
    table.do("draw a acid", "play a acid on a2", "fight a2 b1 dice 1 1 6 6 5")
    assert (dead(table, "a2"), dead(table, "b1")) == (1, 1)


def test_the_regeneration_card_heals_every_marker():
    table = table_of(HIVE)
    table.do("wound a1 markers 6", "goto end", "draw a regen", "play a regen on a1")
    assert table["a1.1"] == (0, "standing")


def test_a_skin_gives_plus_1_or_a_save_of_6():
    table = table_of(DAEMON, "advance-fire")
    table.do("draw a warty", "draw a scaly", "play a warty on a1", "play a scaly on a2")
    assert "save 3+" in table.do("shoot a1 hits 1 dice 3")
    assert "save 6+" in table.do("shoot a2 hits 1 dice 6")


def test_eyestalks_double_cover():
    table = table_of(DAEMON, "first-fire")
    table.do("draw a eyestalks", "play a eyestalks on a2")
    assert "hit 6+" in table.do("shoot a2 shots 1 hit 2 hardcover dice 1")
    assert "hit 2+" in table.do("shoot a2 shots 1 hit 2 dice 1")


def test_iron_hard_skin_takes_back_a_death_and_its_vp():
    table = between([card(DAEMON, break_point=1, vp=3)], [troops()])
    table.do("draw a iron", "wound a1", "play a iron on a1")
    assert (dead(table, "a1"), table.score) == (0, (0, 0))


def test_power_of_chaos_lends_cards_of_which_one_is_played():
    table = table_of(DAEMON)
    table.do("draw a power of chaos", "play a power on a1 dice 2 1 1")
    assert army(table)["hand"] == ["Beaked", "Beweaponed Extremities"]
    table.do("play a beaked on a1")
    assert (army(table)["hand"], army(table)["chaos_rewards"]) == ([], 2)


def test_a_legions_reward_is_played_once_without_being_drawn():
    legion = card(troops(), rules=(Rule("Night Lords Chaos Reward : Fearsome Reputation"),))
    table = between([legion], [troops()])
    table.do("play a fearsome on b1")
    assert table.game.orders["b1/1"] == "fall-back"
    table.refuses("play a fearsome on b1", "holds no one card")


def test_a_kustom_card_is_for_five_vehicles_and_the_whole_game():
    table = between([MEKBOY, model("Wagon", 7, type="vehicle", save=Save(4))], [troops()])
    table.do("draw a armour", "play a armour on a2", "goto end", "next", "goto first-fire")
    assert lasting(table) == [("Armour Plating", "a2.1-5")]
    assert "save 3+" in table.do("shoot a2.5 hits 1 dice 6")
    table.do("draw a")
    table.refuses("draw a", "no card to draw")


def test_a_kustom_cards_risk_is_rolled_for_those_who_have_it():
    table = between([MEKBOY, model("Wagon", 7, type="vehicle")], [troops()])
    table.refuses("cast a2 triple", "has no power")
    table.do("draw a xtra-big", "play a xtra-big on a2", "cast a2 triple dice 1 2 3 4 1")
    assert dead(table, "a2") == 2


def test_kustom_weapons_give_a_die_more_and_destroy_a_stand_that_rolls_1_and_then_5():
    table = between([MEKBOY, troops(2)], [troops()], "first-fire")
    table.do("draw a kustom weapons", "play a kustom on a2", "shoot b1 by a2 dice 2 2 1 2 5")
    assert (table["a2.1"], table["a2.2"]) == ((0, "standing"), (0, "destroyed"))


def test_fate_cards_are_an_option_and_each_is_for_its_turn():
    table_of(troops()).refuses("draw a", "no card to draw")
    table = table_of(troops(), options=("fate-cards",))
    table.do("draw a low on ammo", "draw b escape", "play a low on ammo on b1")
    assert lasting(table) == [("Low on Ammo", "b1")]
    table.refuses("draw a", "no card to draw")
    table.do("play b escape")
    assert lasting(table) == []
    table.do("goto end", "next", "draw a brilliant", "goto end", "next")
    assert army(table)["hand"] == []
    table.refuses("draw b brilliant", "drawn already")


CARDS = [
    (deck, each) for deck in DECKS.values() for each in deck.cards if each.name != "Escape Fate"
]


@pytest.mark.parametrize(("deck", "power"), CARDS, ids=[each.name for _, each in CARDS])
def test_every_card_can_be_played_on_something(deck, power):
    kinds = [troops(type=kind) for kind in ("infantry", "cavalry", "vehicle", "titan")]
    table = between(
        [HIVE, DAEMON, MEKBOY, *kinds], [troops()], "first-fire", options=("fate-cards",)
    )
    table.do("wound a1", "wound a4", f'draw a "{power.name}" from {deck.word}')
    words = " to advance" * gives_an_order(power.does)
    for target in ("", *(f" on {key}" for key in ("b1", "a1", "a4", "a5", "a6", "a7"))):
        try:
            assert f"plays {power.name}" in table.do(f'play a "{power.name}"{words}{target}')
        except Refused:
            continue
        assert power.name not in army(table)["hand"]
        return
    pytest.fail("it was refused on every target")


@pytest.fixture
def seats(tmp_path):
    armies = (
        Army("Swarm", cards=(card(HIVE), card(troops()))),
        Army("Guard", cards=(card(troops()),)),
    )
    setup = Setup(armies, Settings(("sealed-orders",)), players=(("north",), ("south",)))
    save = tmp_path / "game.endphase"
    create(setup, save)

    def give(name, *commands):
        journal = Journal.open(save)
        try:
            for text in commands:
                Seat(journal, name).run(parse(text))
        finally:
            journal.close()
        return journal.history

    give.save = save
    return give


def test_a_sealed_hand_is_in_nothing_that_the_other_side_can_see(seats):
    history = seats("north", "roll d6", "draw a biotoxins", "draw a")
    own = hands.names(history.seen_by("north"), history.game.sides[0])
    assert own[0] == "Biotoxins"
    seen = [
        run("show", seats.save, "--json", "--seat", "south").output,
        run("show", seats.save, "--log").output,
    ]
    seen += [run("report", seats.save, "--format", kind).output for kind in ("html", "csv", "md")]
    assert all("draws a Hive Mind card" in text for text in seen[1:2])
    for command in (
        "play a biotoxins on a2",
        "draw a",
        "discard a bio",
        "undo",
        "retract 2",
        "spend a card bio",
    ):
        with pytest.raises(Refused) as refusal:
            seats("south", command)
        seen.append(str(refusal.value))
    copy = [sealing.hidden_from(history.game.sides[1], each) for each in history.entries]
    seen += [format.encode_entry(each).decode() for each in copy]
    # One card shares its name with a field of every model, and so is always there.
    own = [name for name in own if name != "Regeneration"]
    assert not [name for name in own for text in seen if name.casefold() in text.casefold()]
    assert all(not each.dice for each in copy[1:])
    for viewer in ("south", ""):
        assert game_json(history.seen_by(viewer))["armies"][0]["hand"] is None


def test_a_played_card_is_shown_and_the_other_sides_copy_still_replays(seats):
    seats(
        "north",
        "roll d6",
        "draw a biotoxins",
        "draw a overdrive",
        "discard a over",
        "play a bio on a2",
    )
    history = seats("south", "retract 1")
    theirs = History(history.setup)
    for entry in history.entries:
        theirs.add(sealing.hidden_from(history.game.sides[1], entry))
    assert game_json(theirs.seen_by("south")) == game_json(history.seen_by("south"))
    assert game_json(theirs.game)["lasting"][0]["name"] == "Biotoxins"
    assert "overdrive" not in str(theirs.entries).casefold()


def test_a_draw_uses_up_its_die_so_that_no_later_roll_repeats_it():
    table = table_of(HIVE)
    table.do("draw a")
    assert table.history.program_dice == 1
