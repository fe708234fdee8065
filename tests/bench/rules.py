"""How many unit profiles have all their rules applied: python -m tests.bench.rules FOLDER

A unit profile is a model's name within one catalogue. It is taken from the first card that has it,
or else from the first choice that reaches it, so a titan whose weapons are a choice is a bare hull.
Its rules are its own, its weapons' and that card's, with prose in Special Rules as one more rule.
A force's rules are not counted, since they depend on the list, and nor are weapon lines that are
not understood, which tests.bench.sums counts.

A second, stricter share takes every option of every card. There a profile falls short if any way
of buying it has a rule that is not applied. A rule that joins a card to a company is judged
as in the first share, since a card that is built alone has nothing to join.

Whether a rule changes a die or the score is the rule table's model-labelled answer. Psychic
powers, auras and special weapons do. Rules of movement, sight, orders, buildings and list-building
do not, even where they have a die of their own, and nor does a power whose whole effect is of that
kind; nor do Transport, Command and reserves.
"""

import sys
from collections import Counter
from pathlib import Path

from core.army.model import PROSE
from core.rules.special import rows
from core.rules.special.standing import rules_of, touches_the_books
from saves.armies import load
from saves.armies.battlescribe.catalogue import ChoiceWanted
from tests.bench.support import Verdicts

LEAST_SHARE = 98
BUNDLED = Path(load.__file__).parents[1] / "bundled" / "armies"
MOST_OPTIONS = 12
MOST_EXTRAS = 6


def built(catalogue, place, option):
    """The card with that option, or the last, at each of its choices."""
    picks = []
    while True:
        try:
            return catalogue.card(place, picks)
        except ChoiceWanted as wanted:
            enough = wanted.choice.optional and len(picks) >= MOST_EXTRAS
            picks.append(None if enough else min(option, len(wanted.choice.options) - 1))


def cards_of(catalogue):
    yield from catalogue.army().cards
    for place in range(len(catalogue.cards)):
        last = None
        for option in range(MOST_OPTIONS):
            card = built(catalogue, place, option)
            if card == last:
                break
            last = card
            yield from catalogue.army_of("", [card], catalogue.force_of(place)).cards


def with_every_option(catalogue, place):
    """The card in enough forms for each option of each of its choices to be taken once."""
    waiting, seen = [[]], set()
    while waiting:
        picks = waiting.pop()
        while True:
            try:
                yield catalogue.card(place, picks)
                break
            except ChoiceWanted as wanted:
                names = tuple(name for name, _ in wanted.choice.options)
                if names not in seen:
                    seen.add(names)
                    waiting += [[*picks, option] for option in range(len(names))]
                picks.append(None if wanted.choice.optional else 0)


def every_card_of(catalogue):
    yield from cards_of(catalogue)
    for place in range(len(catalogue.cards)):
        for card in with_every_option(catalogue, place):
            yield from catalogue.army_of("", [card], catalogue.force_of(place)).cards


def counted_rules(card, profile):
    standings = (each for holder in (card, profile, *profile.weapons) for each in rules_of(holder))
    return list(filter(touches_the_books, standings))


def is_of_joining(standing):
    row = rows.named(standing.name)
    return bool(row and row.joins)


def left_over_every_option(catalogue, firsts):
    """The names of the rules that are not applied, for each profile."""
    left = {
        name: {each.name for each in rules if not each.applied} for name, rules in firsts.items()
    }
    for card in every_card_of(catalogue):
        for profile in card.models:
            rules = (each for each in counted_rules(card, profile) if not is_of_joining(each))
            left.setdefault(profile.name, set()).update(e.name for e in rules if not e.applied)
    return list(left.values())


def profiles_of(catalogue):
    """Each profile's rules that change a die or the score."""
    found = {}
    for card in cards_of(catalogue):
        for profile in card.models:
            if profile.name not in found:
                found[profile.name] = counted_rules(card, profile)
    return found


def left_in_bundled_armies():
    """Here a force's rules count too."""
    left = set()
    for path in sorted(BUNDLED.glob("*.toml")):
        army = load.open_file(path)
        models = [model for card in army.cards for model in card.models]
        holders = (army, *army.cards, *models, *(each for m in models for each in m.weapons))
        standings = filter(touches_the_books, (each for h in holders for each in rules_of(h)))
        left |= {f"{path.stem}: {each.name}" for each in standings if not each.applied}
    return sorted(left)


def is_power_or_prose(name):
    return name == PROSE or " Power : " in name


def share(title, some, of):
    print(f"{title:62} {some:4} of {of:4}, {some / of:.1%}")


def main():
    paths = sorted(Path(sys.argv[1]).glob("*.cat")) if sys.argv[1:] else []
    if not paths:
        return "Name a folder of NetEpic Gold catalogues: python -m tests.bench.rules FOLDER"
    profiles, in_any_form = [], []
    for path in paths:
        catalogue = load.open_file(path)
        firsts = profiles_of(catalogue)
        in_any_form += left_over_every_option(catalogue, firsts)
        found = list(firsts.values())
        whole = [rules for rules in found if all(each.applied for each in rules)]
        share(path.stem, len(whole), len(found))
        profiles += found
    left = [{each.name for each in rules if not each.applied} for rules in profiles]
    total, ruled = len(profiles), len(list(filter(None, profiles)))
    short = len(list(filter(None, left)))
    print()
    share("Every such rule is applied", total - short, total)
    share("  among the profiles that have any", ruled - short, ruled)
    lenient = [names for names in left if all(map(is_power_or_prose, names))]
    share("  setting aside psychic powers and Special Rules prose", len(lenient), total)
    share("  over every option of every card", in_any_form.count(set()), len(in_any_form))
    print(f"\nThe commonest that remain over every option ('{PROSE}' is each profile's own prose):")
    for name, count in Counter(name for each in in_any_form for name in sorted(each)).most_common(
        40
    ):
        print(f"{count:5}  {name}")
    print()
    verdicts = Verdicts()
    verdicts.report("profiles with a rule not applied", 100 * short / total, 100 - LEAST_SHARE, "%")
    bundled = left_in_bundled_armies()
    verdicts.report(
        "rules not applied in the bundled armies", len(bundled), 0, "", ", ".join(bundled)
    )
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
