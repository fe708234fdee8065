"""What an army has only so much of: healers' attempts, re-rolls, Hive Mind cards, ammunition."""

import re
from collections.abc import Iterator

from core.army.abilities import words_of
from core.army.model import Weapon
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Effect, Healer, Mishap
from core.game.state import Game, Model, Side
from core.rules import classes
from core.rules.special import abilities, rows

HEALER_ATTEMPTS = 5
POINT_DEFENCE_WHEN_SHUT = 4  # [Squats 12].
POINTS_FOR_A_HIVE_MIND_CARD = 5


def _specialists(side: Side) -> list[Model]:
    """Those whose abilities serve the whole army. They are found once, not at every key."""

    def is_one(model: Model) -> bool:
        own = abilities.of(model.profile)
        leads = own.initiative or own.first_initiative or own.seizes_initiative
        return bool(own.heals or own.auras or own.elite or own.hive_mind_points or leads)

    models = (model for card in side.cards for model in card.models)
    return side.remembered("specialists", lambda: list(filter(is_one, models)))


def _on_duty(side: Side) -> Iterator[Effect]:
    for model in _specialists(side):
        if model.condition.stands and not model.in_reserve:
            yield abilities.of(model.profile)


def has_aura(side: Side, aura: Fact) -> bool:
    return any(aura in ability.auras for ability in _on_duty(side))


def is_beside(bearer: Model, model: Model) -> bool:
    """By our ruling, an aura always reaches its bearer's own detachment."""
    return bearer.detachment is model.detachment and bearer.condition.stands


def is_in_aura(model: Model, aura: Fact) -> bool:
    bearers = (each for each in _specialists(model.side) if is_beside(each, model))
    return any(aura in abilities.of(each.profile).auras for each in bearers)


def bearers_of(side: Side, aura: Fact) -> list[Model]:
    return [model for model in _specialists(side) if aura in abilities.of(model.profile).auras]


def healer_attempts(game: Game, side: Side, healer: Healer) -> int:
    """How many its living healers of this kind can make in a turn."""
    casters = (game.models[key] for key in game.lasting)
    able = (each for each in casters if each.side is side and each.condition.stands)
    lent = (effect for each in able for effect in game.effects_on(each))
    return HEALER_ATTEMPTS * sum(healer in ability.heals for ability in (*_on_duty(side), *lent))


def attempts_left(game: Game, side: Side, healer: Healer) -> int:
    return max(0, healer_attempts(game, side, healer) - game.counted(healer, side.letter))


def healer_for(game: Game, model: Model) -> Healer | None:
    """The kind of healer that could help this model, while one lives and has an attempt left."""
    healer = classes.of(model.profile).healer
    return healer if healer and attempts_left(game, model.side, healer) else None


def rerolls(side: Side) -> int:
    """Each Elite detachment brings one for the whole game."""
    elite = (model for model in _specialists(side) if abilities.of(model.profile).elite)
    return len({model.detachment.id for model in elite})


def rerolls_left(game: Game, side: Side) -> int:
    return max(0, rerolls(side) - game.counted("re-rolls", side.letter))


def hive_mind_points(side: Side, at_set_up: bool = False) -> int:
    """A brood gives its points once, however many models it has."""
    broods = {
        model.card.id: abilities.of(model.profile).hive_mind_points
        for model in _specialists(side)
        if abilities.of(model.profile).hive_mind_points
        and (at_set_up or not (model.condition.destroyed or model.card.broken))
    }
    return sum(broods.values())


def hive_mind_cards(game: Game, side: Side) -> int:
    """How many it holds. The hand is dealt at set-up, and again as each End Phase begins."""
    dealt = hive_mind_points(side, at_set_up=True) // POINTS_FOR_A_HIVE_MIND_CARD
    return game.counts.get(("hive mind cards", side.letter), dealt)


