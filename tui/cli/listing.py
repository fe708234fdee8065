"""Games and armies as `show` and `army` print them."""

from collections.abc import Iterator

from core.army.model import Army
from core.army.weapon_text import weapon_text
from core.game.due import checklist
from core.game.state import Game
from core.rules.phases import PHASES
from core.text import plural, tidy
from tui.dashboard.panels.rows import card_rows
from tui.sheets.unit_card import profile_facts


def army_lines(army: Army) -> Iterator[str]:
    faction = f" ({army.faction})" * bool(army.faction)
    yield (
        f"{army.name}{faction}: {tidy(army.points)} points, "
        f"{plural(len(army.cards), 'card')}, {plural(army.size, 'model')}"
    )
    for number, card in enumerate(army.cards, 1):
        breaks = f", break point {card.break_point}" * bool(card.break_point)
        yield f"{number:3} {card.name}: {tidy(card.points)} points, {tidy(card.vp)} VP{breaks}"
        for profile in card.models:
            where = f" [{profile.detachment}]" * bool(profile.detachment)
            facts = ", ".join(profile_facts(profile))
            yield f"      {profile.count} x {profile.name}{where}: {facts}"
            yield from (f"          {weapon_text(weapon)}" for weapon in profile.weapons)
            yield from (f"          not understood: {item.text}" for item in profile.unread)


def game_lines(game: Game) -> Iterator[str]:
    won = "" if game.winner is None else f", won by {game.sides[game.winner].name}"
    yield (
        f"Turn {game.turn}, {PHASES[game.phase].title}. "
        f"VP {game.score_text} of {tidy(game.target)}{won}"
    )
    for side in game.sides:
        yield ""
        yield f"{side.letter.upper()} {side.name}: {side.size - side.lost}/{side.size} models"
        for card in side.cards:
            for row in card_rows(game, card, unfolded=True):
                name = "  " * row.depth + row.name
                state = f"{row.orders:<3} {row.gauge:<12} {row.status}"
                yield f"{row.address:<9} {name:<34} {state}".rstrip()
    if steps := checklist(game):
        yield ""
        yield "Due: " + "; ".join(f"{step.verb} {step.label}".strip() for step in steps)
