"""Old saves open as they were, and later ones say what to do."""

import json
import shutil
from typing import get_args

import pytest
from msgspec.structs import replace

from core.army.model import Army, Card
from core.errors import Refused
from core.game.events import Event, Setup
from core.game.history import History
from core.rules import victory
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.format import VERSION
from tests.support import FIXTURES, play, run, saved_commands, setup

# Release 1.0 wrote format-1-paper.endphase, and showed these targets after its entries.
PAPER_TARGETS = [25, 25, 25, 30, 40, 30, 40, 30, 30, 35, 35, 35, 35, 35, 35, 35, 45, 45, 45, 45, 45]
# The present format may still be growing, and so may have no fixture yet.
HAS_FIXTURE = (FIXTURES / f"format-{VERSION}.endphase").exists()
LAST_FIXTURE = VERSION if HAS_FIXTURE else VERSION - 1


def holds(old, new):
    """JSON may gain fields, but not change them."""
    if isinstance(old, dict):
        return all(holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return all(holds(*pair) for pair in zip(old, new, strict=True))
    return old == new


def copy_of(fixture, folder):
    return shutil.copy(FIXTURES / f"{fixture}.endphase", folder / "old.endphase")


def targets(save):
    opened = Journal.open(save).history
    history, shown = History(opened.setup), []
    for entry in opened.entries:
        history.add(entry)
        shown.append(history.game.target)
    return shown


@pytest.mark.parametrize("version", range(1, LAST_FIXTURE + 1))
def test_a_save_of_each_format_opens_whole_whatever_the_rules_now_say(
    version, tmp_path, monkeypatch
):
    monkeypatch.setattr(victory, "usual_target", lambda *_, **__: 999)
    save = copy_of(f"format-{version}", tmp_path)
    expected = json.loads((FIXTURES / f"format-{version}.json").read_text())
    assert holds(expected, json.loads(run("show", save, "--json").stdout))
    assert 999 not in targets(save)
    assert run("do", save, "undo", "redo", "undo", "wound a5").exit_code == 0


def test_the_fixtures_have_every_kind_of_event():
    saves = FIXTURES.glob("format-*.endphase")
    lines = [line for save in saves for line in save.read_text().splitlines()[1:]]
    used = {event["event"] for line in lines for event in json.loads(line).get("events", ())}
    known = {kind.__struct_config__.tag for kind in get_args(Event)}
    assert used == known if HAS_FIXTURE else used <= known


def test_a_format_1_target_follows_the_points_as_it_did(tmp_path, monkeypatch):
    monkeypatch.setattr(victory, "usual_target", lambda *_, **__: 999)
    assert targets(copy_of("format-1-paper", tmp_path)) == PAPER_TARGETS


@pytest.mark.parametrize(("points", "target"), [(1499, 30), (1500, 35), (99_500, 525)])
@pytest.mark.parametrize("in_header", [True, False])
def test_format_1_rounds_the_larger_army_to_a_thousand(tmp_path, points, target, in_header):
    cards = [{"name": "Some", "points": 1000}, {"name": "More", "points": points - 1000}]
    armies = [{"name": "A"}, {"name": "B", "cards": cards if in_header else cards[:1]}]
    lines = [{"endphase": "save", "version": 1, "setup": {"armies": armies}}]
    if not in_header:
        added = {"event": "cardadded", "side": 1, "card": cards[1]}
        lines.append(an_entry(number=1, verb="add", events=[added]))
    (save := tmp_path / "old").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert Journal.open(save).history.game.target == target


def test_a_format_1_game_goes_on_in_the_present_format_with_its_bytes_untouched(tmp_path):
    save = copy_of("format-1-paper", tmp_path)
    old = save.read_bytes()
    play(save, "undo", "undo", "undo", "set a1 points 6000", "undo", "redo")
    assert save.read_bytes().startswith(old)
    new_lines = save.read_bytes().removeprefix(old).splitlines()
    assert [json.loads(line)["format"] for line in new_lines] == [VERSION] * 6
    assert targets(save)[-6:] == [45, 45, 35, 60, 35, 60]


def test_format_2_keeps_the_targets_that_it_recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(victory, "usual_target", lambda *_, **__: 66)
    save = journal.create(setup(), tmp_path / "game")
    monkeypatch.setattr(victory, "usual_target", lambda *_, **__: 77)
    play(save, "next", "set a1 points 9000")
    monkeypatch.setattr(victory, "usual_target", lambda *_: 88)
    assert targets(save) == [66, 77]


def test_a_game_that_could_not_be_opened_is_not_created(tmp_path):
    army = Army("Vast", cards=(Card("Dear", 1_000_000),))
    with pytest.raises(Refused, match="more than a save can hold"):
        journal.create(Setup((replace(army, cards=army.cards * 300), army)), tmp_path / "game")
    assert not (tmp_path / "game").exists()


def an_entry(**fields):
    usual = {"number": 2, "verb": "x", "command": "x", "turn": 1, "phase": "orders", "log": ["x"]}
    return usual | fields


def assert_says_upgrade(save):
    before = save.read_bytes()
    for command in (("show", save), ("do", save, "next"), ("report", save), ("repair", save)):
        result = run(*command)
        assert "upgrade Endphase" in result.output
        assert not {"damaged", "torn"} & set(result.output.split())
        assert result.exit_code == 1 or command[0] == "repair"
    assert save.read_bytes() == before


@pytest.mark.parametrize("ending", ["", "\n", '\n{"format":2,"number":3'])
@pytest.mark.parametrize(
    "line",
    [
        json.dumps(an_entry(format=VERSION + 1)),
        json.dumps({"all": "differs", "format": VERSION + 1}),
        f'{{"format":{VERSION + 1},"cut sho',
        json.dumps(an_entry(format=VERSION, events=[{"event": "teleported"}])),
        json.dumps(an_entry(format=VERSION, events=[{"event": "won", "side": 0, "how": "time"}])),
        json.dumps(an_entry(format=VERSION, phase="psychic")),
        json.dumps(an_entry(format=VERSION, weather="rain")),
        json.dumps(an_entry(events=[{"event": "teleported"}])),
    ],
)
def test_a_later_line_says_upgrade_and_is_never_cut_off(save, line, ending):
    play(save, "next")
    opened = Journal.open(save)
    with save.open("a") as file:
        file.write(line + ending)
    with pytest.raises(Refused, match=r"line 3 .*upgrade Endphase"):
        opened.append(lambda: pytest.fail("judged a game that was not understood"))
    opened.close()
    assert_says_upgrade(save)
    assert saved_commands(save.with_name("game-repaired.endphase")) == ["next"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f'"version":{VERSION}', f'"version":{VERSION + 1}'),
        (f'"version":{VERSION},"setup"', f'"version":{VERSION + 1},"other"'),
        ('"setup":{', '"setup":{"scenario":"raid",'),
        ('"setup":{', '"league":1,"setup":{'),
    ],
)
def test_a_later_header_says_upgrade(save, old, new):
    save.write_text("\ufeff" + save.read_text().replace(old, new))
    assert_says_upgrade(save)
    assert run("repair", save).exit_code == 1


