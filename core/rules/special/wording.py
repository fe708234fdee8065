"""A row in words, for help, the unit card and the manual."""

from core.army.abilities import without_number
from core.factions.vocabulary.rule import Rule
from core.rules.special import rows
from core.text import either

CLAIMED = (
    "A player claims it for each volley, fight or test. An aura is free in its own detachment."
)


def _given(row: Rule) -> list[Rule]:
    return list(filter(None, (rows.of_ability(without_number(name)) for name in row.gives)))


def status(row: Rule) -> str:
    """For a holder that has the abilities and numbers which the row needs."""
    if not row.is_played:
        return "not applied"
    return "partly applied" if row.left_to_players else "applied"


def summary(row: Rule) -> str:
    """What the program does, and then what is left to the players."""
    gives = f"It counts as {either(map(repr, row.gives), 'and')}" if row.gives else ""
    left = f"Left to the players: {row.left_to_players}" if row.left_to_players else ""
    return " ".join(f"{part}." for part in (row.summary or gives, left) if part)


def note(row: Rule) -> str:
    words = [f"'with {claim.word}'" for each in (row, *_given(row)) for claim in each.claims]
    if row.powers:
        claim = f", or claim it for one roll: {' or '.join(words)}" if words else ""
        return f"{summary(row)} Use it with 'cast'{claim}."
    return summary(row) + (f" Claim it: {' or '.join(words)}." if words else "")


def must_be_claimed(row: Rule) -> bool:
    def needs_a_claim(each: Rule) -> bool:
        effect = each.effect_with(0)
        return bool(effect.auras or (each.claims and not effect.modifiers))

    return not row.powers and any(map(needs_a_claim, (row, *_given(row))))


def as_typed(row: Rule) -> str:
    """An ability as an army file writes it."""
    return f"{row.ability} N" if row.numbers else row.ability


def ability_notes() -> list[tuple[str, str]]:
    return sorted((as_typed(row), note(row)) for row in rows.every() if row.ability)
