"""The real Textual app, played by keys through Pilot."""

import random
import time
from contextlib import asynccontextmanager

import pytest

from core.controller.grammar import parse
from core.errors import Refused
from core.odds.forecast import Forecast
from core.views.json import game_json
from saves import files
from saves.journal import file as journal
from saves.journal.file import Journal
from tests.support import keys_of, play, saved_commands, setup
from tui.app import LOOKING, Dashboard, EndphaseApp
from tui.dashboard.handlers import HANDLERS
from tui.kit.jobs import WORK_SLICE
from tui.kit.keys import ACTIONS, load_keymap
from tui.screens.sitting import open_save
from tui.terminal.driver import Arrived


class Player:
    def __init__(self, pilot, board):
        self.pilot, self.board = pilot, board

    async def keys(self, script, at_most=None):
        keys = keys_of(script)
        assert at_most is None or len(keys) <= at_most
        self.pilot.app.post_message(Arrived(keys))
        return await self.screen()

    async def screen(self, moments=40):
        await self.pilot.pause(0)
        while self.pilot.app._inputs:
            await self.pilot.pause(0)
        await self.pilot.app.settled()
        # Short odds are waited for, as a player would.
        for _ in range(moments):
            self.pilot.app.top.work()
        self.pilot.app.show()
        await self.pilot.app.settled()
        await self.pilot.pause(0)
        return "\n".join(strip.text for strip in self.pilot.app.screen._compositor.render_strips())

    async def sees(self, text):
        for _ in range(200):
            if text in (screen := await self.screen()):
                return screen
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} never showed:\n{screen}")

    def __getitem__(self, key):
        condition = self.board.game.models[key].condition
        return condition.markers, condition.status


@asynccontextmanager
async def dashboard(save, *before, size=(80, 24), watching=False):
    play(save, *before, seat="north")
    screen = Dashboard(open_save(save, watching=watching))
    app = EndphaseApp(screen, load_keymap(files.config_file()))
    try:
        async with app.run_test(size=size) as pilot:
            yield Player(pilot, screen.dialogue)
    finally:
        if app.crash:
            raise app.crash


def test_every_action_has_a_handler_and_its_own_keys():
    assert {*HANDLERS, *LOOKING, "skip"} == ACTIONS.keys()
    keys = [key for action in ACTIONS.values() for key in action.keys]
    assert len(keys) == len(set(keys))


async def test_the_fixed_keys(save):
    async with dashboard(save) as player:
        await player.pilot.press("w", "j", "down", "w", "k", "up", "w", "u", "tab", "j", "w", "n")
        screen = await player.screen()
        assert "Turn 1" in screen
        assert "Guardsman  destroyed" in screen
        assert "Help" in await player.keys("?")
        await player.pilot.press("q", "q")
    assert saved_commands(save) == ["wound a1", "wound a3", "wound a1", "undo", "wound b2", "next"]


SPEEDS = {
    "a failed save": ([], "", "w", 1, "a1.1", (1, "standing")),
    "a plain casualty": ([], "5g", "w", 1, "a5.1", (0, "destroyed")),
    "undo": (["wound a1"], "", "u", 1, "a1.1", (0, "standing")),
    "three casualties": ([], "5g", "3w", 2, "a5.3", (0, "destroyed")),
    "three on one model": ([], "", "3w", 2, "a1.1", (3, "standing")),
    "lost by 4": (["goto close-combat"], "", "l4<enter>", 3, "a1.1", (4, "collapsed")),
    "lost by 4, by count": (["goto close-combat"], "", "4l", 2, "a1.1", (4, "collapsed")),
    "a Penetrating 3": ([], "", "p33", 3, "a1.1", (3, "standing")),
    "two healed": (["wound a1 times 3", "goto end"], "", "2<enter>", 2, "a1.1", (1, "standing")),
    "a lone marker healed": (["wound a4", "goto end"], "", "y<enter>", 2, "a4.1", (0, "standing")),
    "the last volley": (
        ["goto first-fire", "shoot a1 failed 2"],
        "",
        ".",
        1,
        "a1.1",
        (4, "collapsed"),
    ),
}


@pytest.mark.parametrize("entry", SPEEDS)
async def test_table_speed(save, entry):
    before, approach, keys, at_most, model, result = SPEEDS[entry]
    async with dashboard(save, *before) as player:
        await player.keys(approach)
        await player.keys(keys, at_most)
        assert player[model] == result
        assert player.board.prompt is None


