"""What a player has said about a list. A draft holds it by name, as catalogues may be replaced."""

from dataclasses import dataclass, field

from saves.armies.drafts.draft import Named, Pasted
from saves.armies.typed_list.library import Library, Source
from saves.armies.typed_list.options import Pick


@dataclass
class Answers:
    """Each is kept by its line's number."""

    cards: dict[int, tuple[Source, int]] = field(default_factory=dict)
    picks: dict[int, list[Pick]] = field(default_factory=dict)
    dropped: set[int] = field(default_factory=set)
    faction: Source | None = None
    name: str = ""

    def forget(self, number: int) -> None:
        self.cards.pop(number, None)
        self.picks.pop(number, None)
        self.dropped.discard(number)


def pasted(lines: list[str], typing: str | None, title: str, answers: Answers) -> Pasted:
    cards = (
        Named(line, source.name, source.catalogue.cards[place][0], place)
        for line, (source, place) in answers.cards.items()
    )
    return Pasted(
        tuple(lines),
        title,
        typing,
        tuple(cards),
        tuple((line, *pick) for line, picks in answers.picks.items() for pick in picks),
        tuple(sorted(answers.dropped)),
        answers.faction.name if answers.faction else "",
        answers.name,
    )


def restore(draft: Pasted, library: Library, answers: Answers) -> list[str]:
    """Fills in the answers, and names those that the catalogues no longer have."""
    wanted = {draft.faction, *(each.catalogue for each in draft.cards)}
    sources = {each.name: each for each in library.sources if each.name in wanted and each.opened}
    answers.name, answers.dropped = draft.name, set(draft.dropped)
    answers.faction = sources.get(draft.faction)
    gone = [draft.faction] if draft.faction and not answers.faction else []
    for line, *pick in draft.picks:
        answers.picks.setdefault(line, []).append(Pick(*pick))
    for each in draft.cards:
        source = sources.get(each.catalogue)
        cards = source.catalogue.cards if source else []
        places = [place for place, (name, _) in enumerate(cards) if name == each.card]
        if source and (each.place in places or len(places) == 1):
            answers.cards[each.line] = (source, each.place if each.place in places else places[0])
        else:
            gone.append(each.card)
    return gone
