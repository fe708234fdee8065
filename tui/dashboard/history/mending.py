"""The screen on which an entry is retracted or changed, and the outcome seen before it is made."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.controller.best_squares import SumWanted
from core.controller.commands import Command, Mending, Rolling
from core.controller.dice import Ask, DiceWanted
from core.controller.grammar import changed, parse
from core.controller.mending import changes, slots
from core.controller.mending.changes import Change
from core.controller.mending.mender import AnswerLacking
from core.errors import Refused
from core.game import lookup
from core.game.events import Entry, Rolled
from core.game.history import History
from core.game.log import Words, in_full
from core.game.replay import Replay
from core.game.state import Game
from core.notation.fields import whole
from core.text import folded, quoted
from saves.journal.seat import Seat
from tui.dashboard.history.draft import NO_CHANGES, Draft
from tui.dashboard.history.entry_list import EntryList
from tui.dashboard.history.unit_menu import UnitMenu, side_of
from tui.dashboard.prompts.best_square import BestSquarePrompt
from tui.dashboard.prompts.dice import DicePrompt
from tui.dashboard.prompts.prompt import Close, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.form import Form
from tui.kit.hints import Hint, hint_lines
from tui.kit.keys import is_typed
from tui.kit.lines import Line, cut, length, padded, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, WayBack, bound
from tui.kit.widgets import Lines
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader

_MOST_OF_A_RESULT = 999
_MOST_LINES = 50
_MOVED_ON = "Another seat has made an entry, so look again at what would differ."
_MOST_WAITS = (
    20  # The draft is weighed again after each best square, so any more are found at once.
)


class _Summing(NamedTuple):
    """A draft that waits for a best square."""

    draft: Draft
    prompt: BestSquarePrompt
    waits: int


class MendingScreen(Form):
    """Changes gather in a draft. Nothing is entered until Enter confirms them all."""

    DEFAULT_CSS = "MendingScreen { overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        Binding("pageup,left_square_bracket", "move(-10)"),
        Binding("pagedown,right_square_bracket", "move(10)"),
        Binding("home,g", "move(-999999)"),
        Binding("end,G", "move(999999)"),
        Binding("slash", "find"),
        Binding("x,delete", "retract"),
        Binding("t", "unit('target')"),
        Binding("f", "unit('firer')"),
        Binding("r", "result"),
        Binding("d", "dice"),
        Binding("e", "edit"),
        Binding("u", "take_back"),
        Binding("L", "read_all"),
        Binding("enter,y", "confirm"),
        Binding("escape,ctrl+g,backspace", "back"),
        bound("quit", "back"),
    ]

    def __init__(
        self,
        seat: Seat,
        session: Callable[[], Session],
        on_leaving: Callable[[], None],
        begin_with: Mending | int = 0,
    ) -> None:
        """It may begin with a command that was typed, or at the entry with a number."""
        super().__init__()
        self._seat, self._session, self._on_leaving = seat, session, on_leaving
        self._history, self._seen = seat.journal.history, len(seat.journal.history.entries)
        self._drafts = [NO_CHANGES]
        self._asking: tuple[Draft, DicePrompt, DiceWanted] | None = None
        self._summing: _Summing | None = None
        self._spares_an_enter = self._must_look_again = False
        self._heading, self._outcome, self._prompt = Lines(), Lines(), Lines()
        self.entries = EntryList()
        self.entries.follow(self._history, NO_CHANGES)
        if not self.entries.entries:
            raise Refused("there is nothing to mend yet")
        if isinstance(begin_with, Mending):
            wanted = changes.read(begin_with.text)
            self.entries.go_to_entry(min(wanted))
            self._try(Draft(wanted), can_ask=False)
        elif begin_with:
            self.entries.go_to_entry(begin_with)

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self.entries
        yield self._outcome
        yield self.answer
        yield self._prompt

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    @property
    def is_asking(self) -> bool:
        return bool(self.question or self._asking or self._summing)

    # Making changes

    def _try(self, draft: Draft, can_ask: bool = True, waits: int = 0) -> None:
        """Takes the draft, unless it is refused or must first have dice or a best square."""
        self._asking = self._summing = None
        squares = self._seat.best_squares
        try:
            with squares.without_waiting() if waits < _MOST_WAITS else nullcontext():
                self._drafts.append(draft.weighed(self._seat))
        except SumWanted as sum_wanted:
            prompt = BestSquarePrompt(sum_wanted, Submit(draft.command), "")
            self._summing = _Summing(draft, prompt, waits + 1)
        except DiceWanted as wanted:
            wanted.so_far = ""  # The screen says whose they are, in place of the log so far.
            self.entries.go_to_entry(wanted.ask.entry)
            self._asking = draft, DicePrompt(draft.command, wanted, None), wanted
        except AnswerLacking as lacking:
            if not can_ask:
                raise
            self.entries.go_to_entry(lacking.number)
            self.ask(f"{lacking.ask.purpose}? ", partial(self._answer, draft, lacking))
        else:
            self._show_draft()

    def work(self) -> bool:
        if self._summing is None:
            return False
        draft, prompt, waits = self._summing
        prompt.work()
        if ready := prompt.ready():
            with self.attempt():
                self._try(draft, waits=waits)
                for key in reversed(ready.keys):
                    self.host.press(key)
        return True

    def _answer(self, draft: Draft, lacking: AnswerLacking, text: str) -> None:
        said = whole(text, lacking.ask.sayable[0], lacking.ask.sayable[-1])
        change = draft.changes[lacking.number]
        command = change.command or self._command
        assert isinstance(command, Rolling)
        change = change._replace(command=changed(command, answer=(*command.answer, said)))
        self._try(draft._replace(changes={**draft.changes, change.number: change}))

    def _show_draft(self) -> None:
        self.entries.follow(self._history, self.draft)
        for conflict in self.draft.conflicts[:1]:
            self.entries.go_to_entry(conflict.entry.number)

    def _amend(self, command: Command) -> None:
        number = self.entries.entry.number
        earlier = self.draft.changes.get(number, Change(number))
        change = changes.read(f"amend {number} {command.text}")[number]
        self._try(self.draft.with_change(change._replace(is_afresh=earlier.is_afresh)))

    @property
    def _command(self) -> Command:
        """The selected entry's command, as the draft has it."""
        entry = self.entries.entry
        change = self.draft.changes.get(entry.number)
        if change and change.command:
            return change.command
        if entry.secret:
            raise Refused("that entry is sealed: e gives another command in its place")
        return parse(entry.command)

    def _game_before(self) -> Game:
        replay = Replay(self._history)
        replay.go_to(replay.place_after(self.entries.entry.number - 1))
        return replay.game

    def action_retract(self) -> None:
        entry = self.entries.entry
        if not self.entries.is_retracted(entry):
            self._try(self.draft.with_change(Change(entry.number, is_retraction=True)))
        elif entry.number in self.draft.changes:
            self._try(self.draft.without(entry.number))
        else:
            self._try(self.draft.with_change(Change(entry.number)))

    def action_unit(self, role: slots.Role) -> None:
        game, command = self._game_before(), self._command
        found = slots.units(game, command, role)
        if not found:
            raise Refused(f"{quoted(command.text)} names no {role}")
        if len(found) == 1:
            self._pick_unit(game, command, found[0])
            return

        def pick(slot: slots.UnitSlot) -> None:
            self.uncover()
            self._pick_unit(game, command, slot)

        items = [
            Item(lookup.find_unit(game, slot.name).label, partial(pick, slot), key=str(place))
            for place, slot in enumerate(found, 1)
        ]
        self.app.push_screen(Menu(f"Which {role} was wrong?", items))

    def _pick_unit(self, game: Game, command: Command, slot: slots.UnitSlot) -> None:
        if side := lookup.side_named(game, slot.name):
            self._amend(slot.filled(game.enemy(side).letter))
            return
        title = f"The {slot.role} of {quoted(command.text)} was really:"
        side = side_of(game, slot.name)
        if not slot.name and (targets := slots.units(game, command, "target")):
            side = game.enemy(side_of(game, targets[0].name))
        self.app.push_screen(
            UnitMenu(title, game, side, lambda name: self._amend(slot.filled(name)))
        )

    def action_result(self) -> None:
        slot = slots.result(self._game_before(), self._command)
        if slot is None:
            self.action_dice()
        else:
            self.ask(
                f"{slot.label}: ",
                lambda text: self._amend(slot.filled(whole(text, 0, _MOST_OF_A_RESULT))),
            )

    def action_dice(self) -> None:
        """An entry that lacks dice is asked for those alone."""
        entry = self.entries.entry
        change = self.draft.changes.get(entry.number, Change(entry.number))
        conflict = self.draft.conflict_at(entry.number)
        if not (conflict and conflict.lacks_dice):
            reading = self.entries.reading(entry)
            if not (reading.dice or any(isinstance(event, Rolled) for event in reading.events)):
                raise Refused(f"{quoted(reading.command)} has no dice")
            command = change.command and changes.without_dice(change.command)
            change = Change(entry.number, command=command, is_afresh=True)
        self._try(self.draft.with_change(change))

    def action_edit(self) -> None:
        entry = self.entries.entry
        change = self.draft.changes.get(entry.number)
        text = change.command.text if change and change.command else entry.command
        self.ask(f"amend {entry.number} ", lambda text: self._amend(parse(text)), text)

    def action_take_back(self) -> None:
        if len(self._drafts) == 1:
            raise Refused("you have changed nothing yet")
        self._drafts.pop()
        self._show_draft()

    def action_confirm(self) -> None:
        if self._must_look_again:
            self._must_look_again = False
            raise Refused(_MOVED_ON)
        if self.draft.conflicts:
            self._show_draft()
            raise Refused("this entry can no longer stand: retract or change it first")
        if self.draft.mending is None:
            raise Refused("nothing is changed yet: x retracts this entry, and t, f or r changes it")
        self._seat.run(self.draft.command, self.draft.answers, check=self._check_all_is_seen)
        self._drafts = [NO_CHANGES]
        self.action_back()

    def _check_all_is_seen(self) -> None:
        if self._follow_journal():
            self._must_look_again = False
            raise Refused(_MOVED_ON)

    # Keys

    def takes_key(self, key: str) -> bool:
        spared, self._spares_an_enter = self._spares_an_enter, False
        if spared and key == "enter":
            return True  # It was meant for the die, and must not confirm what has not been seen.
        if self._summing:
            if isinstance(self._summing.prompt.press(self._session(), key), Close):
                self._summing = None
                self._show_draft()
            return True
        if self._asking is None:
            return super().takes_key(key)
        draft, prompt, wanted = self._asking
        outcome = prompt.press(self._session(), key)
        if isinstance(outcome, Submit):
            answers = (*wanted.answers, wanted.rolled) if outcome.roll else outcome.answers
            self._spares_an_enter = outcome.spares_an_enter
            self._try(draft._replace(answers=answers or ()))
        elif isinstance(outcome, Close):
            self._asking = None
        elif isinstance(outcome, Stay):
            self.message = outcome.message
        return True

    def unbound_key(self, key: str) -> None:
        if key.isdigit() and not self.question:
            self.ask("Go to entry: ", self._find, key)
        elif is_typed(key) and not self.question:
            raise Refused(f"{quoted(key)} does nothing here")

    def action_move(self, by: int) -> None:
        self.entries.move(by)

    def action_find(self) -> None:
        self.ask("Find, going back: ", self._find)

    def _find(self, text: str) -> None:
        listed, place = self.entries.entries, self.entries.place
        if text.isdecimal():
            self.entries.go_to_entry(int(text[:9]))
            return
        for entry in reversed(listed[place:] + listed[:place]):
            if folded(text) in folded(" ".join((entry.command, *entry.log))):
                self.entries.go_to_entry(entry.number)
                return
        raise Refused(f"no entry mentions {quoted(text)}")

    def action_read_all(self) -> None:
        draft = self.draft
        lines = draft.mending.log if draft.mending else [each.text for each in draft.conflicts]
        self.app.push_screen(Reader("All of it", lines or self.entries.entry.log))

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        if widget is self.entries and not self.is_asking:
            self.entries.select_line(y)

    def wheeled(self, widget: Widget, by: int) -> None:
        if not self.is_asking:
            self.entries.move(by)

    def unsaved(self) -> bool:
        return bool(self.draft.changes)

    def way_back(self) -> WayBack:
        asking, summing, undo = self._asking, self._summing, super().way_back()

        def go_back() -> None:
            self._asking, self._summing = asking, summing
            undo()

        return go_back

    def action_back(self) -> None:
        super().action_back()
        self._on_leaving()

    # Following the game

    def stale(self) -> bool:
        return self._seat.journal.changed()

    def catch_up(self) -> None:
        try:
            self._seat.journal.refresh()
        finally:
            self._follow_journal()

    def _follow_journal(self) -> bool:
        """The draft is weighed again if the game has moved on. False if it has not."""
        history: History = self._seat.journal.history
        if (history, len(history.entries)) == (self._history, self._seen):
            return False
        draft = self._summing.draft if self._summing else self.draft
        draft = draft if history is self._history else NO_CHANGES
        self._history, self._seen, self._drafts = history, len(history.entries), [NO_CHANGES]
        self.question = self._asking = self._summing = None
        self.entries.follow(history, NO_CHANGES)
        if not self.entries.entries:
            self.action_back()
        elif draft.changes:
            self._must_look_again, self.message = True, _MOVED_ON
            self._try(draft)
        return True

    # Showing it

    def show(self) -> None:
        width, height = self.size
        said = paragraph(f"! {self.message}", width, "   ", "alarm")[:3] if self.message else []
        title, lines = self._about(width)
        room = max(2, (height - 4) * 2 // 5) - len(said)
        if len(lines) > room > 1:
            lines = [*lines[: room - 1], plain(" ... and more, which L shows", "gone")]
        rule = self.look.frame[4]
        edge = plain(cut(f"{rule} {title} ", width).ljust(width, rule), "bold")
        self._heading.lines = [plain(" Mend the log", "bold")]
        self._outcome.lines = [edge, *padded(lines, max(0, room)), *said]
        self._prompt.lines = self._prompt_lines(width)
        super().show()

    def _about(self, width: int) -> tuple[str, list[Line]]:
        """What the lower part of the screen is headed, and what it says."""
        draft = self.draft
        if self._asking:
            _, prompt, wanted = self._asking
            lines = paragraph(_whose(wanted.ask), width, "   ", "bold")
            more = [line for line in prompt.detail(self._session(), width) if length(line) > 1]
            return f"Dice for entry {wanted.ask.entry}", [*lines, *more]
        if draft.conflicts:
            texts = [each.text for each in draft.conflicts]
            title = f"{'These' if len(texts) > 1 else 'This'} can no longer stand"
            return title, _paragraphs(texts, width)
        if draft.mending:
            return "What would differ", _differences(draft.mending, width)
        entry = self.entries.entry
        seat = self._seat.journal.history.game.directory.today(entry.seat)
        title = f"Entry {entry.number}{f', by {seat}' * bool(seat)}: {entry.command}"
        return title, _paragraphs(entry.log, width)

    def _prompt_lines(self, width: int) -> list[Line]:
        if waiting := self._asking or self._summing:
            session, prompt = self._session(), waiting[1]
            return [prompt.line(session, width), *hint_lines(prompt.hints(session), width)]
        if self.question:
            return hint_lines(self.question_hints(), width)
        last = self._ways_on()
        return hint_lines(
            self.own_keys(), width, most=2, kept=len(last), more=self.keymap.key("help")
        )

    def own_keys(self) -> list[Hint]:
        entry, draft = self.entries.entry, self.draft
        hints = [("x", "put back" if self.entries.is_retracted(entry) else "retract")]
        hints += [("t", "target"), ("f", "firer"), ("r", "result"), ("d", "dice"), ("e", "edit")]
        if (conflict := draft.conflict_at(entry.number)) and conflict.lacks_dice:
            hints = [("d", "give its dice"), *(each for each in hints if each[0] != "d")]
        return [*hints, ("/", "find"), ("L", "read all"), *self._ways_on()]

    def _ways_on(self) -> list[Hint]:
        draft, last = self.draft, [("Esc", "leave")]
        if draft.changes:
            last.insert(0, ("u", "take back"))
        if draft.mending:
            asks = self._seat.player.opponents(self._history.game)
            last.insert(0, ("Enter", "ask to agree" if asks else "confirm"))
        return last


def _whose(ask: Ask) -> str:
    what = ": ".join(filter(None, [ask.subject, ask.explained]))
    return f"{ask.roller} rolls {ask.dice}. {what}" if ask.roller and ask.number else what


def _paragraphs(texts: Sequence[str], width: int, tone: str = "") -> list[Line]:
    return [line for text in texts[:_MOST_LINES] for line in paragraph(text, width, "   ", tone)]


def _differences(mending: Entry, width: int) -> list[Line]:
    """The changes themselves come last, as the list above has them too."""
    made, *told = mending.lines
    lines = []
    for line in told[:_MOST_LINES]:
        is_a_loss = any(isinstance(part, Words) and part.is_a_loss for part in line.parts)
        tone = "" if line.kind == "detail" else "alarm" if is_a_loss else "bold"
        lines += _paragraphs([in_full(line)], width, tone)
    return [*lines, *_paragraphs([in_full(made)], width, "gone")]
