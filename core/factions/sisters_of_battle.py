"""The rules of the Sisters of Battle."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import INFANTRY, Models, unless, when
from core.factions.vocabulary.effects import Effect, Modifier, Reroll
from core.factions.vocabulary.lasting import EndRoll, Lasting
from core.factions.vocabulary.powers import Lasts, Power
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, list_building

_NOT_SISTERS = (
    "grey knight|inquisitor|mechanicus|arbit|flagellant|confessor|assassin|martyr|militia"
    "|missionary|preacher|rocket squad|zealot"
)
_UNLESS_IT_IS_KNOWN = Effect(modifiers=(Modifier("building", "caf", +1, unless("in a structure")),))

_RAGE = Effect(modifiers=(Modifier("Holy Rage", "caf", +2),), loses_a_stand="instead")

RULES = (
    Rule(
        "Building Fighter",
        "+1 CAF in a building",
        effect=Effect(modifiers=(Modifier("building", "caf", +1, when("in a structure")),)),
        claims=(Claim("building", ("fight",), _UNLESS_IT_IS_KNOWN, "itself"),),
    ),
    Rule(
        "Hatred of Chaos",
        "As infantry fighting Chaos, it re-rolls dice of 1 or 2",
        covers=Models(types=("infantry",), but_not=_NOT_SISTERS),
        forces=("sisters of battle",),
        effect=Effect(rerolls=(Reroll("Hatred of Chaos", 2, when("infantry", "against chaos")),)),
        moments=("fight",),
    ),
    Rule(
        "Holy Rage",
        "Friends have +2 CAF, and lose a stand in place of a test, until they fail one in an End "
        "Phase",
        claims=(
            Claim(
                "holy-rage",
                ("fight", "morale"),
                _RAGE,
                covers=Models(types=("infantry", "walker")),
            ),
            Claim(
                "rage-test",
                ("morale",),
                Effect(loses_a_stand="on failing"),
                covers=Models(types=("infantry", "walker")),
            ),
        ),
        powers=(
            Power(
                "Holy Rage",
                "A detachment must charge, has +2 CAF, and loses a stand in place of a test",
                (
                    Lasts(
                        Lasting(
                            "Holy Rage",
                            _RAGE,
                            "its End Phase roll ends it",
                            roll=EndRoll(0, is_a_test=True),
                        )
                    ),
                ),
                on="friend",
                size="detachment",
                reach="15cm",
                covers=Models(types=("infantry", "walker")),
                limit="turn",
            ),
        ),
    ),
    Rule(
        "Laud Hailer",
        "A friend's failed test is re-rolled",
        claims=(Claim("laud-hailer", ("morale",), Effect(tests_again=True), is_an_aura=True),),
    ),
    Rule(
        "Martyr",
        "An extra weapon: a template that hits on 4+, and kills its user. Its card pays no VP",
        names=("Martyrs",),
        covers=INFANTRY,
        effect=Effect(
            specials=(Special(Weapon("Detonation", hit=4, template=True), kills_its_user=True),)
        ),
        pays=Terms("nothing"),
        moments=("firing",),
    ),
    Rule(
        "Urban Fighting",
        "Its target's cover is one shallower",
        names=("Retributors - Urban Fighting",),
        effect=Effect(modifiers=(Modifier("Urban Fighting", "to hit", +1, cancels="cover"),)),
        moments=("firing",),
    ),
    # The players see to these at the table.
    at_the_table("Frateris Militia"),
    at_the_table("Sisters Repentia : Righteous Zeal"),
    at_the_table("Undisciplined"),
    *list_building(
        "Adeptus Arbites Cards",
        "Arco-Flagellant - Unit Limits",
        "Celestials & Archangels - Only 1 per Company",
        "Frateris Militia - New List",
        "Frateris Militia Force Composition",
        "Sisters of Battle Force Composition",
    ),
)
