from saves import files
from saves.club.folder import Club
from saves.journal import file as journal
from tests import every_verb
from tests.saves.club.sshd import ME
from tests.saves.club.test_club import lobby
from tests.saves.club.test_rights import Evening
from tests.support import play, press, screen_of
from tests.tui.running import Running, board_of
from tui.kit.theme import ASCII
from tui.screens.start import StartScreen

GAME = ("wound dom", "goto first-fire", "destroy b1", "goto end", "regen dice 6", "next")


def keys(stack, *names):
    for name in names:
        stack.press(name)
    return screen_of(stack)


def test_the_panels_are_as_they_stood_and_nothing_is_entered(save):
    play(save, *GAME)
    before = save.read_bytes()
    stack, _ = board_of(save)
    assert "0 of 6" in keys(stack, ">")
    assert "x..." in keys(stack, ">")
    assert "DESTROYED" in keys(stack, "]")
    assert "DESTROYED" not in keys(stack, "left")
    assert "5 of 6" in keys(stack, "}")
    assert "does nothing here" in keys(stack, "w")
    assert "Turn 2" in keys(stack, "q")
    assert save.read_bytes() == before


def test_turning_points_are_marked_and_told(save):
    play(save, *GAME)
    stack, _ = board_of(save)
    assert "*" in next(line for line in keys(stack, "<").splitlines() if "6 of 6" in line)
    shown = keys(stack, "p")
    assert ("* Shadowsword fell" in shown, "* Swarm took the lead" in shown) == (True, True)
    assert "no turning point comes before" in keys(stack, "p")


def test_the_entry_that_is_shown_can_be_mended(save):
    play(save, *GAME)
    assert "Entry 3, by south: destroy b1" in keys(board_of(save)[0], "<", "p", "Y")
    assert "only a player" in keys(board_of(save, watching=True)[0], "<", "Y")


def test_it_opens_from_the_start_screen(save):
    files.remember(save)
    stack = Running(StartScreen())
    assert "no entries to step through" in press(stack, "r")
    play(save, *GAME)
    assert "6 of 6" in press(stack, "rG")
    assert "New game" in press(stack, "q")


def test_from_the_lobby_a_member_sees_only_their_own_sealed_orders(tmp_path, monkeypatch):
    club = Club.create(tmp_path / "club", ME)
    evening = Evening(club, monkeypatch)
    evening.members["south"].join(1, 1)
    evening.do("north", "order a1 charge")
    for name, order in (("north", "ch"), ("south", "##"), ("east", "##")):
        evening.members[name].leave_table()
        assert f"1 {order}  Dominatrix" in press(lobby(club, name), "jrG")


def test_every_verbs_entry_is_drawn_on_the_way_out_and_back(tmp_path):
    save = journal.create(every_verb.set_up(), tmp_path / "game")
    seats = every_verb.seats_at(save)
    for name, command in every_verb.GAME:
        every_verb.give(seats[name], command)
    stack, _ = board_of(save, look=ASCII, name="north")
    first = keys(stack, ">")
    there = [keys(stack, ">") for _ in range(stack.pages[-1].stepper.last)]
    back = [keys(stack, "<") for _ in there]
    assert back == [*there[-2::-1], first]
    assert screen_of(stack, 40, 12).isascii()
