"""What a mending says of itself: it is both the preview and the record in the log."""

from collections.abc import Iterator, Mapping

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
    told: list[Line] = []
    for number in sorted(changes):
        old = history.reading(history.entries[number - 1])
        told += _of_change(old, changes[number], revised.get(number), mender)
    told += differences.between(history.game, mender.mended.game) or [
        _words("Models, cards and the score come out the same")
    ]
    others = [
        entry
        for number, entry in revised.items()
        if number not in changes and (history.standing(number) or entry).events != entry.events
    ]
    if others:
        count = plural(len(others), "later entry reads", "later entries read")
        told.append(_words(f"{count} otherwise, with the same dice"))
    return told + [_reading(entry, mender) for entry in others]


def _of_change(old: Entry, change: Change, new: Entry | None, mender: Mender) -> Iterator[Line]:
    words = f"entry {old.number}, {quoted(old.command)},"
    if change.is_retraction:
        words += " is retracted" + (", but for its jump ahead" if new else "")
    elif new and new.command != old.command:
        words += f" is now {quoted(new.command)}"
    else:
        words += " is judged again"
    yield Line(parts=(Words(words),), kind="correction")
    if new and not change.is_retraction:
        yield _reading(new, mender)


def _reading(entry: Entry, mender: Mender) -> Line:
    """A request is read by the other side before the mending is made, if it ever is."""
    words = " / ".join(entry.log)
    if entry.number in mender.revealing:
        words = "it turns a sealed order over"
    return Line(parts=(Words(words),), heading=f"Entry {entry.number}", kind="detail")


def _words(text: str) -> Line:
    return Line(parts=(Words(text),))
