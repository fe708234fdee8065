"""Buildings and fortifications: listing them, adding one, and what can be done with each."""

from collections.abc import Callable
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from core.controller.commands import AtTarget, OpenFire
from core.controller.grammar import changed
from core.errors import Refused
from core.game import lookup, structures
from core.game.state import Game
from core.odds import structures as odds
from core.rules.structures import KINDS, KindName, Structure
from core.text import likelihood, tidy
from core.views import structures as views
from tui.dashboard.prompts.plain import Choice, KeyPrompt
from tui.dashboard.prompts.prompt import Hints, Open, Outcome, Submit
from tui.dashboard.session import Session, Spot
from tui.kit.lines import Line, Span, cut, length

ADD = "+"
_MOST_LINES = 4
_KIND_KEYS: dict[KindName, str] = dict(zip(KINDS, "lbiecstwmr", strict=True))


def letter_of(game: Game, structure: Structure) -> str:
    """A capital that no card has. A structure that is beyond them is named on the command line."""
    taken = max(0, *(side.last_number - len(ascii_lowercase) for side in game.sides))
    return ascii_uppercase[taken:][structure.number - 1 : structure.number]


def with_letter(game: Game, key: str) -> Structure | None:
    return next((each for each in game.structures.values() if letter_of(game, each) == key), None)


def in_columns(items: list[tuple[str, str]], width: int) -> list[Line]:
    """Each key with its words, as many to a line as fit."""
    lines: list[list[Span]] = [[]]
    for place, (key, words) in enumerate(items):
        spans = [(f" {key} ", "ask"), (f" {cut(words, width - 6)}  ", "")]
        if lines[-1] and length((*lines[-1], *spans)) > width:
            if len(lines) == _MOST_LINES:
                lines.append([(f" and {len(items) - place} more", "gone")])
                break
            lines.append([])
        lines[-1] += spans
    return [tuple(line) for line in lines if line]


def lettered(
    game: Game, some: list[Structure], words: Callable[[Structure], str]
) -> list[tuple[str, str]]:
    return [
        (letter, f"{each.label}: {words(each)}" if words(each) else each.label)
        for each in some
        if (letter := letter_of(game, each))
    ]


class ListPrompt(KeyPrompt):
    """Its choices are too many for the hints, so they stand above it."""

    def __init__(
        self, label: str, choices: dict[str, Choice], listed: list[tuple[str, str]], hints: Hints
    ) -> None:
        super().__init__(label, choices)
        self._listed, self._hints = listed, hints

    def detail(self, session: Session, width: int) -> list[Line]:
        return in_columns(self._listed, width)

    def hints(self, session: Session) -> Hints:
        return [*self._hints, ("Esc", "cancel")]


def begin(session: Session) -> Outcome:
    game = session.game
    if not game.structures:
        return _add(session)
    choices = {ADD: Choice("", _add)}
    for structure in game.structures.values():
        letter, choice = letter_of(game, structure), Choice("", _about(session, structure))
        choices |= {letter: choice, letter.lower(): choice}
    listed = lettered(game, list(game.structures.values()), lambda each: views.state(game, each))
    hints = [("A-Z", "that one"), (ADD, "adds one")]
    return Open(ListPrompt("Which structure?", choices, listed, hints))


def _add(session: Session) -> Outcome:
    choices = {key: Choice("", _whose(session, name)) for name, key in _KIND_KEYS.items()}
    listed: list[tuple[str, str]] = [(key, name) for name, key in _KIND_KEYS.items()]
    return Open(ListPrompt("Add which kind of structure?", choices, listed, [("a-z", "the kind")]))


def _whose(session: Session, name: KindName) -> Outcome:
    card = KINDS[name].card
    if name == "standard building":
        sizes = {
            str(n): Choice(f"integrity {n}", Submit(f"build {name} integrity {n}")) for n in (1, 2)
        }
        return Open(KeyPrompt("How many failed saves bring it down?", sizes))
    if card is None:
        return Submit(f"build {name}")
    choices = {"n": Choice("nobody's: one", Submit(f"build {name}"))}
    for side in session.game.sides:
        choices[side.letter] = Choice(
            cut(side.label, 20), Submit(f"build {name} for {side.letter}")
        )
    return Open(
        KeyPrompt(f"Whose? An army's card has {card.pieces}, for {tidy(card.vp)} VP.", choices)
    )


def _about(session: Session, structure: Structure) -> Outcome:
    game, key, row = session.game, structure.id, session.selection
    on_foot = list(filter(lookup.is_exposed, row.models)) if row else []
    choices = {}
    if structure.fallen:
        choices["r"] = Choice("stands again", Submit(f"revive {key}"))
    else:
        if row and structure.numbers.protection and any(each.inside != key for each in on_foot):
            choices["e"] = Choice(
                f"{cut(row.name, 14)} enters", Submit(f"enter {row.address} {key}")
            )
        if row and any(each.inside == key for each in on_foot):
            choices["l"] = Choice("it leaves", Submit(f"leave {row.address}"))
        elif structures.occupants(game, structure):
            choices["l"] = Choice("all leave", Submit(f"leave {key}"))
        choices["w"] = Choice("failed save", Submit(f"wound {key}"))
        choices["D"] = Choice("falls", Submit(f"destroy {key}"))
    choices["x"] = Choice("remove", Submit(f"remove {key}"))
    inside = dict.fromkeys(each.card.label for each in structures.occupants(game, structure))
    about = f"{structure.state.capitalize()}; {structure.in_numbers}."
    about += f" Inside: {', '.join(inside)}." if inside else ""
    return Open(KeyPrompt(f"{structure.label}:", choices, row.address if row else "", about))


def within_its_power(game: Game, command: OpenFire) -> dict[Structure, str]:
    """Those that this fire could harm, each with its chance of a fall."""
    found = {}
    for structure in structures.standing(game):
        with suppress(Refused):
            found[structure] = odds.in_brief(*odds.of_fire(game, _at(command, structure)))
    return found


def _at(command: OpenFire, structure: Structure, **words: Any) -> OpenFire:
    return changed(command, targets=(AtTarget(structure.id, **words),))


def fire_at(session: Session, command: OpenFire, structure: Structure, home: Spot) -> Outcome:
    game = session.game
    found, fires = odds.of_fire(game, _at(command, structure))
    weapons = ", ".join(dict.fromkeys(fire.weapon.name for fire in fires))
    inside = len(structures.occupants(game, structure))
    about = f"{weapons}. It falls at once {likelihood(found.at_once)}, and by the end of the turn "
    about += likelihood(found.by_the_turns_end) + (f", on {inside} inside." if inside else ".")
    choices = {
        "enter": Choice("roll", Submit(_at(command, structure), cursor=home)),
        "0": Choice("no harm", Submit(_at(command, structure, killed=0), cursor=home)),
        "x": Choice("it fell", Submit(_at(command, structure, killed=1), cursor=home)),
    }
    for failed in range(1, structure.integrity - structure.damage) if len(fires) == 1 else ():
        said = Submit(_at(command, structure, failed=failed), cursor=home)
        choices[str(failed)] = Choice("failed", said)
    return Open(
        KeyPrompt(f"{structure.label}: Enter rolls its saves.", choices, command.firer, about), home
    )
