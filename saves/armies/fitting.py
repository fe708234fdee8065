"""Gives an army's titans their templates, so that the army and its saves hold them whole."""

from pathlib import Path

from msgspec.structs import replace

from core.army.model import NO_TEMPLATE, Army, Profile, known_as
from core.army.template import Template
from core.errors import Refused
from core.rules.titans import template_fit
from core.text import printable, quoted

MOST_TEMPLATES = 100


class Shelf:
    """The bundled templates and, given a folder to start from, the player's own files."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def named(self, text: str) -> Template:
        from saves.templates import template_file

        if self._folder is not None:
            return template_file.named(text, self._folder)
        if template_file.looks_like_a_path(text):
            raise Refused(
                f"the file {quoted(text)} cannot be read from here: "
                "'endphase army FILE --toml' writes an army with its templates in it"
            )
        return template_file.bundled(template_file.bundled_name(text))

    def fitting(self, profile: Profile, faction: str) -> Template | None:
        if profile.template or profile.type not in template_fit.TEMPLATE_TYPES:
            return None
        from saves.templates import template_file

        found = template_file.for_model(known_as(profile), faction, profile.type)
        return found if found and template_fit.suits(profile, found) else None


def fitted(army: Army, folder: Path | None = None) -> Army:
    shelf = Shelf(folder)
    by_text = {template.name: template for template in army.templates}
    used: dict[str, Template] = {}

    def fit(profile: Profile, faction: str) -> Profile:
        text = profile.template
        if text == NO_TEMPLATE:
            return profile
        if text and text not in by_text:
            by_text[text] = shelf.named(text)
        template = by_text[text] if text else shelf.fitting(profile, faction)
        if template is None:
            return profile
        if template.name == NO_TEMPLATE or used.setdefault(template.name, template) != template:
            raise Refused(f"another template is called {quoted(template.name)}: rename one")
        if len(used) > MOST_TEMPLATES:
            raise Refused(f"too many templates: the limit for an army is {MOST_TEMPLATES}")
        return template_fit.fitted(profile, template)

    cards = []
    for number, card in enumerate(army.cards, 1):
        try:
            models = tuple(fit(profile, card.ally or army.faction) for profile in card.models)
        except Refused as error:
            raise Refused(f"card {number} ({printable(card.name)[:60]}): {error}") from None
        cards.append(replace(card, models=models))
    return replace(army, cards=tuple(cards), templates=tuple(used.values()))
