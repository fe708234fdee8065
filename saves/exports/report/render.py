"""The report as Markdown and as CSV, and the choice of format."""

import csv
import io
import re

from core.game.events import Rolled, Scored
from core.game.history import History
from core.text import printable, tidy
from core.views.chronicle import Chronicle
from saves.exports.report import outline

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# This finds markup, and what a forum would turn into a link, a mention or an emoji.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$^{}@&<>]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_COLUMNS = (
    *("entry", "turn", "phase", "seat", "command", "correction", "event", "army", "id", "name"),
    *("detail", "dice", "sides", "need", "source", "vp"),
)


def render(history: History, form: str) -> str:
    chronicle = Chronicle(history)
    if form == "html":
        from saves.exports.report.page import page

        return page(chronicle)
    return {"md": _markdown, "csv": _csv}[form](chronicle)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), printable(text))


def _markdown(chronicle: Chronicle) -> str:
    blocks = [f"# {_escaped(outline.title(chronicle.game))}"]
    for section in outline.sections(chronicle):
        blocks += [f"{'#' * section.level} {_escaped(section.title)}", _escaped(section.text)]
        if section.rows:
            rows = (section.headings, ("---",) * len(section.headings), *section.rows)
            blocks.append("\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows))
    return "\n\n".join(filter(None, blocks)) + "\n"


def no_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text


def _csv(chronicle: Chronicle) -> str:
    out = io.StringIO()
    # Quotes keep a name whole for a spreadsheet that would split it at a semicolon.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for each in chronicle.happenings:
        entry, event = each.entry, each.event
        dice: tuple[object, ...] = ("",) * 4
        if isinstance(event, Rolled):
            source = "typed" if event.typed else "rolled"
            dice = (" ".join(map(str, event.faces)), event.sides, event.need or "", source)
        row = (
            *(entry.number, each.turn, each.phase, entry.seat, entry.command),
            *("yes" if entry.correction else "", event.tag),
            *(each.army, each.subject_id, each.subject, each.detail, *dice),
            tidy(event.vp) if isinstance(event, Scored) else "",
        )
        writer.writerow(map(no_formula, row))
    return out.getvalue()
