"""The report as a page to post."""

from core.game.history import History
from core.views.chronicle import Chronicle
from core.views.result import armies_text
from core.views.story import story_of
from saves.exports import pages
from saves.exports.report import outline
from saves.exports.report.outline import Section
from saves.exports.report.race import race_of


def page(history: History) -> str:
    chronicle = Chronicle(history)
    game = chronicle.game
    tables: list[tuple[Section, list[Section]]] = []
    for section in outline.tables(chronicle):
        if section.level == 2:
            tables.append((section, []))
        else:
            tables[-1][1].append(section)
    return pages.page(
        "report",
        game=game,
        title=outline.title(game),
        date=outline.dates(history),
        teams=[armies_text(side) for side in game.sides],
        outcome=outline.outcome(game),
        standing=outline.standing(history),
        race=race_of(chronicle),
        story=story_of(history, chronicle),
        no_best=outline.NO_BEST,
        tables=tables,
    )
