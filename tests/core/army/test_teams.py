import json

import pytest
from msgspec.structs import replace

from core.army.model import Army, Rule
from core.army.teams import allied
from core.game.events import Setup
from saves.armies import load
from saves.journal.format import summary_of
from saves.templates.template_file import bundled
from tests.support import Table, board_of, card, model, press, run
from tui.screens.recent_games import name_in


def army(name, faction, *cards, **fields):
    return Army(name, faction, cards or (card(model("Stand", 4), break_point=2),), **fields)


def against_guard(side):
    return Table(of=Setup((side, army("Guard", "guard"))))


def test_each_card_keeps_its_factions_rules():
    table = against_guard(allied(army("Men", "guard"), [army("Tomb", "necrons")]))
    table.do("wound a1 times 2", "wound a2 times 2", "next")
    assert [card.lost for card in table.game.sides[0].cards] == [2, 4]
    assert table.score == (0, 2)


def test_an_ally_with_no_faction_does_not_take_the_first_armys():
    table = against_guard(allied(army("Hive", "tyranids"), [army("Cult", "")]))
    table.refuses("order a1 fall-back", "never on Fall Back")
    assert "Fall Back" in table.do("order a2 fall-back")


def test_an_allys_cards_still_join_their_own_company_and_keep_its_rules():
    cards = card(model("Boy", 4), kind="company"), card(model("Nob", 2), joins=1)
    ally = army("Clan", "orks", *cards, rules=(Rule("Waaagh"),))
    side = allied(army("Clan", "orks"), [ally])
    assert [(each.army, each.ally, each.joins) for each in side.cards] == [
        ("", "", None),
        ("Clan 2", "", None),
        ("Clan 2", "", 2),
    ]
    assert [each.rules for each in side.cards] == [(), ally.rules, ally.rules]


def test_two_templates_of_one_name_stay_apart():
    def legion(template):
        titan = card(model("Titan", type="titan", template="ours"))
        return army("Legion", "", titan, templates=(replace(bundled(template), name="ours"),))

    game = against_guard(allied(legion("warlord"), [legion("reaver")])).game
    titles = [game.models[key].template.title for key in ("a1.1", "a2.1")]
    assert titles == [bundled("warlord").title, bundled("reaver").title]


@pytest.fixture
def teams(tmp_path):
    save = tmp_path / "teams"
    words = "--ally a eldar --ally b chaos --player a North --player a East --player b South"
    run("new", "squats", "orks", *words.split(), "--save", save, "--no-play")
    return save


def test_the_armies_are_shown_apart_and_the_score_together(teams):
    squats, eldar = load.bundled("squats"), load.bundled("eldar")
    shown = json.loads(run("show", teams, "--json").stdout)
    side = shown["armies"][0]
    assert (len(shown["armies"]), shown["target"], side["players"]) == (2, 55, ["North", "East"])
    assert [(each["army"], each["ally"]) for each in side["cards"]] == [
        *[(squats.name, None)] * len(squats.cards),
        *[(eldar.name, "eldar")] * len(eldar.cards),
    ]
    report = run("report", teams).stdout
    assert f"### {squats.name}\n" in report
    assert f"### {eldar.name}\n" in report
    stack, _ = board_of(teams)
    screen = press(stack, "G")
    assert f" {eldar.name} ─" in screen
    assert f">{len(side['cards'])}" in screen


def test_a_click_under_an_armys_heading_selects_that_row(teams):
    stack, board = board_of(teams)
    rows = press(stack, "").splitlines()
    stack.click(5, next(y for y, row in enumerate(rows) if row.startswith("│  3")))
    assert board.session.row.address == "a3"


def test_nobody_plays_on_both_sides(teams):
    assert "both sides" in run("do", teams, "set b players South, north").stderr
    result = run("new", "orks", "orks", "--player", "a", "X", "--player", "b", "x", "--no-play")
    assert (result.exit_code, "both sides" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [("tyranids", "orks", 11), ("orks", "tyranids", 11), ("tyranids", "tyranids", 2)],
)
def test_a_mixed_side_scores_the_same_whichever_army_is_first(first, second, score):
    table = against_guard(allied(army("One", first), [army("Two", second)]))
    table.do("objectives 2 0", "wound b1 times 4")
    assert table.score[0] == score


def test_a_side_with_no_players_has_none_to_take_off(table):
    table.refuses("set a players without zed", "none to choose")


def test_a_side_cannot_take_its_allys_name():
    table = against_guard(allied(army("Men", "guard"), [army("Tomb", "necrons")]))
    table.refuses("rename a Tomb", "name of an ally")
    table.do("rename b Tomb")
    assert [list(side.armies) for side in table.game.sides] == [["Men", "Tomb"], ["Tomb"]]


def test_a_team_is_called_by_all_its_armies():
    table = against_guard(allied(army("Men", "guard"), [army("Tomb", "necrons")]))
    assert summary_of(table.history).names == ("Men & Tomb", "Guard")
    assert table.do("concede a").startswith("Men & Tomb concedes")
    assert name_in("Men of the Far North & Tomb", 16) == "Men of t~ & Tomb"
