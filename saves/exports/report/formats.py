"""The report as Markdown, as CSV and as a page to post."""

import re

from core.game.events import ModelChanged, Rolled, Scored
from core.game.history import History
from core.text import printable, tidy
from core.views.chronicle import Chronicle, Happening
from core.views.result import armies_text, deciding_scores, players_text
from core.views.story import story_of
from saves.exports import pages
from saves.exports.report import outline
from saves.exports.report.outline import Section
from saves.exports.report.race import race_of
from saves.exports.spreadsheet import as_csv

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# This finds markup, and what a forum would turn into a link, a mention or an emoji.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$^{}@&<>]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_COLUMNS = (
    *("entry", "turn", "phase", "seat", "command", "correction", "event", "army", "id", "name"),
    *("detail", "dice", "sides", "need", "source", "vp", "by"),
)


def render(history: History, form: str) -> str:
    return {"md": _markdown, "html": page, "csv": _csv}[form](history)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), printable(text))


def _markdown(history: History) -> str:
    blocks = [f"# {_escaped(outline.title(history.game))}"]
    for section in outline.sections(history):
        blocks += [f"{'#' * section.level} {_escaped(section.title)}", _escaped(section.text)]
        if section.rows:
            rows = (section.headings, ("---",) * len(section.headings), *section.rows)
            blocks.append("\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _csv(history: History) -> str:
    return as_csv(_COLUMNS, map(_row, Chronicle(history).happenings))


def _row(each: Happening) -> dict[str, object]:
    entry, event = each.entry, each.event
    dice: tuple[object, ...] = ("",) * 4
    if isinstance(event, Rolled):
        source = "typed" if event.typed else "rolled"
        dice = (" ".join(map(str, event.faces)), event.sides, event.need or "", source)
    cells = (
        *(entry.number, each.turn, each.phase, entry.seat, entry.command),
        *("yes" if entry.correction else "", event.tag),
        *(each.army, each.subject_id, each.subject, each.detail, *dice),
        tidy(event.vp) if isinstance(event, Scored) else "",
        event.by if isinstance(event, ModelChanged) else "",
    )
    return dict(zip(_COLUMNS, cells, strict=True))


def page(history: History) -> str:
    chronicle = Chronicle(history)
    game = chronicle.game
    tables: list[tuple[Section, list[list[Section]]]] = []
    for section in outline.tables(chronicle):
        if section.level == 2:
            tables.append((section, []))
            continue
        columns = tables[-1][1]
        if section.side and columns and columns[-1][-1].side == section.side:
            columns[-1].append(section)
        else:
            columns.append([section])
    return pages.page(
        "report",
        game=game,
        title=outline.title(game),
        date=outline.dates(history),
        teams=[armies_text(side) for side in game.sides],
        players=[players_text(game, side) for side in game.sides],
        scores=deciding_scores(history),
        outcome=outline.outcome(history),
        standing=outline.standing(history),
        race=race_of(chronicle),
        story=story_of(history, chronicle),
        no_best=outline.NO_BEST,
        tables=tables,
    )
