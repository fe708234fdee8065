from core.views.json import game_json
from core.views.stepper import Stepper

GAME = ("wound dom", "next", "wound a5", "goto end", "regen dice 6", "next", "destroy b1", "next")


def numbers(stepper, stride, by):
    found = []
    while stepper.step(stride, by):
        found.append(stepper.entry.number if stepper.entry else 0)
    return found


def test_each_step_on_or_back_gives_the_game_as_it_stood(table):
    states = [game_json(table.game)]
    for command in GAME:
        table.do(command)
        states.append(game_json(table.game))
    stepper = Stepper(table.history)
    for place in (1, 2, 8, 3, 0, 7):
        stepper.step("entry", place - stepper.place)
        assert game_json(stepper.replay.game) == states[place]
    assert game_json(table.game) == states[-1]


def test_a_phase_or_a_turn_is_shown_as_it_ended(table):
    table.do(*GAME)
    stepper = Stepper(table.history)
    assert numbers(stepper, "phase", 1) == [1, 3, 5, 7, 8]
    assert numbers(stepper, "turn", -1) == [5, 0]


def test_it_stops_at_turning_points_and_passes_over_what_was_undone(table):
    table.do("destroy b3", "undo", *GAME, "retract 5")
    stepper = Stepper(table.history)
    assert numbers(stepper, "turning point", 1) == [9]
    assert "Shadowsword" in stepper.points_here[0].text
    assert numbers(stepper, "entry", -1) == [8, 7, 6, 4, 3, 0]
