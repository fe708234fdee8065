"""What is known of a model, in words."""

from core.army.damage_tables import FIRE, STATES
from core.army.model import Profile
from core.army.notation import power_fields_text, save_text
from core.rules import damage, parts
from core.rules.wounds import Condition
from core.text import plural

MARKS = {"intact": "", "damaged": "!", "crippled": "#", "destroyed": "x"}


def profile_facts(profile: Profile) -> list[str]:
    """The most telling first, since a narrow screen drops the last."""
    facts = []
    if damage.kind(profile).takes_markers:
        facts.append(f"W{profile.wounds}")
    if profile.regeneration:
        facts.append(f"regenerates {profile.regeneration}+")
    save = "by template" if damage.save_is_on_template(profile) else save_text(profile.save)
    facts += [f"save {save}", f"CAF {profile.caf:+}", profile.type]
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
    return [*facts, *profile.abilities]


def hurt_parts(condition: Condition) -> list[str]:
    """Its fires come first, then what stops it firing, and then the rest by their state."""

    def gravity(name: str) -> tuple[bool, int]:
        stops_it = any(each.has("cannot fire") for each in parts.results_on(condition, name))
        return stops_it, STATES.index(parts.state_of(condition, name))

    hurt = (each.part for each in condition.hits if any(gravity(each.part)))
    return [*([FIRE] if condition.fires else []), *sorted(hurt, key=gravity, reverse=True)]
