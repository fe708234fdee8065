"""A whole turn of two 3,000-point armies, with every activation entered by keys."""

import pytest

from tests.support import screen_of
from tests.tui.dashboard.whole_turn import Players, with_orders_given


@pytest.mark.parametrize("dice", ["program", "table"])
def test_nine_entries_in_ten_take_at_most_five_keys(tmp_path, dice):
    players = Players(with_orders_given(tmp_path / "game.endphase", dice), seed=5)
    players.play_the_turn()
    every = [keys for counts in players.keys.values() for keys in counts]
    print({kind: sorted(counts) for kind, counts in players.keys.items()})
    assert len(players.keys["volley"]) > 15
    assert sum(keys <= 5 for keys in every) >= 0.9 * len(every)


def test_rows_that_are_kept_from_entry_to_entry_are_as_if_made_afresh(tmp_path):
    class Checked(Players):
        def settle(self):
            super().settle()
            kept = screen_of(self.stack)
            self.stack.call(lambda: [each.follow(self.game, None) for each in self.board.panels])
            assert screen_of(self.stack) == kept

    Checked(with_orders_given(tmp_path / "game.endphase", "program"), seed=6).play_the_turn()
