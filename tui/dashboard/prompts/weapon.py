"""The first half of entering a volley: picking a weapon, or typing its numbers."""

import re
from collections.abc import Iterator
from itertools import chain, filterfalse, groupby, islice
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len

from core.army.model import Profile, Weapon
from core.controller.commands import Shoot
from core.controller.grammar import parse_as
from core.controller.shooting.firers import able_to_fire, loaded, unread_weapons
from core.controller.shooting.plan import plan_volley, usual_spread
from core.controller.titans.aim_choice import BEST
from core.errors import Refused
from core.game import firing, lookup
from core.game.state import Game, Model, Side
from core.notation.weapon_text import numbers_text
from core.rules.shooting import SaveWanted
from core.rules.special import abilities
from core.text import folded
from tui.dashboard.prompts.aim import AimPrompt, in_this_phase
from tui.dashboard.prompts.dice import SAY
from tui.dashboard.prompts.odds import chart
from tui.dashboard.prompts.plain import TypingPrompt
from tui.dashboard.prompts.prompt import Hints, Open, Outcome, Show, Stay
from tui.dashboard.session import Session
from tui.kit.editor import LIST_STEPS
from tui.kit.hints import TAB
from tui.kit.lines import Line, cut, paragraph, plain

_SHOWN = 4  # So many weapons and their odds fit the smallest window.
_MARKS = "! -"  # Each rank is marked as it is in an army's rows.


class Offer(NamedTuple):
    """A weapon in the list, with the models that would fire it."""

    rank: int
    label: str
    firers: str
    profile: Profile
    place: int
    weapon: Weapon


def _rank(game: Game, model: Model, place: int, is_free: bool) -> int:
    """Those whose turn it is come first, and those that have fired come last."""
    if is_free:
        return 1
    if firing.has_fired_weapon(game, model, place):
        return 2
    return 0 if firing.mark(game, model) == "may fire" else 1


def _firing_together(model: Model) -> object:
    return model.id if firing.fires_weapon_by_weapon(model) else (model.card, model.group)


def _can_hurt(game: Game, offer: Offer, target: str) -> bool:
    try:
        return plan_volley(game, Shoot(target, offer.firers, str(offer.place))).can_hurt
    except Refused as refusal:
        return isinstance(refusal, SaveWanted)


def _offers(game: Game, side: Side) -> list[Offer]:
    offers = []
    for card in side.cards:
        for _, run in groupby(card.models, _firing_together):
            models = list(run)
            able = able_to_fire(lookup.Unit(card, models))
            if not able:
                continue
            detachment, profile = able[0].detachment, able[0].profile
            where = detachment.id if len(card.detachments) > 1 else card.id
            for place, weapon in enumerate(abilities.weapons(profile), 1):
                special = abilities.specials(profile).get(place)
                if special and special.strikes:
                    continue  # It is offered before a fight instead.
                working = [model for model in able if not firing.why_silent(model, place)]
                if ready := loaded(game, working, place, weapon):
                    who = f"{len(ready)} {profile.name}" if len(ready) > 1 else profile.name
                    is_shot = special.is_its_shot if special else place <= len(profile.weapons)
                    rank = _rank(game, ready[0], place, is_free=not is_shot)
                    label = f"{where} {who}"
                    offers.append(
                        Offer(rank, label, lookup.address(models), profile, place, weapon)
                    )
    return offers


class Armoury:
    """An army's weapons against one target. None is tried on it until its place is wanted."""

    def __init__(self, game: Game, side: Side, target: str) -> None:
        self._game, self._target = game, target
        offers = _offers(game, side)
        self.offers = sorted(offers, key=lambda each: each.rank)
        # The first of its kind answers for like models on other cards.
        self._samples = {(each.profile, each.place): each for each in reversed(offers)}
        self._hurts: dict[tuple[Profile, int], bool] = {}

    def hurts(self, offer: Offer) -> bool:
        kind = offer.profile, offer.place
        if kind not in self._hurts:
            self._hurts[kind] = _can_hurt(self._game, self._samples[kind], self._target)
        return self._hurts[kind]

    def in_order(self, offers: list[Offer]) -> Iterator[Offer]:
        """Those that can hurt the target come first."""
        return chain(filter(self.hurts, offers), filterfalse(self.hurts, offers))


def _numbers(offer: Offer) -> str:
    return f"{offer.weapon.range} {numbers_text(offer.weapon)}".strip()


