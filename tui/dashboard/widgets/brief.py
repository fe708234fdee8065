"""An entry in brief: who, the dice, and the outcome. The full log keeps the sums and the rules."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from rich.cells import cell_len

from core.game.events import Entry
from core.game.log import Harm, Part, Roll, Who, Words, around_the_name, in_full
from core.game.log import Line as LogLine
from core.rules.modifiers import NEVER
from core.text import plural, printable
from tui.kit.lines import Line, Span, cut, length, wrap
from tui.kit.theme import Look, side_tone

Namer = Callable[[Who], str]  # It gives as much of a unit's name and id as tells it apart.

_GAP: Span = ("  ", "")
_HANG = "   "
_MOST_IN_A_LINE = 20  # So many lines of a log are longer than any window.
_LONGEST_SEAT = 24
_PLAIN_FROM_THE_DICE = ("hit", "failed", "slipped", "to roll on")
_FATES = {"collapsed": "collapses", "standing": "stands"}


def _dice(roll: Roll) -> Iterator[Span]:
    numbers = list(dict.fromkeys(need.number for need in roll.needs))
    needs = "".join(f" {'/ ' * bool(place)}{n}+" for place, n in enumerate(numbers))
    if roll.said_of:
        yield f"{roll.name}{needs}, ", ""
        yield f"{roll.count} of {roll.said_of} {roll.counted}", "bold"
        return
    yield f"{roll.name}{needs} [", ""
    for place, face in enumerate(roll.faces):
        is_short = len(numbers) == 1 and face < min(NEVER - 1, numbers[0])
        yield f"{' ' * bool(place)}{face or 'misfire'}", "gone" if is_short else "bold"
    yield "]", ""
    if roll.counted == "hit" and not roll.count:
        yield " missed", "bold"
    elif roll.counted == "passed" and len(roll.faces) == 1:
        yield " passed" if roll.count else " failed", "bold"
    elif not numbers:
        yield f" {roll.counted}".rstrip(), ""
    elif len(numbers) > 1 or roll.counted not in _PLAIN_FROM_THE_DICE:
        yield f" {roll.count} {roll.counted}", ""


def _harm(harm: Harm, of_several: bool) -> Span:
    told = [plural(harm.markers, "marker")] if harm.markers else []
    if harm.on_wounds and harm.on_wounds[0] != harm.markers:
        told.append("now {} on W{}".format(*harm.on_wounds))
    told += [f"{harm.to_locate} to locate"] if harm.to_locate else []
    told += [_FATES.get(harm.status, harm.status)] if harm.status else []
    text = ", ".join(told) or harm.text
    if harm.status == "destroyed" and (of_several or harm.names_them):
        text = f"{len(harm.models)} destroyed"
    elif of_several or harm.names_them:
        text = f"{' '.join(harm.models)}: {text}"
    return text, "alarm" if harm.status in ("destroyed", "collapsed") else "bold"


def _part(part: Part, of_several: bool, is_last: bool) -> list[Span]:
    match part:
        case Roll():
            return list(_dice(part))
        case Harm():
            return [_harm(part, of_several)]
        case Words():
            return [(part.text, "alarm" if part.is_a_loss else "bold" if is_last else "")]


def _named(who: Who, name_of: Namer) -> Span:
    many = f" x{who.more + 1}" if who.more else ""
    return name_of(who) + many, side_tone("ab".index(who.id[0])) if who.id[0] in "ab" else "bold"


def _brief(line: LogLine, look: Look, name_of: Namer, said_already: Who | None) -> list[Span]:
    if line.kind == "correction":
        return [(in_full(line), "")]
    if line.kind == "phase":
        return [(f"{look.frame[4] * 2} {in_full(line)}", "gone")]
    lead: list[Span] = [(f"{line.heading}:", "")] if line.heading else []
    if line.subject:
        before, after = around_the_name(line)
        lead = [(before, ""), _named(line.subject, name_of), (after, "")]
        if line.subject == said_already and not (line.heading or line.by or line.kind):
            lead = []
    if line.by:
        lead[:0] = [_named(line.by, name_of), (f" {look.arrow} ", "")]
        lead += [_GAP, (line.weapon, "")] if line.weapon else []
    of_several = bool(line.subject and line.subject.more)
    spans = lead
    for place, part in enumerate(line.parts):
        if spans:
            spans.append(_GAP if place or line.by or line.kind != "sentence" else (" ", ""))
        spans += _part(part, of_several, is_last=place == len(line.parts) - 1)
    return spans


def _briefs(entry: Entry, look: Look, name_of: Namer) -> Iterator[tuple[LogLine, list[Span]]]:
    """An entry of an earlier release has only its words, and those are shown as they are."""
    lines = [line for line in entry.lines if line.kind != "detail"]
    subjects = {line.subject for line in lines if line.subject and "." in line.subject.id}
    namesakes = Counter(name for name, _ in {(who.name, who.id) for who in subjects})

    def name(who: Who) -> str:
        if who not in subjects or namesakes[who.name] == 1:
            return name_of(who)
        if not who.more:
            return who.label
        # Several models are counted after their name, and at most their card tells them apart.
        cards = {each.card for each in subjects if each.name == who.name}
        return f"{who.name} {who.card}" if len(cards) > 1 else name_of(who)

    subject = None
    for line in lines:
        spans = _brief(line, look, name, subject)
        yield line, [(printable(text), tone) for text, tone in spans]
        subject = line.subject
    for text in () if lines else entry.log:
        yield LogLine(), [(printable(text), "")]


def _wrapped(spans: list[Span], width: int) -> list[Line]:
    """It breaks between stages where it can, so that dice stay beside what they were for."""
    stages: list[list[Span]] = [[]]
    for span in spans:
        if span == _GAP:
            stages.append([])
        else:
            stages[-1].append(span)
    lines = stages[:1]
    for stage in stages[1:]:
        if length((*lines[-1], _GAP, *stage)) > width >= len(_HANG) + length(stage):
            lines.append([(_HANG, ""), *stage])
        else:
            lines[-1] += [_GAP, *stage]
    return [part for line in lines for part in _wrapped_by_words(line, width)]


def _wrapped_by_words(spans: list[Span], width: int) -> list[Line]:
    """Wraps the text as a whole, and then gives each piece its tone back."""
    text = "".join(words for words, _ in spans)
    if cell_len(text) <= width:
        return [tuple(span for span in spans if span[0])]
    tones = [tone for words, tone in spans for _ in words]
    lines, start = [], 0
    for place, part in enumerate(wrap(text, width, _HANG)):
        own = part.removeprefix(_HANG) if place else part
        start = text.index(own, start)
        line: list[Span] = [(_HANG, "")] if place else []
        for letter, tone in zip(own, tones[start:], strict=False):
            if line and line[-1][1] == tone:
                line[-1] = (line[-1][0] + letter, tone)
            else:
                line.append((letter, tone))
        lines.append(tuple(line))
        start += len(own)
    return lines


def _by_name(who: Who) -> str:
    return who.name


def _seat(entry: Entry) -> str:
    return f"[{cut(printable(entry.seat), _LONGEST_SEAT)}] " if entry.seat else ""


def brief_lines(
    entry: Entry, width: int, with_seat: bool, look: Look, name_of: Namer = _by_name
) -> tuple[Line, ...]:
    spans: list[Span] = [(" ", ""), (_seat(entry) if with_seat else "", "gone")]
    lines: list[Line] = []
    asides: list[Line] = []
    is_first = True
    for line, more in _briefs(entry, look, name_of):
        if line.kind == "aside":
            heading, _, *words = more
            plain = [(f" {text}", "") for text, _ in words if text.strip()]
            asides += _wrapped([(_HANG, ""), (heading[0], "ask"), *plain], width)
            continue
        if not is_first and (line.kind == "phase" or length((*spans, _GAP, *more)) > width):
            lines += _wrapped(spans, width)
            spans = [(" " if line.kind == "phase" else _HANG, "")]
        elif not is_first:
            spans.append(_GAP)
        spans += more
        is_first = False
    return (*lines, *_wrapped(spans, width), *asides)


def in_one_line(
    entry: Entry,
    width: int,
    look: Look,
    name_of: Namer = _by_name,
    step: Entry | None = None,
    fate: str = "undone",
) -> Line:
    """An entry that no longer stands, or the undo or redo `step` about it. It has no colours."""
    briefs = islice(_briefs(entry, look, name_of), _MOST_IN_A_LINE)
    words = "  ".join("".join(text for text, _ in spans) for _, spans in briefs)
    if step is None:
        return ((cut(f" ({fate}) {words}", width), "gone"),)
    lead = "" if step is entry else f"{step.lines[0].heading}: "
    return ((cut(f" {_seat(step)}{lead}{words}", width), ""),)
