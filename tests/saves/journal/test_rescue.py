"""Copies that rescue a game, and the repair of a damaged save."""

import errno
import os
import shutil

import pytest

from core.controller.grammar import parse
from core.errors import Refused
from core.views.json import game_json
from saves import files
from saves.journal import disk
from saves.journal import file as journal
from saves.journal.errors import Disturbed
from saves.journal.file import Journal
from saves.journal.seat import Seat, UndoesAnother
from tests.support import FIXTURES, play, run, saved_commands, setup

SHOWN = ["wound a1", "next"]


@pytest.fixture
def save(tmp_path):
    return journal.create(setup(), tmp_path / "games" / "game.endphase")


@pytest.fixture
def seat(save):
    seat = Seat(Journal.open(save))
    for command in SHOWN:
        seat.run(parse(command))
    seat.journal.close()  # This waits for the disk, and the journal can still be used.
    return seat


@pytest.fixture
def small_blocks(monkeypatch):
    """This makes a short game behave as one that is far longer than a block."""
    monkeypatch.setattr(disk, "BLOCK", 100)


def rescues(save):
    return sorted(save.parent.parent.rglob("*-rescue*"))


def another_game(save):
    other = journal.create(setup(), save.parent / "other")
    play(other, "wound a3", "vp a 1 for a reason that makes this line the longer one", "next")
    data = other.read_bytes()
    other.unlink()
    return data


def overwrite(save):
    save.write_bytes(another_game(save))


def rename_over(save):
    files.replace_file(save, another_game(save))


def delete_and_create(save):
    data = another_game(save)
    save.unlink()
    save.write_bytes(data)


def edit_the_middle(save):
    before, changed = save.stat(), save.stat().st_ctime_ns
    data = save.read_bytes().replace(b"Dominatrix", b"Dominatrax", 1)
    while save.stat().st_ctime_ns == changed:  # The file clock may tick slowly.
        save.write_bytes(data)
        os.utime(save, ns=(before.st_atime_ns, before.st_mtime_ns))


def cut_back(save):
    os.truncate(save, save.read_bytes().rindex(b"\n", 0, -1) + 1)


def cut_mid_line(save):
    os.truncate(save, save.stat().st_size - 20)


def empty(save):
    save.write_bytes(b"")


def foreign(save):
    save.write_text("A shopping list\n" * 1000)


def too_new(save):
    save.write_text('{"endphase":"save","version":99}\n')


def delete(save):
    save.unlink()


def delete_folder(save):
    shutil.rmtree(save.parent)


def make_a_folder(save):
    save.unlink()
    save.mkdir()


def make_a_loop(save):
    save.unlink()
    save.symlink_to(save)


def contents(save):
    return save.read_bytes() if os.path.isfile(save) else None


@pytest.mark.parametrize("noticed_by", ["refresh", "entry", "judging", "close"])
@pytest.mark.parametrize(
    "mishap",
    [
        *(overwrite, rename_over, delete_and_create, edit_the_middle, cut_back, cut_mid_line),
        *(empty, foreign, too_new, delete, delete_folder, make_a_folder, make_a_loop),
    ],
)
def test_the_game_is_rescued_once_and_the_file_is_left_alone(
    small_blocks, save, seat, mishap, noticed_by
):
    opened, left = seat.journal, []
    shown = game_json(opened.history.game)

    def happen():
        mishap(save)
        left.append(contents(save))
        assert opened.changed()
        return seat.preview(parse("wound a3"), None)

    actions = {
        "refresh": opened.refresh,
        "entry": lambda: seat.run(parse("wound a3")),
        "judging": lambda: opened.append(happen),
        "close": opened.close,
    }
    if noticed_by != "judging":
        happen()
    with pytest.raises(Disturbed) as told:
        actions[noticed_by]()
    assert not opened.changed()
    opened.refresh()
    opened.close()
    (rescue,) = rescues(save)
    assert f"endphase play {rescue}" in str(told.value)
    assert ("not entered" in str(told.value)) == (noticed_by in ("entry", "judging"))
    assert ("deleted" in str(told.value)) == (mishap in (delete, delete_folder))
    assert ("upgrade Endphase" in str(told.value)) == (mishap is too_new)
    assert rescue.parent == (files.home() if mishap is delete_folder else save.parent)
    assert saved_commands(rescue) == SHOWN
    assert game_json(Journal.open(rescue).history.game) == shown
    assert [contents(save)] == left


