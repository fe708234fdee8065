"""The models that share a train's void shields."""

from core.army.abilities import number_of
from core.game.state import Game, Model, Side
from core.rules.special import trains


def of_side(side: Side) -> list[list[Model]]:
    def work_out() -> list[list[Model]]:
        places = trains.trains([[each.profile for each in card.models] for card in side.cards])
        every = ([each for place in some for each in side.cards[place].models] for some in places)
        return [[e for e in models if number_of(e.profile, trains.ABILITY)] for models in every]

    return side.remembered("trains", work_out)


def still_coupled(game: Game, train: list[Model]) -> list[Model]:
    return [e for e in train if not (e.condition.destroyed or game.ability(e).is_uncoupled)]


def sharing_with(game: Game, model: Model) -> list[Model]:
    """All that stand behind the same shields, engine first. Any other model has none."""
    if not number_of(model.profile, trains.ABILITY):
        return []
    train = next((each for each in of_side(model.side) if model in each), [])
    coupled = still_coupled(game, train)
    return coupled if model in coupled else []
