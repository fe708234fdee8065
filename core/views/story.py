"""A game as players would tell it: turn by turn, its best units, its monsters and its luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.game import events, kills
from core.game.history import History
from core.game.kills import count_text
from core.game.state import UNHARMED, CardInPlay, Game, Model, Side
from core.rules.structures import Structure
from core.rules.titans import parts
from core.text import either, plural, tidy
from core.views.chronicle import Chronicle
from core.views.deeds import deeds
from core.views.luck import Luck
from core.views.turning_points import (
    Kind,
    TurningPoint,
    Words,
    authors,
    is_monster,
    name_of,
    turning_points,
)

MOST_SENTENCES = 5  # A turn has so many turning points told in full, besides the lead.
MOST_TALES = 6
# With too much to tell, a turn's weightiest points are kept. A card's VP add to its weight.
_WEIGHTS: dict[Kind, int] = {
    "rose": 7,
    "fell": 4,
    "roll": 4,
    "collapsed": 3,
    "broke": 2,
    "wiped out": 1,
}
_IN_SHORT: dict[Kind, tuple[str, str]] = {
    "broke": ("Another card broke too", "A further {} cards broke"),
    "wiped out": ("Another card was wiped out", "A further {} cards were wiped out"),
}
# A side's successes are at least so many standard deviations above what was expected.
_VERDICTS = ((2, "very lucky"), (1, "lucky"), (-1, "about par"), (-2, "unlucky"))


class Turn(NamedTuple):
    number: int
    scores: tuple[float, float]
    words: Words  # A turn with no turning point has none.
    toll: Words


class Best(NamedTuple):
    card: CardInPlay
    feats: list[tuple[str, str]]  # Each is a number, and what it is of.
    text: str


class Tale(NamedTuple):
    model: Model
    words: Words

    @property
    def title(self) -> str:
        return name_of(self.model).text


class Fortune(NamedTuple):
    side: Side
    text: str
    by_purpose: dict[str, Luck]


class Story(NamedTuple):
    turns: list[Turn]
    best: list[Best | None]  # There is one for each side.
    tales: list[Tale]
    fortunes: list[Fortune]


def story_of(history: History, chronicle: Chronicle) -> Story:
    points, game = turning_points(history), chronicle.game
    tally = kills.Tally(game)
    return Story(
        list(_turns(chronicle, points)),
        [best_of(tally, side) for side in game.sides],
        _tales(chronicle, tally, points),
        [fortune for side in game.sides if (fortune := _fortune(chronicle, side))],
    )


def _sentences(sentences: list[Words]) -> Words:
    words = [word for each in sentences for word in (*each, ". ")]
    return (*words[:-1], ".") if words else ()


def _turns(chronicle: Chronicle, points: list[TurningPoint]) -> Iterator[Turn]:
    game = chronicle.game
    by_turn: dict[int, list[TurningPoint]] = defaultdict(list)
    for point in points:
        by_turn[point.turn].append(point)
    lost: Counter[tuple[int, int]] = Counter()
    for key, turn in chronicle.lost_in.items():
        lost[turn, game.models[key].side.index] += 1
    for number, scores in chronicle.scores.items():
        toll = [_toll(game, lost[number, 0], lost[number, 1])]
        fallen = [game.structures[key] for key, turn in chronicle.fell_in.items() if turn == number]
        if fallen:
            toll.append((_ruin(chronicle, fallen),))
        for side in game.sides:
            if (vp := chronicle.for_fortifications[number, side.index]) > 0:
                toll.append((name_of(side), f" took {tidy(vp)} VP for fortifications"))
            if vp := chronicle.objectives_by_turn.get(number, (0, 0))[side.index]:
                toll.append(
                    ("The score of ", name_of(side), f" includes {tidy(vp)} VP for objectives")
                )
        yield Turn(number, scores, _sentences(_told(game, by_turn[number])), _sentences(toll))


def _ruin(chronicle: Chronicle, fallen: list[Structure]) -> str:
    what = fallen[0].name if len(fallen) == 1 else plural(len(fallen), "structure")
    buried = sum(key in chronicle.lost_in for each in fallen for key in chronicle.buried[each.id])
    return f"{what} fell, and buried {plural(buried, 'model')}" if buried else f"{what} fell"


def _weight(game: Game, point: TurningPoint) -> float:
    """The fall of one of a brood comes after all else."""
    model = game.models.get(point.subject)
    if model and len(model.card.models) > 1 and point.kind != "rose":
        return 0
    return _WEIGHTS[point.kind] + point.vp


def _told(game: Game, points: list[TurningPoint]) -> list[Words]:
    leads = [each for each in points if each.kind == "lead"]
    others = [each for each in points if each.kind != "lead"]
    others.sort(key=lambda each: -_weight(game, each))
    kept = {*others[:MOST_SENTENCES], *leads[-1:]}
    sentences = [each.words for each in points if each in kept]
    untold = Counter(each.kind for each in others[MOST_SENTENCES:])
    for kind, (of_one, of_more) in _IN_SHORT.items():
        if more := untold[kind]:
            sentences.append((of_one if more == 1 else of_more.format(more),))
    return sentences


def _toll(game: Game, first: int, second: int) -> Words:
    if not (first or second):
        return ("No model was lost",)
    one, other = map(name_of, game.sides)
    if not first:
        return other, f" lost {plural(second, 'model')}, and ", one, " lost none"
    return one, f" lost {plural(first, 'model')}, and ", other, f" lost {second or 'none'}"


def best_of(tally: kills.Tally, side: Side) -> Best | None:
    for card in tally.ranked(side):
        record = tally.of(card)
        feats = [(count_text(record.kills), "kill" if record.kills == 1 else "kills")]
        if card.details.points or record.points:
            feats.append((f"{record.points:,.0f}", "points destroyed"))
            feats.append((f"{card.details.points:,.0f}", "points paid"))
        return Best(card, feats, deeds(record))
    return None


def _tales(chronicle: Chronicle, tally: kills.Tally, points: list[TurningPoint]) -> list[Tale]:
    game = chronicle.game

    def has_a_tale(model: Model) -> bool:
        has_kills = len(model.card.models) == 1 and tally.of(model.card).victims
        return bool(has_kills or model.id in chronicle.stories or model.condition.destroyed)

    monsters = list(filter(has_a_tale, filter(is_monster, game.models.values())))
    monsters.sort(
        key=lambda each: (-kills.points_of(each), -len(chronicle.stories.get(each.id, ())))
    )
    # Each card has one tale before any has a second.
    broods = {model: [each for each in monsters if each.card is model.card] for model in monsters}
    monsters.sort(key=lambda model: broods[model].index(model))
    tales = (Tale(model, _tale(chronicle, tally, model, points)) for model in monsters[:MOST_TALES])
    return sorted(tales, key=lambda tale: tale.model.place)


def _tale(
    chronicle: Chronicle, tally: kills.Tally, model: Model, points: list[TurningPoint]
) -> Words:
    sentences: list[Words] = []
    record = tally.of(model.card)
    if len(model.card.models) == 1 and record.kills:
        sentences.append((_kills(record.victims.total(), record.shared.total()),))
    sentences += _harm(chronicle, model)
    ruined = [each.part for each in model.condition.hits]
    if ruined := [each for each in ruined if parts.state_of(model.condition, each) == "destroyed"]:
        sentences.append((f"It lost its {either(ruined, 'and')}",))
    risen = [str(each.turn) for each in points if (each.kind, each.subject) == ("rose", model.id)]
    if risen := list(dict.fromkeys(risen)):
        turns = "turn" if len(risen) == 1 else "turns"
        sentences.append((f"It collapsed and rose again in {turns} {either(risen, 'and')}",))
    return _sentences([*sentences, _fate(chronicle, tally, model)])


def _kills(alone: int, shared: int) -> str:
    if not alone:
        return f"It helped to destroy {plural(shared, 'model')}"
    helped = f", and helped with {shared} more" if shared else ""
    return f"It destroyed {plural(alone, 'model')}{helped}"


def _harm(chronicle: Chronicle, model: Model) -> Iterator[Words]:
    before, markers, healed, shields = UNHARMED, 0, 0, 0
    for change in (each.event for each in chronicle.stories.get(model.id, ())):
        assert isinstance(change, events.ModelChanged)
        more = change.condition.markers - before.markers
        if change.cause == "regeneration":
            healed -= more
        else:
            markers += more
        if change.cause != "correction":
            shields += max(0, change.condition.shields_down - before.shields_down)
        before = change.condition
    hits = sum(each.hits for each in model.condition.hits)
    taken = [plural(markers, "wound")] if markers > 0 else []
    taken += [plural(hits, "damaging hit")] if hits else []
    told = [f"lost {plural(shields, 'shield')}"] if shields else []
    told += [f"took {either(taken, 'and')}"] if taken else []
    told += [f"healed {plural(healed, 'wound') if hits else healed}"] if healed else []
    if told:
        yield (f"It {either(told, 'and')}",)


def _fate(chronicle: Chronicle, tally: kills.Tally, model: Model) -> Words:
    condition = model.condition
    if condition.phased_out:
        return ("It left the field when its card broke",)
    if condition.destroyed:
        when, killers = f"It fell in turn {chronicle.lost_in[model.id]}", tally.killers(model.id)
        names = authors(chronicle.game, killers)
        return (when, ", to ", *names) if names else (when,)
    if condition.collapsed:
        return (f"It lies collapsed, with {plural(condition.markers, 'wound marker')}",)
    wounds = f", with {plural(condition.markers, 'wound marker')}" if condition.markers else ""
    return (f"It still stands{wounds}",)


def _fortune(chronicle: Chronicle, side: Side) -> Fortune | None:
    whole, fighting = Luck(), Luck()
    by_purpose: dict[str, Luck] = defaultdict(Luck)
    for attempts in (each for each in chronicle.attempts if each.side == side.index):
        if attempts.chance is not None:
            whole.add(attempts)
            by_purpose[attempts.purpose].add(attempts)
        elif attempts.purpose == "close combat":
            fighting.add(attempts)
    told = []
    if whole.dice:
        verdict = next((word for z, word in _VERDICTS if whole.deviations >= z), "very unlucky")
        told.append(
            f"{verdict.capitalize()}: {whole.got} of {plural(whole.dice, 'roll')} succeeded, "
            f"where the odds expected {count_text(whole.expected)}."
        )
    if fighting.dice:
        mean = fighting.got / fighting.dice
        told.append(f"In close combat its dice averaged {mean:.1f}.")
    commonest = sorted(by_purpose.items(), key=lambda each: -each[1].dice)
    return Fortune(side, " ".join(told), dict(commonest)) if told else None
