"""What a line asks that its card should have, or should not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.text import clean
from saves.armies.typed_list import qualifiers, shapes

_BETWEEN_REQUESTS = re.compile(r"[,;]|\s\+\s|\s(?:&|and)\s(?!phoenix)|\s(?:with|w/)\s", re.I)


class Request(NamedTuple):
    """Something that a line names as part of a card: a weapon, another option, or its models."""

    name: str
    copies: int = 1
    cost: float | None = None
    is_counted: bool = False
    refusal: str = ""  # These words, such as 'without Chain Fist', say that it is not wanted.


def requests_in(text: str) -> list[Request]:
    """Reads 'Volcano Cannon (100), 2x Gatling Blaster & Chain Fist'."""
    refused = [
        _request(piece)._replace(refusal=found[0].strip(shapes.ENDS))
        for found in qualifiers.REFUSAL.finditer(text)
        for piece in _pieces((found["many"] or found["one"]).replace(" or ", ", "))
    ]
    wanted = map(_request, _pieces(qualifiers.REFUSAL.sub("", text).strip()))
    return [request for request in (*wanted, *refused) if request.name]


def _pieces(text: str) -> Iterator[str]:
    if (first := shapes.BRACKETS.match(text)) or text.startswith("("):
        end = first.end() if first else text.rfind(")") + 1 or len(text) + 1
        if not re.search(r"\bhull\b", text[:end], re.IGNORECASE):
            yield from _pieces(text[1 : end - 1].strip())
        text = f" {text[end:]}"
    start = 0
    for mark in _BETWEEN_REQUESTS.finditer(shapes.masked(text)):
        yield text[start : mark.start()]
        start = mark.end()
    yield text[start:]


def _request(text: str) -> Request:
    text = re.sub(r"^(?:and|with|but with|&|\d+ with)(?: |$)", "", text.strip(shapes.ENDS))
    if thought := qualifiers.thought_before(text):
        return _request(thought[1])._replace(refusal=text)
    for remark in shapes.REMARK.finditer(text):
        if qualifiers.is_a_second_thought(remark[remark.lastindex or 0]):
            return _request(text[: remark.start()])._replace(refusal=text)
    cost = None
    for bracket in list(shapes.BRACKETS.finditer(text)):
        value = shapes.cost_in(bracket[0], least=0)
        if value is not None or shapes.OTHER_COST.match(bracket[0][1:]):
            cost, text = value, text.replace(bracket[0], " ")
    if cost is None:
        text, cost, _ = shapes.without_bare_cost(text.strip())
    text = clean(text)
    patterns = (
        shapes.COUNT_GLUED.match,
        shapes.COUNT_FIRST.match,
        shapes.BARE_COUNT.match,
        shapes.COUNT_LATER.search,
    )
    if count := next(filter(None, (pattern(text) for pattern in patterns)), None):
        name = clean(text[: count.start()] + text[count.end() :])
        return Request(name.strip(shapes.ENDS), int(count[count.lastindex or 0]), cost, True)
    if spelt := qualifiers.spelt_count(text):
        return Request(spelt[1].strip(shapes.ENDS), spelt[0], cost, True)
    return Request(text.strip(shapes.ENDS), 1, cost)
