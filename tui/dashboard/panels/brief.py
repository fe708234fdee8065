"""An entry in brief: who, the dice, and the outcome. The full log keeps the sums and the rules.

It trims the saved wording, which is all that an old save has. Other words are left whole.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator

from rich.cells import cell_len

from core.game.events import Entry
from core.text import printable
from tui.kit.lines import Line, Span, cut, length, wrap
from tui.kit.theme import Look, side_tone

# The entries of these verbs have a player's own words in them.
_AS_WRITTEN = ("note", "unnote", "vp", "rename", "add", "set")
_FOR_THE_PLAYERS = ("Not applied", "Not entered", "For the players")
_ID = r"(?P<id>(?P<side>[ab])\d+(?:[./]\d+)?)"
_NAMED = rf"(?P<name>.{{1,80}}?) {_ID}"
_MORE = r"(?: and \d+ more)?"
_SUBJECT = re.compile(rf"{_NAMED}(?P<more>{_MORE}(?:, hit \d+ of \d+)?)(?P<end>:| |,|$)")
_FIRER = re.compile(rf" shot by {_NAMED}(?P<more>{_MORE})(?:, (?P<weapon>[^;]*))?(?:;|$)")
_REASONS = re.compile(
    r"(?<=[\d+]) \((?![AB]\))[^()]*\)| \((?:[^()]*, )?rule \d+[^()]*\)"
    r"| \(said\)|(?<=aim dice) \([^()]*\)"
    r"| \(\w+ r\d+c\d+\)|(?<=Pen)etrating \+\d:(?= D\d)"
)
_DICE = re.compile(
    r"(?:(?<![/\d] )(?<!\d)(\d+)\+ )?(?:typed|rolled) \[([\d ]+)\]"
    r"( \d+ (?:hit|failed|slipped|to roll on)\b)?"
)
_OTHERS = re.compile(r" and (\d+) more")
_THE_DEAD = re.compile(r"(?:[ab]\d+\.\d+ )+(?=destroyed)")
_TO_LOCATE = re.compile(r"(?:(\d+) x )?to be located on its hit-location template")
_ONE_TEST = re.compile(r"(\[\d\]) ([01]) passed")
_LOSS = re.compile(r"destroyed|collapses|breaks|wiped out|routs|phases out")
_GAP: Span = ("  ", "")
_HANG = "   "
_MOST_IN_A_LINE = 20  # So many lines of a log are longer than any window.


def _with_dice(text: str, tone: str) -> Iterator[Span]:
    end = 0
    for found in _DICE.finditer(text):
        need = f"{found[1]}+ " if found[1] else ""
        yield f"{text[end : found.start()]}{need}[", ""
        for place, face in enumerate(found[2].split()):
            is_short = found[1] and int(face) < min(6, int(found[1]))
            yield (f" {face}" if place else face), "gone" if is_short else "bold"
        # Without one number to reach, the count is all that tells how they fell.
        yield "]" if found[1] else f"]{found[3] or ''}", ""
        if found[1] and found[3] == " 0 hit":
            yield " missed", "bold"
        end = found.end()
    yield text[end:], tone


def _tone(stage: str, usual: str) -> str:
    return "alarm" if _LOSS.search(stage) and "no longer" not in stage else usual


def _named(found: re.Match[str], twins: Container[str], namesakes: Container[str] = ()) -> Span:
    """A unit in its side's colour, with no more of its id than tells it apart."""
    name = found["name"]
    if name in namesakes:
        name += f" {found['id']}"
    elif name in twins:
        name += f" ({found['side'].upper()})"
    many = _OTHERS.sub(lambda others: f" x{int(others[1]) + 1}", found["more"])
    return name + many, side_tone("ab".index(found["side"]))


def _namesakes(texts: list[str]) -> set[str]:
    """The names that stand for more than one model in these lines."""
    found = filter(None, map(_SUBJECT.match, texts))
    models = {(each["name"], each["id"]) for each in found if "." in each["id"]}
    return {name for name, count in Counter(name for name, _ in models).items() if count > 1}