async def test_table_speed_of_next_and_of_every_regeneration_roll(save):
    async with dashboard(
        save, "wound a1", "wound a2", "wound a4 times 3", "goto advance-fire"
    ) as player:
        assert "Dominatrix a1.1: regenerate 4+, 1 die" in await player.keys("n", at_most=1)
        await player.keys("Ry", at_most=2)
        assert "Turn 2" in await player.keys("n", at_most=1)


async def test_table_speed_of_reaching_any_card(save):
    more = [f"add {side} Card{number} 3 2 1" for side in "ab" for number in range(25)]
    async with dashboard(save, *more) as player:
        for number in range(1, 31):
            screen = await player.keys(f"<tab>{number}g", at_most=4)
            assert player.board.session.row.address == f"{'ab'[number % 2]}{number}"
            assert f">{number:2}" in screen


async def test_markers_read_without_colour(save):
    before = [
        "set a1 markers 6 permanent 1",
        "wound a3 slay",
        "wound a4",
        "wound b1 dice 2",
        "wound a5 times 5",
    ]
    async with dashboard(save, *before) as player:
        screen = " ".join((await player.screen()).split())
    for text in (
        "#xxx+2 COLLAPSED",
        "xxx DESTROYED",
        ".1 Razorfex x COLLAPSED",
        "DAMAGED",
        "BROKEN 5/10",
        "■■■■│■■■■ 8/8",
        "shields 2/2",
        "lives through End Phase 50%",
        "VP 0 : 4",
    ):
        assert text in screen


async def test_a_volley_stage_by_stage_takes_faces_a_count_or_a_roll(save):
    async with dashboard(save, "goto first-fire") as player:
        assert "gone after End Phase" in await player.keys("s4 3 -4 3")
        aimed = await player.keys("<enter>cns")
        assert "hits on 5+ = 3+, cover -1, snap fire -1;  save 6+ = 1+, TSM -4, side -1" in aimed
        assert "save 6+, 3 dice" in await player.keys("<enter>56 15<enter>")
        assert "neither 3 faces nor a count" in await player.keys("4<enter>")
        await player.keys("2<enter>#")
        log = player.board.history.entries[-1].log[0]
    assert "typed [5 6 1 5] 3 hit" in log
    assert "2 of 3 failed (said)" in log
    assert "D4 (rule 20) rolled [" in log


async def test_a_weapon_is_picked_by_name_and_spread_over_a_group(save):
    async with dashboard(save, "goto first-fire", "mode program") as player:
        assert "5 Guardsman: Lasgun" in await player.keys("5gslas")
        assert "The odds: Termagant" in await player.keys("%")
        await player.keys("q")
        assert "casualties of 4 expected" in await player.keys("<enter>4h3")
        await player.keys("%")
        assert "█" in await player.sees("shots to finish it")
        await player.keys("q<enter>")
    assert saved_commands(save)[-1] == "shoot a5 by b2.2-6 weapon 1 firing 4 hit 3 spread 4"


async def test_the_save_of_a_bio_titan_with_no_template_is_asked_for_once(save):
    bare = ("set a2 template none", "set a2 save -")
    async with dashboard(save, *bare, "goto first-fire", "mode program") as player:
        assert "depends on the facing" in await player.keys("jsvolc<enter><enter>")
        await player.keys("2<enter>svolc<enter><enter>")
    assert saved_commands(save)[-2:] == ["shoot a2 by b1.1 weapon 1 save 2+"] * 2


async def test_a_key_of_a_later_phase_jumps_as_one_undo_step(save):
    async with dashboard(save) as player:
        assert "belongs to Close Combat" in await player.keys("f")
        assert "win 8" in await player.keys("<enter>")
        await player.keys("<enter>1 1<enter>66<enter>")
        assert (player.board.game.phase, player["a1.1"]) == ("close-combat", (6, "collapsed"))
        await player.keys("u")
        assert (player.board.game.phase, player["a1.1"]) == ("orders", (0, "standing"))


