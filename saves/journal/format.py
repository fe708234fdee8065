"""What a save's lines hold: a header, then one entry a line, each as JSON."""

import re
from typing import Literal

import msgspec
from msgspec.structs import force_setattr, replace

from core.army.value import Value
from core.errors import Refused
from core.game.events import Entry, Names, Setup, SideIndex
from core.game.history import History
from core.game.kills import Tally
from core.game.state import CardInPlay, Game
from core.rules.orders import Phase
from core.views.result import result_scores

VERSION = 4
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_FORMAT_FIRST = re.compile(rb'\{\s*"format"\s*:\s*([0-9]{1,9})')
# These are msgspec's words for an unknown field, an unknown choice and an unknown tag.
_UNKNOWN_WORD = ("Object contains unknown field", "Invalid enum value '", "Invalid value '")


class Label(msgspec.Struct):
    """The part of the header that every format keeps."""

    endphase: Literal["save"]
    version: int


class Header(Label, forbid_unknown_fields=True):
    setup: Setup


class CardRecord(Value, frozen=True, array_like=True):
    """What one card did in a game."""

    side: SideIndex
    faction: str
    name: str
    points: float
    kills: float
    points_killed: float


class Summary(Value, frozen=True):
    """Where a game stands after a line, so that a list of games need not replay them."""

    names: tuple[str, str]
    turn: int
    phase: Phase
    scores: tuple[float, float]
    winner: SideIndex | None = None
    drawn: bool = False
    checksum: int = 0  # The summary holds only while the bytes before its line have this CRC-32.
    # Format 3 added these. Only a game with a result has the last two.
    players: tuple[Names, Names] = ((), ())
    factions: tuple[Names, Names] = ((), ())
    ended: float = 0  # This is the time of the entry that gave the result.
    # Format 4 added these, for a game with a result.
    result_scores: tuple[float, float] | None = None  # It leaves out what playing on has scored.
    cards: tuple[CardRecord, ...] | None = None
    uncredited: tuple[float, float] = (0, 0)  # Each side has so many kills that no card has.

    @property
    def has_result(self) -> bool:
        return self.winner is not None or self.drawn


class _PassedOver(msgspec.Struct, gc=False):
    """A replay has no use for a line's summary, and is quicker for not reading it."""


class Line(Entry, frozen=True, kw_only=True):
    """An entry as it is stored. Format 1 had neither of these fields."""

    format: int = 1
    summary: _PassedOver | None = None


class _SummedLine(Entry, frozen=True, kw_only=True):
    format: int = 1
    summary: Summary | None = None


_LINE = msgspec.json.Decoder(Line)


def summary_of(history: History, checksum: int = 0) -> Summary:
    game = history.game
    first, second = game.sides
    names, scores = (first.label, second.label), (first.score, second.score)
    players = first.players, second.players
    summary = Summary(
        names, game.turn, game.phase, scores, game.winner, game.drawn, checksum, players
    )
    if game.won_in_turn is None:
        return summary
    return replace(
        with_cards(summary, game),
        factions=(first.faction_names, second.faction_names),
        ended=history.time_of_result(),
        result_scores=result_scores(history),
    )


def with_cards(summary: Summary, game: Game) -> Summary:
    tally = Tally(game)
    return replace(
        summary,
        cards=tuple(_card_record(card, tally) for card in game.cards.values()),
        uncredited=tuple(tally.uncredited(side).kills for side in game.sides),
    )


def _card_record(card: CardInPlay, tally: Tally) -> CardRecord:
    details, record = card.details, tally.of(card)
    faction = details.ally or card.side.faction_name
    figures = details.points, round(record.kills, 4), round(record.points, 4)
    return CardRecord(card.side.index, faction, details.name, *figures)


def encode_header(setup: Setup) -> bytes:
    return msgspec.json.encode(Header("save", VERSION, setup)) + b"\n"


def encode_entry(entry: Entry, summary: Summary | None = None) -> bytes:
    # The format comes first, so that even a torn line tells which release was writing it.
    fields = {"format": VERSION, **msgspec.to_builtins(entry)}
    if summary is not None:
        fields["summary"] = summary
    return msgspec.json.encode(fields) + b"\n"


def encode_game(history: History) -> bytes:
    """A whole save in the present format. A game that is further on only adds to these bytes."""
    return b"".join([encode_header(history.setup), *map(encode_entry, history.entries)])


def decode_header(text: bytes) -> Header:
    header = msgspec.json.decode(text.removeprefix(_BYTE_ORDER_MARK), type=Header)
    if header.version > VERSION:
        raise Refused("a later format")
    return header


def decode_entry(text: bytes) -> Line:
    line = _LINE.decode(text)
    if line.format > VERSION:
        raise Refused("a later format")
    force_setattr(line, "summary", None)
    return line


def decode_sound_entries(block: bytes) -> list[Line] | None:
    """A block of whole lines in one quick call. None if any of it needs a closer look."""
    try:
        lines = _LINE.decode_lines(block)
    except UNREADABLE:
        return None
    if not block.endswith(b"}\n") or len(lines) != block.count(b"}\n"):
        return None
    for line in lines:
        if line.format > VERSION:
            return None
        force_setattr(line, "summary", None)
    return lines


def decode_summary(text: bytes) -> Summary | None:
    line = msgspec.json.decode(text, type=_SummedLine)
    return line.summary if 2 <= line.format <= VERSION else None


def header_is_too_new(text: bytes, error: Exception) -> bool:
    """Whether a header that gave this error is the sound work of a later release."""
    try:
        label = msgspec.json.decode(text.removeprefix(_BYTE_ORDER_MARK), type=Label)
    except UNREADABLE:
        return False
    return label.version > VERSION or _names_unknown_word(error)


def entry_is_too_new(text: bytes, error: Exception) -> bool:
    """Whether a line that gave this error is the work of a later release."""
    if (first := _FORMAT_FIRST.match(text)) and int(first[1]) > VERSION:
        return True
    try:
        fields = msgspec.json.decode(text, type=dict)
    except UNREADABLE:
        return False
    stated = fields.get("format")
    if isinstance(stated, int) and stated > VERSION:
        return True
    # Any other JSON has unknown fields too, so the line must look like one of ours.
    return bool(fields.keys() & {"format", "number"}) and _names_unknown_word(error)


def _names_unknown_word(error: Exception) -> bool:
    return isinstance(error, msgspec.ValidationError) and str(error).startswith(_UNKNOWN_WORD)


def is_cut_short(text: bytes) -> bool:
    """Whether this is the start of one entry. A hole or a second entry would hide more."""
    own, _, revised = text.partition(b'"revised":')  # A mending holds entries of its own.
    if b"\0" in text or own.count(b'"verb":') > 1 or b'"format":' in revised:
        return False
    try:
        msgspec.json.decode(text)
    except UNREADABLE:
        return True
    return False
