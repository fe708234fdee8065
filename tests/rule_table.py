"""Writes the manual's table of special rules from their rows: python -m tests.rule_table"""

from pathlib import Path

from core.factions import COMMON, FILES
from core.rules.special import rows, wording

PAGE = Path(__file__).parent.parent / "docs" / "special-rules.md"
TOP = """\
# Special rules

These are the rules that Endphase applies, wholly or in part. A name in `code` is an
[ability](abilities.md), which any army file may give a model. The others are known by their names
in rosters and catalogues. A rule that is not here is shown as a reminder, in its file's own words.

`python -m tests.rule_table` writes this page from the rows in `core/factions`.
"""


def line(row):
    name = f"`{wording.as_typed(row)}`" if row.ability else row.name
    mark = "**In part.** " if wording.status(row) == "partly applied" else ""
    return f"| {name} | {mark}{wording.note(row)} | {row.source} |\n"


def section(file):
    title = file.replace("_", " ").title().replace(" Of ", " of ")
    shown = (row for row in rows.in_file(file) if row.is_played or row.ability)
    lines = map(line, sorted(shown, key=lambda row: row.name.casefold()))
    return (
        f"\n## {title}\n\n| Rule | What Endphase does | Source |\n|---|---|---|\n{''.join(lines)}"
    )


def text():
    return TOP + "".join(map(section, (COMMON, *FILES)))


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