@pytest.mark.parametrize("way_out", ["<escape>", "<backspace>", "<ctrl+g>"])
async def test_every_prompt_has_ways_out_that_change_nothing(save, way_out):
    async with dashboard(save, "goto first-fire") as player:
        before = await player.screen()
        for opening in (
            "p",
            "p3",
            "s",
            "s<enter>",
            "f",
            "f<enter>",
            "o",
            "i",
            "b",
            "v",
            "t",
            "c",
            "a",
            "/",
            ":",
        ):
            assert await player.keys(opening) != before
            assert await player.keys(way_out) == before


async def test_the_end_phase_walks_its_checklist(save):
    before = [
        "goto first-fire",
        "shoot b3 hits 2 tsm -1",
        "wound a1 times 2",
        "wound b2 times 4",
        "goto end",
    ]
    async with dashboard(save, *before) as player:
        assert "Due: shields > regeneration > morale x2 > objectives" in await player.screen()
        assert "cannot be skipped" in await player.keys("zz")
        assert "rule 15" in await player.keys("n")
        await player.keys("2w")
        assert "regenerate 4+, 4 dice" in await player.screen()
        await player.keys("4561<enter>")
        assert "a D6 cannot show 7" in await player.keys("7<enter>")
        assert "VP 6 : 10" in await player.keys("y<enter>3<enter>12<enter>")
        assert (player["a1.1"], player.board.game.orders) == (
            (1, "standing"),
            {"b2/2": "fall-back"},
        )


async def test_folding_orders_notes_find_and_corrections(save):
    async with dashboard(save) as player:
        assert "Platoon" in await player.keys("<tab>j ")
        await player.keys("oAjjoc/rhi<enter>w/warh<enter>tleg repair 4<enter>cs3<enter>")
    assert saved_commands(save) == [
        "order b advance",
        "order b2/2 charge",
        "wound b2.7-8",
        "note b3 leg repair 4",
        "set b score 3",
    ]


async def test_slips_of_the_finger(save):
    async with dashboard(save, "goto close-combat") as player:
        assert "nothing was entered" in await player.keys("0w")
        await player.keys("/razz<enter>")
        assert player.board.session.row.address == "a1"
        assert "Dominatrix a1.1, close combat" in await player.keys("f<enter>1<enter><backspace>")
        await player.keys("99<enter>1 1<enter>66<enter>w2u")
        assert player["a1.1"] == (0, "standing")
    assert saved_commands(save)[1:] == ["fight a1 b1", "wound a1", "undo", "undo"]


async def test_dice_are_asked_for_again_when_another_seat_changes_the_roll(save):
    async with dashboard(save, "goto first-fire") as player:
        await player.keys("s4 4 -3<enter><enter>3<enter>")
        play(save, "wound a1 slay")
        screen = await player.keys("2<enter>")
    assert "give these dice again" in screen
    assert "hit 2+, 4 dice" in screen


@pytest.mark.parametrize("pauses", range(4))
async def test_odds_are_shown_whichever_moment_they_are_ready(save, monkeypatch, pauses):
    def slow(*_):
        for _ in range(pauses):
            time.sleep(WORK_SLICE * 2)
            yield
        return Forecast("", ["the answer"], [("bar", 1)], {})

    monkeypatch.setattr("core.odds.forecast.forecast", slow)
    monkeypatch.setattr("tui.screens.odds.forecast", slow)
    async with dashboard(save, "goto close-combat") as player:
        await player.keys("f")
        await player.sees("the answer")
        await player.keys("%")
        await player.sees("bar sure")
        await player.sees("the answer" + " " * 69 + "\n" + " " * 80)  # and no "counting shots"


@pytest.mark.parametrize(
    ("keys", "command"), [("r<enter>4<enter>", "regen a1.1"), ("<tab>M<enter>4<enter>", "rally b1")]
)
async def test_a_key_of_the_end_phase_jumps_there_and_goes_on(save, keys, command):
    async with dashboard(save, "wound a1", "set b1 morale 4", "order b1 fall-back") as player:
        await player.keys(keys)
        assert player.board.game.phase == "end"
    assert saved_commands(save)[3:] == [command]


async def test_the_log_scrolls_and_survives_a_restart(save):
    async with dashboard(save, "vp a 1 the first line", *["wound a1"] * 8) as player:
        assert "the first line" not in await player.screen()
        assert "the first line" in await player.keys("[[[")
        assert "now 9 on W4" in await player.keys("w")


