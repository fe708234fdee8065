"""How a mended game differs from the one that stands: models, structures, kills and the score."""

from collections.abc import Iterator

from core.game import kills, structures
from core.game.log import Line, Who, Words
from core.game.state import CardInPlay, Game, Model
from core.rules import damage
from core.rules.orders import PHASES
from core.rules.structures import Structure
from core.text import plural


def between(old: Game, new: Game) -> list[Line]:
    lines: list[Line] = []
    for key, card in (old.cards | new.cards).items():
        if key in old.cards and key in new.cards:
            lines += _of_card(old.cards[key], card)
        else:
            words = "is on the list" if key in new.cards else "is not on the list"
            lines.append(Line(card.who, (Words(words),), kind="sentence"))
    lines += [*_of_structures(old, new), *_of_kills(old, new)]
    for heading, tell in (("Score", _score), ("Result", _result), ("Now", _moment)):
        if tell(old) != tell(new):
            lines.append(_line(None, tell(new), tell(old), heading=heading))
    return lines


def _line(who: Who | None, now: str, was: str, is_a_loss: bool = False, heading: str = "") -> Line:
    return Line(who, (Words(f"{now} (was {was})", is_a_loss=is_a_loss),), heading=heading)


def _of_card(old: CardInPlay, new: CardInPlay) -> Iterator[Line]:
    for was, model in zip(old.models, new.models, strict=False):
        # Which of several like stands fell is of no interest: the card's line counts them.
        is_plain = len(new.models) > 1 and damage.kind(model.profile) is damage.Damage
        is_only_counted = is_plain and was.condition.destroyed != model.condition.destroyed
        if not is_only_counted and _state(was) != _state(model):
            is_a_loss = was.condition.stands and not model.condition.stands
            yield _line(model.who, _state(model), _state(was), is_a_loss)
    if _losses(old) != _losses(new):
        is_a_loss = (new.lost, new.broken) > (old.lost, old.broken)
        yield _line(new.who, _losses(new), _losses(old), is_a_loss)


def _of_structures(old: Game, new: Game) -> Iterator[Line]:
    for key, structure in (old.structures | new.structures).items():
        was, now = (_standing(game.structures.get(key)) for game in (old, new))
        if was != now:
            yield _line(
                structures.who(structure), now, was, structure.fallen and key in new.structures
            )


def _standing(structure: Structure | None) -> str:
    return structure.state if structure else "not on the table"


def _of_kills(old: Game, new: Game) -> Iterator[Line]:
    before, after = kills.Tally(old), kills.Tally(new)
    for key, card in new.cards.items():
        was = _credit(before.of(old.cards[key]) if key in old.cards else kills.Record())
        now = _credit(after.of(card))
        if changed := [what for what in now if now[what] != was[what]]:
            is_now, before_it = (", ".join(each[what] for what in changed) for each in (now, was))
            yield _line(card.who, is_now, before_it)


def _credit(record: kills.Record) -> dict[str, str]:
    return {
        "kills": kills.counted(record.kills, "kill"),
        "markers": f"dealt {kills.counted(record.markers, 'marker')}",
        "hits": f"dealt {kills.counted(record.hits, 'titan hit')}",
    }


def _state(model: Model) -> str:
    condition = model.condition
    if condition.destroyed:
        return "destroyed"
    told = [] if condition.status == "standing" else [condition.status]
    words = [*map(str, told), *(f"{each.part}: {each.text}" for each in condition.results)]
    counts = {
        "marker": condition.markers,
        "permanent marker": condition.permanent,
        "lost shield": condition.shields_down,
        "fire": condition.fires,
    }
    words += [plural(count, what) for what, count in counts.items() if count]
    words += [f"{plural(each.hits, 'hit')} on the {each.part}" for each in condition.hits]
    words += [note.text for note in model.notes]
    words += ["in reserve"] if model.in_reserve else []
    words += [f"aboard {model.aboard.id}"] if model.aboard else []
    words += [f"inside {model.inside}"] if model.inside else []
    return ", ".join(words) or "unharmed"


def _losses(card: CardInPlay) -> str:
    if len(card.models) <= 1:
        return "broken" if card.broken else "not broken"
    return f"{card.lost or 'none'} lost" + (", broken" if card.broken else "")


def _score(game: Game) -> str:
    return game.score_text


def _result(game: Game) -> str:
    if game.winner is not None:
        return f"{game.sides[game.winner].label} wins"
    return "a draw" if game.drawn else "none"


def _moment(game: Game) -> str:
    return "the game is over" if game.ended else f"{PHASES[game.phase].title} of turn {game.turn}"
