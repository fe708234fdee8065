"""What is known of a model, in words."""

from core.army.model import Profile
from core.army.notation import save_text
from core.rules import wounds
from core.text import plural


def profile_facts(profile: Profile) -> list[str]:
    """The most telling first, since a narrow screen drops the last."""
    by_template = profile.save is None and profile.type in ("bio-titan", "titan", "praetorian")
    facts = [
        f"W{profile.wounds}" * wounds.takes_markers(profile),
        f"regenerates {profile.regeneration}+" * bool(profile.regeneration),
        f"save {'by template' if by_template else save_text(profile.save)}",
        f"CAF {profile.caf:+}",
        profile.type,
        plural(profile.void_shields, "void shield") * bool(profile.void_shields),
        plural(profile.power_fields, "power field") * bool(profile.power_fields),
        f"morale {profile.morale}+" * bool(profile.morale),
        f"psychic save {profile.psychic_save}+" * bool(profile.psychic_save),
        *profile.abilities,
    ]
    return list(filter(None, facts))
