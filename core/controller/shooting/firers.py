"""The firing half of a volley: who fires which weapon, and how many shots that makes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Weapon
from core.army.rolls import DiceRoll, read_roll
from core.controller.commands import Attacking, Shoot
from core.controller.limits import MOST_SHOTS
from core.controller.shooting import loading
from core.errors import Refused
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.gunnery import PLAIN, Gunnery
from core.game import counters, firing, lookup
from core.game.state import Game, Model
from core.rules import classes, shooting
from core.rules.modifiers import NEVER
from core.rules.shot import Start
from core.rules.special import abilities, gunnery
from core.rules.wounds import Attack
from core.text import begins, choose, plural, quoted

NO_WEAPON = Weapon("")

What = Literal["shots", "barrage points", "TSM", "effect"]
Totals = Mapping[What, int]


class Unrolled(NamedTuple):
    """A number of the weapon's that is rolled before its shots are."""

    what: What
    roll: DiceRoll
    times: int = 1  # Each firer rolls its own shots or barrage points.
    one_is_none: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        """What each face of one die adds."""
        return tuple(0 if self.one_is_none and face == 1 else face for face in self.roll.faces)

    @property
    def dice(self) -> str:
        sign = "-" if self.what == "TSM" else ""
        return f"{self.times} x {self.roll.text}" if self.times > 1 else sign + self.roll.text

    @property
    def text(self) -> str:
        return f"{self.what} {self.dice}"

    @property
    def usual(self) -> int:
        """Its average, rounded down."""
        faces, roll = self.roll.faces, self.roll
        return self.times * (roll.dice * sum(faces) + roll.plus * len(faces)) // len(faces)

    def result(self, total: int) -> str:
        if self.what == "TSM":
            return f"TSM {-total}"
        if self.what == "effect":
            return f"effect {total}"
        return plural(total, "shot") if self.what == "shots" else f"{total}BP"


class Fire(NamedTuple):
    firers: list[Model]
    weapon: Weapon
    place: int  # This is the weapon's number, or 0 if none is named.
    start: Start
    number: int
    hit: int  # No modifier is in it yet.
    tsm: int
    attack: Attack
    # Until these are rolled, the numbers above are those of an average roll.
    unrolled: tuple[Unrolled, ...] = ()
    remarks: tuple[str, ...] = ()  # These say what the firers' abilities have changed.
    cast: Special | None = None  # A power or a card has given it, and not the firers' weapons.
    gunnery: Gunnery = PLAIN
    effect: int = 0  # This is the face of its effect die.
    unasked: str = ""  # Its player has yet to answer this, and the least has been taken.

    def dice_for(self, what: What) -> str:
        return next((each.dice for each in self.unrolled if each.what == what), "")

    @property
    def assumed(self) -> str:
        """What is taken for granted by whatever uses its numbers before they are rolled."""
        return ", ".join(f"{each.result(each.usual)} for {each.dice}" for each in self.unrolled)

    @property
    def is_placed_by_dice(self) -> bool:
        """Nobody can say who is beneath its template until some dice are rolled."""
        return bool(self.gunnery.placing or self.gunnery.reach_for_tsm)

    @property
    def is_point_defence(self) -> bool:
        return bool(self.firers) and abilities.is_point_defence(self.firers[0].profile, self.place)

    @property
    def special(self) -> Special | None:
        if self.cast:
            return self.cast
        return abilities.specials(self.firers[0].profile).get(self.place) if self.firers else None


def attack_of(command: Attacking, weapon: Weapon = NO_WEAPON) -> Attack:
    return Attack(
        penetrating=weapon.penetrating if command.pen is None else command.pen,
        wound_die=command.wounds or weapon.wound_die,
        slay=command.slay or weapon.slay,
        ethereal=command.ethereal or weapon.ethereal,
        no_regeneration=command.noregen or weapon.no_regeneration,
    )


