"""Players gather at a table with their own armies."""

import time

import pytest
from msgspec.structs import replace

from core.errors import Refused
from saves.armies.load import bundled
from saves.club import gathering
from saves.club.desk import Desk
from saves.club.gathering import Gatherings, TableTerms, open_table
from tests.saves.club.support import do, enrol

ORKS, SQUATS, ELDAR = map(bundled, ("orks", "squats", "eldar"))


@pytest.fixture
def people(club):
    return enrol(club, "Ann", "Bob", "Cy", "Di")


def come(member, army=None, side=None):
    ((table, _),) = Gatherings(member).open()
    table.sit(side)
    if army:
        table.bring(army)
    return table


def ready(table):
    return [each.name for each in table.view().sitters if each.is_ready]


@pytest.fixture
def pair(people):
    open_table(people[0], TableTerms(20_000))
    return come(people[0], ORKS), come(people[1], SQUATS)


def test_the_last_to_be_ready_begins_a_sealed_game_that_no_passer_by_can_join(people, pair):
    ann, bob, cy, _ = people
    for table in pair:
        assert ann.games.numbers() == []
        table.set_ready(True)
    assert (pair[0].view().game, Gatherings(cy).open(), ann.players(1)) == (1, [], ["Ann", "Bob"])
    sides = ann.history(1).game.sides
    assert [(s.name, s.members) for s in sides] == [(ORKS.name, ["Ann"]), (SQUATS.name, ["Bob"])]
    with pytest.raises(Refused, match="must name Cy first"):
        cy.join(1, 0)
    assert "order sealed" in do(bob, 1, "order b charge").log[0]
    with pytest.raises(Refused, match="has begun, as game 1"):
        pair[0].bring(ELDAR)


def test_everybody_sees_points_and_legality_and_only_a_side_sees_its_cards(people, pair):
    pair[0].set_terms(TableTerms(500))
    own = pair[1].view().sitter("Bob")
    assert (own.army, "over the limit of 500" in " ".join(own.faults)) == (SQUATS.name, True)
    for view in (pair[0].view(), Gatherings(people[2]).open()[0][1]):
        seen = view.sitter("Bob")
        assert (seen.points, seen.is_legal, seen.faults) == (SQUATS.points, False, ())
        assert not [card.name for card in SQUATS.cards if card.name in repr(view)]


@pytest.mark.parametrize(
    "change",
    [
        lambda ann, bob: bob.bring(ELDAR),
        lambda ann, bob: bob.sit(0),
        lambda ann, bob: bob.leave(),
        lambda ann, bob: ann.set_terms(TableTerms(1000)),
    ],
)
def test_nobody_stays_ready_for_a_table_that_has_changed(pair, change):
    pair[0].set_ready(True)
    change(*pair)
    assert (ready(pair[0]), pair[0].view().game) == ([], None)


def test_a_key_that_crosses_with_a_change_begins_nothing(pair):
    seen = pair[0].view()
    pair[1].bring(ELDAR)
    pair[1].set_ready(True)
    with pytest.raises(Refused, match="just changed"):
        pair[0].set_ready(True, seen)


def test_only_the_host_sets_terms_and_the_table_outlasts_its_host(people, pair):
    with pytest.raises(Refused, match="only Ann"):
        pair[1].set_terms(TableTerms())
    with pytest.raises(Refused, match="only Ann"):
        pair[1].send_away("Ann")
    open_table(people[0], TableTerms()).leave()
    assert pair[1].view().host == "Bob"
    pair[1].leave()
    assert (Gatherings(people[0]).open(), list(people[0].club.seats.iterdir())) == ([], [])


def test_a_table_that_never_starts_goes_away(people, pair, monkeypatch):
    later = time.time() + gathering.LASTS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (Gatherings(people[2]).open(), people[0].games.numbers()) == ([], [])
    with pytest.raises(Refused, match="has gone"):
        pair[0].set_ready(True)


def test_a_player_who_is_renamed_meanwhile_keeps_their_place(club, people, pair):
    Desk(club).rename("Bob", "Rob")
    for table in pair:
        table.set_ready(True)
    assert people[0].history(1).game.sides[1].members == ["Rob"]


def test_in_a_team_the_whole_army_is_ones_own_and_revealing_it_is_one_line(people, pair):
    ann, _, cy, di = people
    twin = replace(ORKS, cards=ORKS.cards[:2])
    for table in (*pair, come(cy, twin), come(di)):
        table.set_ready(True)
    do(cy, 1, "order a charge")
    game = ann.history(1).game
    assert {game.detachments[key].card.army for key in game.sealed} == {f"{ORKS.name} 2"}
    theirs = set(game.sealed)
    do(ann, 1, "order a advance", "order a1 charge")
    (line,) = do(ann, 1, "reveal a").log
    assert ("on Advance" in line, "on Charge" in line) == (True, True)
    assert set(ann.history(1).game.sealed) == theirs
    assert do(di, 1, "order b advance").log[0].startswith(f"{SQUATS.name}: order sealed")
