"""The rules of the Dark Eldar."""

from core.army.model import Weapon
from core.factions.guns import dark_eldar as guns
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.effects import Effect, holofield_saves
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, list_building, unapplied

RULES = (
    *guns.RULES,
    Rule(
        "Archon / Archite VP",
        "The card pays when its leader dies",
        pays=Terms("leader", "archon|archite"),
        moments=("score",),
    ),
    Rule(
        "Crucible",
        "An extra weapon, which slays a psyker that fails a 4+",
        effect=Effect(
            specials=(
                Special(
                    Weapon(
                        "Psyker's peril",
                        hit=AUTOMATIC,
                        slay=True,
                        ignores_shields=True,
                        range="50cm",
                    ),
                    save="4+",
                ),
            )
        ),
    ),
    Rule(
        "Shadow Field",
        "A save before armour: 4+, 3+ on Advance, 2+ on Charge. Not against templates",
        effect=Effect(saves=holofield_saves("Shadow Field"), psychic_field=True),
    ),
    Rule(
        "Shadow Spinner Squadron VP",
        "Each model pays as it dies",
        pays=Terms("each"),
        moments=("score",),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Combat Drugs", "fight", "morale"),
    unapplied("Prisoners", "score"),
    # The players see to these at the table.
    at_the_table("Triple Charge"),
    at_the_table("Webway Portal"),
    *list_building("Dark Eldar Force Composition", "Webway Portal - Prohibited Units"),
)
