"""Adding structures to the table, and correcting them."""

from msgspec.structs import replace

from core.controller.commands import Build, Destroy, RemoveCard, Rename, Revive, Set
from core.controller.commands.tokens import unquoted, word_and_value
from core.controller.limits import MOST_STRUCTURES
from core.controller.resolution import Resolution
from core.controller.structures import falling
from core.errors import Refused
from core.game import lookup, numbering, structures
from core.game.events import StructureChanged
from core.game.state import Game
from core.notation.fields import whole
from core.rules.structures import KINDS, MOST_INTEGRITY, KindName, Purchase, Structure
from core.text import choose, clean_name, plural, tidy

_ALSO_CALLED: dict[str, KindName] = {
    "building": "standard building",
    "bunker": "infantry bunker",
    "emplacement": "artillery emplacement",
    "trenches": "trench",
}


def _kind_named(text: str) -> KindName:
    words = text.casefold()
    plurals = {f"{name}s": kind for name, kind in (_ALSO_CALLED | {k: k for k in KINDS}).items()}
    if found := (_ALSO_CALLED | plurals).get(words):
        return found
    chosen = choose("structure", words, KINDS)
    return next(name for name in KINDS if name == chosen)


def build(resolution: Resolution, command: Build) -> None:
    game, name = resolution.game, _kind_named(command.kind)
    kind, purchase = KINDS[name], _purchase(resolution.game, command, name)
    count = command.count or (kind.card.pieces if purchase and kind.card else 1)
    if len(game.structures) + count > MOST_STRUCTURES:
        raise Refused(f"a game has at most {MOST_STRUCTURES} structures")
    if command.plasma and name != "stronghold":
        raise Refused("only a stronghold has a plasma generator [Core 20]")
    numbers = resolution.new_numbers(numbering.STRUCTURE, count)
    purchase = purchase and replace(purchase, card=numbers[0])
    first = Structure(
        numbers[0],
        name,
        name.title() if command.name is None else clean_name(command.name),
        command.integrity or kind.integrity,
        plasma=command.plasma,
        purchase=purchase,
    )
    for number in numbers:
        built = replace(first, number=number)
        resolution.emit(StructureChanged(built.id, built))
    resolution.begin(structures.who(first), _and_the_rest(numbers))
    resolution.add(first.in_numbers)
    if purchase:
        loses = f"{game.sides[purchase.side].label} loses {purchase.break_point}"
        resolution.add(f"worth {tidy(purchase.vp)} VP once {loses}")


def _and_the_rest(numbers: list[int]) -> str:
    if numbers[1:] and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"-{numbers[-1]}"
    return "".join(f", {numbering.STRUCTURE}{number}" for number in numbers[1:])


def _purchase(game: Game, command: Build, name: KindName) -> Purchase | None:
    if command.owner is None:
        if command.vp is not None:
            raise Refused("only an army's own structure is worth VP: add 'for a' or 'for b'")
        return None
    card, side = KINDS[name].card, lookup.find_side(game, command.owner)
    if card is None and command.vp is None:
        raise Refused(f"no army card has a {name}: leave out 'for', or give its 'vp'")
    pieces = command.count or (card.pieces if card else 1)
    # Every card of the book breaks at half of its pieces, rounded up.
    vp = card.vp if card and command.vp is None else command.vp
    return Purchase(side.index, 0, (pieces + 1) // 2, vp or 0)


def destroy(resolution: Resolution, command: Destroy) -> None:
    structure = structures.find_standing(resolution.game, command.model)
    resolution.begin(structures.who(structure))
    falling.fall(resolution, structure)


def revive(resolution: Resolution, command: Revive) -> None:
    structure = structures.find(resolution.game, command.model)
    if not structure.fallen:
        raise Refused(f"{structure.label} is not destroyed")
    resolution.correct(f"{structure.label} stands again. Only 'undo' brings back those inside")
    damage = min(structure.damage, structure.integrity - 1)
    falling.change(resolution, structure, replace(structure, fallen=False, damage=damage))


def remove(resolution: Resolution, command: RemoveCard) -> None:
    found = structures.find_all(resolution.game, command.card)
    more = f" and {len(found) - 1} more" if found[1:] else ""
    resolution.correct(f"{found[0].label}{more} removed")
    for structure in found:
        falling.turn_out(resolution, structure)
        falling.change(resolution, structure, None)


def rename(resolution: Resolution, command: Rename) -> None:
    structure = structures.find(resolution.game, command.subject)
    name = clean_name(unquoted(command.name))
    resolution.correct(f"{structure.label} is now {name}")
    falling.change(resolution, structure, replace(structure, name=name))


def set_value(resolution: Resolution, command: Set) -> None:
    structure = structures.find_standing(resolution.game, command.subject)
    word, text = word_and_value(command.change)
    field = choose("field", word, ("damage", "integrity"))
    after = replace(structure, **{field: whole(text, 0, MOST_INTEGRITY)})
    if after.damage >= after.integrity:
        counters = plural(after.integrity, "point")
        raise Refused(f"{structure.label} falls at {counters} of damage: 'destroy' it")
    resolution.correct(f"{structure.label}: {field} {text}, was {getattr(structure, field)}")
    falling.change(resolution, structure, after)
