"""Writes the manual's commands, keys, rules and phase machine: python -m tests.manual_tables

Each stands in its page between <!-- generated: NAME --> and <!-- end -->.
"""

import re
import textwrap
from pathlib import Path

from core.controller import machine
from core.controller.verbs import VERBS
from core.factions import COMMON, FILES
from core.rules.special import rows, wording
from tui.kit.keys import ACTIONS

DOCS = Path(__file__).parent.parent / "docs"
PAGES = (DOCS / "commands.md", DOCS / "special-rules.md", DOCS / "architecture.md")
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.S)


def table(headings, lines):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"

    return line(headings) + "|---" * len(headings) + "|\n" + "".join(map(line, lines))


def commands():
    lines = (
        (f"`{verb.usage}`", ", ".join(machine.homes(name)) or "any", verb.meaning)
        for name, verb in VERBS.items()
    )
    return table(("Command", "Phases", "Meaning"), lines)


def keys():
    def line(name, action):
        count = f"to {action.most}" if action.most else ""
        return " ".join(f"`{key}`" for key in action.keys), f"`{name}`", action.meaning, count

    return table(("Key", "Name", "Does", "Count"), (line(*each) for each in ACTIONS.items()))


def rules():
    def line(row):
        name = f"`{wording.as_typed(row)}`" if row.ability else row.name
        mark = "**In part.** " if wording.status(row) == "partly applied" else ""
        return name, mark + wording.note(row), row.source

    def section(file):
        title = file.replace("_", " ").title().replace(" Of ", " of ")
        shown = (row for row in rows.in_file(file) if row.is_played or row.ability)
        lines = map(line, sorted(shown, key=lambda row: row.name.casefold()))
        return f"\n## {title}\n\n" + table(("Rule", "What Endphase does", "Source"), lines)

    return "".join(map(section, (COMMON, *FILES))).lstrip()


def diagram():
    def box(phase):
        state = machine.MACHINE[phase]
        lists = (("verbs", state.verbs), ("steps", state.steps))
        texts = (f"{label}: {', '.join(names)}" for label, names in lists if names)
        first, *rest = (
            line for text in texts for line in textwrap.wrap(text, 60, subsequent_indent=" " * 7)
        )
        lead = "+->" if phase == "orders" else "|"
        return [f"{lead:4}{f'[{phase}]':17}{first}", *(f"{'|     |':21}{line}" for line in rest)]

    *boxes, last = map(box, ("orders", *machine.later("orders")))
    lines = [line for each in boxes for line in (*each, "|     v")]
    return "\n".join(("```text", *lines, *last, "+-----+  the next turn", "```\n"))


TABLES = {"commands": commands, "keys": keys, "rules": rules, "machine": diagram}


def brought_up_to_date(text):
    return _GENERATED.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(brought_up_to_date(page.read_text("utf-8")), "utf-8")
