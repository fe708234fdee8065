"""What happens as a phase is left or entered. The phase machine says which of these, and when."""

from core.controller import settling, win
from core.controller.resolution import Resolution
from core.factions.vocabulary.rule import Award
from core.game import counters, due, firing, reminders
from core.game.events import Counted, Ticked, TurnBegan
from core.game.state import Game, Model, Side
from core.rules import classes
from core.rules.special import abilities, rows
from core.rules.titans import parts
from core.text import either, plural

_QUARTERS = 4  # A count is a whole number, and VP come in quarters.


def end_phase(resolution: Resolution) -> None:
    settling.phase_out(resolution)
    settling.take_stock(resolution)


def end_turn(resolution: Resolution) -> None:
    game = resolution.game
    give_awards(resolution)
    win.check(resolution, leaving=True)
    if game.settings.turns and game.turn >= game.settings.turns:
        win.end_as_it_stands(resolution, "turn limit")
        return
    for model in list(game.marked.values()):
        if over := parts.lapsing(model.condition, game.turn):
            resolution.change(model, parts.without(model.condition, over), "time")
            resolution.begin(model.who)
            resolution.add(f"over now: {', '.join(each.text for each in over)}")
    resolution.emit(TurnBegan(game.turn + 1))


def call_for_hive_mind_tests(resolution: Resolution) -> None:
    """A broken brood tests again after each initiative, whether or not that is entered."""
    game = resolution.game
    if game.initiative is not None:
        return
    broken = (card for card in game.cards.values() if card.broken and card.faction.hive_mind)
    broods = [
        each
        for card in broken
        for each in card.detachments
        if due.tester(game, each) and game.open_order(each) != "instinct"
    ]
    for brood in broods:
        settling.call_for_test(resolution, brood)
    if broods:
        names = either([each.label for each in broods], "and")
        resolution.add(f"Hive Mind test due for {names}", "broken, Tyranids 4")


def say_what_is_to_be_rolled(resolution: Resolution) -> None:
    """Some models have a roll of their own in each turn. It stops nobody if it is left out."""
    game = resolution.game
    found: dict[tuple[object, str], Model] = {}
    for model in (model for side in game.sides for model in counters.with_rolls(side)):
        ability = abilities.of(model.profile)
        is_over = ability.sustained_field and model.condition.shields_down
        if model.condition.stands and not (model.in_reserve or is_over):
            for power in (each for each in rows.powers(model.profile) if each.due_in == game.phase):
                found.setdefault(
                    (model.side if power.on == "army" else model.detachment, power.name), model
                )
    if found:
        rolls = (
            f"{name} ('cast {model.id} {name.casefold()}')" for (_, name), model in found.items()
        )
        resolution.aside("To roll", either(rolls, "and"))


def reload(resolution: Resolution) -> None:
    """What fires in both segments has its second shot."""
    game = resolution.game
    fired = [key for (what, key), on in game.ticks.items() if what == "fired" and on]
    for detachment in filter(None, map(game.detachments.get, fired)):
        if detachment.living and all(firing.fires_again(game, e) for e in detachment.living):
            resolution.emit(Ticked("fired", detachment.id, on=False))
            for what, key in list(game.counts):
                if what == "dice fired" and key.startswith(f"{detachment.id} "):
                    resolution.emit(Counted("dice fired", key, 0))
            resolution.add(f"{detachment.label} may fire again")


def say_who_lacks_orders(resolution: Resolution) -> None:
    """With the counters on the screen, nobody else can see that the enemy has not finished."""
    game = resolution.game
    for side in filter(game.keeps_secrets, game.sides):
        every = (each for card in side.cards for each in card.detachments)
        if lacking := sum(map(game.lacks_an_order, every)):
            resolution.add(f"{side.label} has {plural(lacking, 'detachment')} with no order")


def say_who_bleeds(resolution: Resolution) -> None:
    if bleeding := reminders.of_bleeding(resolution.game):
        resolution.add(f"still to roll: {reminders.names(bleeding)}")


def say_if_last_turn(resolution: Resolution) -> None:
    if resolution.game.turn == resolution.game.settings.turns:
        resolution.add("this is the last turn")


def say_who_regenerates(resolution: Resolution) -> None:
    if models := due.models_due(resolution.game, "regen"):
        resolution.add(f"to regenerate: {', '.join(model.label for model in models)}")


def deal_hive_mind_cards(resolution: Resolution) -> None:
    for side in resolution.game.sides:
        if counters.hive_mind_points(side, at_set_up=True):
            points = counters.hive_mind_points(side)
            cards = points // counters.POINTS_FOR_A_HIVE_MIND_CARD
            resolution.emit(Counted("hive mind cards", side.letter, cards))
            hand = plural(cards, "Hive Mind card")
            resolution.add(f"{_hive_of(side)} may hold {hand}, for {plural(points, 'point')}")


def _hive_of(side: Side) -> str:
    allies = (card.army for card in side.cards if card.faction.hive_mind and card.details.army)
    own = side.told_apart(side.name)
    return own if side.faction.hive_mind else next(allies, own)


def remind(resolution: Resolution) -> None:
    game = resolution.game
    resolution.remind(reminders.of_end_phase(game, "end"))
    if of_score := reminders.of_end_phase(game, "score"):
        resolution.aside("Not applied, so enter any VP with 'vp'", reminders.names(of_score))
    if about_joining := reminders.about_joining(game):
        resolution.say(about_joining)


def give_awards(resolution: Resolution) -> None:
    game = resolution.game
    for side in game.sides:
        cards = (each.details for each in side.cards)
        own = (rule for card in cards if not (card.ally or card.army) for rule in card.rules)
        names = dict.fromkeys(rule.name for rule in (*side.rules, *own))
        for row in filter(None, map(rows.named, names)):
            if row.award and (vp := row.award.vp * _earned(resolution, side, row.award)):
                resolution.begin(None, row.name)
                to = side if row.award.to == "itself" else game.enemy(side)
                settling.award(resolution, to, vp, row.name)


def _earned(resolution: Resolution, side: Side, award: Award) -> float:
    game = resolution.game
    if award.for_each == "turn after the second":
        return game.turn > 2
    if award.for_each == "Fall Back":
        own = (each for card in side.cards if not card.details.ally for each in card.detachments)
        return sum(game.open_order(each) == "fall-back" for each in own if each.living)
    key, total = f"{side.letter} {award.for_each}", round(_QUARTERS * _so_far(game, side, award))
    if more := total - game.counted("awarded", key):
        resolution.emit(Counted("awarded", key, total))
    return more / _QUARTERS


def _so_far(game: Game, side: Side, award: Award) -> float:
    if award.for_each == "wipe-out":
        return sum(not each.living for card in game.enemy(side).cards for each in card.detachments)
    own = (card for card in side.cards if card.models and not card.details.ally)
    return sum(card.paid for card in own if classes.of(card.models[0].profile).is_giant)