class WeaponPrompt(TypingPrompt):
    def __init__(self, session: Session, how_many: int) -> None:
        row, game = session.row, session.game
        super().__init__(f"Shoot {cut(row.name, 20)} with: ")
        lookup.check_exposed(lookup.living(lookup.find_unit(game, row.address))[0])
        self._target, self._firing = row.address, how_many or None
        self._enemy = game.enemy(session.side)
        self._armoury = Armoury(game, self._enemy, self._target)
        self._fits: list[Offer] = []
        self._so_far: list[Offer] = []  # They are put in order only as far as the page in view.
        self._place = 0
        self.edited(session)

    def subject(self, session: Session) -> str:
        if self._typing_numbers or not self._fits:
            return self._target
        return f"{self._target} {self._so_far[self._place].firers}"

    def follow(self, session: Session) -> None:
        """The list is made again, and the weapon that was picked out stays picked out."""
        picked = [(offer.firers, offer.place) for offer in self._so_far[self._place :][:1]]
        self._armoury = Armoury(session.game, self._enemy, self._target)
        self._narrow()
        listed = enumerate(self._armoury.in_order(self._fits))
        places = (n for n, offer in listed if (offer.firers, offer.place) in picked)
        self._place = next(places, 0)
        self.edited(session)
        super().follow(session)

    @property
    def _typing_numbers(self) -> bool:
        return self.editor.text.strip()[:1].isdigit() or not self._armoury.offers

    def _command(self) -> Shoot:
        if self._typing_numbers:
            numbers = re.findall(r"[0-9]+", self.editor.text)
            if re.search(r"(?i)\dd\d|-d\d|^ *2-10", self.editor.text):
                raise Refused("roll that first, and type the number that it gives")
            if not 2 <= len(numbers) <= 4:
                raise Refused("type shots and to hit, then TSM and Penetrating if any: 6 5 -2 1")
            words = zip(("shots ", "hit ", "tsm -", "pen "), numbers, strict=False)
            return parse_as(Shoot, f"shoot {self._target} {' '.join(map(''.join, words))}")
        if not self._fits:
            raise Refused("no weapon of the other army has that name")
        offer = self._so_far[self._place]
        return Shoot(self._target, offer.firers, str(offer.place), self._firing)

    def accept(self, session: Session, text: str) -> Outcome:
        return Open(AimPrompt(session, in_this_phase(session, self._command())))

    def press(self, session: Session, key: str) -> Outcome:
        # No weapon has % in its name, so it opens the chart whatever the odds key is.
        if key == "%":
            weighed = self.odds.command
            return Show(chart(session.game, weighed)) if weighed else Stay()
        if key == SAY:
            return AimPrompt(session, in_this_phase(session, self._command())).fire_at_once(session)
        if key in LIST_STEPS:
            self._place += LIST_STEPS[key]
            return self.edited(session)
        if key != "enter":
            self._place = 0
        return super().press(session, key)

    @property
    def _in_view(self) -> range:
        """The list turns a page at a time, so that most keys change only two lines."""
        top = self._place - self._place % _SHOWN
        return range(0) if self._typing_numbers else range(len(self._fits))[top : top + _SHOWN]

    def click_line(self, session: Session, index: int) -> Outcome:
        if not 0 <= index < len(self._in_view):
            return Stay()
        self._place = self._in_view[index]
        return self.accept(session, "")

    def _narrow(self) -> None:
        words = folded(self.editor.text).split()
        self._fits = [
            offer
            for offer in self._armoury.offers
            if all(f" {word}" in folded(f" {offer.label} {offer.weapon.name}") for word in words)
        ]
        self._place %= len(self._fits) or 1
        self._so_far = list(islice(self._armoury.in_order(self._fits), self._place + _SHOWN))

    def edited(self, session: Session) -> Outcome:
        self._narrow()
        game = session.game
        try:
            command = in_this_phase(session, self._command())
            if lookup.targets(lookup.find_unit(game, self._target))[0].template:
                command = replace(command, aim=BEST)
            self.odds.weigh(game, replace(command, spread=usual_spread(game, command)))
        except Refused:
            self.odds.weigh(game, None)
        return Stay()

    def _unread(self) -> str:
        models = (model for card in self._enemy.cards for model in card.models)
        text = "" if self._typing_numbers else self.editor.text.strip()
        return next(filter(None, (unread_weapons(model, text) for model in models if text)), "")

    def detail(self, session: Session, width: int) -> list[Line]:
        if self._typing_numbers or not self._fits:
            first = plain(" shots, to hit, TSM, Penetrating: as in 6 5 -2 1")
            if unread := self._unread():
                return [*paragraph(f"No weapon fits, but {unread}. Type its", width), first]
            if self._armoury.offers and not self._typing_numbers:
                return [plain(" No weapon of the other army has that name.", "bold"), first]
            return [first, *self.odds.lines(width)]
        lines = [self._listed(place, width) for place in self._in_view]
        if len(self._listed(self._place, width)) == 1:
            lines += paragraph(_numbers(self._so_far[self._place]), width, tone="bold")
        return [*lines, *self.odds.lines(width)]

    def _listed(self, place: int, width: int) -> Line:
        offer, is_picked = self._so_far[place], place == self._place
        name = f"{'>' if is_picked else ' '}{_MARKS[offer.rank]}{offer.label}: {offer.weapon.name}"
        numbers = _numbers(offer)
        count = f"  {place + 1}/{len(self._fits)}" if is_picked else ""
        if is_picked and cell_len(f"{name} {numbers}{count}") > width:
            # The numbers of the one that is picked go beneath the list.
            return plain(cut(name, width), "cursor")
        # The numbers matter more than the end of a long name.
        name = cut(name, max(width // 2, width - len(numbers + count) - 1))
        rest = cut(f" {numbers}{count}", width - cell_len(name))
        return (name, "cursor" if is_picked else ""), (rest, "")

    def hints(self, session: Session) -> Hints:
        by_name = [(TAB, "next"), ("a-z", "find")] if self._armoury.offers else []
        return [
            ("Enter", "aim"),
            (SAY, "fire"),
            *by_name,
            ("6 5 -2", "shots, hit, TSM"),
            ("Esc", "cancel"),
        ]
