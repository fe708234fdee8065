"""Makes a card's choices, such as a titan's weapons, from what its lines ask for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.army.model import Card
from core.text import either, quoted
from saves.armies.battlescribe.catalogue import Catalogue, Choice, ChoiceWanted
from saves.armies.typed_list.names import CLEAR_LEAD, NEAR, SAME, is_misspelt, likeness
from saves.armies.typed_list.requests import Request

MOST_PICKS = 200
MOST_COPIES = 50
_LOOK_AHEAD = 14
_WHICH_COPY = re.compile(r" \(\d+ of \d+\)")
# A card is built anew for each pick, and the screen reads its list again after each answer.
_KNOWN = WeakKeyDictionary[Catalogue, dict[tuple[int | None, ...], Card | Choice]]()


class Kit(NamedTuple):
    """What one model or detachment of a card is to have."""

    owner: Request | None
    requests: list[Request]


class Pick(NamedTuple):
    """A player's answer to a choice that the list left open."""

    owner: str
    group: str
    option: str


class Fitted(NamedTuple):
    card: Card
    chosen: list[str]
    slips: list[str]  # Each says how a name that was not quite right was taken.
    near_misses: list[str]  # So do these, of names that may have meant something else.
    faults: list[str]
    unused: list[Request]  # They name no option.
    open_choices: list[Choice]


def _next(catalogue: Catalogue, place: int, picks: Sequence[int | None]) -> Card | Choice:
    known, key = _KNOWN.setdefault(catalogue, {}), (place, *picks)
    if key not in known:
        try:
            known[key] = catalogue.card(place, picks)
        except ChoiceWanted as wanted:
            known[key] = wanted.choice
    return known[key]


def _likenesses(request: Request, options: Iterable[tuple[str, float]]) -> list[tuple[float, str]]:
    found = {}
    for name, points in options:
        if (like := likeness(request.name, name)) >= NEAR:
            is_priced = bool(points) and request.cost in (points, points * request.copies)
            found[name] = like + (SAME if like == SAME else 0) + 2 * CLEAR_LEAD * is_priced
    return sorted(((like, name) for name, like in found.items()), reverse=True)


@dataclass(eq=False)
class _Want:
    """One copy of a request."""

    request: Request
    taken_as: str = ""
    rivals: list[str] = field(default_factory=list)  # It fits all of these, or has no room as one.

    def option_among(self, options: Iterable[tuple[str, float]]) -> str:
        ranked = _likenesses(self.request, options)
        if ranked:
            self.rivals = [name for like, name in ranked if ranked[0][0] - like < CLEAR_LEAD]
        return self.rivals[0] if ranked and len(self.rivals) == 1 else ""


def _wants(requests: Iterable[Request]) -> list[_Want]:
    wanted = (request for request in requests if not request.refusal)
    return [_Want(request) for request in wanted for _ in range(min(request.copies, MOST_COPIES))]


def fit(
    catalogue: Catalogue,
    place: int,
    requests: Sequence[Request] = (),
    kits: Sequence[Kit] = (),
    answers: Sequence[Pick] = (),
) -> Fitted:
    return _Fitter(catalogue, place, requests, kits, answers).run()


