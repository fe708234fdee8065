import pytest

from tests.support import Table

ADDED = ("add a Alphas 5 3 2", "add a Betas 5 3 2")
BUILT = ("build standard named Mill", "build standard named Church")


def added(table):
    cards = table.game.sides[0].cards[len(Table().game.sides[0].cards) :]
    return {card.details.name: (card.id, card.lost) for card in cards}


def built(table):
    return {each.id: each.name for each in table.game.structures.values()}


def test_a_retracted_cards_losses_go_to_no_other(table):
    table.do(*ADDED)
    (alphas, _), (betas, _) = added(table).values()
    table.do(f"wound {alphas} times 3", f"wound {betas}")
    table.refuses("retract 1", f"1 later entry.*Entry 3.*no card {alphas}")
    table.do("retract 1 3")
    assert added(table) == {"Betas": (betas, 1)}
    table.do("amend 1; amend 3")
    assert added(table) == {"Alphas": (alphas, 3), "Betas": (betas, 1)}


def test_a_retracted_cards_number_waits_for_it(table):
    table.do(ADDED[0])
    ((alphas, _),) = added(table).values()
    table.do(f"wound {alphas}", "retract 1 2", ADDED[1], "amend 1; amend 2")
    assert (added(table)["Alphas"], added(table)["Betas"][1]) == ((alphas, 1), 0)


def test_a_card_that_is_put_in_earlier_takes_a_new_number(table):
    table.do("wound dom", ADDED[1])
    ((betas, _),) = added(table).values()
    table.do(f"wound {betas}", f"amend 1 {ADDED[0]}", "add a Gammas 5 3 2")
    assert added(table)["Betas"] == (betas, 1)
    assert len({key for key, _ in added(table).values()}) == 3


def test_structures_keep_their_ids(table):
    table.do(*BUILT, "destroy s1")
    table.refuses("retract 1", "Entry 3.*no structure s1")
    table.do("amend 1 build standard count 2 named Mill")
    assert built(table) == {"s1": "Mill", "s3": "Mill", "s2": "Church"}
    table.do("retract 1 3")
    assert built(table) == {"s2": "Church"}


@pytest.mark.parametrize(
    "commands",
    [
        ("add a Alpha 5 3 2", "add a Alphabets 5 3 2", "wound alpha"),
        ("add a Alpha 5 3 2", "add a Alphabets 5 3 2", "wound b2 by alpha"),
    ],
)
def test_a_name_does_not_pass_to_another_that_begins_with_it(table, commands):
    table.do(*commands)
    table.refuses("retract 1", "Entry 3.*'alpha' meant Alpha .* would now mean Alphabets")


def notes(table):
    return [note.text for note in table.game.models["a1.1"].notes]


def test_a_struck_note_stays_the_one_that_was_struck(table):
    table.do("note dom limps", "note dom blind", "note dom deaf", "unnote dom 2", "retract 1")
    assert notes(table) == ["deaf"]
    table.do("amend 1")
    assert notes(table) == ["limps", "deaf"]
    table.do("amend 2 note dom dazzled")
    assert notes(table) == ["limps", "deaf"]
    table.refuses("retract 2", "Entry 4.*no longer has the note 'dazzled'")