def test_play_goes_on_in_the_new_game_and_a_second_loss_has_its_own_rescue(save, seat):
    overwrite(save)
    with pytest.raises(Disturbed):
        seat.journal.refresh()
    seat.run(parse("wound a5"))
    second = saved_commands(save)
    assert (second[0], second[3:]) == ("wound a3", ["wound a5"])
    empty(save)
    with pytest.raises(Disturbed, match="game-rescue-2"):
        seat.journal.refresh()
    assert list(map(saved_commands, rescues(save))) == [second, SHOWN]


def test_entries_of_the_new_game_are_not_taken_for_ones_own(save, seat):
    other = journal.create(setup(), save.with_name("other"))
    play(other, "wound a3")
    other.replace(save)
    with pytest.raises(Disturbed):
        seat.journal.refresh()
    with pytest.raises(UndoesAnother):
        seat.run(parse("undo"), guarded=True)


@pytest.mark.parametrize("how", ["renamed over", "in place", "new line ends"])
def test_a_copy_that_holds_every_entry_is_no_loss(save, seat, how):
    history = seat.journal.history
    copy = shutil.copy(save, save.with_name("copy"))
    play(copy, "wound a3")
    if how == "renamed over":
        copy.replace(save)
    else:
        save.write_bytes(copy.read_bytes().replace(b"\n", b"\n" if how == "in place" else b"\r\n"))
    seat.run(parse("wound a5"))
    seat.journal.close()
    assert seat.journal.history is history
    assert [entry.command for entry in history.entries] == [*SHOWN, "wound a3", "wound a5"]
    assert saved_commands(save) == [*SHOWN, "wound a3", "wound a5"]
    assert not rescues(save)


def test_a_slow_copy_is_never_written_into(save, seat):
    data = another_game(save)
    with save.open("wb", buffering=0) as copy:
        for end in (0, 100, len(data) - 400, len(data) - 10):
            copy.write(data[copy.tell() : end])
            for _ in range(2):
                with pytest.raises(Refused, match="not entered"):
                    seat.run(parse("wound a5"))
        copy.write(data[copy.tell() :])
    assert save.read_bytes() == data
    assert seat.run(parse("wound a5")).number == 4
    assert list(map(saved_commands, rescues(save))) == [SHOWN]
    with save.open("ab") as killed_writer:
        killed_writer.write(b'{"format":2,"num')
    assert seat.run(parse("wound a5")).number == 5


@pytest.mark.parametrize("mishap", [delete, delete_folder])
def test_the_next_entry_writes_a_deleted_save_again_for_every_seat(save, seat, mishap):
    other = Seat(Journal.open(save))
    mishap(save)
    for each in (seat, other):
        with pytest.raises(Disturbed, match="next entry writes it again"):
            each.journal.refresh()
    assert not save.exists()
    seat.run(parse("wound a3"))
    other.run(parse("wound a5"))
    assert saved_commands(save) == [*SHOWN, "wound a3", "wound a5"]
    assert len(rescues(save)) == 1


def test_a_seat_that_was_behind_needs_no_rescue_of_its_own(save, seat):
    behind = Journal.open(save)
    seat.run(parse("wound a3"))
    empty(save)
    for opened in (seat.journal, behind):
        with pytest.raises(Disturbed):
            opened.refresh()
    assert list(map(saved_commands, rescues(save))) == [[*SHOWN, "wound a3"]]


def test_a_format_1_game_is_rescued_with_its_target(save):
    shutil.copy(FIXTURES / "format-1-paper.endphase", save)
    opened = Journal.open(save)
    delete(save)
    with pytest.raises(Disturbed):
        opened.refresh()
    assert game_json(Journal.open(*rescues(save)).history.game) == game_json(opened.history.game)


@pytest.mark.parametrize("mishap", [overwrite, delete])
def test_with_nowhere_to_write_the_screen_keeps_the_game_and_tries_again(
    save, seat, home, monkeypatch, mishap
):
    mishap(save)
    left, real_open, unwritable = contents(save), os.open, [save.parent, home]

    def guarded_open(path, flags, *rest):
        if flags & os.O_CREAT and path.parent in unwritable:
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, flags, *rest)

    monkeypatch.setattr(os, "open", guarded_open)
    for _ in range(2):
        with pytest.raises(Disturbed, match=r"no rescue save.*Read-only"):
            seat.run(parse("wound a3"))
    assert not seat.journal.changed()
    unwritable.remove(home)
    with pytest.raises(Disturbed, match="is in a rescue save"):
        seat.journal.close()
    assert saved_commands(home / "game-rescue.endphase") == SHOWN
    assert contents(save) == left


