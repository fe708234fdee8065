"""The whole page: for each side its heading, cards, titans, rules and key."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.army.model import PROSE, Army, Unread
from core.game.apply import new_game
from core.game.events import Setup
from core.game.history import History
from core.game.state import Game, Side
from core.rules import shooting
from core.rules.special import abilities
from core.text import either, plural, tidy
from core.views.result import armies_text
from saves.exports import pages
from saves.exports.army_sheet import cards, titans
from saves.exports.army_sheet.numbers import NOT_APPLIED

# This gives each rule once: its name, whether it is applied, its text, and who has it.
RulesIn = Callable[[Side], Sequence[tuple[str, bool, str, list[str]]]]

MOST_HOLDERS = 6
_BARRAGES = range(1, 11)


class PrintedRule(NamedTuple):
    title: str
    applied: bool
    whose: str
    paragraphs: list[str]


class Sheet(NamedTuple):
    side: Side
    title: str
    facts: list[str]
    standing: list[str]
    warnings: list[str]
    armies: list[cards.PrintedArmy]
    key: str
    templates: list[titans.PrintedTemplate]
    rules: list[PrintedRule]


def of_army(army: Army, rules_in: RulesIn) -> str:
    """Nothing is rolled for it, so a Gargant's power fields are still a die."""
    game = new_game(Setup((army, Army(""))))
    return _page([_sheet(game, game.sides[0], army.unread, rules_in)])


def of_game(history: History, letters: str, rules_in: RulesIn, notice: str = "") -> str:
    game, sheets = history.game, []
    for side in game.sides:
        if side.letter in letters:
            sheet = _sheet(game, side, history.setup.armies[side.index].unread, rules_in)
            warnings = list(filter(None, [notice, *sheet.warnings]))
            sheets.append(sheet._replace(standing=_standing(game, side), warnings=warnings))
    return _page(sheets)


def _page(sheets: list[Sheet]) -> str:
    return pages.page("army_sheet", sheets=sheets)


def _standing(game: Game, side: Side) -> list[str]:
    enemy = game.enemy(side)
    return [
        f"Side {side.letter.upper()}, turn {game.turn}",
        f"{side.lost} of {plural(side.size, 'model')} lost",
        f"{tidy(side.score)} VP to {tidy(enemy.score)} against {armies_text(enemy)}",
        f"target {tidy(game.target)}",
    ]


def _sheet(game: Game, side: Side, unread: tuple[Unread, ...], rules_in: RulesIn) -> Sheet:
    warnings = cards.warnings_now(side, unread)
    general = [each.message for each in warnings if each.card is None]
    if doubted := sorted({each.card + 1 for each in warnings if each.card is not None}):
        which = either(map(str, doubted), "and")
        general.append(f"see card{'s' if len(doubted) > 1 else ''} {which}")
    factions = ", ".join(side.faction_names).title()
    return Sheet(
        side,
        armies_text(side),
        [factions, *cards.totals(side.cards), ", ".join(side.players)],
        [],
        general,
        list(cards.by_army(game, side, warnings)),
        " ".join(_key(side)),
        list(titans.templates(game, side)),
        [_rule(*rule) for rule in rules_in(side)],
    )


def _key(side: Side) -> Iterator[str]:
    yield (
        "Cross off a model's box when it is lost, and the next box towards its card's break point. "
        "A model marked 'apart' pays for itself, and is not counted there."
    )
    yield f"Endphase does not apply what is marked {NOT_APPLIED}, so the players must."
    yield "2d 5+ (-1) is two dice that hit on 5 or more, with a TSM of -1."
    profiles = {model.profile for card in side.cards for model in card.models}
    weapons = [weapon for profile in profiles for weapon in abilities.weapons(profile)]
    if any(each.dice_roll or each.barrage_roll or each.tsm_roll for each in weapons):
        yield "A weapon's number that is given as dice or a span, such as D6 or 2-10, is rolled."
    if any(weapon.barrage for weapon in weapons):
        least: dict[int, int] = {}
        for points in _BARRAGES:
            least.setdefault(shooting.barrage_to_hit(points), points)
        yield "A barrage hits on " + ", ".join(f"{n}+ from {bp}BP" for n, bp in least.items()) + "."


def _rule(name: str, applied: bool, text: str, holders: list[str]) -> PrintedRule:
    whose = ", ".join(holders[:MOST_HOLDERS])
    if len(holders) > MOST_HOLDERS:
        whose += f" and {len(holders) - MOST_HOLDERS} more"
    title = f"{holders[0]}: special rules" if name == PROSE else name
    return PrintedRule(title, applied, whose, [line for line in text.splitlines() if line.strip()])