def plan_fire(game: Game, command: Shoot, target: Model, rolled: Totals | None = None) -> Fire:
    firers: list[Model] = []
    place, weapon = 0, NO_WEAPON
    if command.special:
        weapon = command.special.weapon
        firers = [game.models[command.firer]] if command.firer else []
    elif command.firer is not None:
        unit = lookup.find_unit(game, command.firer)
        if command.declared:
            unit = unit._replace(models=[game.models[key] for key in command.declared.firers])
        able = _able(unit, target)
        bearer, place = _bearer_and_place(command, able)
        if place:
            weapon = abilities.weapons(bearer.profile)[place - 1]
            able = [each for each in able[able.index(bearer) :] if _carries(each, weapon)]
        able = _undamaged(able, place, weapon)
        firers = _firers(command, able, loaded(game, able, place, weapon))
    elif command.weapon or command.firing:
        raise Refused("say whose weapon it is, with 'by MODEL'")
    way, unasked = gunnery.of(command.armed or weapon), ""
    if fires_alone(firers, weapon) and (weapon.barrage_roll or way.one_firer_a_turn):
        firers = firers[:1]
    if command.armed:
        weapon = command.armed
    elif place:
        unasked = loading.open_question(game, firers[0], place, weapon)
        weapon = _as_it_fires(game, firers, place, weapon)
    if command.splash:
        weapon, way, unasked = *_splash(weapon, way), ""
    unrolled = _unrolled(command, weapon, way, len(firers) or 1, target)
    totals = {each.what: each.usual for each in unrolled} if rolled is None else rolled
    start, number, hit = _shots(command, weapon, way, firers, totals)
    tsm = weapon.tsm if command.tsm is None else command.tsm
    if "TSM" in totals:
        tsm = -totals["TSM"]
    if way.cover_lessens_tsm:
        tsm = min(0, tsm + command.depth_of_cover)
    attack, left = attack_of(command, weapon), unrolled if rolled is None else ()
    fire = Fire(firers, weapon, place, start, number, hit, tsm, attack, left, cast=command.special)
    fire = fire._replace(gunnery=way, effect=totals.get("effect", 0), unasked=unasked)
    if firers and 0 < place <= len(firers[0].profile.weapons):
        fire = _against_a_titan(command, _on_first_fire(game, command, fire), target)
        fire = _with_more_shots(game, command, fire)
    if left and most_shots(command, fire) > MOST_SHOTS:
        raise Refused(f"a volley has at most {MOST_SHOTS} shots, and this may roll more")
    return fire


def fires_alone(firers: list[Model], weapon: Weapon) -> bool:
    """Whether each has a template of its own, which no other's is pooled with [Core 17]."""
    way = gunnery.of(weapon)
    is_in_the_air = bool(firers) and abilities.of(firers[0].profile).airborne
    bounces = way.splash and way.splash.bounces
    return bool(way.placing or way.reach_for_tsm or bounces or (is_in_the_air and weapon.barrage))


def _as_it_fires(game: Game, firers: list[Model], place: int, weapon: Weapon) -> Weapon:
    firer = firers[0]
    if (ability := game.ability(firer)).is_shut:
        is_point_defence = abilities.is_point_defence(firer.profile, place)
        left = counters.POINT_DEFENCE_WHEN_SHUT if is_point_defence else ability.dice_when_shut
        weapon = replace(weapon, dice=min(weapon.dice, left or weapon.dice))
    if firer.template and abilities.is_point_defence(firer.profile, place):
        lost = counters.point_defence_lost(firer)
        return replace(weapon, dice=max(0, weapon.dice - lost))
    chosen = loading.usual_choice(game, firer, place, weapon)
    return loading.as_it_fires(game, firer, place, weapon, chosen)


def _splash(weapon: Weapon, way: Gunnery) -> tuple[Weapon, Gunnery]:
    splash = way.splash
    if splash is None:
        raise Refused(f"{weapon.name or 'that shot'} has no splash")
    if not splash.hit:
        return weapon, way
    numbers = Weapon(f"{weapon.name}'s splash", hit=splash.hit, tsm=splash.tsm, template=True)
    return replace(numbers, auto_hit=splash.hit == 1), Gunnery(splash.cases)


def _on_first_fire(game: Game, command: Shoot, fire: Fire) -> Fire:
    doubles = fire.place == 1 and abilities.of(fire.firers[0].profile).doubles_on_first_fire
    if not doubles or fire.start != "shots" or command.shots or fire.weapon.has_a_roll:
        return fire
    orders = [firing.fire_order(game, model) for model in fire.firers]
    if ready := orders.count("first-fire"):
        number = fire.number + fire.number * ready // len(orders)
        if number > MOST_SHOTS:
            raise Refused(f"a volley has at most {MOST_SHOTS} shots")
        return fire._replace(number=number, remarks=("twice the shots on First Fire",))
    if "none" in orders:
        return fire._replace(remarks=("no order is entered: First Fire would double its shots",))
    return fire


