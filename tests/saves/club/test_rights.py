"""A member changes only what is theirs. One rule decides it, for `do` and for the dashboard."""

import pytest
from msgspec.structs import replace

from core.game.events import Sealed
from saves.club.member import Member
from tests.saves.club.test_club import KEY, lobby
from tests.support import press, run, screen_of, setup


class Evening:
    """North plays side A and south side B. East and west are members too."""

    def __init__(self, club, monkeypatch):
        self.club, self._monkeypatch = club, monkeypatch
        names = ("north", "south", "east", "west")
        for name, end in zip(names, "ABCD", strict=True):
            club.add_member(name, KEY + end)
        self.members = {name: Member(club, name) for name in names}
        terms = replace(setup(), players=(("north",), ()), seals_once_seated=True)
        self.members["north"].new_game(terms)

    @property
    def history(self):
        return self.members["north"].history(1)

    @property
    def game(self):
        return self.history.game

    def ask(self, name, request):
        self._monkeypatch.setenv("SSH_ORIGINAL_COMMAND", request)
        return run("club", "seat", self.club.folder, name)

    def do(self, name, *commands):
        for command in commands:
            result = self.ask(name, f"do 1 {command}")
            assert result.exit_code == 0, result.output
        return result.output

    def refuses(self, name, command, because):
        before = len(self.history.entries)
        result = self.ask(name, f"do 1 {command}")
        assert (result.exit_code, len(self.history.entries)) == (1, before)
        assert because in result.output


@pytest.fixture
def alone(club, monkeypatch):
    return Evening(club, monkeypatch)


@pytest.fixture
def evening(alone):
    alone.members["south"].join(1, 1)
    alone.do("north", "order a1 charge", "wound b1")
    return alone


@pytest.mark.parametrize(
    "command",
    ["wound a1", "concede a", "undo", "finish", "set a players east", "vp a 9 luck", "agree"],
)
def test_a_passer_by_enters_nothing(evening, command):
    evening.refuses("east", command, "only this game's players")


def test_a_late_arrival_is_told_whom_to_ask_and_is_then_admitted(evening):
    screen = press(lobby(evening.club, "east"), "j<enter>")
    assert "watching" in screen and "ask north" in screen
    evening.refuses("south", "set a players east", "only they name its players")
    evening.do("north", "set a players east")
    evening.do("east", "wound b2", "reveal a1")
    assert evening.game.orders == {"a1/1": "charge"}


def test_one_who_was_taken_off_can_neither_enter_nor_come_back_by_undo(evening):
    evening.do("north", "set a players east")
    evening.do("east", "wound b2")
    evening.do("north", "set a players without east", "order a2 advance")
    evening.refuses("east", "undo", "only this game's players")
    evening.do("north", "undo", "undo", "redo", "redo")
    assert evening.game.sides[0].players == ("north",)
    assert b"advance" not in evening.members["east"].copy_of_save(1)
    evening.refuses("south", "set b players east", "has sat on the other side")


def test_a_side_concedes_only_for_itself_and_needs_no_consent(evening):
    evening.refuses("north", "concede b", "only they concede")
    evening.do("south", "concede b")
    assert evening.game.winner == 0


def test_nobody_undoes_the_enemys_sealed_order(evening):
    evening.do("south", "undo")
    evening.refuses("south", "undo", "own players")
    evening.do("north", "undo")
    evening.refuses("south", "redo", "own players")


def test_orders_are_sealed_once_each_side_has_a_seat(alone):
    alone.do("north", "order b1 charge")
    alone.members["south"].join(1, 1)
    assert "charge" not in alone.do("north", "order a1 charge").casefold()
    assert isinstance(alone.history.entries[-1].events[0], Sealed)


def test_calling_time_waits_for_the_other_side(evening):
    assert "south can 'agree'" in evening.do("north", "finish")
    evening.refuses("north", "agree", "for south to agree to")
    evening.do("south", "decline")
    evening.refuses("south", "agree", "nothing waits")
    evening.do("north", "finish")
    assert not evening.game.ended
    evening.do("south", "agree")
    assert evening.game.ended == "time"


def test_a_request_lapses_when_the_other_side_plays_on(evening):
    evening.do("north", "finish")
    evening.do("south", "wound a5")
    evening.refuses("south", "agree", "nothing waits")


@pytest.mark.parametrize(
    "command", ["undo", "vp b 30 luck", "objectives 0 4", "revive b2.2", "set b players west"]
)
def test_the_loser_cannot_change_a_result_alone(evening, command):
    evening.do("north", "wound b2 times 4", "finish")
    evening.do("south", "agree")
    result = evening.ask("north", "league json").output
    evening.ask("south", f"do 1 {command}")
    assert evening.ask("north", "league json").output == result


def test_with_consent_a_result_changes(evening):
    evening.do("north", "vp a 1 luck", "finish")
    evening.do("south", "agree", "vp b 9 the bridge")
    assert evening.game.winner == 0
    evening.do("north", "agree")
    assert evening.game.winner == 1


def test_where_nobody_sits_opposite_those_at_the_table_act_for_both(alone):
    alone.do("north", "concede b", "undo", "finish")
    assert alone.game.ended == "time"


def test_the_other_sides_screen_asks_them(evening):
    evening.do("north", "finish")
    stack = lobby(evening.club, "south")
    assert "asks to call time" in press(stack, "j<enter>")
    press(stack, "y<enter>")
    assert evening.game.ended == "time"
    assert "time called" in screen_of(stack)


def test_a_command_for_no_game_is_refused(evening):
    result = evening.ask("north", "do 7 next")
    assert (result.exit_code, "no game 7" in result.output) == (1, True)


@pytest.mark.parametrize("command", ["set turns 1", "set target 1", "set turn 5"])
def test_a_side_that_is_ahead_cannot_shorten_the_game_alone(evening, command):
    assert "asks" not in evening.do("north", "undo", "set turns 5")
    assert "asks to shorten the game" in evening.do("north", "vp a 9 luck", command)
    assert "asks" not in evening.do("south", "set turns 6", "set target 90")


@pytest.mark.parametrize(
    "command", ["remove b6", "rename a Cheats", "set turn 9", "set a1 points 9000"]
)
def test_nor_can_the_loser_rewrite_a_finished_games_record(evening, command):
    assert "asks to change the result" in evening.do("south", "concede b", command)