@pytest.mark.parametrize(
    "line",
    [
        {"other": "json"},
        an_entry(format=VERSION, number="one"),
        an_entry(format="3"),
        an_entry(format=VERSION, number=7),
        [3],
    ],
)
def test_a_line_that_no_release_would_write_is_damage(save, line):
    with save.open("a") as file:
        file.write(json.dumps(line) + "\n")
    with pytest.raises(Refused, match="line 2 is damaged"):
        Journal.open(save)


def test_a_faulty_header_of_this_format_is_damage(save):
    save.write_text(save.read_text().replace('"seed":1', '"seed":"one"'))
    with pytest.raises(Refused, match="line 1 is damaged"):
        Journal.open(save)


def test_format_1_follows_a_card_that_gets_cheaper(tmp_path):
    armies = [{"name": "A", "cards": [{"name": "Dear", "points": 3499}]}, {"name": "B"}]
    changed = {"event": "cardchanged", "card": "a1", "details": {"name": "Dear", "points": 1499}}
    lines = [
        {"endphase": "save", "version": 1, "setup": {"armies": armies}},
        an_entry(number=1),
        an_entry(number=2, events=[changed]),
        an_entry(number=3, events=[changed]),
    ]
    (save := tmp_path / "old").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert targets(save) == [40, 30, 30]
    assert [len(entry.events) for entry in Journal.open(save).history.entries] == [0, 2, 1]


def test_objectives_take_back_only_what_a_format_1_game_was_paid(tmp_path):
    """Release 1.0 scored this faction as Tyranids, and so paid nothing for its two objectives."""
    armies = [{"name": "A", "faction": "tyranid hunters"}, {"name": "B"}]
    by_hand = {"event": "scored", "side": 0, "vp": 3, "reason": "objectives"}
    lines = [
        {"endphase": "save", "version": 1, "setup": {"armies": armies}},
        an_entry(number=1, verb="objectives", events=[{"event": "objectivesheld", "held": [2, 0]}]),
        an_entry(number=2, verb="vp", events=[by_hand]),
    ]
    (save := tmp_path / "old").write_text("".join(json.dumps(line) + "\n" for line in lines))
    play(save, "objectives 1 0")
    assert Journal.open(save).history.game.sides[0].score == 3 + 5