async def test_it_follows_a_resize(save):
    async with dashboard(save, size=(50, 20)) as player:
        assert "Shadowsword" not in await player.screen()
        assert "Shadowsword" in await player.keys("<tab>")
        await player.pilot.resize_terminal(30, 8)
        assert "too small" in await player.keys("w")
        await player.pilot.resize_terminal(170, 50)
        screen = await player.keys("n")
    assert "Shadowsword b1" in screen.splitlines()[1], "the unit card is beside the armies"
    assert saved_commands(save) == ["next"]


async def test_another_seats_entry_shows_and_disturbs_nothing(save):
    async with dashboard(save) as player:
        await player.keys("5g:wound har")
        play(save, "wound a4")
        assert ":wound har" in await player.sees("[south] Razorfex")
        await player.keys("<escape>")
        assert player.board.session.row.address == "a5"
        assert "south's entry: Razorfex" in await player.keys("u")
        await player.keys("juk")
        assert player["a4.1"] == (1, "collapsed"), "another key came between"
        await player.keys("uu")
        assert player["a4.1"] == (0, "standing")


async def test_dice_typed_for_a_roll_that_another_seat_made_are_dropped(save):
    async with dashboard(save, "wound a1 times 2", "wound a2 times 2", "goto end") as player:
        await player.keys("2")
        play(save, "regen a1 healed 0")
        await player.keys("<enter>")
        assert (player["a1.1"], player["a2.1"]) == ((2, "standing"), (2, "standing"))


async def test_a_watcher_cannot_write(save):
    async with dashboard(save, watching=True) as player:
        for keys in ("w", "n", "u", ":next<enter>"):
            assert "read-only" in await player.keys(keys)
    assert saved_commands(save) == []


async def test_users_text_is_never_markup(save):
    async with dashboard(
        save, "rename a1 [/bold][@click=app.quit]x", "rename a [red]蟲🐛"
    ) as player:
        screen = await player.keys("w")
    assert "[/bold][@click=app.quit]x a1.1" in screen
    assert "A [red]蟲🐛" in screen


async def test_the_report_key_writes_beside_the_save(save):
    async with dashboard(save) as player:
        assert "Swarm v Guard" in await player.keys("B")
        await player.keys("h")
    assert "<svg" in next(save.parent.glob("report-*.html")).read_text()


async def test_keys_can_be_remapped_and_help_follows(save, home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nwound = "x"\nnext = ["space", "ctrl+n"]\n')
    async with dashboard(save) as player:
        assert "x wound" in await player.keys("wx n")
        assert "3x is three failed saves" in await player.keys("?]")
    assert saved_commands(save) == ["wound a1", "next"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[keys]\nwond = "x"', "did you mean 'wound'"),
        ('[keys]\nwound = "3"', "cannot be used"),
        ('[keys]\nwound = "x"\nnext = "x"', "both wound and next"),
        ('wound = "x"', "under it"),
        ("[keys", "config.toml"),
    ],
)
def test_a_wrong_config_file(tmp_path, config, message):
    (path := tmp_path / "config.toml").write_text(config)
    with pytest.raises(Refused, match=message):
        load_keymap(path)


@pytest.mark.parametrize("seed", range(6))
async def test_random_keys_never_crash_the_app(tmp_path, seed):
    chance = random.Random(seed)
    save = journal.create(setup(dice=("table", "program")[seed % 2]), tmp_path / "game")
    pool = [key for action in ACTIONS.values() for key in action.keys if key not in ("q", "space")]
    pool += [*"1122334456 0y-+é", *["enter"] * 14, *["escape"] * 8, "backspace", "n", "n"]
    async with dashboard(save, size=((80, 24), (50, 16), (160, 45))[seed % 3]) as player:
        for _ in range(30):
            script = "".join(f"<{key}>" for key in chance.choices(pool, k=12))
            assert (await player.keys(script)).strip()
            if chance.random() < 0.2:
                player.board.seat.run(parse("vp a 1 meanwhile"))
        assert player.pilot.app.is_running
        assert game_json(player.board.game) == game_json(Journal.open(save).history.game)


@pytest.mark.parametrize(("key", "status"), [("x", "collapsed"), ("e", "destroyed")])
async def test_only_the_ethereal_key_slays_a_regenerator_for_good(save, key, status):
    async with dashboard(save) as player:
        await player.keys(key)
        assert player["a1.1"] == (4, status)
