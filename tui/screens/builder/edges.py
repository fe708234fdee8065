"""The builder's top line, with its points, and the hints at the bottom."""

from core.text import tidy
from saves.armies.drafts import force
from tui.kit import gauges
from tui.kit.keys import Keymap
from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Box, Frame, Line, Span
from tui.kit.theme import Look
from tui.screens.builder import limits, panels
from tui.screens.builder.bench import Bench


def bar(bench: Bench, width: int, look: Look) -> Line:
    points, limit = bench.draft.points, bench.army.limit
    left: list[Span] = [(f" {bench.draft.base.name}", "bold")]
    if bench.stock and len(bench.stock.catalogue.forces) > 1:
        left.append((f"  Force: {force.force_of(bench.draft, bench.stock).name}", ""))
    right: list[Span] = [(f"  {points} points", "bold")]
    if limit:
        tone = "alarm" if points > limit else "bold"
        right = [(f"  {points}", tone), (f"/{tidy(limit)} points", "")]
    if width < TWO_ARMIES:
        right += [(" ", ""), limits.standing(bench.verdict)] if bench.verdict.faults else []
    elif limit:
        rest = f"{tidy(abs(limit - points))} {'over' if points > limit else 'left'}"
        gauge = gauges.race(points, limit, width // 8, tone, look)
        right += [(" ", ""), *gauge, (f" {rest}", tone)]
    else:
        right.append((", no limit", "gone"))
    return panels.row(left, [*right, (" ", "")], width)


def hints(active: str, keymap: Keymap) -> list[tuple[str, str]]:
    if active == panels.CARDS:
        shown = [("Enter", "add"), ("Tab", "army"), ("Ctrl+S", "save"), ("Ctrl+Z", "undo")]
        shown += [("Ctrl+P", "limit"), ("Right", "kind"), ("Ctrl+F", "force")]
        return [*shown, ("Ctrl+A", "allies"), ("Esc", "back")]
    shown = [("Tab", "cards"), ("c", "copy"), ("d", "remove"), ("s", "save"), ("e", "choices")]
    shown += [*keymap.hints("undo"), ("J K", "move"), ("p", "limit"), ("f", "force")]
    return [*shown, ("a", "allies"), ("Esc", "back")]


def with_prompt(frame: Frame, prompt: list[Line], width: int, height: int) -> Frame:
    """A long message takes the panels' last lines, so that nothing else moves."""
    top = height - len(prompt)
    boxes = {
        name: box._replace(lines=box.lines[: top - box.y])
        for name, box in frame.items()
        if box.y < top
    }
    return boxes | {"prompt": Box(0, top, width, tuple(prompt))}
