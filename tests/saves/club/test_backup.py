"""One file holds the whole club, and only a sound one is restored."""

import random
import tarfile
import threading

import pytest

from saves.club.backup import back_up
from saves.club.folder import Club
from saves.club.member import Member
from tests.saves.armies.battlescribe_files import SYSTEM, catalogue
from tests.saves.club.sshd import Server
from tests.saves.club.support import do, enrol, game_between, league, organise, won_by
from tests.support import FIXTURES, armies, run, saved_commands


@pytest.fixture
def backup(club, tmp_path):
    ann, bob = enrol(club, "Ann", "Zoë Ng")
    won_by(ann, bob)
    won_by(bob, ann)
    game_between(ann, bob, "order a1 charge")
    bob.keep_army(armies()[0])
    for name, data in (("a.cat", catalogue()), ("a.gst", SYSTEM), ("cup.toml", b"turns = 4")):
        (tmp_path / name).write_bytes(data)
    assert run("catalogues", "add", "--club", club.folder, tmp_path / "a.cat").exit_code == 0
    organise(club, "add-army", FIXTURES / "guard.toml")
    organise(club, "add-scenario", tmp_path / "cup.toml")
    organise(club, "void", 2)
    organise(club, "organiser", "Ann")
    (club.folder / "league.toml").write_text("win = 2")
    assert "2 members and 3 games" in organise(club, "backup", tmp_path / "club.tar.gz")
    return tmp_path / "club.tar.gz"


def contents(club):
    return {
        path.relative_to(club.folder): path.read_bytes()
        for path in club.folder.rglob("*")
        if path.is_file()
        and path.parent != club.seats
        and not path.name.endswith(".lock")
        and path != club.keys_file
    }


def test_a_restored_club_is_the_same_and_its_keys_lead_to_the_new_place(club, backup, tmp_path):
    assert run("club", "restore", backup, tmp_path / "new").exit_code == 0
    new = Club(tmp_path / "new")
    assert contents(new) == contents(club)
    open_to_all = {
        name.parts[0] for name in contents(new) if (new.folder / name).stat().st_mode & 4
    }
    assert open_to_all == {"armies", "catalogues", "scenarios", "club.json", "league.toml"}
    assert (league(new)["players"], backup.stat().st_mode & 0o077) == (league(club)["players"], 0)
    assert str(club.folder) not in new.keys_file.read_text()
    assert "Charge" in do(Member(new, "Ann"), 3, "reveal a1").log[0]
    with Server(new, tmp_path / "keys", ["west"]) as server:
        assert b"Zo" in server.ask("west", "games").stdout


def test_a_damaged_backup_is_refused_and_leaves_nothing(backup, tmp_path):
    data, chance = backup.read_bytes(), random.Random(1)
    flips = [*chance.sample(range(20, len(data)), 40), len(data) - 1, len(data) - 6]
    spoilt = [data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :] for at in flips]
    spoilt += [data[:size] for size in (0, 5, 200, len(data) // 2, len(data) - 1)]
    spoilt += [data + b"more", (FIXTURES / "format-3.endphase").read_bytes()]
    before = set(tmp_path.iterdir())
    for each in spoilt:
        backup.write_bytes(each)
        result = run("club", "restore", backup, tmp_path / "new")
        assert (result.exit_code, "is damaged" in result.stderr) == (1, True)
        assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("name", ["../outside", "games/link"])
def test_only_plain_files_inside_the_club_are_restored(backup, tmp_path, name):
    with tarfile.open(backup) as sound, tarfile.open(tmp_path / "odd", "w:gz") as odd:
        for member in sound:
            odd.addfile(member, sound.extractfile(member))
        extra = tarfile.TarInfo(name)
        extra.type, extra.linkname = tarfile.SYMTYPE if "link" in name else tarfile.REGTYPE, "x"
        odd.addfile(extra)
    assert run("club", "restore", tmp_path / "odd", tmp_path / "new").exit_code == 1
    assert not any((tmp_path / each).exists() for each in ("new", "outside"))


def test_nothing_is_overwritten(club, backup):
    before = contents(club), backup.read_bytes()
    assert "exists" in run("club", "restore", backup, club.folder).stderr
    assert "exists" in run("club", "backup", club.folder, backup).stderr
    assert "own folder" in run("club", "backup", club.folder, club.folder / "b").stderr
    assert (contents(club), backup.read_bytes()) == before


def test_a_link_among_the_members_files_is_not_followed(club, tmp_path):
    (tmp_path / "private").write_text("root's own")
    (club.uploads / "link").symlink_to(tmp_path / "private")
    assert back_up(club, tmp_path / "b").left_out == ("uploads/link",)


def test_a_backup_in_the_middle_of_play_has_whole_games(club, tmp_path):
    ann, bob = enrol(club, "Ann", "Bob")
    game_between(ann, bob)
    commands = [f"note a1 mark{n}" for n in range(60)]
    playing = threading.Thread(target=do, args=[ann, 1, *commands])
    playing.start()
    for number in range(5):
        back_up(Club(club.folder), tmp_path / f"b{number}")
    playing.join()
    for number in range(5):
        assert (
            run("club", "restore", tmp_path / f"b{number}", tmp_path / f"c{number}").exit_code == 0
        )
        save = tmp_path / f"c{number}/games/1.endphase"
        assert ann.save(1).read_bytes().startswith(save.read_bytes())
        assert save.read_bytes().endswith(b"}\n")
    assert saved_commands(ann.save(1)) == ["sit b", *commands]
