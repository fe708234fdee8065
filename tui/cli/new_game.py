"""The command that starts a game."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from core.army import teams
from core.army.model import MOST_VP, Army
from core.controller.limits import MOST_OBJECTIVES
from core.errors import Refused
from core.game import seating
from core.game.events import DiceMode, Settings, Setup
from core.notation import clock
from core.rules.options import OPTIONS, PRESETS, in_order
from core.rules.scenario import BATTLE, MOST_TURNS
from core.text import plural
from saves import files
from saves.journal import file as journal
from tui.cli import console, streams
from tui.cli.armies import army_named, needs_set_up, whole_army
from tui.cli.console import FILE
from tui.cli.games import save_options, seat_option

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

_SIDE = click.Choice(["a", "b"], case_sensitive=False)


def _to_ask_about(found: Army | Catalogue, path: Path) -> Army | Catalogue | str:
    """A typed list with lines left out goes to set-up as its text, to be asked about there."""
    from saves.armies import load

    return (needs_set_up(found) and load.typed_text(path)) or found


def _is_in_doubt(found: Army | Catalogue) -> bool:
    from saves.armies.doubts import doubts_of

    return isinstance(found, Army) and bool(doubts_of(found))


def _accepted(found: Army | Catalogue) -> Army | Catalogue:
    from saves.armies.warnings import near_misses_accepted

    return near_misses_accepted(found) if isinstance(found, Army) else found


def _ways_to_mend(sides: tuple[Army, Army], save: Path) -> Iterator[str]:
    """With no screen to ask on, each doubtful figure is given its command."""
    import shlex

    from saves.armies import doubts

    for letter, army in zip("ab", sides, strict=True):
        for doubt in doubts.doubts_of(army):
            words = ["endphase", "do", str(save), *doubts.commands(army, doubt, letter)]
            yield f"To mend {letter}{(doubt.card or 0) + 1}: {shlex.join(words)}"


def _notice(armies: list[Army]) -> str:
    """The dashboard is about to cover what standard error has listed."""
    from core.views.corrections import as_json
    from saves.armies.warnings import warnings_of

    found = [each for army in armies for each in warnings_of(army)]
    over = "".join(f"{each.message}. " for each in found if each.unread.field == "limit")
    said = [f"{plural(len(found), 'warning')} about the army files"] if found else []
    if mended := sum(len(as_json(army)) for army in armies):
        said.append(f"{plural(mended, 'catalogue slip')} mended")
    return f"{over}{', '.join(said)}: 'endphase army FILE' lists them." if said else ""


@click.command()
@click.argument("army_a", type=FILE)
@click.argument("army_b", type=FILE)
@save_options
@click.option(
    "--ally",
    "allies",
    type=(_SIDE, FILE),
    multiple=True,
    metavar="a|b FILE",
    help="Another army for that side; may be repeated.",
)
@click.option(
    "--player",
    "names",
    type=(_SIDE, str),
    multiple=True,
    metavar="a|b NAME",
    help="One of that side's players; may be repeated.",
)
@click.option("--scenario", metavar="NAME|FILE", help="'endphase scenario' lists them.")
@click.option(
    "--option",
    "options",
    multiple=True,
    type=click.Choice(list(OPTIONS)),
    help="An optional rule; may be repeated.",
)
@click.option("--rules", type=click.Choice(list(PRESETS)), default="standard", help="A preset.")
@click.option("--dice", type=click.Choice(["table", "program"]), default="table", help="Who rolls.")
@click.option("--target", type=click.IntRange(1, MOST_VP), metavar="VP", help="The VP that win.")
@click.option(
    "--objectives",
    type=click.IntRange(1, MOST_OBJECTIVES),
    metavar="N",
    help="How many are on the table. Without it, up to eight.",
)
@click.option("--turns", type=click.IntRange(1, MOST_TURNS), metavar="N", help="The last turn.")
@click.option("--closing", metavar="HH:MM", help="When the hall closes.")
@click.option(
    "--accept-near-misses", is_flag=True, help="Take a typed list's misspelt names as read."
)
@click.option("--no-play", is_flag=True, help="Create the save and exit.")
@seat_option
def new(
    army_a: Path,
    army_b: Path,
    save: Path | None,
    seed: int | None,
    allies: tuple[tuple[str, Path], ...],
    names: tuple[tuple[str, str], ...],
    scenario: str | None,
    options: tuple[str, ...],
    rules: str,
    dice: str,
    target: int | None,
    objectives: int | None,
    turns: int | None,
    closing: str | None,
    accept_near_misses: bool,
    no_play: bool,
    seat: str,
) -> None:
    """Start a game between two sides.

    Each army is a file (TOML, roster, catalogue, spreadsheet or typed list), a bundled army
    (such as tyranids or imperial-guard), or 'paper' for a list that you will type in.
    """
    from saves import scenarios
    from saves.armies import warnings

    paths = [
        [own, *(path for side, path in allies if side == letter)]
        for letter, own in (("a", army_a), ("b", army_b))
    ]
    found = [[army_named(path, side) for path in each] for side, each in enumerate(paths)]
    if accept_near_misses:
        found = [list(map(_accepted, side)) for side in found]
    settings = Settings(
        in_order(*options, *PRESETS[rules]),
        cast(DiceMode, dice),
        target,
        objectives,
        turns,
        BATTLE if scenario is None else scenarios.read_file(scenarios.find(scenario)),
        None if closing is None else clock.read(closing),
    )
    named = seating.names_of_both(
        *([name for side, name in names if side == each] for each in "ab")
    )
    if save and save.exists():
        raise files.exists(save)
    if not no_play:
        from tui.cli import launch

        streams.need_terminal("add --no-play")
        if any(needs_set_up(each) or _is_in_doubt(each) for each in (*found[0], *found[1])):
            asked = [list(map(_to_ask_about, *each)) for each in zip(found, paths, strict=True)]
            launch.set_up(asked, settings, named, seed, save, seat)
            return
    for each, path in zip([*found[0], *found[1]], [*paths[0], *paths[1]], strict=True):
        if isinstance(each, Army) and (misses := warnings.near_misses(each)):
            raise Refused(
                f"{path}: {'; '.join(misses)}. If that is right, add --accept-near-misses. "
                "If not, mend the list"
            )
    armies = [list(map(whole_army, *each)) for each in zip(found, paths, strict=True)]
    for army in (*armies[0], *armies[1]):
        console.say_whose_numbers(army)
    first, second = (teams.allied(own, others) for own, *others in armies)
    save = journal.create(Setup((first, second), settings, seed, players=named), save)
    files.remember(save)
    if no_play:
        console.say([str(save)])
        console.say(_ways_to_mend((first, second), save), err=True)
        if settings.scenario.name or allies or "sealed-orders" in options:
            console.say(journal.Journal.open(save).history.setup.rolls, err=True)
        return
    launch.play(save, seat, notice=_notice([*armies[0], *armies[1]]))
