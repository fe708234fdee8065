"""Which words the dashboard shows beneath the armies: detail, what is urgent, and the prompt."""

from itertools import groupby

from core.game import due, firing, lookup
from core.game.state import Game, Model
from core.notation.weapon_text import numbers_text
from core.rules.special import abilities
from core.views.structures import in_brief
from tui.dashboard import whose_go
from tui.dashboard.dialogue import Dialogue
from tui.dashboard.hints import key_lines
from tui.dashboard.prompts.prompt import MORE
from tui.dashboard.session import Session
from tui.kit.hints import hint_lines
from tui.kit.lines import Line, cut, fitting, length, paragraph, plain
from tui.kit.theme import side_tone
from tui.unit_card.facts import profile_facts, state_facts


class Wording:
    def __init__(self, dialogue: Dialogue, message: str, watching: bool) -> None:
        self._session, self._checklist = dialogue.session, dialogue.checklist
        self._prompt, self._digits = dialogue.prompt, dialogue.digits
        self._message, self._watching = message, watching

    def urgent(self, width: int) -> list[Line]:
        """What the player must read now."""
        if self._message:
            return _message_lines(self._message, width)
        prompt = self._prompt or self._checklist.prompt
        if prompt and (lines := prompt.detail(self._session, width)):
            return lines
        names = self._checklist.score_rules
        if names:
            return [_score_rules_line(self._session, names, width)]
        waiting = [] if self._prompt else self._checklist.yet_to_act
        here = None if self._prompt or self._watching else whose_go.next_on_the_row(self._session)
        return [whose_go.yet_to_act_line(waiting, width, here)] if waiting or here else []

    def prompt_lines(self, width: int) -> list[Line]:
        session = self._session
        if prompt := self._prompt or (None if self._digits else self._checklist.prompt):
            return [
                prompt.line(session, width),
                *hint_lines(prompt.hints(session), width, more="" if prompt.takes_text else MORE),
            ]
        if self._digits:
            hints = key_lines(session, self._watching, width, 1)
            return [plain(f" {self._digits}", "bold"), *hints]
        return key_lines(session, self._watching, width, 2)

    def structures(self, width: int) -> list[Line]:
        if not self._session.game.structures:
            return []
        key, told = self._session.keymap.key("structures"), in_brief(self._session.game)
        return [((f" {key} ", "gone"), (fitting(told, width - len(key) - 2, "; "), ""))]

    def detail(self, width: int, height: int) -> list[Line]:
        # The End Phase speaks of the model that must roll, until the cursor asks otherwise.
        cursor_moved = self._checklist.cursor_then != self._session.cursor
        return _detail_lines(self._session, self._checklist.steps, cursor_moved, width, height)


def _detail_lines(
    session: Session, steps: list[due.Step], cursor_moved: bool, width: int, height: int
) -> list[Line]:
    models = session.selection.models if session.selection else []
    model = lookup.struck(models) or next(iter(models), None)
    if steps and not cursor_moved:
        model = session.game.models.get(steps[0].subject, model)
    lines = _model_lines(session.game, model, width, height) if model and height > 1 else []
    if not steps:
        return lines
    if height < 2:
        return [_due_line(steps, width)]
    if lines and height <= 2:
        # There is room only for the model's name and state, without its profile.
        (name, _), ((state, _),) = lines
        told = fitting(state.strip().split("; "), width - length([name]) - 1, "; ")
        lines = [(name, (f" {told}", ""))]
    return [_due_line(steps, width), *lines]


def _model_lines(game: Game, model: Model, width: int, height: int) -> list[Line]:
    profile = model.profile
    name = " " + cut(model.label, width // 2)
    facts = "  " + fitting(profile_facts(profile), width - len(name) - 2)
    state = state_facts(game, model)
    weapons = [
        f"{weapon.name} {'out' if firing.why_silent(model, place) else numbers_text(weapon)}"
        for place, weapon in enumerate(abilities.weapons(profile), 1)
    ]
    weapons += [f"(not understood: {item.text})" for item in profile.unread]
    if profile.notes:
        weapons.append(profile.notes)
    rest = [state, weapons] if height > 2 and state else [state + weapons]
    return [
        ((name, side_tone(model.side.index, bold=True)), (facts, "")),
        *(plain(" " + fitting(parts, width - 1, "; ")) for parts in rest),
    ]


def _due_line(steps: list[due.Step], width: int) -> Line:
    runs = [(verb, len(list(run))) for verb, run in groupby(steps, lambda step: step.verb)]
    names = [due.CHORES[verb].heading + (f" x{count}" if count > 1 else "") for verb, count in runs]
    return ((" ", ""), ("Due:", "ask"), (" " + fitting(names, width - 6, " > "), ""))


def _message_lines(message: str, width: int) -> list[Line]:
    ((first, _),), *others = paragraph(f"! {message}", width, "   ", "bold")
    return [((" ", ""), ("!", "ask"), (first[2:], "bold")), *others]


def _score_rules_line(session: Session, names: str, width: int) -> Line:
    keys = session.keymap
    lead = f"Not applied ({keys.key('vp')} enters VP, {keys.key('rules')} reads):"
    return (" ", ""), (lead, "ask"), (" " + cut(names, width - len(lead) - 2), "")
