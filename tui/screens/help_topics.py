"""Passages of help: how they are set at a width, and how they are searched."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rich.cells import cell_len

from core.army.abilities import words_of
from tui.kit.lines import Line, fill, plain, wrap

_WIDEST = 110  # A longer line is hard to follow back to the margin.


class Passage(NamedTuple):
    label: str
    text: str
    also: str = ""  # A search finds it by these words too.
    tone: str = "bold"


class Topic:
    def __init__(self, name: str, gather: Callable[[], list[Passage]], column: int) -> None:
        self.name, self._gather = name, gather
        # The text starts here. A label that is too long stands on a line of its own.
        self.column = column

    @cached_property
    def passages(self) -> list[Passage]:
        return self._gather()

    def with_only(self, passages: list[Passage]) -> "Topic":
        return Topic(self.name, lambda: passages, self.column)


def heading(title: str) -> Passage:
    return Passage(title, "", tone="good")


def passages_of(table: str) -> list[Passage]:
    """A label has the first five columns, and a line that is set in goes on from the last."""
    found = []
    for line in re.sub(r"\n +", " ", table).splitlines():
        label, text = (line[:5].strip(), line[6:]) if line[5:6] == " " else ("", line)
        also = ""
        if numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", label):
            cited = range(int(numbers[1]), int(numbers[2] or numbers[1]) + 1)
            also = " ".join(["wound rules", *map(str, cited)])
        found.append(Passage(label, text, also))
    return found


def set_out(topic: Topic, width: int) -> list[Line]:
    width, lines = min(width, _WIDEST) - 1, list[Line]()
    for label, text, _, tone in topic.passages:
        column = topic.column if label else 0
        rows = wrap(text, width - column) if text or not label else []
        if label and rows and cell_len(label) < column:
            lines.append(((f" {fill(label, column)}", tone), (rows.pop(0), "")))
        elif label:
            lines += [plain(f" {part}", tone) for part in wrap(label, width, "  ")]
        lines += [plain(f" {' ' * column}{row}") for row in rows]
    return lines


def search(topics: list[Topic], query: str) -> list[Topic]:
    """What a label names comes before what a text only mentions."""
    found: list[tuple[int, Topic]] = []
    for topic in topics:
        ranked = [(rank, each) for each in topic.passages if (rank := _rank(each, query.strip()))]
        ranked.sort(key=lambda pair: pair[0])
        if ranked:
            found.append((ranked[0][0], topic.with_only([each for _, each in ranked])))
    return [topic for _, topic in sorted(found, key=lambda pair: pair[0])]


def _rank(passage: Passage, query: str) -> int:
    """The best is 1, and 0 is no match."""
    label, text, also, _ = passage
    if passage == heading(label):
        return 0
    if query in (*label.split(), *also.split()):
        return 1
    # One character is a key or a mark, and nearly every text has the letter somewhere.
    words = words_of(query).split() if len(query) > 1 else []
    for rank, among in ((2, f"{label} {also}"), (3, f"{label} {also} {text}")):
        spelt = f" {words_of(among)}"
        if words and all(f" {word}" in spelt for word in words):
            return rank
    return 3 if len(query) > 1 and query.casefold() in f"{label} {text}".casefold() else 0
