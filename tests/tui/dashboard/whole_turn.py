"""Seeded players who enter every activation of a turn by keys, at 80x24.

They pick any detachment that may act, and not the one that is offered, so every move of the cursor
is counted.
"""

import random
from collections import defaultdict

from core.game import activations, lookup
from core.rules import classes
from saves.journal.file import Journal
from tests.support import board_of, keys_of, play, press, run
from tui.dashboard.prompts.targets import letter_of


class Players:
    def __init__(self, save, seed):
        self.stack, self.board = board_of(save)
        self.chance = random.Random(seed)
        self.keys = defaultdict(list)
        self._typed = 0

    @property
    def game(self):
        return self.board.history.game

    def type(self, script):
        self._typed += len(keys_of(script))
        return press(self.stack, script)

    def entry(self, kind, script, go_on=lambda screen: None):
        """Its keys are counted up to the last question, over any tests that come before a fight."""
        self._typed, before = 0, len(self.board.history.entries)
        go_on(self.type(script))
        while self.board.dialogue.prompt:
            assert self._typed < 20, press(self.stack, "")
            self.type("<enter>")
        made = len(self.board.history.entries) - before
        assert len(self.board.history.entries) < 400, self.board.history.entries[-1].log
        assert made, (script, press(self.stack, ""))
        self.keys[kind] += [self._typed - made + 1, *[1] * (made - 1)]

    def pick(self, side):
        """The keys that give one of that side's detachments its go."""
        waiting = activations.waiting(self.game, side)
        detachment = self.chance.choice(waiting)
        keys = "" if self.board.cursor.spot.side == side.index else "<tab>"
        keys += f"{detachment.card.number}y"
        if sum(each.card is detachment.card for each in waiting) > 1:
            keys += detachment.id[-1]
        return keys

    def target(self, side):
        cards = [
            each for each in self.game.enemy(side).cards if any(map(lookup.is_exposed, each.models))
        ]
        on_the_ground = [
            each for each in cards if classes.is_small_ground_target(each.models[0].profile)
        ]
        return self.chance.choice(on_the_ground)

    def fire(self, side):
        def finish(screen):
            is_table = self.game.settings.dice == "table"
            if "beneath" in screen:
                screen = self.type("x0" if is_table else "1<enter>")
            else:
                screen = self.type(self.chance.choice("001") if is_table else "<enter>")
            if self.board.dialogue.prompt and "how many" in screen.casefold():
                screen = self.type("<enter>")
            if "Fire anyway?" in screen:
                self.type("y")

        self.entry("volley", self.pick(side) + letter_of(self.target(side)), finish)

    def fight(self, side):
        keys, card = self.pick(side), self.target(side)
        on_foot = [each for each in card.detachments if any(map(lookup.is_exposed, each.models))]
        which = self.chance.choice(on_foot).id[-1] if len(on_foot) > 1 else ""
        self.entry("melee", f"{keys}{letter_of(card)}{which}<enter>")

    def settle(self):
        while self.board.dialogue.checklist.prompt and self.game.phase != "end":
            is_table = self.game.settings.dice == "table"
            self.entry("step", "0<enter>" if is_table else "<enter>")

    def play_the_phase(self):
        self.settle()
        while side := activations.to_act(self.game):
            if self.game.phase == "movement":
                self.entry("move", self.pick(side))
            elif self.game.phase != "close-combat":
                self.fire(side)
            elif self.game.settings.dice == "table":
                return
            else:
                side = side if activations.waiting(self.game, side) else self.game.enemy(side)
                self.fight(side)
            self.settle()

    def play_the_turn(self):
        while self.game.phase != "end":
            self.entry("next", "n")
            self.play_the_phase()


def with_orders_given(save, dice):
    """Two 3,000-point armies, at the end of their first Orders Phase."""
    run(
        "new",
        "space-marines",
        "imperial-guard",
        "--dice",
        dice,
        "--seed",
        5,
        "--save",
        save,
        "--no-play",
    )
    game, chance = Journal.open(save).history.game, random.Random(5)
    assert min(side.points for side in game.sides) >= 2900
    waiting = filter(game.lacks_an_order, game.detachments.values())
    orders = ("first-fire", "first-fire", "advance", "advance", "charge")
    play(save, *(f"order {each.id} {chance.choice(orders)}" for each in waiting), "initiative a")
    return save