def with_rolls(side: Side) -> list[Model]:
    """Those with a power that falls due in some phase."""

    def work_out() -> list[Model]:
        models = (model for card in side.cards for model in card.models)
        return [e for e in models if any(power.due_in for power in rows.powers(e.profile))]

    return side.remembered("with rolls", work_out)


def scarabs(game: Game, side: Side) -> int:
    models = (model for card in side.cards for model in card.models)
    bought = sum(abilities.of(model.profile).scarabs for model in models)
    return game.counts.get(("scarabs", side.letter), bought)


def mishaps(side: Side, healer: Healer) -> set[Mishap]:
    """What a 1 means for each of its living healers of this kind."""
    return {ability.mishap for ability in _on_duty(side) if healer in ability.heals}


def has_allies(side: Side, pattern: str) -> bool:
    allies = {words_of(card.details.ally) for card in side.cards} - {words_of(side.faction_name)}
    return any(re.search(pattern, name) for name in allies if name)


def initiative_bonus(game: Game, side: Side) -> int:
    found = filter(None, (rows.named(rule.name) for rule in side.rules))
    is_uneasy = any(row.shuns and has_allies(side, row.shuns) for row in found)
    bonus = max((ability.initiative for ability in _on_duty(side)), default=0)
    if game.turn == 1:
        bonus += max((ability.first_initiative for ability in _on_duty(side)), default=0)
    return bonus - is_uneasy


def can_seize_initiative(game: Game, side: Side) -> bool:
    is_led = any(ability.seizes_initiative for ability in _on_duty(side))
    return is_led and not game.counted("initiative bonus", side.letter)


def rewards_left(game: Game, side: Side) -> int:
    """Each card draws its Chaos Rewards once, before the battle."""

    def drawn() -> int:
        return sum(
            max((abilities.of(model.profile).reward_cards for model in card.models), default=0)
            for card in side.cards
        )

    return max(0, side.remembered("rewards", drawn) - game.counted("rewards", side.letter))


def kustom_cards(side: Side) -> int:
    """Each Mekboy unit draws its own once, before the battle."""

    def drawn() -> int:
        return sum(
            max((abilities.of(model.profile).kustom_cards for model in card.models), default=0)
            for card in side.cards
        )

    return side.remembered("kustom cards", drawn)


def weapon_id(model: Model, place: int) -> str:
    return f"{model.id}#{place}"


def of_template(game: Game, model: Model) -> dict[str, int]:
    """The numbers that the players keep for a titan, such as an Imperator's plasma."""
    kept = model.template.counters if model.template else ()
    return {
        each.name: game.counts.get(("counter", counter_id(model, each.name)), each.start)
        for each in kept
    }


def drain_id(model: Model, turn: int) -> str:
    return counter_id(model, f"drained {turn}")


def is_drained(game: Game, model: Model) -> bool:
    """Whether it fired a gun in the last turn that leaves it no power in this one."""
    return bool(game.counted("counter", drain_id(model, game.turn)))


def counter_id(model: Model, name: str) -> str:
    return f"{model.id}:{name}"


def has_ammunition(game: Game, model: Model, place: int, weapon: Weapon) -> bool:
    fired = game.counted("ammunition", weapon_id(model, place))
    return not weapon.ammunition or fired < weapon.ammunition


def point_defence_left(game: Game, model: Model) -> int:
    """Its dice can be split between targets, but each is rolled once in a turn."""
    ability = game.ability(model)
    dice = ability.point_defence - point_defence_lost(model)
    if ability.is_shut:
        dice = min(dice, POINT_DEFENCE_WHEN_SHUT)
    return max(0, dice - game.counted("point defence", model.id))


def point_defence_lost(model: Model) -> int:
    """Each hit on some parts of a template costs a die."""
    parts = model.template.parts if model.template else ()
    costly = {part.name for part in parts if part.point_defence}
    return sum(each.hits for each in model.condition.hits if each.part in costly)
