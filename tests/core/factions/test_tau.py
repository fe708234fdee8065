"""The Tau's rules, with the numbers of their catalogue."""

import pytest

from core.army.model import Rule
from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from core.rules.shooting import shields_up
from core.rules.special.standing import rules_of
from saves.armies.battlescribe.profiles import with_grants
from saves.armies.battlescribe.rules import from_prose
from tests.support import between, model


def test_deflector_shields_save_on_three_and_each_failure_costs_one():
    rules = (Rule("Tau Deflector Shields"), *from_prose("Two Deflector Shields."))
    ship = with_grants(model("Ship", type="vehicle", wounds=9, rules=rules), rules)
    assert [each.status for each in rules_of(ship)] == ["applied", "applied"]
    table = between([ship], [model("Foe")], "first-fire")

    def after(command):
        assert "Not applied" not in table.do(command)
        condition = table.game.models["a1.1"].condition
        return condition.markers, shields_up(ship, condition)

    assert after("shoot a1 hits 2 tsm -4 dice 2 3") == (1, 1)
    assert after("shoot a1 hits 1 tsm 0 dice 2") == (2, 1)
    assert after("shoot a1 hits 1 ethereal dice 4") == (2, 1)
    # With one shield left, two hits both land unless the first is deflected.
    odds = finish(forecast(table.game, read_question("a1 hits 2 tsm -1")))
    assert dict(odds.bars)["4 markers"] == pytest.approx(1 / 3)
    assert after("shoot a1 hits 2 tsm -1 dice 1 6") == (4, 0)
    assert "shields" not in table.do("goto end")
