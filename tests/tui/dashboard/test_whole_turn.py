"""A whole turn of two 3,000-point armies, with every activation entered by keys."""

import pytest

from tests.tui.dashboard.whole_turn import Players, with_orders_given


@pytest.mark.parametrize("dice", ["program", "table"])
def test_nine_entries_in_ten_take_at_most_five_keys(tmp_path, dice):
    players = Players(with_orders_given(tmp_path / "game.endphase", dice), seed=5)
    players.play_the_turn()
    every = [keys for counts in players.keys.values() for keys in counts]
    print({kind: sorted(counts) for kind, counts in players.keys.items()})
    assert len(players.keys["volley"]) > 15
    assert sum(keys <= 5 for keys in every) >= 0.9 * len(every)
