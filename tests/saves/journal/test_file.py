import errno
import fcntl
import os
import resource
import shutil
import subprocess
import threading
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.controller.grammar import parse
from core.errors import Refused
from core.views.json import game_json
from saves.journal import disk, format
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat, UndoesAnother
from tests.support import FIXTURES, PROGRAM, board_of, play, run, saved_commands, screen_of, setup

THREE = ["wound a1", "next", "wound a5"]


def state(save):
    return game_json(Journal.open(save).history.game)


def test_lines_are_only_ever_added(save):
    play(save, *THREE)
    before = save.read_bytes()
    play(save, "undo", "undo", "redo")
    assert save.read_bytes().startswith(before)
    assert state(save)["phase"] == "movement"


def test_a_seeded_game_is_the_same_in_one_process_or_many(save, tmp_path):
    other = shutil.copy(save, tmp_path / "other")
    commands = ["wound a1 pen 9", "undo", "wound a1 pen 9", "wound a3 pen 1", "goto end", "regen"]
    play(save, *commands)
    for command in commands:
        play(other, command)
    assert run("show", save, "--log").stdout == run("show", other, "--log").stdout


@pytest.mark.parametrize("padding", [b"", b"\0" * 4096])
def test_a_save_cut_at_any_byte_of_its_last_line_plays_on(save, padding):
    play(save, *THREE)
    whole = save.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for end in range(start + 1, len(whole)):
        save.write_bytes(whole[:end] + padding)
        assert Journal.open(save).notice
        play(save, "wound a3")
        kept = THREE if end == len(whole) - 1 else THREE[:2]
        assert saved_commands(save) == [*kept, "wound a3"]
        assert not Journal.open(save).notice
        for side_file in save.parent.glob("*.torn"):
            assert side_file.read_bytes() == whole[start:end]
            side_file.unlink()


def test_a_reader_leaves_a_torn_line_alone(save):
    save.write_bytes(torn := save.read_bytes() + b'{"number":1,"ve')
    result = run("show", save)
    assert (result.exit_code, save.read_bytes()) == (0, torn)
    assert "torn line" in result.stderr


@pytest.mark.parametrize("damage", [b"\0\0\0\0", b'{"number":2}', b"", b"\xff\xfe"])
def test_damage_in_the_middle_is_refused_and_can_be_repaired(save, damage):
    play(save, *THREE)
    lines = save.read_bytes().split(b"\n")
    lines[2:3] = [damage] if damage else []
    save.write_bytes(damaged := b"\n".join(lines))
    for command in (("show", save), ("do", save, "next")):
        result = run(*command)
        assert (result.exit_code, "line 3" in result.stderr) == (1, True)
    assert run("repair", save).exit_code == 0
    assert save.read_bytes() == damaged
    assert saved_commands(save.with_name("game-repaired.endphase")) == THREE[:1]


@pytest.mark.parametrize("damage", [b"X", b"\0" * 60])
def test_damage_that_joins_the_last_two_lines_is_not_taken_for_a_torn_one(save, damage):
    play(save, *THREE)
    data = save.read_bytes()
    place = data.rindex(b"\n", 0, -1)
    save.write_bytes(data[:place] + damage + data[place + len(damage) :])
    with pytest.raises(Refused, match="line 3 is damaged"):
        Journal.open(save)


def test_a_full_disk_refuses_the_entry_and_play_goes_on(save):
    seat = Seat(Journal.open(save))
    seat.run(parse("wound a1"))
    before, limits = save.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20, limits[1]))
    try:
        with pytest.raises(Refused, match="not saved, so not played"):
            seat.run(parse("wound a1"))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert save.read_bytes() == before
    assert game_json(seat.journal.history.game) == state(save)
    seat.run(parse("wound a3"))
    assert saved_commands(save) == ["wound a1", "wound a3"]


def test_a_read_only_save_opens_and_the_screen_shows_nothing_unsaved(save, monkeypatch):
    real_open = os.open

    def read_only(path, flags, *rest):
        # Root may write to any file, so the mode bits alone would not do.
        if flags & os.O_RDWR:
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, flags, *rest)

    monkeypatch.setattr(os, "open", read_only)
    stack, _ = board_of(save)
    stack.press("w")
    assert "Read-only" in " ".join(screen_of(stack).split())
    assert "x..." not in screen_of(stack)


def test_each_entry_and_a_new_saves_folder_are_synced(tmp_path, monkeypatch):
    synced, happened = [], threading.Event()
    monkeypatch.setattr(
        os, "fsync", lambda fd: (synced.append(os.fstat(fd).st_ino), happened.set())
    )
    save = journal.create(setup(), tmp_path / "new" / "game")
    assert {path.stat().st_ino for path in (save, save.parent, tmp_path)} <= set(synced)
    synced.clear()
    happened.clear()
    seat = Seat(Journal.open(save))
    seat.run(parse("next"))
    assert happened.wait(10), "no sync came without a close"
    seat.run(parse("next"))
    seat.journal.close()
    assert synced == [save.stat().st_ino] * 2


