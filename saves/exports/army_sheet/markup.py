"""HTML in which every plain string is text, so that nothing from a file can become markup."""

import html
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from core.text import printable

MOST_PIPS = 40


class Html(NamedTuple):
    markup: str


Content: TypeAlias = "Html | str | Iterable[Content]"


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content.markup
    if isinstance(content, str):
        return html.escape(printable(content))
    return "".join(map(_markup, content))


def _opening(selector: str, attributes: dict[str, object]) -> str:
    name, *classes = selector.split(".")
    if any(classes):
        attributes = {"class": " ".join(filter(None, classes))} | attributes
    pairs = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{_markup(str(value))}"')
        for key, value in attributes.items()
        if value is not False
    )
    return f"<{name}{pairs}>"


def tag(selector: str, *content: Content, **attributes: object) -> Html:
    """The selector is a name with any classes, as in 'p.note'. It is never a player's text."""
    name = selector.partition(".")[0]
    end = "\n" if name in ("div", "p", "tr", "li", "section", "article", "header") else ""
    return Html(f"{_opening(selector, attributes)}{_markup(content)}</{name}>{end}")


def box(about: str, ticked: bool, kind: str = "", number: object = False) -> Html:
    """A box for a pencil or a finger."""
    attributes = {"type": "checkbox", "aria_label": about, "data_n": number, "checked": ticked}
    return Html(_opening(f"input.{kind}", attributes))


def pips(label: str, whose: str, total: int, ticked: int, maybe: int = 0) -> Html:
    """A ring for each wound, shield or shot. `maybe` more are there only if a die says so."""
    if total + maybe > MOST_PIPS:
        return tag("span.pips", f"{label}: {ticked} of {total} gone")
    rings = (
        box(
            f"{whose}: {label} {place + 1}", place < ticked, "pip" if place < total else "pip.maybe"
        )
        for place in range(total + maybe)
    )
    return tag("span.pips", tag("span.label", label), rings)


def dotted(parts: Iterable[str]) -> str:
    return " \u00b7 ".join(filter(None, parts))
