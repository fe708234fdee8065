import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from core.army.model import PROSE, Army, Card, Profile, Rule, Unread, Weapon
from core.game.events import Setup
from saves.armies.fitting import fitted
from saves.armies.load import open_file
from saves.exports.army_sheet import page
from saves.journal import file as journal
from tests.support import FIXTURES, between, card, model, play, run
from tui.unit_card.army_rules import rules_in


class Sheet(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", markup, count=1))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.text += " "

    def handle_data(self, data):
        self.text += data

    def having(self, kind):
        return [found for _, found in self.tags if kind in found.get("class", "").split()]

    def ticks(self, kind):
        return "".join("x" if "checked" in each else "." for each in self.having(kind))


def fresh(*cards, **more):
    return Sheet(page.of_army(fitted(Army("Host", cards=cards, **more)), rules_in))


def now(table):
    return Sheet(page.of_game(table.history, "a", rules_in))


def test_a_card_has_its_numbers_a_box_for_each_model_and_its_break_point():
    gun = Weapon("Lascannon", dice=2, hit=5, tsm=-1, range="75cm", penetrating=1)
    tanks = model("Tank", 5, type="vehicle", move="20cm", caf=2, morale=4, weapons=(gun,))
    sheet = fresh(card(tanks, points=1250, vp=2.5, break_point=3))
    assert "1,250 pts \u00b7 2.5 VP" in sheet.text
    assert "vehicle 20cm \u2013 +2 4+ Lascannon 75cm 2d 5+ (-1) Penetrating +1" in sheet.text
    assert (sheet.ticks("model"), sheet.ticks("loss")) == (".....", "...")
    assert [each["data-n"] for each in sheet.having("breaks")] == ["3"]


def test_joined_cards_count_their_losses_together_beside_their_company():
    clan = card(model("Boyz", 6), name="Clan", break_point=3)
    table = between([clan, model("Boss"), card(model("Bikes", 4), break_point=2)], [model("Foe")])
    table.do("join a3 a1", "wound a1.2", "wound a3.1")
    sheet = now(table)
    assert "Break point 5, for cards 1 and 3 together" in sheet.text
    assert (sheet.ticks("model"), sheet.ticks("loss")) == (".x....x....", "xx...")
    assert "3 to break" in sheet.text


def test_cards_that_pay_in_other_ways_have_no_false_break_point():
    seer = card(model("Seer", leader=True), model("Minder", 2), pays="leader", break_point=2)
    pack = card(model("Hound", 3), pays="each", vp=6)
    sheet = fresh(seer, pack, Card("Barrage", vp=2, pays="used"))
    assert not sheet.having("loss")
    assert "when its leader dies" in sheet.text and "Used" in sheet.text
    assert "2 VP" in sheet.text.partition("Pays as each model dies")[2].partition("Barrage")[0]


def test_a_model_that_pays_apart_is_not_counted():
    squad = card(model("Guard", 4), model("Commissar", own_vp=1), break_point=2)
    table = between([squad], [model("Foe")])
    table.do("wound a1.5")
    sheet = now(table)
    assert (sheet.ticks("model"), sheet.ticks("loss")) == ("....x", "..")
    assert "1 VP, apart" in sheet.text and "has paid 1 VP" in sheet.text


def test_markers_and_reserves_are_shown_as_they_stand():
    table = between([model("Beast", wounds=4, regeneration=4), model("Swarm", 5)], [model("Foe")])
    table.do("set a1 markers 3 permanent 1", "reserve a2")
    sheet = now(table)
    assert sheet.ticks("pip") == "xxx."
    assert "3 markers (1 permanent)" in sheet.text and "Swarm no. 1-5: in reserve" in sheet.text


def test_a_titan_has_its_grids_tables_shields_and_damage():
    gun = Weapon("Cannon", hit=3, mount="left arm")
    titan = model("Warlord Titan", type="titan", void_shields=6, weapons=(gun,))
    table = between([titan], [model("Foe")])
    table.do("set a1 shields 4", "set a1 part left arm destroyed hits 2")
    sheet = now(table)
    assert len(sheet.having("grid")) == 3 and "5-6 Reactor explodes" in sheet.text
    assert sheet.ticks("pip").startswith("xx....") and sheet.ticks("pip").count("x") == 4
    # The arm has two squares in front and one behind.
    assert [each["title"] for each in sheet.having("destroyed")] == ["left arm, destroyed"] * 3
    assert "no Cannon, as its left arm is destroyed" in sheet.text


def test_a_fresh_gargants_fields_are_left_to_the_die():
    sheet = fresh(card(model("Idol", power_fields=6, power_field_die=6)))
    assert "power fields D6+6" in sheet.text
    assert (len(sheet.having("pip")), len(sheet.having("maybe"))) == (12, 5)


def test_rules_say_whether_they_are_applied_and_doubts_are_shown():
    odd = Rule("Dances", "It dances.\nThen it rests.")
    unread = (Unread("caf", "lots"), Unread("weapon", "Harp: see below"))
    sheet = fresh(card(model("Mime", 1, "elite", rules=(odd,), unread=unread)))
    assert "Dances \u2020 not applied Mime It dances. Then it rests." in sheet.text
    assert "elite applied" in sheet.text
    assert "+0?" in sheet.text and "caf 'lots' is not understood" in sheet.text
    assert "Harp: see below (not understood)" in sheet.text


def test_a_warning_stays_with_its_card_when_another_is_removed():
    table = between([model("Gone"), card(model("Few", 2), break_point=9)], [model("Foe")])
    table.do("remove a1")
    text = now(table).text
    assert "see card 2" in text and "break point 9 is more than its 2 models" in text
    assert "Gone" not in text


def test_allied_armies_have_headings_of_their_own():
    ally = card(model("Knight", 2), points=300, army="House Raven", ally="knights")
    text = now(between([card(model("Guard"), points=100), ally], [model("Foe")])).text
    assert "A 100 points \u00b7 1 card \u00b7 1 model 1 Guard" in text
    assert "House Raven allied knights \u00b7 300 points \u00b7 1 card \u00b7 2 models" in text


def test_players_text_stays_text_and_the_page_needs_no_other_file():
    bad = "\"'></title></style><script src=x>&amp;\x1b"
    rules = (Rule(bad, bad),)
    gun = Weapon(bad, hit=4, range=bad, notes=bad, rules=rules, ammunition=1)
    fields = {"type": bad, "move": bad, "notes": bad, "detachment": bad, "rules": rules}
    troll = model(bad, 2, bad, wounds=2, weapons=(gun,), unread=(Unread("weapon", bad),), **fields)
    army = Army(bad, bad, (card(troll, ally=bad, army=bad, rules=rules),), rules=rules)
    markup = page.of_army(army, rules_in)
    sheet = Sheet(markup)
    assert "script" not in [tag for tag, _ in sheet.tags] and "\x1b" not in markup
    assert not any({"src", "href"} & set(found) for _, found in sheet.tags)
    assert "url(" not in markup and "@import" not in markup
    assert bad[:-1] in sheet.text


def test_a_save_gives_both_sides_or_one_whatever_its_name(save):
    renamed = save.rename(save.with_name("game.txt"))
    assert len(Sheet(run("army", renamed, "--html").stdout).having("sheet")) == 2
    one = Sheet(run("army", renamed, "--html", "--side", "b").stdout)
    assert [each["class"] for each in one.having("sheet")] == ["sheet b"]
    assert "not a save" in run("army", "tyranids", "--html", "--side", "a").stderr


def test_orders_leave_no_trace(tmp_path):
    army = fitted(Army("Host", cards=(card(model("Warlord Titan", type="titan")),)))
    save = journal.create(Setup((army, army)), tmp_path / "game.endphase")
    before = run("army", save, "--html").stdout
    play(save, "order a1 charge", "order b1 first-fire")
    assert run("army", save, "--html").stdout == before


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.endphase")), ids=lambda path: path.stem)
def test_every_format_of_save_prints(path):
    game = journal.Journal.open(path).history.game
    ticks = Sheet(run("army", path, "--html").stdout).ticks("model")
    assert (len(ticks), ticks.count("x")) == (len(game.models), sum(s.lost for s in game.sides))


@pytest.mark.skipif(not os.environ.get("ENDPHASE_CATALOGUES"), reason="no real catalogues")
def test_every_real_catalogue_prints():
    for path in Path(os.environ["ENDPHASE_CATALOGUES"]).glob("*.cat"):
        army = open_file(path).army()
        assert page.of_army(army, rules_in).count('<input class="model"') == army.size


def test_a_titans_long_weapons_have_the_width_and_its_card_may_break():
    guns = tuple(Weapon(f"Multiple Rocket Launcher, mode {n}", hit=4) for n in range(7))
    group = Card("Group", models=tuple(Profile(f"Titan {n}", weapons=guns) for n in range(3)))
    sheet = fresh(group, Card("Tank", models=(Profile("Tank", weapons=(Weapon("Gun", hit=4),)),)))
    assert [len(sheet.having(kind)) for kind in ("wide", "long", "card")] == [3, 1, 2]
    assert "is rolled" not in sheet.text


def test_a_rolled_number_is_shown_as_its_roll():
    gun = Weapon("Shoota", hit=5, dice_roll="D6")
    sheet = fresh(Card("Wagon", models=(Profile("Wagon", weapons=(gun,)),)))
    assert "D6 shots 5+ (0)" in sheet.text and "is rolled" in sheet.text


def test_an_allied_armys_rules_are_named_once_above_its_cards():
    ally = Card("Kin", models=(Profile("Kin"),), rules=(Rule("Grudges"),), army="Hold")
    above_the_rules = fresh(card(model("Boyz", 5)), ally, ally).text.partition("Cross off")[0]
    assert above_the_rules.count("Grudges") == 1 and "All its cards: Grudges" in above_the_rules


def test_a_weapons_rule_is_not_named_again_under_its_model():
    gun = Weapon("Gun", hit=4, rules=(Rule("Turret"),))
    tank = Profile("Tank", weapons=(gun,), rules=(Rule("Turret"),))
    assert fresh(card(tank)).text.partition("Cross off")[0].count("Turret") == 1


def test_a_rule_that_is_given_by_name_and_again_as_prose_is_printed_once():
    text = "It fires to its front."
    gun = Weapon("Gun", hit=4, rules=(Rule("90\u00b0 Forward Arc", text), Rule(PROSE, text)))
    assert fresh(card(model("Tank", weapons=(gun,)))).text.count(text) == 1


def test_a_teams_totals_are_under_the_names_of_all_its_armies():
    ally = card(model("Knight", 2), points=300, army="House Raven", ally="knights")
    table = between([card(model("Guard"), points=100), ally], [model("Foe")])
    assert "A and House Raven Knights \u00b7 400 points" in now(table).text
