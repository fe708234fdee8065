"""A power or a card, from its list to its dice: which one, on whom, and with what odds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.controller import psykers
from core.controller.commands import Cast, OnUnit, PlayCard
from core.controller.grammar import changed
from core.controller.powers import casting, deeds, targets
from core.controller.powers.targets import Use
from core.controller.shooting.plan import plan_volley
from core.errors import Refused
from core.factions.vocabulary.powers import Power
from core.game import lasting, lookup
from core.game.state import CardInPlay, Game, Model, Side
from core.rules.orders import ORDERS
from core.text import either, plural
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.plain import Choice, KeyPrompt, TextPrompt, Then
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Stay, Submit
from tui.dashboard.prompts.targets import TargetPrompt, letter_of, parts_of
from tui.dashboard.prompts.workings import sums_of
from tui.dashboard.session import Mark, Session, Spot
from tui.kit.editor import TABS, WAYS_OUT
from tui.kit.hints import TAB
from tui.kit.lines import Line, cut, paragraph, plain

KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_MOST_LINES = 5
_SOAKING = (
    "Within 25cm: 1 for infantry or light artillery, D6 for a Gargant, none for a flyer or Tinbot, "
    "and a half for any other."
)
_ORDERS = ("advance", "first-fire", "charge")


class Draft(NamedTuple):
    """A `cast` or a `play` that is being put together."""

    command: Cast | PlayCard
    power: Power
    side: Side
    home: Spot

    def planned(self, game: Game) -> Use:
        if isinstance(self.command, Cast):
            return casting.plan_cast(game, self.command)
        return targets.plan(game, self.power, self.side, None, self.command)

    def saying(self, **words: Any) -> "Draft":
        return self._replace(command=changed(self.command, **words))


class ListPrompt(KeyPrompt):
    """Powers or cards, each with its key. A long list has only their names."""

    def __init__(
        self,
        label: str,
        listed: Sequence[tuple[Power, Then]],
        others: dict[str, Choice],
        subject: str = "",
    ) -> None:
        self._listed = dict(zip(KEYS, (power for power, _ in listed), strict=False))
        picks = {key: Choice("", then) for key, (_, then) in zip(KEYS, listed, strict=False)}
        super().__init__(label, picks | others, subject)

    def detail(self, session: Session, width: int) -> list[Line]:
        if len(self._listed) > _MOST_LINES:
            names = (
                f"{key} {each.name}".replace(" ", "\xa0") for key, each in self._listed.items()
            )
            lines = paragraph("  ".join(names), width)
            return [
                tuple((text.replace("\xa0", " "), tone) for text, tone in line) for line in lines
            ]
        return [
            (
                (name := cut(f" {key} {each.name}", width), "bold"),
                (cut(f"  {each.summary}", width - len(name)), ""),
            )
            for key, each in self._listed.items()
        ]

    def click_line(self, session: Session, index: int) -> Outcome:
        is_a_row = index < len(self._listed) <= _MOST_LINES
        return self.press(session, KEYS[index]) if is_a_row else Stay()

    def hints(self, session: Session) -> Hints:
        keys = "-".join(dict.fromkeys([*self._listed][:1] + [*self._listed][-1:]))
        return [*([(keys, "pick")] if keys else []), *super().hints(session)]


def begin(session: Session, _: int) -> Outcome:
    game, able = session.game, psykers.casters(session.game, session.side)
    here = [each for each in able if each in session.row.models]
    here = here or [each for each in able if each.card is session.card]
    if not here:
        others = either(dict.fromkeys(each.label for each in able[:3]), "and") if able else ""
        raise Refused(
            f"{session.row.name} has no power to cast" + (f". See {others}" if able else "")
        )
    fresh_first = sorted(here, key=lambda each: game.counted("powers", each.id))
    owners: dict[str, tuple[Power, Model]] = {}
    for caster in fresh_first:
        for power in lasting.powers(game, caster):
            owners.setdefault(power.name, (power, caster))
    listed = [
        (
            power,
            partial(aim, Draft(Cast(caster.id, power.name), power, caster.side, session.cursor)),
        )
        for power, caster in owners.values()
    ]
    initials = [power.name[0].casefold() for power, _ in listed]
    by_letter = {
        letter: Choice("", then)
        for letter, (_, then) in zip(initials, listed, strict=True)
        if initials.count(letter) == 1
    }
    first = fresh_first[0]
    facts = [plural(points, "power point")] if (points := psykers.points(game, first)) else []
    facts += ["has used its power"] if game.counted("powers", first.id) else []
    label = f"{first.label}{''.join(f', {fact}' for fact in facts)}: which power?"
    return Open(ListPrompt(label, listed, by_letter, first.id))


def aim(draft: Draft, session: Session) -> Outcome:
    """Goes on to whatever it needs: a number, a target, or nothing."""
    power, game = draft.power, session.game
    draft = draft.saying(order=_ORDERS[0] if casting.gives_an_order(power.does) else "")
    if "soak up power" in power.does:

        def accept(_: Session, text: str) -> Outcome:
            return Submit(f"{draft.command.text} points {text}")

        return Open(TextPrompt("How many points?", accept, _SOAKING, draft.command.text))
    if power.takes_a_target:
        is_ours = power.on in ("friend", "nearby friends")
        return WhomPrompt(draft, draft.side if is_ours else game.enemy(draft.side)).opened()
    use = draft.planned(game)
    if use.remarks or (use.caster and casting.opposers(game, use.caster)):
        return Open(UsePrompt(session, draft))
    return Submit(draft.command)


def _addresses(game: Game, draft: Draft, card: CardInPlay) -> list[str]:
    """The parts of the card that it can be used on. The refusal for the first says why none can."""
    several = len(card.detachments) > 1
    every = [*parts_of(card), *(each.id if several else card.id for each in card.detachments)]
    if draft.power.size in ("area", "casualty"):
        every = [card.id, *every]
    elif draft.power.size in ("detachment", "squadron"):
        every = [each for each in every if "." not in each]
    found, refusals = [], []
    for address in dict.fromkeys(every):
        try:
            draft.saying(targets=(OnUnit(address),)).planned(game)
            found.append(address)
        except Refused as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


class WhomPrompt(TargetPrompt):
    def __init__(self, draft: Draft, side: Side) -> None:
        super().__init__(side, draft.home)
        self._draft = draft

    @property
    def cards(self) -> list[CardInPlay]:
        if self._draft.power.size == "casualty":
            return [card for card in self.side.cards if card.lost]
        return super().cards

    def subject(self, session: Session) -> str:
        return self._draft.command.text

    def press(self, session: Session, key: str) -> Outcome:
        if key in TABS and self._draft.power.on == "anybody":
            return WhomPrompt(self._draft, session.game.enemy(self.side)).opened()
        return super().press(session, key)

    def picked(self, session: Session, card: CardInPlay) -> Outcome:
        draft = self._draft
        target = OnUnit(_addresses(session.game, draft, card)[0])
        draft = draft.saying(targets=(*draft.command.targets, target))
        return Open(UsePrompt(session, draft), Spot.of(card))

    def line(self, session: Session, width: int) -> Line:
        power = self._draft.power
        return plain(
            cut(f" {power.name}{f', {power.reach}' if power.reach else ''}: on whom?", width),
            "bold",
        )

    def detail(self, session: Session, width: int) -> list[Line]:
        return paragraph(f"{self._draft.power.summary}.", width)

    def hints(self, session: Session) -> Hints:
        crossing = [(TAB, "other army")] if self._draft.power.on == "anybody" else []
        return [*crossing, *super().hints(session)]


class UsePrompt(Prompt):
    """Its keys adjust the last of the targets."""

    def __init__(self, session: Session, draft: Draft) -> None:
        super().__init__()
        self._digits = ""
        self._take(session.game, draft)

    def _take(self, game: Game, draft: Draft) -> None:
        use, shoot = draft.planned(game), None
        self._sums: list[str] = []
        if use.power.attack and not use.power.works_on:
            last = draft.saying(targets=draft.command.targets[-1:]).planned(game)
            shoot = casting.attack_of(game, last)
            self._sums = sums_of(plan_volley(game, shoot))
        self._draft, self._use = draft, use
        self.odds.weigh(game, shoot)

    @property
    def _target(self) -> OnUnit | None:
        return next(reversed(self._draft.command.targets), None)

    def _change(self, game: Game, **words: Any) -> None:
        *earlier, last = self._draft.command.targets
        self._take(game, self._draft.saying(targets=(*earlier, replace(last, **words))))

    def _keys(self, game: Game) -> dict[str, tuple[str, Callable[[], object]]]:
        """Those that have a use here, each with its hint and what it does."""
        draft, target, power = self._draft, self._target, self._draft.power
        keys: dict[str, tuple[str, Callable[[], object]]] = {}

        def say(key: str, hint: str, **words: Any) -> None:
            keys[key] = hint, lambda: self._take(game, draft.saying(**words))

        def change(key: str, hint: str, is_on: object, **words: Any) -> None:
            keys[key] = f"[{hint}]" if is_on else hint, lambda: self._change(game, **words)

        if order := draft.command.order:
            say("o", "other order", order=_ORDERS[(_ORDERS.index(order) + 1) % len(_ORDERS)])
        if (
            target
            and len(parts := _addresses(game, draft, lookup.find_unit(game, target.model).card)) > 1
        ):
            place = parts.index(target.model) if target.model in parts else -1
            change("j", "other models", False, model=parts[(place + 1) % len(parts)], count=None)
        if target and power.attack and power.attack.special.aimed:
            depth = target.depth_of_cover
            change(
                "c",
                f"cover -{depth}" if depth else "cover",
                depth,
                cover=depth == 0,
                hardcover=depth == 1,
            )
            change("s", "side", target.side, side=not target.side, rear=False)
            change("r", "rear", target.rear, rear=not target.rear, side=False)
        if (
            isinstance(draft.command, Cast)
            and self._use.caster
            and casting.opposers(game, self._use.caster)
        ):
            is_on = draft.command.contested
            say("x", "[contested]" if is_on else "contested", contested=not is_on)
        return keys

    @property
    def _takes_more(self) -> bool:
        return self._draft.power.size in ("template", "area") and self._target is not None

    def press(self, session: Session, key: str) -> Outcome:
        game, draft, digits = session.game, self._draft, self._digits
        self._digits = ""
        if key == "backspace" and digits:
            self._change(game, count=None)
        elif key in (*WAYS_OUT, "backspace"):
            return Close(draft.home)
        elif key == "enter":
            return Submit(draft.command, cursor=draft.home)
        elif key == "," and self._takes_more:
            return WhomPrompt(draft, list(self._use.targets)[-1].side).opened()
        elif key in tuple("0123456789") and draft.power.size == "template":
            self._change(game, count=int(digits + key) or None)
            self._digits = (digits + key).lstrip("0")
        elif key in (keys := self._keys(game)):
            keys[key][1]()
        elif session.keymap.action(key) == "command":
            return Open(CommandPrompt(session, draft.command.text + " "), draft.home)
        return Stay()

    def subject(self, session: Session) -> str:
        return self._draft.command.text

    def follow(self, session: Session) -> None:
        self._take(session.game, self._draft)
        super().follow(session)

    def marks(self) -> dict[str, Mark]:
        return {model.card.id: Mark(letter_of(model.card), "") for model in self._use.targets}

    def line(self, session: Session, width: int) -> Line:
        draft, target = self._draft, self._target
        words = draft.power.name
        if target:
            models = [each for each, clause in self._use.targets.items() if clause == target]
            name = lookup.most_numerous(models) or models[0]
            words += f" on {len(models)} {name.profile.name} {lookup.name_for(models)}"
            words += f" and {len(draft.command.targets) - 1} more" * (
                len(draft.command.targets) > 1
            )
        if draft.command.order:
            words += f", to {ORDERS[deeds.order_given(self._use)]}"
        question = (
            "How many are under it?"
            if target and draft.power.size == "template"
            else "Enter uses it"
        )
        lead = cut(f" {words}: ", width - len(question) - 4)
        return (lead, "bold"), (f"{question} ", ""), (self._digits or " ", "cursor")

    def detail(self, session: Session, width: int) -> list[Line]:
        told = ";  ".join(self._sums) or f"{self._draft.power.summary}."
        remarks = [plain(cut(f" By the book, {each}", width), "ask") for each in self._use.remarks]
        return [*paragraph(told, width), *self.odds.lines(width)[:2], *remarks]

    def hints(self, session: Session) -> Hints:
        own = [(key, hint) for key, (hint, _) in self._keys(session.game).items()]
        more = [(",", "and on")] if self._takes_more else []
        return [("Enter", "use it"), *own, *more, ("Esc", "cancel")]
