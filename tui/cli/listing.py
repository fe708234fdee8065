"""Games and armies as `show` and `army` print them."""

from collections.abc import Iterator

from core.army.model import PROSE, Army, Card, Profile, Weapon
from core.controller.machine import checklist
from core.game.state import Game
from core.notation.weapon_text import weapon_text
from core.rules.orders import PHASES
from core.rules.special.standing import rules_of, touches_the_books
from core.text import plural, tidy
from core.views import corrections, result, structures
from saves.armies.notes import NOTES
from tui.dashboard.widgets.army_rows import card_rows
from tui.unit_card.facts import profile_facts

_PAYS = {
    "each": "pays as each model dies",
    "leader": "pays when its leader dies",
    "leader-or-followers": "pays when its leader dies, or all the others",
    "used": "pays when used",
}


def army_lines(army: Army) -> Iterator[str]:
    faction = f" ({army.faction})" if army.faction else ""
    yield (
        f"{army.name}{faction}: {tidy(army.points)} points, "
        f"{plural(len(army.cards), 'card')}, {plural(army.size, 'model')}"
    )
    yield f"    {corrections.whose_numbers(army)}"
    yield from (f"    mended: {line}" for line in corrections.lines(army))
    yield from _not_applied(army, "    ")
    for number, card in enumerate(army.cards, 1):
        yield f"{number:3} {card.name}: {', '.join(_card_facts(card))}"
        yield from _not_applied(card, "      ")
        for profile in card.models:
            where = f" [{profile.detachment}]" if profile.detachment else ""
            facts = ", ".join([*profile_facts(profile), *_pay_facts(profile)])
            yield f"      {profile.count} x {profile.name}{where}: {facts}"
            for weapon in profile.weapons:
                yield f"          {weapon_text(weapon)}"
                yield from _not_applied(weapon, "            ")
            yield from _not_applied(profile, "          ")
            if profile.notes:
                yield f"          notes: {profile.notes}"
            yield from (f"          not understood: {item.text}" for item in profile.unread)


def _card_facts(card: Card) -> Iterator[str]:
    yield f"{tidy(card.points)} points, {tidy(card.vp)} VP"
    if card.break_point:
        yield f"break point {card.break_point}"
    if card.pays in _PAYS:
        yield _PAYS[card.pays]
    if card.joins:
        yield f"joins card {card.joins}"
    if card.ally:
        yield f"ally ({card.ally})"


def _pay_facts(profile: Profile) -> Iterator[str]:
    if profile.leader:
        yield "leader"
    if profile.own_vp is not None:
        yield f"worth {tidy(profile.own_vp)} VP"


def _not_applied(holder: Army | Card | Profile | Weapon, indent: str) -> Iterator[str]:
    """Only the rules that would change a die or the score, since the rest are many."""
    yield from (f"{indent}notes: {rule.text}" for rule in holder.rules if rule.name == NOTES)
    unapplied = [each for each in rules_of(holder) if not each.applied and each.name != NOTES]
    for each in filter(touches_the_books, unapplied):
        yield f"{indent}{each.status}: {each.text if each.name == PROSE else each.name}"


def game_lines(game: Game) -> Iterator[str]:
    won = ", drawn" if result.is_drawn(game) else ""
    if winner := result.winner(game):
        won = f", won by {winner.label}"
    if game.ruling:
        won += f" {result.how_decided(game)}, {' : '.join(result.scores(game))}"
    target = f" of {tidy(game.target)}" if game.has_target else ""
    over = f". The game is over ({game.ended})" if game.ended else ""
    yield (
        f"Turn {result.turn_text(game)}, {PHASES[game.phase].title}. "
        f"VP {game.score_text}{target}{won}{over}"
    )
    for side in game.sides:
        yield ""
        names = result.players_text(game, side)
        players = f", played by {names}" if names else ""
        strength = f"{side.size - side.lost}/{side.size} models"
        yield f"{side.letter.upper()} {result.armies_text(side)}: {strength}{players}"
        for card in side.cards:
            if card in side.firsts_of_armies:
                yield f"{card.army}:"
            for row in card_rows(game, card, unfolded=True):
                name = "  " * row.depth + row.name
                state = f"{row.orders:<3} {row.gauge:<12} {row.status}"
                yield f"{row.address:<9} {name:<34} {state}".rstrip()
    if game.structures:
        yield ""
        yield "Structures: " + "; ".join(structures.in_brief(game))
    if steps := checklist(game):
        yield ""
        yield "Due: " + "; ".join(f"{step.verb} {step.label}".strip() for step in steps)
