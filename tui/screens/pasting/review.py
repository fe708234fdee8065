"""Taking a pasted list, and showing how each of its lines was read."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.army.model import Army
from core.errors import Refused
from core.text import clean, clean_name, either, plural, tidy
from saves.armies import load, warnings
from saves.armies.drafts.draft import Pasted
from saves.armies.typed_list import answers, layout, reading, shapes, to_army
from saves.armies.typed_list.answers import Answers
from saves.armies.typed_list.reading import Reading
from saves.armies.typed_list.rows import Row
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.form import Form
from tui.kit.hints import Hint, hint_lines
from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Line, cut, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, BaseScreen, WayBack, bound
from tui.kit.widgets import Canvas, Lines
from tui.screens.pasting.draft import PastedDraft
from tui.screens.pasting.questions import Questions
from tui.screens.pasting.rows import RowList
from tui.screens.venue import Venue

_INVITATION = "Paste your list, or type it with a card on each line. {} then reads it."
_COLUMN_GAP = "    "


class PasteScreen(Form):
    """While lines are being typed no letter is a key, so a paste that comes as keys is safe."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        Binding("tab", "move(1)"),
        Binding("shift+tab", "move(-1)"),
        Binding("pagedown", "move(8)"),
        Binding("pageup", "move(-8)"),
        Binding("s", "finish"),
        Binding("a", "add"),
        Binding("n", "ask_name"),
        Binding("f", "ask_faction"),
        Binding("enter", "ask_about"),
        Binding("e", "mend"),
        Binding("x", "drop"),
        Binding("escape,ctrl+g,backspace", "back"),
        bound("quit", "back"),
    ]

    def __init__(
        self,
        venue: Venue,
        done: Callable[[Army], None],
        text: str = "",
        path: Path | None = None,
    ) -> None:
        """`path` is the file that has the text, or else a draft to go on with."""
        super().__init__()
        self._venue, self._done = venue, done
        self._library = load.library(venue.catalogue_folder())
        self._lines: list[str] = []
        self._answers = Answers()
        self._questions = Questions(self, self._answers, self._answered)
        self._reading: Reading | None = None
        self._typing: Editor | None = Editor()
        self._list = RowList()
        self._asked: set[int] = set()
        self._is_finishing = False
        self._canvas, self._footer, self._hints = Canvas(self._picture), Lines(), Lines()
        self._draft = PastedDraft(venue.own_folder())
        kept = self._draft.resumed(path) if path and not text else None
        try:
            if kept:
                self._resume(kept)
            elif text.strip():
                self._take(text)
        except Refused as refusal:
            self.message = str(refusal)
        self._draft.keep(self._pasted(), is_on_disk=path is not None)

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield self._footer
        yield self.answer
        yield self._hints

    def _resume(self, kept: Pasted) -> None:
        gone = answers.restore(kept, self._library, self._answers)
        self._lines, self._typing = list(kept.lines), Editor(kept.typing or "")
        if kept.typing is None:
            self._review_these(self._lines)
        if gone:
            self.message = f"The catalogues no longer have {either(gone, 'and')}: choose again."

    def _pasted(self) -> Pasted:
        typing = self._typing.text if self._typing else None
        return answers.pasted(self._lines, typing, self._army_name(), self._answers)

    def pasted(self, text: str) -> None:
        self._take(text)
        self._keep()

    def _take(self, text: str) -> None:
        lines = layout.lines_of(text)
        if self.question:
            self.answer.insert(text.strip())
        elif self._typing and len(lines) == 1:
            self._typing.insert(text.replace("\t", _COLUMN_GAP))
        else:
            lines[0] = (self._typing.text if self._typing else "") + lines[0]
            self._review_these([*self._lines, *lines])

    def _review_these(self, lines: list[str]) -> None:
        self._read(lines)
        self._typing = None
        self._go_to_a_doubt()

    def _read(self, lines: list[str]) -> None:
        self._reading = reading.read(lines, self._library, self._answers)
        self._lines = lines

    def _rows(self) -> list[Row]:
        return self._reading.rows if self._reading else []

    def _go_to_a_doubt(self) -> Row | None:
        for place, row in enumerate(self._rows()):
            if row.wants_an_answer and row.number not in self._asked:
                self._list.place = place
                return row
        return None

    def _answered(self) -> None:
        self._read(self._lines)
        self._keep()
        if self._is_finishing:
            self._is_finishing = self._ask_next()

    def _keep(self) -> None:
        self._draft.keep(self._pasted())

    def before_input(self) -> None:
        super().before_input()
        self._is_finishing = False

    def takes_key(self, key: str) -> bool:
        if self.question or not self._typing:
            return super().takes_key(key)
        self._type(key, self._typing)
        # A write for each letter would make a paste that comes as keys crawl.
        if len(key) > 1:
            self._keep()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs_a_row = action in ("ask_about", "mend", "drop")
        return super().check_action(action, parameters) and bool(self._rows() or not needs_a_row)

    def way_back(self) -> WayBack:
        before = self._typing, self._lines, self._reading
        place, undo = self._list.place, super().way_back()

        def go_back() -> None:
            self._typing, self._lines, self._reading = before
            self._list.place = place
            undo()
            self._keep()

        return go_back

    def _type(self, key: str, editor: Editor) -> None:
        if key == "ctrl+d" or key in WAYS_OUT:
            self._stop_typing(editor, is_to_read=key == "ctrl+d")
        elif key == "enter":
            self._lines.append(editor.text)
            editor.set("")
        elif key == "backspace" and not editor.text and self._lines:
            self._answers.forget(len(self._lines))
            editor.set(_editable(self._lines.pop()))
        elif key == "tab":
            editor.insert(_COLUMN_GAP)
        else:
            editor.press(key)

    def _stop_typing(self, editor: Editor, is_to_read: bool) -> None:
        lines = [*self._lines, editor.text] if editor.text else self._lines
        if any(map(str.strip, lines)) and (is_to_read or self._reading):
            self._review_these(lines)
        elif is_to_read:
            raise Refused("There is no list yet.")
        else:
            self.action_back()

    def action_move(self, step: int) -> None:
        self._list.move(step, self._rows())

    def action_back(self) -> None:
        self._keep()
        if self._draft.unkept:
            self.warn("This list is not saved. The same key again drops it.")
        self.app.pop_screen()
        if self._draft.is_kept:
            self.host.tell("The list is kept, at the top of the list of armies.")

    def _row(self) -> Row:
        self._list.move(0, self._rows())
        return self._rows()[self._list.place]

    def action_add(self) -> None:
        self._typing = Editor()
        self._keep()

    def action_ask_about(self) -> None:
        def mend() -> None:
            self.uncover()
            self.action_mend()

        row = self._row()
        if row.state == "dropped":
            self.action_drop()
        elif row.state == "other" or not self._reading:
            self.action_mend()
        else:
            self._asked.add(row.number)
            self._questions.about(row, self._reading, mend)

    def _ask_next(self) -> bool:
        """Asks about the next line that wants an answer and has not been asked about, if any."""
        if self._go_to_a_doubt() is None:
            return False
        self.action_ask_about()
        return True

    def action_mend(self) -> None:
        number = self._row().number

        def accept(text: str) -> None:
            self._answers.forget(number)
            self._asked.discard(number)
            self._read([*self._lines[: number - 1], text, *self._lines[number:]])
            self._keep()

        self.ask(f"Line {number}: ", accept, _editable(self._lines[number - 1]))

    def action_drop(self) -> None:
        self._answers.dropped ^= {self._row().number}
        self._read(self._lines)
        self._keep()

    def action_ask_faction(self) -> None:
        if not self._library.sources:
            raise Refused(self._how_to_install())
        self._questions.faction(self._library)

    def _army_name(self) -> str:
        found = self._reading
        if found is None:
            return "A typed list"
        usual = f"{found.main.name} {tidy(found.points)}" if found.main else "A typed list"
        return self._answers.name or to_army.name_of(found, usual)

    def action_ask_name(self) -> None:
        def accept(text: str) -> None:
            self._answers.name = clean_name(text)
            self._keep()

        self.ask("Its name: ", accept, self._army_name())

    def action_finish(self) -> None:
        found = self._reading
        has_cards = any(row.cards for row in self._rows())
        if found and found.wants_catalogues and not has_cards:
            raise Refused(self._how_to_install())
        self._is_finishing = self._ask_next()
        if self._is_finishing:
            return
        if not found or not has_cards:
            raise Refused("No line names a card yet.")
        army = load.finished(to_army.army_of(found, self._army_name(), slips_were_seen=True))
        kept = self._venue.keep_army(army)
        self._draft.discard()
        self.app.pop_screen()
        self._done(army)
        self.host.tell(cast(BaseScreen, self.app.screen).message or kept)

    def _how_to_install(self) -> str:
        advice = "run 'endphase catalogues add'" if self._venue.takes_paths else load.ASK_TO_INSTALL
        return f"Names are read against catalogues, and none is installed: {advice}."

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        shown = self._list.shown
        if (
            self._typing
            or self.question
            or widget is not self._canvas
            or not 0 <= y - 2 < len(shown)
        ):
            return
        if shown[y - 2] == self._list.place:
            self.action_ask_about()
        else:
            self._list.place = shown[y - 2]

    def wheeled(self, widget: Widget, by: int) -> None:
        if not (self._typing or self.question):
            self.action_move(by)

    def show(self) -> None:
        super().show()
        width, height = self.size
        said = [f"! {self.message}"] if self.message else [*self._draft.alarm(), *self._notices()]
        tone = "alarm" if self.message else ""
        notes = [line for text in said for line in paragraph(text, width, "   ", tone)]
        self._footer.lines = [(), *notes[: height // 3]]
        self._hints.lines = self._bottom(width)
        self._canvas.refresh()

    def _picture(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 2)
        if self._typing:
            middle = [plain(cut(f" {clean(line)}", width)) for line in self._lines[-room:]]
        else:
            middle = self._list.lines(self._rows(), width, room)
        heading, counts = (cut(f" {text}", width) for text in self._heading())
        return [plain(heading, "bold"), plain(counts), *middle]

    def _heading(self) -> tuple[str, str]:
        found = self._reading
        if self._typing or not found:
            return "Paste a list", ""
        cards = sum(len(row.cards) for row in found.rows)
        left_out = sum(row.is_left_out for row in found.rows)
        counts = f"{tidy(found.points)} points, {plural(cards, 'card')}"
        counts += f", {plural(left_out, 'line')} left out" if left_out else ""
        return self._army_name() + (f" ({found.main.name})" if found.main else ""), counts

    def _notices(self) -> list[str]:
        found = self._reading
        if self._typing or not found:
            invitation = _INVITATION.format(
                "Ctrl+D" if self.size.width >= TWO_ARMIES else "A tap below"
            )
            return [invitation, *([] if self._library.sources else [self._how_to_install()])]
        over = warnings.over_its_limit(found.points, found.layout.limit)
        notices = [over, to_army.about_the_total(found), *found.remarks]
        notices = [f"{text[0].upper()}{text[1:]}." for text in notices if text]
        return [self._how_to_install(), *notices] if found.wants_catalogues else notices

    def _bottom(self, width: int) -> list[Line]:
        if self.question:
            return hint_lines(self.question_hints(), width)
        if self._typing:
            hints = [("Ctrl+D", "read it"), ("Enter", "next line"), ("Esc|", "back")]
            return [self._typing.line("> ", width), *hint_lines(hints, width)]
        return self.own_hints(width, most=1 if width >= 80 else 2)

    def own_keys(self) -> list[Hint]:
        hints = [("s", "use it"), ("Enter", "choose"), ("e", "mend"), ("x", "drop"), ("a", "add")]
        return [*hints, ("n", "name"), ("f", "faction"), ("Esc", "back")]


def _editable(line: str) -> str:
    return shapes.tidied(line).replace("\t", _COLUMN_GAP)
