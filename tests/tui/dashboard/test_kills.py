"""Who earned their points, on the unit card and the closing screen."""

from core.views.chronicle import Chronicle
from tests.support import between, card, model
from tui.dashboard.widgets.result import closing_lines
from tui.kit.theme import Look
from tui.unit_card.card import card_lines


def text(lines):
    return " ".join(" ".join("".join(words for words, _ in line) for line in lines).split())


def test_a_cards_kills_are_on_its_card_and_the_best_on_the_closing_screen():
    table = between([model("Sniper")], [card(model("Gaunt", 5), points=100)])
    table.do("wound b1 by a1 times 2", "wound b1", "concede b")
    sniper, gaunts = (
        text(card_lines(table.game, each, each.models, 80, Look()))
        for each in table.game.cards.values()
    )
    assert "2 kills, worth 40 points. It destroyed Gaunt (2)." in sniper and "kill" not in gaunts
    closing = text(closing_lines(Chronicle(table.history), 80, 22, Look()))
    assert "best: Sniper 2 kills, worth 40 points 1 with no known author" in closing
