"""The models of a unit card, kind by kind: their numbers, state, weapons and templates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rich.cells import cell_len

from core.army.model import Profile
from core.game import counters, firing, lookup
from core.game.state import Game, Model
from core.notation.weapon_text import numbers_text
from core.rules import damage, shooting
from core.rules.special import abilities
from core.rules.special.names import canonical
from core.rules.titans import fittings, parts
from core.rules.titans.template_reminders import left_to_players
from core.text import plural
from tui.kit.lines import Line, cut, paragraph, plain
from tui.kit.theme import Look
from tui.unit_card import facts
from tui.unit_card.number_table import number_table

HANG = "    "
_MOST_ROWS = 6  # A taller grid is left out of a card that must be short.

Topic = Literal[
    "", "numbers", "doings", "healer", "weapons", "point defence", "remarks", "grid", "template",
    "applied", "not applied",
]  # fmt: skip


class Section(NamedTuple):
    lines: list[Line]
    topic: Topic = ""  # A section with no topic is never shortened.
    short: tuple[Line, ...] = ()
    models: int = 0  # It tells of so many.


def kinds_of(models: list[Model]) -> list[list[Model]]:
    """Models are of one kind if the card would say the same of their profiles."""
    known: dict[int, list[Model]] = {}
    kinds: dict[object, list[Model]] = {}
    for model in models:
        profile = model.profile
        if id(profile) not in known:
            told = (profile.name, profile.move, profile.weapons, profile.unread, profile.notes)
            known[id(profile)] = kinds.setdefault((*told, *facts.number_facts(profile)), [])
        known[id(profile)].append(model)
    return list(kinds.values())


def sections(game: Game, kinds: list[list[Model]], width: int, look: Look) -> Iterator[Section]:
    of_all, of_each = _turn_facts(game, kinds)
    yield Section(_packed(of_all, width))
    names = Counter(like[0].profile.name for like in kinds)
    for like, this_turn in zip(kinds, of_each, strict=True):
        model = lookup.struck(like) or like[0]
        profile = model.profile
        move = [f"Move {profile.move}"] if profile.move else []
        numbers = [each for each in facts.number_facts(profile) if each != profile.type]
        heading = _heading(like, width, has_namesakes=names[profile.name] > 1)
        yield Section([(), heading, *_packed(move + numbers, width)])
        yield Section(_packed(this_turn + _doings(game, like), width), "doings")
        yield Section(_conditions(game, like, width))
        yield Section(_packed(facts.healer_facts(game, model), width), "healer")
        yield from _weapons(model, width)
        yield _remarks(profile, width)
        if model.template:
            yield from _template(game, model, width, look, is_one_of_many=len(like) > 1)
        elif damage.kind(profile).has_template:
            yield Section(paragraph("No template: its damage is kept as notes.", width, HANG))


def sections_in_a_table(game: Game, kinds: list[list[Model]], width: int) -> Iterator[Section]:
    """For a narrow card of several kinds. It has no templates."""
    of_all, of_each = _turn_facts(game, kinds)
    heading, rows = number_table(kinds, width - 1)
    yield Section([*_packed(of_all, width), (), heading])
    for like, this_turn, row in zip(kinds, of_each, rows, strict=True):
        model = lookup.struck(like)
        yield Section([row.line])
        if model is None:
            continue
        for section in (
            Section(_packed(row.others, width, "  "), "numbers"),
            Section(_conditions(game, like, width, "  ")),
            Section(_packed(this_turn + _doings(game, like), width, "  "), "doings"),
            *_weapons(model, width, "  "),
            _remarks(model.profile, width, "  "),
        ):
            yield section._replace(models=len(like))


def _turn_facts(game: Game, kinds: list[list[Model]]) -> tuple[list[str], list[list[str]]]:
    """Orders and firing: what is so of all the kinds, and what else is so of each."""
    living = [_alive(like) for like in kinds]
    counted = [_this_turn(game, alive) for alive in living]
    everyone = sum(map(len, living))
    of_all = [fact for fact, count in sum(counted, Counter[str]()).items() if count == everyone]
    of_each = [
        [
            fact if count == len(alive) else f"{fact} ({count})"
            for fact, count in counts.items()
            if fact not in of_all
        ]
        for counts, alive in zip(counted, living, strict=True)
    ]
    return of_all, of_each


def _alive(models: list[Model]) -> list[Model]:
    return [model for model in models if not model.condition.destroyed]


def _heading(like: list[Model], width: int, has_namesakes: bool) -> Line:
    profile, card = like[0].profile, like[0].card
    if len(card.models) == 1 and profile.name == card.details.name:
        return plain(f" {profile.type.capitalize()}", "bold")
    after = f" {like[0].id}" if has_namesakes else ""
    if len(like) > 1:
        after += f"  {len(_alive(like))}/{len(like)}"
    after += f"  {profile.type}"
    return (cut(f" {profile.name}", width - len(after)), "bold"), (after, "")


def _this_turn(game: Game, alive: list[Model]) -> Counter[str]:
    """Each fact of orders and firing, with how many of these models it holds for."""
    sizes = Counter(model.detachment for model in alive)
    told: Counter[str] = Counter()
    for detachment, size in sizes.items():
        told.update(dict.fromkeys(facts.order_facts(game, detachment), size))
    told.update(filter(None, (firing.mark(game, model) for model in alive)))
    return told


def _condition(game: Game, model: Model) -> list[str]:
    profile, condition = model.profile, model.condition
    told = [condition.status.upper()] if condition.status != "standing" else []
    if damage.kind(profile).takes_markers:
        told.append(f"markers {facts.track(model)}")
    if shields := abilities.shields(profile):
        told.append(f"shields {shooting.shields_up(profile, condition)}/{shields}")
    return told + facts.harm_facts(game, model)


def _conditions(game: Game, like: list[Model], width: int, margin: str = "") -> list[Line]:
    """Among several, a model's own state is told under its own id, and never as theirs."""
    if len(like) == 1:
        return _packed(_condition(game, like[0]), width, margin)
    lines = []
    for model in _alive(like):
        if (model.id in game.marked or model.template) and (own := _condition(game, model)):
            lines += _packed([f"{model.id}: {own[0]}", *own[1:]], width, margin)
    return lines