def _with_more_shots(game: Game, command: Shoot, fire: Fire) -> Fire:
    is_plain = fire.start == "shots" and not (command.shots or fire.weapon.is_a_template)
    if not (is_plain and (more := sum(game.ability(each).more_shots for each in fire.firers))):
        return fire
    remarks = (*fire.remarks, plural(more, "extra die", "extra dice"))
    return fire._replace(number=fire.number + more, remarks=remarks)


def _against_a_titan(command: Shoot, fire: Fire, target: Model) -> Fire:
    bonus = abilities.of(fire.firers[0].profile).penetrates_titans
    if not bonus or command.pen is not None or not classes.of(target.profile).is_titan:
        return fire
    attack = replace(fire.attack, penetrating=fire.attack.penetrating + bonus)
    remark = f"Penetrating +{attack.penetrating} against a titan"
    return fire._replace(attack=attack, remarks=(*fire.remarks, remark))


def most_shots(command: Shoot, fire: Fire) -> int:
    """As many as its rolls can give."""
    if not fire.unrolled:
        return fire.number
    totals = {each.what: each.roll.most * each.times for each in fire.unrolled}
    return _shots(command, fire.weapon, fire.gunnery, fire.firers, totals)[1]


def _unrolled(
    command: Shoot, weapon: Weapon, way: Gunnery, firing: int, target: Model
) -> tuple[Unrolled, ...]:
    """The weapon's rolls, but for those that the command has given or has no need of."""
    found = []
    if command.hits is None and command.failed is None:
        if weapon.dice_roll and not command.shots:
            times = 1 if weapon.barrage and weapon.hit is None else firing
            found.append(
                Unrolled("shots", read_roll(weapon.dice_roll), times, way.backfires_on_one > 0)
            )
        if weapon.barrage_roll and not (command.bp or command.hit):
            found.append(Unrolled("barrage points", read_roll(weapon.barrage_roll), firing))
    if way.effect_die and command.failed is None:
        found.append(Unrolled("effect", DiceRoll()))
    # After a failed save, only passengers who bail out have a use for the TSM.
    needs_tsm = command.hits != 0 and (command.failed is None or target.passengers)
    if weapon.tsm_roll and command.tsm is None and needs_tsm:
        found.append(Unrolled("TSM", read_roll(weapon.tsm_roll)))
    return tuple(found)


def able_to_fire(unit: lookup.Unit) -> list[Model]:
    return lookup.commonest(unit.models, firing.is_able)


def loaded(game: Game, models: list[Model], place: int, weapon: Weapon) -> list[Model]:
    """Those of the models that can still fire this weapon."""
    if models and abilities.is_point_defence(models[0].profile, place):
        return [model for model in models if counters.point_defence_left(game, model)]
    models = [model for model in models if counters.has_ammunition(game, model, place, weapon)]
    return [model for model in models if loading.is_charged(game, model, place, weapon)]


def _undamaged(able: list[Model], place: int, weapon: Weapon) -> list[Model]:
    if working := [model for model in able if not firing.why_silent(model, place)]:
        return working
    model = able[0]
    advice = ""
    if not model.condition.suffers("cannot fire"):
        advice = f". If it is mounted elsewhere: 'mount {model.id} {place} PART'"
    why = firing.why_silent(model, place)
    raise Refused(f"{model.label} cannot fire {weapon.name or 'now'}: {why}{advice}")


def _able(unit: lookup.Unit, target: Model) -> list[Model]:
    able = able_to_fire(unit)
    if not able:
        model = lookup.living(unit)[0]
        if model.aboard:
            raise Refused(f"{model.label} cannot fire from inside {model.aboard.label}")
        raise Refused(f"{model.label} is collapsed and cannot shoot (rule 5)")
    if able[0].side is target.side:
        raise Refused(f"{able[0].label} and {target.label} are on the same side")
    return able


def _firers(command: Shoot, able: list[Model], with_ammunition: list[Model]) -> list[Model]:
    """Those with no ammunition left fire only if the player asks for so many, or none has any."""
    if command.firing and command.firing > len(able):
        raise Refused(f"firing {command.firing} is too many: {len(able)} can")
    enough = len(with_ammunition) >= (command.firing or 1)
    firers = (with_ammunition if enough else able)[: command.firing]
    if len({(each.condition.status, each.condition.suffers("-1 to hit")) for each in firers}) > 1:
        raise Refused("a damaged firer is -1 to hit: fire it apart from the others, by its id")
    return firers


