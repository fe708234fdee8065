from types import SimpleNamespace

import pytest

from tui.dashboard.whose_go import yet_to_act_line


def lone_detachments(*names):
    return [
        SimpleNamespace(
            who=SimpleNamespace(name=name), card=SimpleNamespace(id=f"a{number}", detachments=[])
        )
        for number, name in enumerate(names, 1)
    ]


@pytest.mark.parametrize("first", ["Angron Primarch", "Angron, Primarch"])
@pytest.mark.parametrize(("width", "ending"), [(40, "a1 +3"), (52, "Berserkers a2 +2")])
def test_those_who_do_not_fit_are_counted_whatever_the_names_hold(first, width, ending):
    waiting = lone_detachments(first, "Berserkers", "Juggernauts", "Bloodletters")
    assert yet_to_act_line(waiting, width, None)[1][0].endswith(ending)
