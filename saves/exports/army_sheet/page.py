"""The whole page: for each side its heading, cards, titans, rules and key."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from core.army.model import PROSE, Army, Unread
from core.game.apply import new_game
from core.game.events import Setup
from core.game.history import History
from core.game.state import Game, Side
from core.rules import shooting
from core.rules.special import abilities
from core.text import either, plural, tidy
from saves.exports.army_sheet import cards, titans
from saves.exports.army_sheet.markup import Content, Html, dotted, tag
from saves.exports.army_sheet.numbers import NOT_APPLIED

# This gives each rule once: its name, whether it is applied, its text, and who has it.
RulesIn = Callable[[Side], Sequence[tuple[str, bool, str, list[str]]]]

MOST_HOLDERS = 6
_BARRAGES = range(1, 11)


def of_army(army: Army, rules_in: RulesIn) -> str:
    """Nothing is rolled for it, so a Gargant's power fields are still a die."""
    game = new_game(Setup((army, Army(""))))
    return _document(army.name, [_sheet(game, game.sides[0], army.unread, rules_in)])


def of_game(history: History, letters: str, rules_in: RulesIn, notice: str = "") -> str:
    game = history.game
    sides = [side for side in game.sides if side.letter in letters]
    sheets = []
    for side in sides:
        unread = history.setup.armies[side.index].unread
        standing = [
            tag("p.standing", _standing(game, side)),
            tag("p.warning", notice) if notice else (),
        ]
        sheets.append(_sheet(game, side, unread, rules_in, standing))
    return _document(" and ".join(side.label for side in sides), sheets)


def _document(title: str, sheets: list[Html]) -> str:
    style = Path(__file__).with_name("style.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title).markup}\n<style>\n{style}</style>\n</head>\n"
        f"{tag('body', sheets).markup}\n</html>\n"
    )


def _standing(game: Game, side: Side) -> str:
    enemy = game.enemy(side)
    return dotted(
        [
            f"Side {side.letter.upper()}, turn {game.turn}",
            f"{side.lost} of {plural(side.size, 'model')} lost",
            f"{tidy(side.score)} VP to {tidy(enemy.score)} against {enemy.label}",
            f"target {tidy(game.target)}",
        ]
    )


def _sheet(
    game: Game, side: Side, unread: tuple[Unread, ...], rules_in: RulesIn, standing: Content = ()
) -> Html:
    warnings = cards.warnings_now(side, unread)
    general = [each.message for each in warnings if each.card is None]
    if doubted := sorted({each.card + 1 for each in warnings if each.card is not None}):
        which = either(map(str, doubted), "and")
        general.append(f"see card{'s' if len(doubted) > 1 else ''} {which}")
    facts = [side.faction_name.title(), *cards.totals(side.cards), ", ".join(side.players)]
    return tag(
        f"section.sheet.{side.letter}",
        tag("header", tag("h1", side.label), tag("p", dotted(facts)), standing),
        (tag("p.warning", text) for text in general),
        cards.by_army(game, side, warnings),
        tag("p.key", " ".join(_key(side))),
        titans.sections(game, side),
        _rules(rules_in(side)),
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


def _rules(rules: Sequence[tuple[str, bool, str, list[str]]]) -> Content:
    entries = [_rule(*rule) for rule in rules]
    return tag("section.rules", tag("h2", "Rules"), tag("div.columns", entries)) if entries else ()


def _rule(name: str, applied: bool, text: str, holders: list[str]) -> Html:
    whose = ", ".join(holders[:MOST_HOLDERS])
    if len(holders) > MOST_HOLDERS:
        whose += f" and {len(holders) - MOST_HOLDERS} more"
    mark = (
        tag("span.applied", "applied")
        if applied
        else tag("span.manual", f"{NOT_APPLIED} not applied")
    )
    return tag(
        "div.rule",
        tag("h3", f"{holders[0]}: special rules" if name == PROSE else name, " ", mark),
        tag("p.whose", whose),
        (tag("p", line) for line in text.splitlines() if line.strip()),
    )