class _Fitter:
    def __init__(
        self,
        catalogue: Catalogue,
        place: int,
        requests: Sequence[Request],
        kits: Sequence[Kit],
        answers: Sequence[Pick],
    ) -> None:
        self._catalogue, self._place = catalogue, place
        self._shared = _wants([*requests, *(kit.owner for kit in kits if kit.owner)])
        self._kits = [(kit.owner, _wants(kit.requests)) for kit in kits if kit.requests]
        self._every = [*self._shared, *(want for _, wants in self._kits for want in wants)]
        self._refused = [request for request in requests if request.refusal]
        self._answers = list(answers)
        self._claimed: dict[str, list[_Want]] = {}
        self._plans: dict[tuple[str, str], list[tuple[str, _Want]]] = {}
        self._surveyed: dict[tuple[str, str], list[Choice]] = {}
        self._picks: list[int | None] = []
        self._chosen: list[str] = []
        self._slips: list[str] = []
        self._open: list[Choice] = []

    def run(self) -> Fitted:
        while not isinstance(found := _next(self._catalogue, self._place, self._picks), Card):
            self._picks.append(self._choose(found) if len(self._picks) < MOST_PICKS else None)
        faults: list[str] = []
        near_misses: list[str] = []
        unused: list[Request] = []
        for want in self._every:
            name = quoted(want.request.name)
            if want.taken_as and likeness(want.request.name, want.taken_as) < SAME:
                said = near_misses if is_misspelt(want.request.name, want.taken_as) else self._slips
                said.append(f"{name} is taken as {want.taken_as}")
            elif want.taken_as:
                continue
            elif len(want.rivals) > 1:
                faults.append(f"{name} could be {either(want.rivals[:4])}: left out")
            elif want.rivals and not _has_model(found, want.rivals[0]):
                faults.append(f"it has no place left for {name}: left out")
            elif not any(want.request is each for each in unused):
                unused.append(want.request)
        slips, near_misses, faults = (
            list(dict.fromkeys(each)) for each in (self._slips, near_misses, faults)
        )
        return Fitted(found, self._chosen, slips, near_misses, faults, unused, self._open)

    def _choose(self, choice: Choice) -> int | None:
        if choice.is_a_count:
            return 0 if self._wants_another(choice, choice.made) else None
        key, names = (choice.owner, choice.group), [name for name, _ in choice.options]
        if key not in self._plans:
            self._plan(choice)
        for name, want in self._plans[key]:
            if not want.taken_as and name in names:
                want.taken_as = name
                self._chosen.append(name)
                return names.index(name)
        for answer in self._answers:
            if (answer.owner, answer.group) == key and answer.option in names:
                self._answers.remove(answer)
                self._chosen.append(answer.option)
                return names.index(answer.option)
        if not choice.optional and len(names) == 1:
            return 0
        self._open.append(choice)
        return None

    def _wants_another(self, choice: Choice, so_far: int) -> bool:
        """The catalogues leave some of a card's own models optional, such as a Mega Gargant."""
        name, points = choice.options[0]
        wants = [each for each in self._shared if likeness(each.request.name, name) >= 90]
        for want in wants:
            want.taken_as = name
        answers = self._answers.count(Pick(choice.owner, choice.group, name))
        # Each of a squadron's two wrappers holds one titan, however often the list names them.
        most = 1 if _WHICH_COPY.search(choice.owner) else MOST_COPIES
        if so_far < min(len(wants), most) + answers:
            self._chosen += [name] if points else []
            return True
        if so_far or points:
            self._open += [choice] if points else []
            return False
        if likeness(name, self._catalogue.cards[self._place][0]) < NEAR:
            if any(likeness(request.name, name) >= NEAR for request in self._refused):
                self._slips.append(f"its {name} is free, but is left out")
                return False
            self._slips.append(f"its {name} is free, and is taken")
        return True

    def _slots(self, first: Choice) -> list[Choice]:
        """This choice and those of the same model that follow it."""
        slots, picks = [first], [*self._picks, 0]
        while len(slots) < _LOOK_AHEAD:
            found = _next(self._catalogue, self._place, picks)
            if isinstance(found, Card) or found.owner != first.owner or found.is_a_count:
                break
            slots.append(found)
            picks.append(0)
        return slots

    def _kit_of(self, owner: str, options: list[tuple[str, float]]) -> list[_Want]:
        """The first line that names this model, or else the first that has something for it."""
        if owner not in self._claimed:
            name = _WHICH_COPY.sub("", owner)
            kits = [
                (head, wants)
                for head, wants in self._kits
                if any(_likenesses(want.request, options) for want in wants)
            ]
            kits.sort(key=lambda kit: not (kit[0] and likeness(kit[0].name, name) >= NEAR))
            self._claimed[owner] = kits[0][1] if kits else []
            self._kits = [kit for kit in self._kits if kit[1] is not self._claimed[owner]]
        return self._claimed[owner]

    def _plan(self, first: Choice) -> None:
        """Shares a model's requests among its mounts, so that the most are met, its arms first."""
        alike = (_WHICH_COPY.sub("", first.owner), first.title)
        if alike not in self._surveyed:
            self._surveyed[alike] = self._slots(first) if self._every else [first]
        slots = self._surveyed[alike]
        offered: dict[str, set[str]] = {}
        for slot in slots:
            offered.setdefault(slot.group, set()).update(name for name, _ in slot.options)
        options = [option for slot in slots for option in slot.options]
        wants = [*self._kit_of(first.owner, options), *self._shared]
        named = [(want.option_among(options), want) for want in wants if not want.taken_as]
        named = self._beyond_the_usual([pair for pair in named if pair[0]], slots)
        placed: dict[int, Choice] = {}

        def find_for(slot: Choice, tried: set[int]) -> bool:
            fitting = [n for n, (name, _) in enumerate(named) if name in offered[slot.group]]
            for number in sorted(fitting, key=lambda n: n in placed):
                if number not in tried:
                    tried.add(number)
                    if number not in placed or find_for(placed[number], tried):
                        placed[number] = slot
                        return True
            return False

        for slot in sorted(slots, key=lambda each: each.optional):
            find_for(slot, set())
        for group in offered:
            theirs = [named[n] for n in sorted(placed) if placed[n].group == group]
            self._plans[first.owner, group] = theirs

    def _beyond_the_usual(
        self, named: list[tuple[str, _Want]], slots: list[Choice]
    ) -> list[tuple[str, _Want]]:
        """A card may have one of each of its vehicles before any is picked. Exports list those."""
        if len(named) <= len(slots) or slots[0].made == 0:
            return named
        seen, beyond = Counter[str](), []
        for name, want in named:
            seen[name] += 1
            if seen[name] > 1:
                beyond.append((name, want))
        return beyond if len(beyond) == len(slots) else named


def _has_model(card: Card, name: str) -> bool:
    return any(likeness(name, profile.name) == SAME for profile in card.models)