def unread_weapons(model: Model, beginning: str) -> str:
    """Words for a weapon line of its file that was not understood, if one begins so."""
    for item in model.profile.unread:
        if item.field == "weapon" and begins(item.text, beginning):
            return f"the line {quoted(item.text)} of {model.label} was not understood"
    return ""


def _carries(model: Model, weapon: Weapon) -> bool:
    return any(each.name == weapon.name for each in abilities.weapons(model.profile))


def _bearer_and_place(command: Shoot, able: list[Model]) -> tuple[Model, int]:
    """Like models may carry different weapons. The first that has the one named stands for all."""
    wanted = command.weapon or ""
    for model in able:
        names = (each.name for each in abilities.weapons(model.profile))
        if any(begins(name, wanted) for name in names) or unread_weapons(model, wanted):
            return model, _weapon_place(command, model)
    return able[0], _weapon_place(command, able[0])


def _weapon_place(command: Shoot, firer: Model) -> int:
    weapons = abilities.weapons(firer.profile)
    if command.weapon is None:
        # A weapon with a roll is taken unasked only if the model has no other.
        places = range(1, len(firer.profile.weapons) + 1)
        usual = [place for place in places if not weapons[place - 1].has_a_roll] or places
        own = len(usual)
        gives_numbers = command.hit or command.bp
        gives_result = command.hits is not None or command.failed is not None
        if not (weapons or gives_numbers or gives_result) and (unread := unread_weapons(firer, "")):
            raise Refused(f"{unread}: give 'shots N hit T'")
        if not weapons or (gives_numbers and own != 1) or (gives_result and not own):
            return 0
        working = (n for n in (*usual, *places) if not firing.why_silent(firer, n))
        return next(working, 1)
    if unread := unread_weapons(firer, command.weapon):
        is_known = any(begins(each.name, command.weapon) for each in weapons)
        if not is_known:
            raise Refused(f"{unread}: give 'shots N hit T'")
    if not weapons:
        raise Refused(f"{firer.label} has no weapons: give 'shots N hit T'")
    numbered = {str(place): place for place in range(1, len(weapons) + 1)}
    if command.weapon in numbered:
        return numbered[command.weapon]
    # A name that began only one of its own weapons' names still means that weapon.
    wanted = command.weapon
    own_fit = any(begins(each.name, wanted) for each in firer.profile.weapons)
    choices = firer.profile.weapons if own_fit else weapons
    named = {weapon.name: place for place, weapon in enumerate(choices, 1)}
    first, *others = [name for name in named if begins(name, wanted)] or [""]
    if others and all(name.startswith(f"{first} (mode ") for name in others):
        return named[first]
    return named[choose("weapon", command.weapon, named)]


def _shots(
    command: Shoot, weapon: Weapon, way: Gunnery, firers: list[Model], totals: Totals
) -> tuple[Start, int, int]:
    if command.hits is not None and command.failed is not None:
        raise Refused("give 'hits' or 'failed', not both")
    results: dict[Start, int | None] = {"hits": command.hits, "failed": command.failed}
    for start, said in results.items():
        if said is not None:
            if command.shots is not None and said > command.shots:
                raise Refused(f"{start} {said} is more than the {plural(command.shots, 'shot')}")
            return start, said, 0
    is_one_shot = way.combines or way.relays_on
    firing = (
        1
        if command.splash or is_one_shot or command.special or (command.armed and not firers)
        else len(firers)
    )
    # Barrages with no to-hit number of their own pool their points into one attack.
    pooled = weapon.barrage * firing if weapon.hit is None else 0
    if pooled and fires_alone(firers, weapon):
        pooled = weapon.barrage
    else:
        firing = 1 if pooled else firing
    barrage = command.bp or totals.get("barrage points", pooled)
    hit = command.hit or (shooting.barrage_to_hit(barrage) if barrage else weapon.hit)
    shots = totals.get("shots", weapon.dice * firing)
    is_a_template = weapon.is_a_template or command.splash
    shots = command.shots or (shots * command.spread if is_a_template else shots)
    if 0 in totals.values() or not (weapon.dice or shots):
        return "shots", 0, hit or NEVER  # Every firer has misfired, or has no die left.
    if not shots or not hit:
        raise Refused(
            "a volley needs 'shots N hit T', or 'by MODEL weapon NAME', "
            "or its result as 'hits N' or 'failed N'"
        )
    if shots > MOST_SHOTS and not totals:
        raise Refused(f"a volley has at most {MOST_SHOTS} shots")
    return "shots", shots, hit
