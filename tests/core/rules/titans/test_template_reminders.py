"""A rule that the program applies is never also named as left to the players."""

import pytest

from core.rules.special import rows
from core.rules.titans.template_reminders import left_to_players
from saves.templates.template_file import bundled, bundled_fits
from tests.support import model
from tests.titans import against

CHARGE = "It is also -1 to hit while on Charge orders."
GLAMOUR = ("glamour of slaanesh",)


@pytest.mark.parametrize(
    ("template", "abilities", "numbers", "left"),
    [
        ("warhound-scout", (), {}, ["It is Hard to Hit while on Charge orders."]),
        ("warhound-scout", ("hard to hit on charge",), {}, []),
        ("ordinatus-mars", ("dispersion field",), {}, []),
        ("questor", (*GLAMOUR, "hard to hit on charge"), {"psychic_save": 4}, []),
        ("subjugator", GLAMOUR, {"psychic_save": 4}, [CHARGE]),
    ],
)
def test_what_the_profile_covers_is_left_out(template, abilities, numbers, left):
    assert left_to_players(bundled(template), model("Titan", 1, *abilities, **numbers)) == left


@pytest.mark.parametrize(
    ("numbers", "is_left"),
    [({}, True), ({"power_fields": 6}, True), ({"power_fields": 9}, False)],
)
def test_power_fields_are_left_to_the_players_until_they_are_rolled(numbers, is_left):
    left = left_to_players(bundled("great-gargant"), model("Gargant", **numbers))
    assert ("It starts with 6+D6 power fields." in left) == is_left


@pytest.mark.parametrize("abilities", [(), ("dispersion field",)])
def test_a_volley_either_rolls_a_dispersion_field_or_says_that_it_does_not(abilities):
    ordinatus = model("Mars", 1, *abilities, type="praetorian", template="ordinatus-mars")
    log = against(ordinatus).do("shoot a1 hits 1 tsm -1")
    assert ("Not applied" in log) == (not abilities)
    assert ("Dispersion Field" in log) == bool(abilities)


def test_each_covered_sentence_is_in_a_bundled_template():
    texts = " ".join(text for fit in bundled_fits() for text in bundled(fit.name).reminders)
    sentences = [each.words for row in rows.every() for each in row.restated if not each.done]
    assert sentences and all(sentence in texts for sentence in sentences)
