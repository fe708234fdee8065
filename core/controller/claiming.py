"""What the word `with` can name for a roll, and whom each name then falls on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.errors import Refused
from core.factions.vocabulary.claims import Claim, Occasion
from core.game import counters
from core.game.state import Game, Model, Side
from core.rules.needs import ANYONE, Party
from core.rules.special import abilities, rows
from core.text import unknown


class Role(NamedTuple):
    """One side's part in a roll. It has no model if the players have named no firer."""

    occasion: Occasion
    side: Side
    model: Model | None


def _granters(side: Side) -> dict[Claim, list[Model]]:
    def find() -> dict[Claim, list[Model]]:
        found: dict[Claim, list[Model]] = {}
        for card in side.cards:
            for model in card.models:
                for claim in abilities.claims(model.profile):
                    found.setdefault(claim, []).append(model)
        own = [model for card in side.cards if not card.details.ally for model in card.models]
        rules = (*side.rules, *(rule for card in side.cards for rule in card.details.rules))
        for row in filter(None, (rows.named(rule.name) for rule in rules)):
            for claim in row.claims if row.in_the_numbers else ():
                if not claim.with_allies or counters.has_allies(side, claim.with_allies):
                    found[claim] = own
        return found

    return side.remembered("granters", find)


def _in_play(game: Game) -> dict[str, Claim]:
    found = {claim.word: claim for side in game.sides for claim in _granters(side)}
    return dict(sorted(found.items()))


def _named(game: Game, word: str) -> Claim:
    claims = _in_play(game)
    if word not in claims:
        claims = {claim.word: claim for row in rows.every() for claim in row.claims}
    if word not in claims:
        raise unknown("claim", word, sorted(claims))
    return claims[word]


def _sources(game: Game, claim: Claim, role: Role) -> list[Model]:
    """The models, alive or dead, that could give it to this role."""
    profile = role.model.profile if role.model else None
    if role.occasion not in claim.occasions or (profile and not claim.covers.include(profile)):
        return []
    if claim.reaches == "itself" and not (profile and claim in abilities.claims(profile)):
        return []
    side = game.enemy(role.side) if claim.reaches == "enemies" else role.side
    return _granters(side).get(claim, [])


def on_offer(game: Game, roles: Sequence[Role]) -> list[str]:
    """The names that a living model grants. One that both sides could have says whose it is."""

    def offers(name: str, claim: Claim) -> Iterator[str]:
        fitting = [role for role in roles if _sources(game, claim, role)]
        for role in fitting:
            if claim in _own_auras(role):
                continue
            if claim.effect.spends_rewards and not counters.rewards_left(game, role.side):
                continue
            sources = _sources(game, claim, role)
            if any(each.condition.stands and not each.in_reserve for each in sources):
                yield f"{name}:{role.side.letter}" if len(fitting) > 1 else name

    return [word for name, claim in _in_play(game).items() for word in offers(name, claim)]


def claimed(game: Game, words: str, roles: Sequence[Role]) -> list[list[Claim]]:
    """Each role's claims. A power may outlast its caster, so a dead one's is obeyed."""
    found: list[list[Claim]] = [[] for _ in roles]
    for word in filter(None, words.split(",")):
        name, _, letter = word.partition(":")
        claim = _named(game, name)
        places = [
            place
            for place, role in enumerate(roles)
            if letter in ("", role.side.letter) and _sources(game, claim, role)
        ]
        if not places:
            raise Refused(f"no model gives '{word}' to this roll")
        if len(places) > 1:
            raise Refused(f"both sides could have it: say 'with {name}:a' or 'with {name}:b'")
        if claim not in found[places[0]]:
            found[places[0]].append(claim)
    for role, claims in zip(roles, found, strict=True):
        claims += [claim for claim in _own_auras(role) if claim not in claims]
    return found


def _own_auras(role: Role) -> list[Claim]:
    """Those of the model's own detachment, which must be in range."""
    if (model := role.model) is None:
        return []
    return [
        claim
        for claim, bearers in _granters(role.side).items()
        if claim.is_an_aura
        and role.occasion in claim.occasions
        and claim.covers.include(model.profile)
        and any(counters.is_beside(each, model) for each in bearers)
    ]


def parties(game: Game, words: str, roles: Sequence[Role]) -> list[Party]:
    """Each role as the rules see it, with what is claimed for it."""
    found = []
    for role, claims in zip(roles, claimed(game, words, roles), strict=True):
        party = game.party(role.model) if role.model else ANYONE
        effects = (claim.effect for claim in claims)
        found.append(party._replace(claimed=(*party.claimed, *effects)))
    return found


def following(words: str, offered: Sequence[str]) -> str:
    """One key goes round none, each by itself, and then all of them."""
    cycle = list(dict.fromkeys(["", *offered, ",".join(offered)]))
    return cycle[(cycle.index(words) + 1) % len(cycle)] if words in cycle else ""


def still_offered(words: str, offered: Sequence[str]) -> str:
    return ",".join(word for word in words.split(",") if word in offered)


def hint(offered: Sequence[str]) -> str:
    return f"with {offered[0]}" if len(offered) == 1 else f"with {offered[0]}, ..."
