"""What a mending says of itself: it is both the preview and the record in the log."""

from collections.abc import Mapping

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
    amended = [
        entry
        for number, entry in revised.items()
        if number in changes and not changes[number].is_retraction
    ]
    others = [
        entry
        for number, entry in revised.items()
        if number not in changes and (history.standing(number) or entry).events != entry.events
    ]
    if others:
        count = plural(len(others), "later entry reads", "later entries read")
        told.append(_words(f"{count} otherwise, with the same dice"))
    return told + [_reading(entry, mender) for entry in (*amended, *others)]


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


def _reading(entry: Entry, mender: Mender) -> Line:
    """A request is read by the other side before the mending is made, if it ever is."""
    words = " / ".join(entry.log)
    if entry.number in mender.revealing:
        words = "it turns a sealed order over"
    return Line(parts=(Words(words),), heading=f"Entry {entry.number}", kind="detail")


def _words(text: str) -> Line:
    return Line(parts=(Words(text),))
