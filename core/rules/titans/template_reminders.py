"""What a template leaves to the players, less what the model's own profile has the program do."""

import re

from core.army.model import Profile
from core.army.template import Template
from core.rules.special import restated

# A template's reminder comes up at each moment whose words it has.
_MOMENTS = {
    "firing": r"\bit fires\b|\bto hit\b(?! it| while)|\barm\b|plasma for",
    "targeted": r"\bsaves?\b|every hit|against it|to hit (?:it|while)",
    "fight": r"close combat|\bcaf\b",
    "end": r"end phase|repair(?!ed\.)",
}


def left_to_players(template: Template, profile: Profile) -> list[str]:
    texts = []
    for text in template.reminders:
        for each in restated.found_in(text, profile):
            text = text.replace(each.words, each.rest)
        texts.append(text.strip())
    return list(filter(None, texts))


def at_moment(template: Template, profile: Profile, moment: str) -> list[str]:
    words = _MOMENTS.get(moment)
    texts = left_to_players(template, profile)
    return [text for text in texts if words and re.search(words, text.casefold())]
