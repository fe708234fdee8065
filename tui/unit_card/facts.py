"""What is known of a model, in words."""

from collections import Counter
from collections.abc import Sequence

from core.army.damage_tables import FIRE, STATES
from core.army.model import Profile
from core.game import counters, firing
from core.game.state import Detachment, Game, Model
from core.notation.fields import power_fields_text, save_text
from core.rules import classes, damage, orders, shooting
from core.rules.titans import parts
from core.rules.wounds import Condition
from core.text import percent, plural

_WORTH_SAYING = {
    "must repair": "may blow",
    "may snap": "may snap",
    "halve caf": "half CAF",
    "-1 to hit": "-1 to hit",
    "cannot move": "cannot move",
    "cannot fire": "cannot fire",
    "bleeds": "bleeds",
}
LONGEST_TRACK = 12
MARKS = {"intact": "", "damaged": "!", "crippled": "#", "destroyed": "x"}


def profile_facts(profile: Profile) -> list[str]:
    return [*number_facts(profile), *profile.abilities]


def save_fact(profile: Profile) -> str:
    save = "by template" if damage.save_is_on_template(profile) else save_text(profile.save)
    if shooting.has_variable_save(profile):
        return f"1+ to 3+, {save}" if profile.save else "1+ to 3+"
    return save


def number_facts(profile: Profile) -> list[str]:
    """The most telling first, since a narrow screen drops the last."""
    facts = []
    if damage.kind(profile).takes_markers:
        facts.append(f"W{profile.wounds}")
    if profile.regeneration:
        facts.append(f"regenerates {profile.regeneration}+")
    facts += [f"save {save_fact(profile)}", f"CAF {profile.caf:+}", profile.type]
    if profile.void_shields:
        facts.append(plural(profile.void_shields, "void shield"))
    if profile.power_field_die:
        facts.append(f"{power_fields_text(profile)} power fields")
    elif profile.power_fields:
        facts.append(plural(profile.power_fields, "power field"))
    if profile.morale:
        facts.append(f"morale {profile.morale}+")
    if profile.psychic_save:
        facts.append(f"psychic save {profile.psychic_save}+")
    return facts


def hurt_parts(condition: Condition) -> list[str]:
    """Its fires come first, then what stops it firing, and then the rest by their state."""

    def gravity(name: str) -> tuple[bool, int]:
        stops_it = any(each.has("cannot fire") for each in parts.results_on(condition, name))
        return stops_it, STATES.index(parts.state_of(condition, name))

    hurt = (each.part for each in condition.hits if any(gravity(each.part)))
    return [*([FIRE] if condition.fires else []), *sorted(hurt, key=gravity, reverse=True)]


def state_facts(game: Game, model: Model) -> list[str]:
    return [
        *harm_facts(game, model),
        *order_facts(game, model.detachment),
        *filter(None, [firing.mark(game, model)]),
        *riding_facts(model),
        *shelter_facts(game, model),
        *healer_facts(game, model),
        *fight_facts(game, model),
    ]


def harm_facts(game: Game, model: Model) -> list[str]:
    facts = []
    condition = model.condition
    if model.profile.regeneration and condition.markers and not condition.destroyed:
        from core.rules.chances import survival

        chance = survival(model.profile, condition, game.options)
        facts += [f"lives through End Phase {percent(chance)}"] if chance < 1 else []
    facts += _damage(condition)
    facts += [f"{name} {count}" for name, count in counters.of_template(game, model).items()]
    for number, note in enumerate(model.notes, 1):
        repair = f" (repair {note.repair}+)" if note.repair else ""
        facts.append(f"note {number}: {note.text}{repair}")
    return facts


def order_facts(game: Game, detachment: Detachment) -> list[str]:
    facts = []
    if (order := game.order(detachment)) != "none":
        facts.append(orders.ORDERS[order])
    if game.is_sealed(detachment):
        facts.append("order sealed")
    if game.ticked("morale due", detachment.id):
        facts.append("test due")
    return facts


def shelter_facts(game: Game, model: Model) -> list[str]:
    if not model.inside or model.condition.destroyed:
        return []
    structure = game.structures[model.inside]
    bonus = structure.numbers.protection
    return [f"in {structure.label}: -{bonus} to hit, +{bonus} CAF"]


def riding_facts(model: Model) -> list[str]:
    facts = ["in reserve"] if model.in_reserve and not model.condition.destroyed else []
    if model.aboard:
        facts.append(f"aboard {model.aboard.label}")
    if model.passengers:
        facts.append(f"carries {_by_name(model.passengers)}")
    return facts


def all_or_some(count: int, among: int, words: str) -> str:
    return words if count == among else f"{count} {words}"


def riding_facts_of_many(models: list[Model]) -> list[str]:
    facts = []
    if away := sum(model.in_reserve for model in models):
        facts.append(all_or_some(away, len(models), "in reserve"))
    if aboard := sum(model.aboard is not None for model in models):
        facts.append(all_or_some(aboard, len(models), "aboard"))
    if inside := [model.inside for model in models if model.inside]:
        facts.append(
            all_or_some(len(inside), len(models), f"in {', '.join(dict.fromkeys(inside))}")
        )
    if passengers := [each for model in models for each in model.passengers]:
        facts.append(f"carry {_by_name(passengers)}")
    return facts


def _by_name(models: Sequence[Model]) -> str:
    counts = Counter(model.profile.name for model in models)
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def healer_facts(game: Game, model: Model) -> list[str]:
    healer = classes.of(model.profile).healer
    if not (healer and counters.healer_attempts(game, model.side, healer)):
        return []
    return [f"{healer.title()}: {counters.attempts_left(game, model.side, healer)} left"]


def fight_facts(game: Game, model: Model) -> list[str]:
    opponents = game.opponents.get(model.id)
    return [f"has fought {' '.join(opponents)}"] if opponents else []


def _damage(condition: Condition) -> list[str]:
    """Each part that is hurt, the worst first, with what that does to the whole model."""
    told = []
    for name in hurt_parts(condition):
        kinds = {each.kind for one in parts.results_on(condition, name) for each in one.effects}
        effects = ", ".join(words for kind, words in _WORTH_SAYING.items() if kind in kinds)
        state = parts.state_of(condition, name)
        words = plural(condition.fires, "fire") if name == FIRE else f"{name} {state}"
        told.append(f"{words} ({effects})" if effects else words)
    return told


def track(model: Model) -> str:
    """'#' is a permanent marker, 'x' any other, '.' a wound left and '+2' overkill."""
    condition, total = model.condition, model.profile.wounds
    if total > LONGEST_TRACK:
        permanent = f" {condition.permanent}#" if condition.permanent else ""
        return f"{condition.markers}x/W{total}{permanent}"
    marks = ("#" * min(total, condition.permanent)).ljust(min(total, condition.markers), "x")
    over = condition.markers - total
    return f"{marks}+{over}" if over > 0 else marks.ljust(total, ".")