def _doings(game: Game, like: list[Model]) -> list[str]:
    """Where they are, and whom they have fought."""
    if len(like) == 1:
        return facts.riding_facts(like[0]) + facts.fight_facts(game, like[0])
    alive = _alive(like)
    told = facts.riding_facts_of_many(alive)
    if fought := sum(model.id in game.opponents for model in alive):
        told.append(f"{fought} {'has' if fought == 1 else 'have'} fought")
    return told


def _weapons(model: Model, width: int, margin: str = " ") -> list[Section]:
    """Its own weapons, and then any Point Defence."""
    profile = model.profile
    specials, own = abilities.specials(profile), len(profile.weapons)
    told = []
    for place, weapon in enumerate(abilities.weapons(profile), 1):
        why, special = firing.why_silent(model, place), specials.get(place)
        numbers = "opposed rolls" if special and special.duel else numbers_text(weapon)
        numbers = why or f"{weapon.range} {numbers}".strip()
        lines = paragraph(f"{margin}{weapon.name}: {numbers}", width, HANG, "gone" if why else "")
        if place > own and weapon.name == abilities.POINT_DEFENCE.name:
            told.append(Section(lines, "point defence"))
        else:
            name = _first_line(margin + weapon.name, width, "gone" if why else "")
            told.append(Section(lines, "weapons", name))
    return told


def _remarks(profile: Profile, width: int, margin: str = "") -> Section:
    lines: list[Line] = []
    short: list[Line] = []
    for item in profile.unread:
        text = f"{margin}{'Warning' if item.field == 'rule' else 'Not understood'}: {item.text}"
        lines += paragraph(text, width, HANG, "bold")
        short += _first_line(text, width, "bold")
    # A catalogue often gives an ability's name as a note too.
    if profile.notes and canonical(profile.notes) not in profile.abilities:
        lines += paragraph(margin + profile.notes, width, HANG)
        short += _first_line(margin + profile.notes, width)
    return Section(lines, "remarks", tuple(short))


def _first_line(text: str, width: int, tone: str = "") -> tuple[Line, ...]:
    return (plain(cut(f" {text}", width), tone),)


def _packed(told: list[str], width: int, margin: str = "") -> list[Line]:
    """A fact is broken across lines only if it is longer than one."""
    texts: list[str] = []
    for fact in told:
        if texts and cell_len(f" {texts[-1]}  {fact}") <= width:
            texts[-1] += f"  {fact}"
        else:
            texts.append(margin + fact)
    return [line for text in texts for line in paragraph(text, width, HANG)]


def _set_in(texts: Iterable[str], width: int) -> list[Line]:
    return [line for text in texts for line in paragraph(f" {text}", width, HANG)]


def _template(
    game: Game, model: Model, width: int, look: Look, is_one_of_many: bool
) -> Iterator[Section]:
    from tui.unit_card import template_grid

    template, condition = model.template, model.condition
    assert template
    whose = f" of {model.id}" if is_one_of_many else ""
    title = f"Template{whose}: {template.title or template.name}"
    yield Section([(), *_first_line(title, width, "bold")])
    picture = template_grid.Picture("", template, condition, "front", (0, -1), {})
    numbers = "critical hits" if template.saves else "saves"
    legend = plain(f"  From the front, its {numbers}", "gone")
    small = template_grid.numbers_alone(picture, width)
    short = (legend, *small) if 0 < len(small) <= _MOST_ROWS else ()
    if grid := template_grid.whole_grid(picture, width, look) or small:
        yield Section([legend, *grid], "grid", short)
    hits = (
        f"{each.part}: {parts.state_of(condition, each.part)}, {plural(each.hits, 'hit')}"
        for each in condition.hits
    )
    yield Section(_set_in(hits, width))
    texts = [f"{each.text}. {each.players}" for each in condition.results if each.players]
    for name, names in fittings.carried(template, model.profile):
        texts.append(f"{name}: {' and '.join(names) or 'on no part'}")
    kept = counters.of_template(game, model)
    texts += [f"{each.name} {kept[each.name]}. {each.text}" for each in template.counters]
    yield Section(_set_in(texts, width), "template")
    if left := left_to_players(template, model.profile):
        lines = _set_in((f"Not applied: {text}" for text in left), width)
        counted = _set_in([f"Not applied: {plural(len(left), 'template rule')}"], width)
        yield Section(lines, "remarks", tuple(counted))
