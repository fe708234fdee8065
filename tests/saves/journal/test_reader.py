"""Saves that are padded, or longer than one block."""

import tracemalloc

import pytest

from core.errors import Refused
from saves.journal import disk, reader
from saves.journal.file import Journal
from tests.support import play, saved_commands

THREE = ["wound a1", "next", "wound a5"]


@pytest.mark.parametrize("padding", [b"\n", b" ", b"\0", b"\r\n", b" \t\0\n\r"])
@pytest.mark.parametrize("place", ["end", "between lines", "before a newline"])
def test_padding_takes_no_memory_and_play_goes_on(save, padding, place):
    play(save, *THREE)
    data = save.read_bytes()
    newline = data.rindex(b"\n", 0, -1)
    at = {"end": len(data), "between lines": newline + 1, "before a newline": newline}[place]
    save.write_bytes(data[:at] + padding * (4_000_000 // len(padding)) + data[at:])
    tracemalloc.start()
    try:
        opened = Journal.open(save)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1_500_000
    assert bool(opened.notice) == (place == "end" and b"\0" in padding)
    play(save, "wound a3")
    assert saved_commands(save) == [*THREE, "wound a3"]
    assert not list(save.parent.glob("*.torn"))


@pytest.mark.parametrize("block", [7, 300])
def test_lines_may_cross_blocks_anywhere(save, monkeypatch, block):
    play(save, *THREE)
    whole = save.read_bytes().replace(b"\n", b"\r\n\r\n")
    save.write_bytes(whole + b'{"format":2,"num')
    monkeypatch.setattr(disk, "BLOCK", block)
    assert "torn line" in Journal.open(save).notice
    assert len(saved_commands(save)) == 3
    play(save, "next")
    assert len(saved_commands(save)) == 4
    assert not list(save.parent.glob("*rescue*"))


def test_damage_is_numbered_by_its_line_in_the_file(save):
    play(save, *THREE)
    header, first, second, third = save.read_bytes().splitlines(keepends=True)
    save.write_bytes(
        header + b"\n" * 200_000 + first + b"\n" * 200_000 + second[:50] + b"\n" + third
    )
    with pytest.raises(Refused, match="line 400003 is damaged"):
        Journal.open(save)


def test_a_torn_line_after_a_hole_is_damage(save):
    save.write_bytes(save.read_bytes() + b'\0\0\0\n{"format":2,"num')
    with pytest.raises(Refused, match="line 2 is damaged"):
        Journal.open(save)


def test_a_missing_model_is_named(save):
    play(save, "wound a1")
    save.write_bytes(save.read_bytes().replace(b'"model":"a1.1"', b'"model":"a9.9"'))
    with pytest.raises(Refused, match=r"no 'a9\.9' in this game"):
        Journal.open(save)


def test_an_empty_file_and_a_vast_one_are_not_saves(save, monkeypatch):
    monkeypatch.setattr(reader, "LARGEST_SAVE", save.stat().st_size)
    Journal.open(save)
    for data in (save.read_bytes() + b"\n", b"", b"\n\n"):
        save.write_bytes(data)
        with pytest.raises(Refused, match="not an Endphase save"):
            Journal.open(save)


@pytest.mark.parametrize("ending", [b"\0\0\0", b"\0\0\0\n"])
def test_zeros_in_place_of_the_last_newline_are_reported_and_cut_off(save, ending):
    play(save, "next")
    whole = save.read_bytes()
    save.write_bytes(whole[:-1] + ending)
    assert f"({len(ending)} bytes)" in Journal.open(save).notice
    play(save, "next")
    assert save.read_bytes().startswith(whole + b"{")
