"""What a mending says of itself: it is both the preview and the record in the log."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from core.controller.mending import differences
from core.controller.mending.changes import Change, written
from core.controller.mending.mender import Mender
from core.game.events import Entry
from core.game.history import History
from core.game.log import Line, Words
from core.text import plural, quoted


def open_text(changes: Mapping[int, Change], mender: Mender) -> str:
    """The mending as a command, without any secret that an amended entry holds."""
    secret = {each.number: each for each in mender.revised if each.secret}
    return written(
        change._replace(command=replace(change.command, text=secret[number].command))
        if change.command and number in secret
        else change
        for number, change in changes.items()
    )


def lines(history: History, changes: Mapping[int, Change], mender: Mender) -> list[Line]:
    revised = {entry.number: entry for entry in mender.revised}
    made = (_of_change(history, changes[number], revised.get(number)) for number in sorted(changes))
    told = [Line(parts=tuple(map(Words, made)), kind="correction")]
    told += differences.between(history.game, mender.mended.game) or [
        _words("Models, cards and the score come out the same")
    ]
    for number in sorted(changes):
        old, new = history.standing(number), revised.get(number)
        told += _readings(number, old.log if old else (), _shown(new, mender) if new else ())
    others = [
        (old, entry)
        for number, entry in revised.items()
        if number not in changes and (old := history.standing(number))
        if old.events != entry.events and (old.log != entry.log or number in mender.revealing)
    ]
    if others:
        count = plural(len(others), "later entry reads", "later entries read")
        told.append(_words(f"{count} otherwise, with no new dice"))
    for old, entry in others:
        told += _readings(entry.number, old.log, _shown(entry, mender))
    return told


def _of_change(history: History, change: Change, new: Entry | None) -> str:
    old = history.reading(history.entries[change.number - 1])
    if change.is_retraction:
        fate = "is retracted" + (", but for its jump ahead" if new else "")
    elif change.command and new and new.command != old.command:
        fate = f"is now {quoted(new.command)}"
    elif old.number in history.retracted:
        fate = "is put back"
    elif change.is_afresh:
        fate = "has new dice"
    else:
        fate = "has more dice" if new and new.dice != old.dice else "is given again"
    return f"entry {old.number}, {quoted(old.command)}, {fate}"


def _shown(entry: Entry, mender: Mender) -> Sequence[str]:
    """A request is read by the other side before the mending is made, if it ever is."""
    return ("it turns a sealed order over",) if entry.number in mender.revealing else entry.log


def _readings(number: int, old: Sequence[str], new: Sequence[str]) -> Iterator[Line]:
    """Only those lines of the entry that differ, each as it was and as it is now."""
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag == "equal":
            continue
        was, now = ("was", "now") if tag == "replace" else ("no longer has", "now has")
        for when, texts in ((was, old[start:end]), (now, new[new_start:new_end])):
            heading = f"Entry {number} {when}"
            yield from (
                Line(parts=(Words(text),), heading=heading, kind="detail") for text in texts
            )


def _words(text: str) -> Line:
    return Line(parts=(Words(text),))
