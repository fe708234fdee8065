"""In a club the other side agrees to a mending, and it tells nobody a sealed order."""

import json
import re

import pytest
from msgspec.structs import replace

from core.errors import Refused
from saves.journal import file as journal
from tests import every_verb
from tests.saves.club.test_rights import Evening
from tests.support import run, setup


@pytest.fixture
def evening(club, monkeypatch):
    """South's sitting down is entry 1."""
    evening = Evening(club, monkeypatch)
    evening.members["south"].join(1, 1)
    evening.do("north", "order a1 charge")
    evening.do("south", "order b1 first-fire", "order b2 advance", "wound a1")
    return evening


def all_that_is_seen_by(evening, name):
    save = evening.members[name].save(1)
    shown = [run("show", save, "--log").output, run("report", save, "--format", "csv").output]
    _header, _, entries = evening.members[name].copy_of_save(1).decode().partition("\n")
    return "".join([*shown, entries])


def test_it_waits_for_the_other_side_who_see_what_would_differ(evening):
    said = evening.do("north", "retract 5")
    assert "Dominatrix a1.1: unharmed (was 1 marker)" in said
    evening.refuses("north", "agree", "for south to agree")
    assert evening.game.models["a1.1"].condition.markers == 1
    evening.do("south", "agree")
    assert evening.game.models["a1.1"].condition.markers == 0


def test_it_lapses_with_any_entry_that_its_preview_did_not_have(evening):
    evening.do("north", "retract 5", "wound a1")
    evening.refuses("south", "agree", "nothing waits")


def test_its_undo_waits_too(evening):
    evening.do("north", "retract 5")
    evening.do("south", "agree", "undo")
    assert evening.game.models["a1.1"].condition.markers == 0
    evening.do("north", "agree")
    assert evening.game.models["a1.1"].condition.markers == 1


def test_a_passer_by_mends_nothing_and_nobody_mends_a_seat(evening):
    evening.refuses("east", "retract 5", "you are watching")
    evening.refuses("north", "retract 1", "no part of the battle")
    evening.refuses("north", "amend 5 set a players east", "who sits where")


def test_the_dice_that_were_shown_are_the_dice_that_are_agreed_to(evening):
    asked = evening.do("north", "amend 5 wound a1 pen 9 times 4")
    evening.do("south", "agree")
    assert evening.history.standing(5).log[0] in asked


def test_nobody_touches_the_enemys_sealed_order(evening):
    evening.refuses("north", "retract 3", "only its own side")
    evening.refuses("north", "amend 3 wound a5", "only its own side")
    evening.refuses("north", "amend 5 reveal b1", "only Guard's own players")
    evening.refuses("north", "amend 5 order b1 charge", "only Guard's own players")


def test_an_amended_order_stays_sealed(evening):
    evening.do("south", "amend 3 order b1 charge")
    evening.do("north", "agree")
    evening.do("south", "amend 4 order b2 charge")
    assert evening.history.seen_by("south").own_orders["b1/1"] == "charge"
    assert "charge" not in all_that_is_seen_by(evening, "east").casefold()
    # The one that north sees is north's own.
    assert all_that_is_seen_by(evening, "north").casefold().count("charge") == 1


def test_a_later_entry_turns_over_no_order_that_it_did_not(evening):
    evening.do("north", "destroy b1")
    evening.do("south", "reveal b")
    evening.refuses("north", "retract 6", "needs Shadowsword b1/1's sealed order")
    assert "first" not in evening.ask("north", "do 1 retract 6").output.replace("it first", "")


def test_a_request_does_not_tell_the_askers_order_before_it_is_agreed(evening):
    evening.do("north", "destroy b1")
    evening.do("south", "reveal b", "retract 6")
    assert "First Fire" not in all_that_is_seen_by(evening, "north")
    evening.do("north", "agree")
    assert evening.game.orders["b1/1"] == "first-fire"


def test_an_order_given_before_the_enemy_sat_down_stays_face_up(club, monkeypatch):
    evening = Evening(club, monkeypatch)
    evening.do("north", "wound a1", "order a2 charge", "set b players south")
    evening.members["south"].join(1, 1)
    evening.do("north", "retract 1")
    evening.do("south", "agree")
    assert (evening.game.orders, evening.game.sides[1].members) == ({"a2/1": "charge"}, ["south"])


def test_an_earlier_moment_shows_a_side_only_its_own_orders(evening):
    def orders(seat):
        shown = run("show", evening.members["north"].save(1), "--json", "--at", 4, "--seat", seat)
        return [
            a["cards"][0]["detachments"][0]["order"] for a in json.loads(shown.output)["armies"]
        ]

    assert (orders("north"), orders("south")) == (["charge", None], [None, "first-fire"])
    assert orders("east") == [None, None]


def test_a_conflict_does_not_name_the_enemys_secret_card(tmp_path):
    seats = every_verb.seats_at(journal.create(every_verb.set_up(), tmp_path / "game"))
    every_verb.give(seats["north"], "draw a overdrive")
    every_verb.give(seats["south"], "mode program")
    every_verb.give(seats["north"], "discard a overdrive")
    with pytest.raises(Refused, match=r"Entry 4.*can no longer be given") as refusal:
        every_verb.give(seats["south"], "amend 3 set a1 abilities none")
    assert "overdrive" not in str(refusal.value).casefold()
    with pytest.raises(Refused, match="only its own side"):
        every_verb.give(seats["south"], "amend 4")


def test_an_earlier_moment_shows_a_hand_only_to_its_side(tmp_path):
    save = journal.create(every_verb.set_up(), tmp_path / "game")
    every_verb.give(every_verb.seats_at(save)["north"], "draw a overdrive")
    shown = (run("show", save, "--json", "--at", 2, "--seat", name) for name in every_verb.PLAYERS)
    assert [json.loads(each.output)["armies"][0]["hand"] for each in shown] == [["Overdrive"], None]


def test_asking_again_gives_no_new_dice(club, monkeypatch):
    evening = Evening(club, monkeypatch)
    evening.members["north"].new_game(replace(setup(), seed=None, players=(("north",), ())))
    evening.members["south"].join(2, 1)

    def do(name, command):
        return evening.ask(name, f"do 2 {command}").output

    def faces(command):
        return re.search(r"Entry 4 now.*?rolled \[(.*?)\]", do("north", command))[1]

    for command in ("goto first-fire", "roll d6", "wound b2"):
        do("north", command)
    shots = "amend 4 afresh shoot b2 shots 20 hit 4"
    first = faces(shots)
    do("south", "decline")
    do("north", "roll d6")
    assert faces(shots) == faces(f"amend 3 shoot b2 shots 3 hit 6; {shots}") == first
    assert faces(shots.replace("20", "21")).startswith(first)
    do("south", "agree")
    assert faces(shots) != first
