"""A club behind a real sshd on a loopback port, driven by the real ssh client."""

import pytest

from core.errors import Refused
from saves.club.member import Member
from saves.journal.file import Journal
from tests.saves.armies.battlescribe_files import SYSTEM, catalogue, zipped
from tests.saves.club.sshd import ME
from tests.support import FIXTURES, press, run, saved_commands, screen_of, setup
from tests.tui.running import Running
from tui.screens.club.lobby import Lobby

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A" * 42


def test_two_seats_play_a_turn_one_is_cut_off_and_a_watcher_cannot_write(server):
    assert (
        server.ask("north", "upload", data=(FIXTURES / "swarm.toml").read_bytes()).returncode == 0
    )
    save = server.club.folder / "games" / "1.endphase"
    with server.sit("north") as north:
        north.expect("club night: north")
        north.send("naswarm\rbimperial\rs")
        north.expect("Turn 1")
        with server.sit("south") as south:
            south.expect("north")
            south.send("j\rp")
            south.expect("Turn 1")
            south.send("2w")
            north.expect("[south] Dominatrix")
            north.send("nnnnn")
            south.expect("[END PHASE]")
            south.process.kill()
        with server.sit("south", size=(50, 24)) as south, server.sit("west") as west:
            assert "xx.." in south.expect("regenerate 4+")
            assert "north v south" in west.expect("End Phase")
            west.send("j\r")
            west.expect("watching")
            west.send("w")
            west.expect("only this game's players")
            south.send("1\r")
            north.expect("1 of 2 healed")
            north.send("n")
            for seat in (north, south, west):
                seat.expect("Turn 2")
            listed = server.ask("west", "games").stdout.decode()
            assert "north v south; watching: west" in listed
            south.send("qq")
            assert south.finish() == 0
    history = Journal.open(save).history
    assert [entry.seat for entry in history.entries] == [
        *["south"] * 2,
        *["north"] * 5,
        "south",
        "north",
    ]
    assert history.setup.seed is None
    fetched = server.keys / "fetched"
    fetched.write_bytes(server.ask("west", "save 1").stdout)
    assert saved_commands(fetched) == saved_commands(save)
    assert b"<svg" in server.ask("west", "report 1 html").stdout


def test_a_stranger_and_a_removed_member_are_refused(server):
    assert server.ask("south", "games").returncode == 0
    run("club", "remove-member", server.club.folder, "south")
    for name in ("stranger", "south"):
        result = server.ask(name, "games")
        assert (result.returncode, b"Permission denied" in result.stderr) == (255, True)


def test_a_requested_command_is_not_run(server, tmp_path):
    trace = tmp_path / "ran"
    for request in (
        f"touch {trace}",
        f"games; touch {trace}",
        f"save $(touch {trace})",
        "save ../club.json",
    ):
        result = server.ask("north", request)
        assert (result.returncode, result.stdout) == (1, b"")
        assert b"answers only to" in result.stderr
    assert not trace.exists()
    assert server.ask("north", "sftp", flags=["-s"]).returncode == 1
    forwarded = server.ask("north", flags=["-W", f"127.0.0.1:{server.port}"])
    assert (forwarded.returncode, forwarded.stdout) == (255, b"")


def test_an_upload_obeys_the_limits(server):
    result = server.ask("north", "upload", data=zipped(a=b" " * 21_000_000))
    assert (result.returncode, b"20 MB" in result.stderr) == (1, True)
    assert not list((server.club.folder / "uploads").iterdir())


def test_each_key_has_a_forced_command(club):
    club.add_member("north", f'{KEY}A north\'s "phone"\n{KEY}B')
    lines = (club.folder / "authorized_keys").read_text().splitlines()
    assert [
        line.endswith(f"club seat '{club.folder}' north\" {KEY}{end}")
        for line, end in zip(lines, "AB", strict=True)
    ] == [True] * 2
    assert lines[0].startswith('restrict,pty,command="exec /')
    assert "ClientAliveInterval" in club.sshd_config()


@pytest.mark.parametrize(
    ("name", "key", "message"),
    [
        ("south; id", KEY + "B", "letters, digits"),
        ("south", f'command="sh" {KEY}B', "not a public key"),
        ("south", "ssh-rsa " + KEY.split()[1] + "B", "not a public key"),
        ("south", "-----BEGIN OPENSSH PRIVATE KEY-----", "private key"),
        ("south", KEY + "A", "already north's"),
    ],
)
def test_a_wrong_member(club, name, key, message):
    club.add_member("north", KEY + "A")
    with pytest.raises(Refused, match=message):
        club.add_member(name, key)
    assert list(club.register().members) == ["north"]


def test_init_refuses_a_missing_account_and_a_folder_in_use(club, tmp_path):
    assert "useradd" in run("club", "init", tmp_path / "x", "--account", "nobody-at-all").stderr
    again = run("club", "init", tmp_path, "--account", ME, "--no-strict-modes")
    assert "not empty" in again.stderr


def lobby(club, name):
    screen = Lobby(Member(club, name))
    return Running(screen, opening=screen.enter)


def test_a_member_builds_from_the_clubs_catalogue_and_is_never_asked_for_a_path(club, tmp_path):
    club.add_member("north", KEY + "A")
    (tmp_path / "a.cat").write_bytes(catalogue())
    (tmp_path / "a.gst").write_bytes(SYSTEM)
    run("club", "add-army", club.folder, tmp_path / "a.cat", FIXTURES / "guard.toml")
    stack = lobby(club, "north")
    picker = press(stack, "na")
    assert ("Guard (the club's)" in picker, "Another file" in picker) == (True, False)
    press(stack, "horde<enter>troll<enter><enter><ctrl+s><ctrl+u>../../x<enter>s<enter>Bh")
    assert [path.name for path in club.folder.glob("uploads/*/*")] == ["army.toml"]
    assert not list(tmp_path.rglob("*.html"))


def test_a_removed_member_cannot_play_on(club):
    for name, end in zip(("north", "south", "west"), "ABC", strict=True):
        club.add_member(name, KEY + end)
    north = Member(club, "north")
    number = north.new_game(setup())
    Member(club, "south").join(number, 1)
    stack = lobby(club, "south")
    press(stack, "j<enter>")
    assert "Turn 1" in screen_of(lobby(club, "south")).splitlines()[0]
    club.remove_member("south")
    assert "not a member" in press(stack, "w")
    assert saved_commands(north.save(number)) == ["sit b"]