def test_a_failed_sync_is_reported(save, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    result = run("do", save, "next")
    assert (result.exit_code, "may not hold" in result.stderr) == (1, True)


def test_a_frozen_seat_gives_a_message_and_stops_no_reader(save):
    with save.open() as frozen:
        fcntl.flock(frozen, fcntl.LOCK_EX)
        seat = Seat(Journal.open(save, lock_wait=0.05))
        with pytest.raises(Refused, match="another seat has the save locked"):
            seat.run(parse("next"))
    assert seat.run(parse("next")).number == 1


def test_many_writers_lose_and_double_nothing(save):
    writers = [
        subprocess.Popen([*PROGRAM, "do", save, *["wound a1"] * 50], stdout=subprocess.DEVNULL)
        for _ in range(4)
    ]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert state(save)["armies"][0]["cards"][0]["models"][0]["markers"] == 200


@pytest.fixture
def seats(save):
    now = [time.time()]
    return now, *(
        Seat(Journal.open(save), name, clock=lambda: now[0]) for name in ("north", "south")
    )


def look(seat):
    seat.journal.refresh()
    seat.shown = len(seat.journal.history.entries)


@pytest.mark.parametrize("command", ["next", "goto end", "undo", "redo"])
def test_a_dashboard_that_is_behind_does_not_move_the_game(seats, command):
    now, north, south = seats
    north.run(parse("wound a1"))
    now[0] += 60
    with pytest.raises(Refused, match="north just gave 'wound a1'"):
        south.run(parse(command), guarded=True)
    assert south.run(parse("wound a1"), guarded=True).log[0].endswith("now 2 on W4")


def test_two_presses_of_next_within_two_seconds_are_one(seats):
    now, north, south = seats
    north.run(parse("next"), guarded=True)
    north.run(parse("next"), guarded=True)
    look(south)
    now[0] += 1.9
    with pytest.raises(Refused, match="north just gave 'next'"):
        south.run(parse("next"), guarded=True)
    now[0] += 0.2
    assert south.run(parse("next"), guarded=True).phase == "close-combat"
    assert north.run(parse("next")).phase == "advance-fire", "a script has neither check"


def test_two_screens_with_one_name_are_two_seats(save):
    first, second = Seat(Journal.open(save)), Seat(Journal.open(save))
    first.run(parse("wound a1"))
    look(second)
    with pytest.raises(UndoesAnother):
        second.run(parse("undo"), guarded=True)
    assert Seat(Journal.open(save)).run(parse("undo"), guarded=True), "a restart is the same seat"


SAMPLE = (FIXTURES / "format-1.endphase").read_bytes()
_EDIT = st.tuples(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 12),
    st.binary(max_size=4)
    | st.sampled_from([b"0", b"9", b"-1", b"99999", b"\n", b"null", b"b", b"1e999"]),
)


@settings(max_examples=600)
@given(st.lists(_EDIT, min_size=1, max_size=2))
def test_any_damage_gives_a_game_or_a_refusal(tmp_path, edits):
    data = SAMPLE
    for place, length, insert in edits:
        removed = length if length < 2 or length > 9 else 0
        data = data[:place] + insert + data[place + removed :]
    (save := tmp_path / "fuzzed").write_bytes(data)
    for command in (
        ("show", "--json"),
        ("show",),
        ("report", "--format", "html"),
        ("do", "undo", "next"),
    ):
        assert run(command[0], save, *command[1:]).exit_code in (0, 1)
    with suppress(Refused):
        stack, _ = board_of(save)
        assert "Turn" in screen_of(stack)


def test_a_long_sound_save_is_not_read_again_when_another_seat_writes(save, monkeypatch):
    monkeypatch.setattr(disk, "BLOCK", 1000)
    opened = Journal.open(save)
    play(save, "next")
    monkeypatch.delattr(format, "decode_header")
    opened.refresh()
    assert len(opened.history.entries) == 1


def test_a_game_with_no_path_goes_to_the_home_folder(home):
    first, second = journal.create(setup()), journal.create(setup())
    assert {first, second} == set(home.glob("game-*.endphase"))
    assert saved_commands(first) == saved_commands(second) == []


def test_undoing_anothers_entry_names_them_and_can_be_confirmed(seats):
    _, north, south = seats
    north.run(parse("wound a1"))
    look(south)
    with pytest.raises(UndoesAnother, match="north's entry: Dominatrix") as asked:
        south.run(parse("undo"), guarded=True)
    assert south.run(parse("undo"), guarded=True, undo_confirmed=asked.value.number)


def test_an_old_entry_of_another_seat_still_needs_confirming(seats):
    now, north, south = seats
    north.run(parse("wound a1"))
    look(south)
    now[0] += 60
    with pytest.raises(UndoesAnother):
        south.run(parse("undo"), guarded=True)


def test_a_seat_with_no_name_anywhere(save, monkeypatch):
    for variable in ("ENDPHASE_SEAT", "USER", "LOGNAME"):
        monkeypatch.delenv(variable, raising=False)
    assert Seat(Journal.open(save)).name == "player"


def test_an_undo_that_cannot_be_written_leaves_the_game_as_it_was(save, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    play(save, "add a Rippers 3 2 1", "wound a6")
    seat = Seat(Journal.open(save))
    for _ in range(2):
        with monkeypatch.context() as patch, pytest.raises(Refused, match="No space"):
            patch.setattr(os, "write", fail)
            seat.run(parse("undo"))
        assert game_json(seat.journal.history.game) == state(save)
        seat.run(parse("undo"))
    assert game_json(seat.journal.history.game) == state(save)


def test_an_entry_bears_the_seats_chosen_name(save):
    assert Seat(Journal.open(save), "west" * 9).run(parse("next")).seat == "west" * 9


def test_a_torn_line_is_kept_beside_the_save(save):
    save.write_bytes(save.read_bytes() + b'{"format":2,"num\0\0')
    play(save, "next")
    assert save.with_name("game.endphase.torn").read_bytes() == b'{"format":2,"num'


def test_an_entry_that_would_take_a_save_past_its_limit_is_refused(save, monkeypatch):
    play(save, "next")
    before = save.read_bytes()
    for module in ("file", "reader"):
        monkeypatch.setattr(f"saves.journal.{module}.LARGEST_SAVE", len(before) + 20)
    with pytest.raises(Refused, match="more than a save can hold"):
        play(save, "next")
    assert save.read_bytes() == before and saved_commands(save) == ["next"]