def test_a_key_reads_only_the_end_of_a_long_game(small_blocks, save, seat, monkeypatch):
    other, real_pread, sizes = Seat(Journal.open(save)), os.pread, []

    def pread(descriptor, size, offset):
        sizes.append(size)
        return real_pread(descriptor, size, offset)

    monkeypatch.setattr(os, "pread", pread)
    for each in (seat, seat, other, other, seat):
        sizes.clear()
        each.run(parse("vp a 1 luck"))
        assert sum(sizes) < 1500 < save.stat().st_size / 2
    assert seat.journal.changed(), "the whole file is compared between keys"
    seat.journal.refresh()
    assert not seat.journal.changed()


def test_an_early_edit_behind_another_seats_entry_is_found_between_keys(small_blocks, save, seat):
    play(save, "wound a3")
    edit_the_middle(save)
    seat.run(parse("wound a5"))
    with pytest.raises(Disturbed):
        seat.journal.refresh()
    assert saved_commands(*rescues(save)) == [*SHOWN, "wound a3", "wound a5"]


def test_closing_does_not_trust_a_file_clock_that_stood_still(
    small_blocks, save, seat, monkeypatch
):
    stopped = disk.fingerprint(save)
    edit_the_middle(save)
    monkeypatch.setattr(disk, "fingerprint", lambda _: stopped)
    with pytest.raises(Disturbed):
        seat.journal.close()


def test_a_file_that_is_only_touched_takes_the_entry(save, seat):
    def judge():
        os.utime(save, (1, 1))
        return seat.preview(parse("wound a3"), None)

    assert seat.journal.append(judge).number == 3


def test_do_stops_and_names_the_rescue(save, monkeypatch):
    def commands():
        yield "wound a1"
        overwrite(save)
        yield "wound a5"

    monkeypatch.setattr("tui.cli.games._standard_input", commands)
    result = run("do", save)
    assert (result.exit_code, "game-rescue.endphase" in result.stderr) == (1, True)
    assert saved_commands(*rescues(save)) == ["wound a1"]
    assert "wound a5" not in saved_commands(save)


def test_a_copy_that_lands_just_after_an_entry_is_noticed(save, seat, monkeypatch):
    seat.run(parse("wound a3"))
    assert not seat.journal.changed()
    data, real_write = another_game(save), files.write_all

    def write_and_be_overwritten(descriptor, line):
        real_write(descriptor, line)
        save.write_bytes(data)

    with monkeypatch.context() as patch:
        patch.setattr(files, "write_all", write_and_be_overwritten)
        seat.run(parse("wound a5"))
    assert seat.journal.changed()
    with pytest.raises(Disturbed, match="overwritten or replaced"):
        seat.journal.refresh()
    assert saved_commands(*rescues(save)) == [*SHOWN, "wound a3", "wound a5"]


def test_a_folder_with_the_rescues_name_is_passed_over(save, seat):
    save.with_name("game-rescue.endphase").mkdir()
    delete(save)
    with pytest.raises(Disturbed):
        seat.journal.refresh()
    assert saved_commands(save.with_name("game-rescue-2.endphase")) == SHOWN


def test_damage_after_the_entries_shown_is_no_loss(save, seat):
    with save.open("a") as file:
        file.write("rubbish\nmore\n")
    with pytest.raises(Refused, match="line 4 is damaged"):
        seat.journal.refresh()
    seat.journal.close()
    assert not rescues(save)


def test_the_copy_goes_to_the_named_file_and_ends_its_last_line(save, tmp_path):
    play(save, "next")
    whole = save.read_bytes()
    save.write_bytes(whole[:-1])
    result = run("repair", save, tmp_path / "mended")
    assert "Nothing is lost" in result.stdout
    assert (tmp_path / "mended").read_bytes() == whole


def test_the_fault_is_named(save):
    save.write_bytes(save.read_bytes() + b'{"number":"one"}\n')
    assert f"{save}: line 2 is damaged (Expected `int`" in run("repair", save).stdout


def test_a_missing_save(tmp_path):
    assert "nowhere: No such file" in run("repair", tmp_path / "nowhere").stderr
