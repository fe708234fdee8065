"""The report as one HTML page that needs no other file."""

import html
import math

from core.text import printable, tidy
from core.views.chronicle import Chronicle
from saves.exports.report import outline
from saves.exports.report.outline import Section

_STYLE = """
:root { color-scheme: light dark; --a: #1f5fa8; --b: #b4500f; --rule: #8886 }
@media screen and (prefers-color-scheme: dark) { :root { --a: #7db4f5; --b: #f5a565 } }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 44rem; margin: 0 auto; padding: 1rem;
  overflow-wrap: break-word }
h1 { font-size: 1.6rem; line-height: 1.2 }
h2 { font-size: 1.25rem; margin-top: 2rem; border-bottom: 2px solid var(--rule) }
h3 { font-size: 1rem; margin-bottom: .2rem }
p { margin: .4rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem }
th, td { text-align: left; vertical-align: top; padding: .3rem .5rem .3rem 0;
  border-bottom: 1px solid var(--rule) }
th, td:last-child, td:first-child { overflow-wrap: anywhere; min-width: 3em }
svg { display: block; width: 100%; max-width: 30rem; height: auto; margin: .5rem 0 }
svg text { font: 12px system-ui, sans-serif; fill: currentColor }
.a { color: var(--a) } .b { color: var(--b) }
@media print { h2, h3, h3 + p { break-after: avoid } tr, svg { break-inside: avoid }
  body { font-size: 11pt } }
"""
_WIDTH = 360


def escaped(text: object) -> str:
    return html.escape(printable(str(text)))


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup; attribute values are text."""
    pairs = "".join(
        f' {key.strip("_").replace("_", "-")}="{escaped(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>"


def _label(text: object, x: float, y: float, anchor: str = "start") -> str:
    return tag("text", escaped(text), x=round(x, 1), y=round(y, 1), text_anchor=anchor)


def _line(points: list[tuple[float, float]], **style: object) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=path, fill="none", stroke="currentColor", **style)


def _picture(about: str, height: int, parts: list[str]) -> str:
    view = f"0 0 {_WIDTH} {height}"
    return tag("svg", "".join(parts), viewBox=view, role="img", aria_label=about)


def _short(name: str) -> str:
    return name if len(name) <= 24 else name[:22] + "..."


def _score_chart(chronicle: Chronicle) -> str:
    game = chronicle.game
    scores = {0: (0.0, 0.0)} | chronicle.scores
    values = [score for pair in scores.values() for score in pair]
    target = game.target if game.has_target else 0
    step = 10 * math.ceil(max(target, *map(abs, values), 1) / 60)
    low = math.floor(min(values) / step) * step
    high = max(low + step, math.ceil(max(target, *values) / step) * step)

    def x(turn: float) -> float:
        return 30 + 320 * turn / game.turn

    def y(score: float) -> float:
        return 190 - 150 * (score - low) / (high - low)

    parts = []
    for score in range(low, high + 1, step):
        parts.append(_line([(30, y(score)), (350, y(score))], opacity=0.15))
        parts.append(_label(score, 25, y(score) + 4, "end"))
    if game.has_target:
        parts.append(_line([(30, y(target)), (350, y(target))], stroke_dasharray="2 3"))
        parts.append(_label(f"target {tidy(target)}", 34, y(target) + 14))
    turns = list(scores)[1 :: math.ceil(len(scores) / 10)]
    parts += [_label(f"T{turn}", x(turn), 207, "middle") for turn in turns]
    for side in game.sides:
        # The second army is dashed as well as coloured, for black-and-white print.
        style = {"stroke_width": 2.5, "stroke_dasharray": "7 4" if side.index else "none"}
        points = [(x(turn), y(pair[side.index])) for turn, pair in scores.items()]
        left = 4 + 180 * side.index
        key = _line([(left, 14), (left + 18, 14)], **style) + _label(
            _short(side.label), left + 23, 18
        )
        parts.append(tag("g", _line(points, **style) + key, class_=side.letter))
    return _picture("The score at the end of each turn", 215, parts)


def _losses_chart(chronicle: Chronicle) -> str:
    parts = []
    for side in chronicle.game.sides:
        top = 16 + 42 * side.index
        bar = {"x": 0, "y": top + 6, "height": 12, "fill": "currentColor"}
        marks = (
            _label(_short(side.label), 0, top),
            _label(f"{side.lost} of {side.size} lost", _WIDTH, top, "end"),
            tag("rect", "", width=_WIDTH, opacity=0.15, **bar),
            tag("rect", "", width=round(_WIDTH * side.lost / max(1, side.size), 1), **bar),
        )
        parts.append(tag("g", "".join(marks), class_=side.letter))
    return _picture("The share of each army's models destroyed", 84, parts)


def _section(chronicle: Chronicle, section: Section) -> str:
    parts = [tag(f"h{section.level}", escaped(section.title))]
    if section.text:
        parts.append(tag("p", escaped(section.text)))
    if section.chart:
        parts.append({"score": _score_chart, "losses": _losses_chart}[section.chart](chronicle))
    if section.rows:
        head, *body = (
            tag("tr", "".join(tag("td" if place else "th", escaped(cell)) for cell in row))
            for place, row in enumerate((section.headings, *section.rows))
        )
        parts.append(tag("table", tag("thead", head) + tag("tbody", "\n".join(body))))
    return "\n".join(parts)


def page(chronicle: Chronicle) -> str:
    title = escaped(outline.title(chronicle.game))
    body = "\n".join(_section(chronicle, section) for section in outline.sections(chronicle))
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n<h1>{title}</h1>\n{body}\n</body>\n</html>\n"
    )
