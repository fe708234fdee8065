"""The order of a unit card."""

from core.army.model import Rule
from tests.support import between, model
from tui.kit.theme import ASCII
from tui.unit_card.card import card_lines


def test_what_the_players_must_apply_comes_before_pages_of_applied_rules():
    rules = (
        Rule("Terror", "It is dreadful. " * 90),
        Rule("Far Sight", "It gains +1 to hit on its rolls."),
    )
    game = between([model("Seer", 1, "terror", rules=rules)], [model("Grunt")]).game
    card = game.sides[0].cards[0]
    lines = card_lines(game, card, card.models, 80, ASCII)
    first_page = "\n".join("".join(text for text, _ in line) for line in lines[:16])
    assert "in full below: Terror; Far Sight" in first_page
    assert first_page.index("CAF") < first_page.index("It gains +1") < first_page.index("dreadful")
