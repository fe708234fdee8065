"""A weapon's numbers for this shot, as damage, plasma, krew and its player's choice set them."""

from msgspec.structs import replace

from core.army.model import Weapon
from core.army.rolls import read_roll
from core.controller.resolution import Resolution
from core.factions.vocabulary.gunnery import Setting, Store
from core.game import counters, firing
from core.game.events import Counted
from core.game.state import Game, Model
from core.rules.special import gunnery
from core.rules.titans import parts
from core.rules.wounds import Die


def _key(model: Model, place: int, store: Store) -> str:
    return counters.counter_id(
        model, f"{store.name} {place}" if store.of_one_weapon else store.name
    )


def stock(game: Game, model: Model, place: int, store: Store) -> int | None:
    """None if it has yet to be rolled in this turn, or the players do not keep it."""
    key = _key(model, place, store)
    held, last = game.counts.get(("counter", key)), game.counted("counter", f"{key} turn")
    if store.rolled:
        return held if last == game.turn else None
    if not store.gain:
        return held
    if held is None:
        return store.most
    is_ready = last < game.turn and firing.fire_order(game, model) == "first-fire"
    gain = store.gain * (game.turn - last) + store.more_on_first_fire * is_ready
    return min(store.most, held + gain)


def is_charged(game: Game, model: Model, place: int, weapon: Weapon) -> bool:
    """Whether it has the plasma for a shot, and is not being loaded again."""
    way = gunnery.of(weapon)
    if way.reloads and (last := game.counted("counter", _reload_key(model, weapon))):
        return game.turn > last + 1
    held = stock(game, model, place, way.store) if way.store else None
    return held is None or way.store is None or held >= max(1, way.store.cost)


def _reload_key(model: Model, weapon: Weapon) -> str:
    return counters.counter_id(model, f"{weapon.name.partition(' (')[0]} turn")


def _choices(game: Game, model: Model, place: int, weapon: Weapon, setting: Setting) -> range:
    store, most = gunnery.of(weapon).store, setting.most
    if store and (held := stock(game, model, place, store)) is not None:
        most = min(most, held // store.cost)
    if setting.spends_shots and weapon.ammunition:
        fired = game.counted("ammunition", counters.weapon_id(model, place))
        most = min(most, weapon.ammunition - fired)
    if name := setting.once_short_of:
        kept = model.template.counters if model.template else ()
        held = counters.of_template(game, model).get(name, 0)
        most = most if any(each.name == name and held < each.start for each in kept) else 0
    return range(setting.least, max(setting.least, most) + 1)


def usual_choice(game: Game, model: Model, place: int, weapon: Weapon) -> int:
    if setting := gunnery.of(weapon).setting:
        return _choices(game, model, place, weapon, setting)[0 if setting.question else -1]
    return 1


def open_question(game: Game, model: Model, place: int, weapon: Weapon) -> str:
    """What its player has yet to choose."""
    setting = gunnery.of(weapon).setting
    has_a_choice = setting and len(_choices(game, model, place, weapon, setting)) > 1
    return setting.question if setting and has_a_choice else ""


def as_it_fires(game: Game, model: Model, place: int, weapon: Weapon, chosen: int) -> Weapon:
    way, dice = gunnery.of(weapon), weapon.dice
    if model.template and model.condition.results and place <= len(model.profile.weapons):
        dice = parts.dice_left(model.template, model.condition, model.profile.weapons, place, dice)
    if way.pools:
        weapon = replace(weapon, hit=None)
    if way.dice_from or way.loses_dice_to:
        kept = counters.of_template(game, model)
        dice = dice * kept.get(way.dice_from, 1) - kept.get(way.loses_dice_to, 0)
    if setting := way.setting:
        if setting.dice:
            dice = setting.dice * chosen + (dice if setting.dice < 0 else 0)
        if setting.numbers:
            hit, barrage, tsm = setting.numbers[chosen - setting.least]
            weapon = replace(weapon, hit=hit, barrage=barrage, tsm=tsm or weapon.tsm)
    return weapon if dice == weapon.dice else replace(weapon, dice=max(0, dice))


def load(resolution: Resolution, model: Model, place: int, weapon: Weapon, shots: int) -> Weapon:
    """Asks for its setting and spends its plasma. `shots` are those that the command gives."""
    game, way = resolution.game, gunnery.of(weapon)
    store, setting, chosen = way.store, way.setting, 1
    if store and store.rolled and stock(game, model, place, store) is None:
        roll = read_roll(store.rolled)
        die = Die(f"store {store.name}", roll.sides, f"{store.name} {roll.text}")
        total = sum(resolution.roll(model.side, "for the table", die, roll.dice)) + roll.plus
        _keep(resolution, _key(model, place, store), total)
        resolution.add(f"{total} {store.name} for this turn")
    if setting:
        choices = _choices(game, model, place, weapon, setting)
        if shots and setting.dice > 0:
            chosen = -(-shots // setting.dice)
        elif setting.question:
            chosen = resolution.ask(setting.question, choices[0], choices[-1])
        else:
            chosen = choices[-1]
        if setting.spends_shots and chosen > 1:
            key = counters.weapon_id(model, place)
            fired = game.counted("ammunition", key) + chosen - 1  # Every shot counts one more.
            resolution.emit(Counted("ammunition", key, fired))
    armed = as_it_fires(game, model, place, weapon, chosen)
    if store and (held := stock(game, model, place, store)) is not None:
        left = held - store.cost * chosen
        _keep(resolution, _key(model, place, store), max(0, left))
        resolution.add(f"{left} {store.name} left" if left >= 0 else f"too little {store.name}")
    if way.reloads:
        resolution.emit(Counted("counter", _reload_key(model, weapon), game.turn))
    return armed


def _keep(resolution: Resolution, key: str, held: int) -> None:
    resolution.emit(Counted("counter", key, held))
    resolution.emit(Counted("counter", f"{key} turn", resolution.game.turn))
