"""What a list says of a save is what opening it would show."""

import shutil

import pytest

from core.game.history import History
from core.rules.orders import PHASES
from core.text import tidy
from saves.journal import disk, summaries
from saves.journal.file import Journal
from saves.journal.summaries import READING, TOO_NEW, UNREADABLE, Summaries
from tests.support import FIXTURES, play


def caption(save):
    found = Summaries()
    found.look_at([save])
    found.finish()
    return found.caption(save)


def replayed(save):
    game = Journal.open(save).history.game
    first, second = game.sides
    state = f"Turn {game.turn} {PHASES[game.phase].title}, {tidy(first.score)}:{tidy(second.score)}"
    return (
        f"{first.label} v {second.label}",
        state if game.winner is None else f"{state}, {'AB'[game.winner]} won",
    )


def test_a_draw_is_listed_as_one(save):
    play(save, "set target 5", "vp a 5 raid", "vp b 5 raid", "goto end", "next")
    assert caption(save).state.endswith("5:5, drawn")


@pytest.mark.parametrize("fixture", ["format-1", "format-1-paper", "format-2"])
def test_the_caption_is_right_after_every_line_without_a_replay(fixture, tmp_path, monkeypatch):
    lines = (FIXTURES / f"{fixture}.endphase").read_bytes().splitlines(keepends=True)
    save = tmp_path / "game"
    for count in range(1, len(lines) + 1):
        save.write_bytes(b"".join(lines[:count]))
        expected = replayed(save)
        with monkeypatch.context() as patch:
            if fixture != "format-2":  # Lines that are added to that fixture need no summary.
                patch.delattr(History, "add")
            assert caption(save) == expected


def test_each_new_line_carries_its_summary(tmp_path, monkeypatch):
    save = shutil.copy(FIXTURES / "format-1-paper.endphase", tmp_path / "game")
    save.write_bytes(save.read_bytes().rstrip())
    winning = ["set target 1", "vp b 50 luck", "objectives 0 0", "next"]
    for command in ["rename b Foo", *winning, "undo", "undo", "undo", "undo", "redo"]:
        play(save, command)
        expected = replayed(save)
        with monkeypatch.context() as patch:
            patch.delattr(History, "add")
            assert caption(save) == expected


def test_a_format_1_win_and_its_undoing(tmp_path):
    save = shutil.copy(FIXTURES / "format-1-paper.endphase", tmp_path / "game")
    rest = '"command":"x","turn":2,"phase":"end","log":["x"]'
    for number, verb, events in ((22, "x", '{"event":"won","side":0}'), (23, "undo", "")):
        with save.open("a") as file:
            file.write(f'{{"number":{number},"verb":"{verb}",{rest},"events":[{events}]}}\n')
        assert caption(save) == replayed(save)
        assert caption(save).state.endswith("won") == (verb == "x")


@pytest.mark.parametrize("fixture", ["format-1", "format-2", "format-3"])
def test_a_changed_save_never_gets_a_wrong_caption(fixture, tmp_path):
    whole = (FIXTURES / f"{fixture}.endphase").read_bytes()
    lines, save = whole.splitlines(keepends=True), tmp_path / "game"
    for readable in (whole[:-30], whole + b"\0" * 99, whole.replace(b'"Swarm"', b'"Horde"')):
        save.write_bytes(readable)
        assert caption(save) == replayed(save)
    too_soon = b'{"number":1,"verb":"undo","command":"x","turn":1,"phase":"end","log":["x"]}'
    for damaged in (b"".join(lines[:2] + lines[3:]), lines[0] + too_soon, b"", b"text"):
        save.write_bytes(damaged)
        assert caption(save) == UNREADABLE
    for newer in (whole + b'{"format":99}\n', whole.replace(b'"version":', b'"version":9')):
        save.write_bytes(newer)
        assert caption(save) == TOO_NEW
    save.unlink()
    assert caption(save) == UNREADABLE


def test_long_saves_are_read_between_keys_and_again_only_when_they_change(save, monkeypatch):
    second = shutil.copy(save, save.with_name("second"))
    monkeypatch.setattr(summaries, "_AT_ONCE", save.stat().st_size)
    found = Summaries()
    found.look_at([save, second])
    assert (found.caption(save), found.caption(second)) == (replayed(save), READING)
    assert not found.has_news
    assert found.work()
    found.finish()
    assert (found.has_news, found.caption(second)) == (True, replayed(second))
    play(save, "next")
    found.look_at([save])
    found.finish()
    assert found.caption(save) == replayed(save)
    found.look_at([save, second])
    assert not found.work()


def test_a_save_of_many_blocks_needs_no_replay(save, monkeypatch):
    play(save, *["vp a 1 luck"] * 3)
    monkeypatch.setattr(disk, "BLOCK", 1000)
    monkeypatch.delattr(History, "add")
    assert caption(save).state == "Turn 1 Orders, 3:0"


def test_a_save_that_is_unchanged_does_not_hide_the_next(save):
    found = Summaries()
    found.look_at([save])
    second = shutil.copy(save, save.with_name("second"))
    found.look_at([save, second])
    assert found.caption(second) == replayed(second)
