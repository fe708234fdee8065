import csv
import io
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from core.views.chronicle import Chronicle
from saves.exports.report.formats import render
from saves.exports.report.race import race_of
from tests.saves.league.games import begin, enter
from tests.support import between, card, model, run

NASTY = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "[link](http://x.example) | *b* `c` &amp; www.x.example",
    "=HYPERLINK(1)",
    "@SUM(1);-2",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def battle(table):
    table.do(
        "goto first-fire", "shoot a1 shots 3 hit 4 tsm -6 pen 3 dice 4 5 1 4 1", "wound a3 pen 1"
    )
    table.do("wound b6", "undo", "wound a5 times 5", "goto end", "regen dice 4 4 1 1 1", "next")
    table.do("set a1 markers 2", "wound a1 slay ethereal")
    return table


def test_the_report_tells_the_story(battle):
    report = render(battle.history, "md")
    for line in (
        "No winner yet: Guard leads",
        "| 1 | 0 | 2 |",
        "| 2 | 0 | 7 |",
        "| Termagant Brood a5 | 5 of 10 | Turn 1, First Fire | 2 |",
        "| Turn 1, First Fire | takes 5 markers, has 5, collapses |",
        "| Turn 1, End Phase | heals 2 of 5, has 3, recovers |",
        "| Turn 2, Orders | takes 4 markers, destroyed |",
        "Dominatrix a1.1: 2 markers (0 permanent), was 3",
    ):
        assert line in report
    assert "Witch" not in report, "it was undone"
    typed, rolled = report.split("### Guard, typed")[1].split("### Guard, rolled")
    assert "| to hit (successes) | 3 | 2 | 1.5 |" in typed
    assert "| damage (pips) | 2 | 5 | 5.0 |" in typed
    assert "| damage (pips) | 1 |" in rolled


def test_csv_has_a_row_for_each_event(battle):
    rows = list(csv.DictReader(io.StringIO(render(battle.history, "csv"))))
    assert len(rows) == sum(len(entry.events) for entry in battle.history.done)
    assert rows[1].items() >= {"dice": "4 5 1", "need": "4", "source": "typed"}.items()
    assert [row["command"] for row in rows if row["correction"]] == ["set a1 markers 2"]


@pytest.mark.parametrize("name", NASTY)
def test_a_name_stays_text(battle, name):
    battle.do(f"rename a {name}", f"rename a1 {name}", f"vp a 1 {name}", f"note b3 {name}")
    page = Page(render(battle.history, "html"))
    assert name in page.text
    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link", "a"}
    assert not page.attributes & {"src", "href", "onerror"}
    forum = Page(MarkdownIt("gfm-like").render(render(battle.history, "md")))
    assert f"{name} a1.1" in forum.text
    assert forum.tags <= {"h1", "h2", "h3", "p", "table", "thead", "tbody", "tr", "th", "td"}
    cells = [cell for row in csv.reader(io.StringIO(render(battle.history, "csv"))) for cell in row]
    assert any(name in cell for cell in cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("form", ["md", "html", "csv"])
def test_a_report_before_anything_has_happened(table, form):
    assert ("entry" if form == "csv" else "Swarm v Guard") in render(table.history, form)


def test_the_page_opens_with_the_story_and_the_tables_follow(battle):
    battle.do("wound b1 by a2", "set a players North", "concede b")
    text = " ".join(Page(render(battle.history, "html")).text.split())
    order = (
        "North",
        "Won by Swarm",
        "The race",
        "rose again",
        "Best unit of Swarm",
        "Luck",
        "Losses",
    )
    places = [text.index(each, text.index("battle report")) for each in order]
    assert places == sorted(places)


def test_the_date_runs_from_the_first_entry_to_the_result(tmp_path):
    save = enter(begin(tmp_path / "game.endphase"), "next", when="2020-03-05 19:00")
    assert "Played on 5 March 2020." in run("report", save).stdout
    enter(save, "concede a", when="2020-03-12 21:00")
    enter(save, "rename a Later", when="2021-01-01 12:00")
    assert "5 March 2020 to 12 March 2020<" in run("report", save, "--format", "html").stdout


def test_a_teams_totals_are_under_the_names_of_all_its_armies():
    table = between([model("Guard"), card(model("Knight"), army="Raven")], [model("Foe")])
    table.do("wound b1 by a2", "initiative dice 6 1")
    report = render(table.history, "md")
    for words in ("| Turn | A and Raven | B |", "A and Raven lead.", "### A and Raven, typed"):
        assert words in report


def test_the_race_rises_in_the_phase_of_each_score():
    table = between([model("Guard")], [model("Foe")], "first-fire")
    table.do("set target 20", "vp a 10 raid", "goto end", "next", "vp b 5 raid")
    first, second = race_of(Chronicle(table.history)).lines
    # Two turns of six phases share the width, and 20 VP is the top.
    assert first.points == [(0, 100), (16.67, 100), (25, 50), (50, 50), (58.33, 50)]
    assert second.turn_ends == [(50, 100), (58.33, 75)]


@pytest.mark.parametrize(
    "commands",
    [
        ["vp a -35 penalty", "vp b 0.5 raid"],
        ["vp a 1000 raid"],
        ["goto end", "vp a 3 raid", "set phase movement", "vp b 4 raid"],
        ["set turn 40", "vp a 3 raid", "set turn 2"],
    ],
)
def test_the_race_stays_on_its_chart(table, commands):
    table.do(*commands)
    race = race_of(Chronicle(table.history))
    assert all(0 <= each <= 100 for line in race.lines for point in line.points for each in point)
    assert len(race.levels) <= 8 and "<svg" in render(table.history, "html")


def test_a_shot_that_takes_a_six_and_a_second_die_is_one_roll_of_luck():
    """A 7 is a 6 and then a 4+ [Core 24], so six shots expect half a hit."""
    table = between([card(model("Gun"))], [card(model("Stand"))], "first-fire")
    table.do("shoot b1 shots 6 hit 6 mod -1 dice 6 6 6 6 6 6 1 1 1 1 1 1")
    assert "0 of 6 rolls succeeded, where the odds expected 0.5" in render(table.history, "md")


def test_a_game_that_was_played_on_gives_the_score_that_decided_it(tmp_path):
    save = enter(begin(tmp_path / "game"), "vp b 9 raid", "goto end", "next", "vp b 4 later")
    assert "in turn 1, at 0 : 9, and then played on." in run("report", save).stdout
    assert '<div class="score">9</div>' in run("report", save, "--format", "html").stdout


def test_the_best_units_dearest_victim_is_named():
    cheap = [card(model(f"Stand {name}", 2), points=20) for name in "ABCD"]
    table = between([card(model("Gun"))], [*cheap, card(model("Tank"), points=300)], "first-fire")
    table.do(*(f"wound b{n} by a1 times 2" for n in range(1, 5)), "wound b5 by a1")
    assert "It destroyed Tank (1), Stand A (2)" in render(table.history, "md")
