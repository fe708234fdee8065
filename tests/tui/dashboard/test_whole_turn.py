"""A whole turn of two 3,000-point armies, with every activation entered by keys."""

import pytest
from msgspec.structs import replace

from tests.support import keys_of, screen_of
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


@pytest.mark.parametrize("dice", ["program", "table"])
def test_judging_entries_ahead_changes_no_die_and_no_outcome(tmp_path, dice):
    class Idling(Players):
        def type(self, script):
            for key in keys_of(script):
                self.stack.get_ready()
                screen = super().type(f"<{key}>")
            return screen

    played = []
    for kind in (Players, Idling):
        players = kind(with_orders_given(tmp_path / kind.__name__, dice), seed=5)
        players.play_the_turn()
        played.append([replace(each, time=0) for each in players.board.history.entries])
    assert played[0] == played[1]
