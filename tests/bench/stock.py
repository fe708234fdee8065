"""Our list and our page of text against Textual's stock widgets: python -m tests.bench.stock"""

import sys
import time
from statistics import median

NAMES = [f"Detachment {number} of the help" for number in range(100)]
# Each has the keys that move in it, and those that search it.
SCREENS = {"list": ("\x1b[B", "12"), "text": ("\x1b[6~", "")}


def ours(screen):
    from tui.cli import launch
    from tui.screens.menu import Item, Menu
    from tui.screens.reader import Reader

    def page(stack):
        if screen == "text":
            return Reader(stack, "Text", NAMES * 10)
        menu = Menu(stack, "List", [Item(name, print) for name in NAMES])
        menu.searches = True
        return menu

    launch._run(page)


def stock(screen):
    from textual.app import App
    from textual.containers import VerticalScroll
    from textual.widgets import Footer, Input, OptionList, Static

    class Stock(App):
        def compose(self):
            if screen == "text":
                yield VerticalScroll(Static("\n".join(NAMES * 10)))
            else:
                yield Input()
                yield OptionList(*NAMES)
            yield Footer()

        def on_mount(self):
            self.animation_level = "none"
            for each in self.query(Input):
                each.cursor_blink = False

        def key_down(self):
            self.query_one(OptionList).action_cursor_down()

        def on_input_changed(self, event):
            self.query_one(OptionList).set_options(each for each in NAMES if event.value in each)

    Stock(ansi_color=True).run()


def main():
    from tests.bench.speed import press
    from tests.bench.support import compile_sources, first_frame, machine, resident_mib
    from tests.tui.pty import Terminal

    compile_sources()
    print(machine())
    for screen, (move, search) in SCREENS.items():
        for maker in ("ours", "stock"):
            program = [sys.executable, "-m", "tests.bench.stock", maker, screen]
            start = time.perf_counter()
            with Terminal(program=program, size=(120, 40), emulate=False) as terminal:
                first_frame(terminal)
                told = f"{screen}, {maker}: launch {(time.perf_counter() - start) * 1000:.0f} ms"
                terminal.drain(1)
                for name, keys in (("move", [move] * 9), ("search", list(search))):
                    if keys:
                        taken = zip(*(press(terminal, key) for key in keys), strict=True)
                        told += "; {} {:.1f} ms, {:.0f} B".format(name, *map(median, taken))
                print(f"{told}; {resident_mib(terminal.process.pid):.1f} MiB")


if __name__ == "__main__":
    if sys.argv[1:]:
        {"ours": ours, "stock": stock}[sys.argv[1]](sys.argv[2])
    else:
        main()