def _brief(
    text: str, look: Look, last_subject: str, twins: Container[str], namesakes: Container[str] = ()
) -> tuple[list[Span], str]:
    """One line of a log, and whom it is about."""
    spans: list[Span] = []
    whom = ""
    if subject := _SUBJECT.match(text):
        name, end = subject["name"], subject["end"]
        whom = subject["id"] if name in namesakes else name + subject["side"]
        text = text[subject.end() - len(end.strip(":")) :]
        if firer := _FIRER.match(text):
            spans += [_named(firer, twins), (f" {look.arrow} ", "")]
            text = (f" {firer['weapon']};" if firer["weapon"] else "") + text[firer.end() :]
        if whom != last_subject or end != ":":
            spans.append(_named(subject, twins, namesakes))
        if end == ":" and spans:
            spans.append((" ", ""))
        text = text if spans else text.lstrip()
        if _OTHERS.search(subject["more"]):
            # The full log names no model where only one of them was harmed.
            text = text.replace("; destroyed", "; 1 destroyed")
    text = _THE_DEAD.sub(lambda ids: f"{ids[0].count(' ')} ", _REASONS.sub("", text))
    text = _ONE_TEST.sub(lambda test: f"{test[1]} {'passed' if int(test[2]) else 'failed'}", text)
    text = _TO_LOCATE.sub(lambda hits: f"{hits[1] or 1} to locate", text)
    *stages, outcome = text.split("; ")
    for stage in stages:
        spans += [*_with_dice(stage, _tone(stage, "")), _GAP]
    return [*spans, *_with_dice(outcome, _tone(outcome, "bold"))], whom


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


def brief_lines(
    entry: Entry, width: int, with_seat: bool, look: Look, twins: Container[str] = ()
) -> tuple[Line, ...]:
    """`twins` are the names that units of both sides have."""
    if entry.verb in ("undo", "redo"):
        word, _, log = printable(entry.log[0]).partition(": ")
        return (_in_one_line(f"{word}:", log, entry.seat if with_seat else "", width, look, twins),)
    texts = [printable(text) for text in entry.log]
    if entry.verb == "melee":
        # The pairs are in the full log. Its sum is the last line that begins as its first does.
        first = texts[0].partition(": close combat")[0] + ": "
        texts = [
            texts[0],
            *texts[max(n for n, t in enumerate(texts) if t.startswith(first)) or 1 :],
        ]
    asides = [text for text in texts if text.startswith(_FOR_THE_PLAYERS)]
    spans: list[Span] = [(" ", "")]
    if with_seat and entry.seat:
        spans.append((f"[{printable(entry.seat)}] ", "gone"))
    lines: list[Line] = []
    subject, namesakes = "", _namesakes(texts)
    for text in texts:
        if text in asides and entry.verb not in _AS_WRITTEN:
            continue
        if entry.verb in _AS_WRITTEN or entry.correction:
            more: list[Span] = [(text, "")]
        elif entry.verb in ("next", "goto") and " of turn " in text[:30]:
            more = [(f"{look.frame[4] * 2} {text}", "gone")]
        else:
            more, subject = _brief(text, look, subject, twins, namesakes)
        is_begun = any(words.strip() for words, tone in spans if tone != "gone")
        is_heading = text is not texts[0] and more[0][1] == "gone"
        if is_heading:
            lines += _wrapped(spans, width)
            spans = [(" ", "")]
        elif is_begun and length((*spans, _GAP, *more)) > width:
            lines += _wrapped(spans, width)
            spans = [(_HANG, "")]
        elif text is not texts[0]:
            spans.append(_GAP)
        spans += more
    lines += _wrapped(spans, width)
    for text in asides if entry.verb not in _AS_WRITTEN else ():
        lead, _, rest = text.partition(":")
        lines += _wrapped([(_HANG, ""), (f"{lead}:", "ask"), (rest, "")], width)
    return tuple(lines)


def undone_line(entry: Entry, width: int, look: Look, twins: Container[str]) -> Line:
    return _in_one_line(
        "(undone)", printable(" / ".join(entry.log)), "", width, look, twins, "gone"
    )


def _in_one_line(
    lead: str, log: str, seat: str, width: int, look: Look, twins: Container[str], tone: str = ""
) -> Line:
    """With no colours, since it tells of nothing new."""
    texts = log.split(" / ")[:_MOST_IN_A_LINE]
    briefs = (_brief(text, look, "", twins)[0] for text in texts)
    words = "  ".join("".join(text for text, _ in spans) for spans in briefs)
    who = f"[{printable(seat)}] " if seat else ""
    return ((cut(f" {who}{lead} {words}", width), tone),)
