import errno
import getpass
import os
import stat
from itertools import count
from pathlib import Path

import pytest

from core.errors import Refused
from saves import files
from saves.armies import load
from saves.catalogues import changes, installed, sources
from tests.saves.armies.battlescribe_files import SYSTEM, as_xml, catalogue, zipped
from tests.serving import archive, contents, faction
from tests.support import run


@pytest.fixture(autouse=True)
def no_default_address(monkeypatch):
    monkeypatch.delattr(sources, "AUTHORS_ARCHIVE")


@pytest.fixture
def folder():
    return files.catalogue_folder()


@pytest.fixture
def add(tmp_path, folder):
    def add(data, name="source.zip"):
        (tmp_path / name).write_bytes(data)
        return changes.add(folder, str(tmp_path / name), lambda _: None)

    return add


def names(folder):
    found = installed.catalogues(folder)
    assert all(load.open_file(each.path).name == each.name for each in found)
    return [each.name for each in found]


def system(revision):
    return SYSTEM.replace(b"<gameSystem ", b'<gameSystem revision="%d" ' % revision)


def test_an_empty_list_says_what_to_type():
    result = run("catalogues")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "'endphase catalogues add'" in result.stderr


def test_a_folder_is_searched_down_to_its_catalogues(tmp_path, folder):
    inner = tmp_path / "stick" / "NetEpic-main"
    inner.mkdir(parents=True)
    (inner / "Gold.gstz").write_bytes(zipped(any=SYSTEM))
    (inner / "a.CATZ").write_bytes(zipped(any=faction("Orks & Grots")))
    (inner / "b.cat").write_bytes(faction("\u00c9ldar").decode().encode("utf-16"))
    (inner / "._b.cat").write_bytes(b"\0\5\26\7")
    assert run("catalogues", "add", inner.parent).exit_code == 0
    assert names(folder) == ["Orks & Grots", "\u00c9ldar"]


def test_one_file_finds_its_game_system_beside_it_or_installed(tmp_path, folder, add):
    with pytest.raises(Refused, match="needs its game system"):
        add(faction("Horde"), "one.cat")
    (tmp_path / "Gold.gst").write_bytes(SYSTEM)
    add(faction("Horde"), "one.cat")
    (tmp_path / "Gold.gst").unlink()
    add(zipped(data=faction("Swarm")), "two.catz")
    assert names(folder) == ["Horde", "Swarm"]


def test_no_name_in_a_source_decides_where_a_file_goes(tmp_path, folder, add):
    members = {
        "../../up.cat": faction("../Up"),
        f"{tmp_path}/root.cat": faction("Up!"),
        "a\\b\\windows.cat": faction("\u30aa\u30fc\u30af"),
        "\x1b[2J" + "x" * 400 + ".cat": faction(".ready"),
        "__MACOSX/._up.cat": b"\0",
        "/Gold.GST": SYSTEM,
    }
    add(zipped(**members))
    files = ["NetEpic Gold.gst", "Up-2.cat", "Up.cat", "catalogue.cat", "ready.cat"]
    assert sorted(contents(tmp_path)) == [*(f"home/catalogues/{f}" for f in files), "source.zip"]
    assert len(names(folder)) == 4


def test_a_partial_set_leaves_the_others_and_keeps_what_it_replaces(folder, add):
    add(archive("Horde", "Swarm", "Tribe"))
    mended = faction("Horde").replace(b"Troll Horde", b"My Trolls")
    (folder / "Horde.cat").write_bytes(mended)
    outcome = add(zipped(**{"x.cat": faction("Horde", 2), "y.cat": faction("Tribe")}))
    assert outcome.summary == "Installed 2 catalogues. 1 other stays."
    assert (outcome.updated, outcome.same) == (["Horde (revision 1 by 2)"], ["Tribe"])
    assert names(folder) == ["Horde", "Swarm", "Tribe"]
    assert (folder / "Horde.cat").read_bytes() == faction("Horde", 2)
    assert list(contents(folder / "replaced").values()) == [mended]


def test_an_older_game_system_is_not_put_under_other_factions(folder, add):
    add(zipped(**{"a.cat": faction("Horde"), "b.cat": faction("Swarm"), "s.gst": system(7)}))
    outcome = add(zipped(**{"a.cat": faction("Horde"), "s.gst": system(5)}))
    assert "stays at revision 7" in outcome.notes[0]
    assert (folder / "NetEpic Gold.gst").read_bytes() == system(7)
    outcome = add(zipped(**{"a.cat": faction("Horde"), "s.gst": system(8)}))
    assert "other factions now use" in outcome.notes[0]
    assert (folder / "NetEpic Gold.gst").read_bytes() == system(8)


def test_twins_and_other_games_are_left_out_and_named(folder, add):
    other = {
        "k.cat": catalogue(name="Knights", gameSystemId="chess"),
        "k.gst": as_xml({"id": "chess", "name": "Chess"}, "gameSystem"),
    }
    with pytest.raises(Refused, match="for Chess, not NetEpic"):
        add(zipped(**other))
    twins = {"old/a.cat": faction("Horde", 9), "new.cat": faction("Horde", 10), "s.gst": SYSTEM}
    notes = " ".join(add(zipped(**other, **twins)).notes)
    assert "took 'new.cat' (revision 10)" in notes and "Left out 'k.cat'" in notes
    assert sorted(contents(folder)) == ["Horde.cat", "NetEpic Gold.gst"]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"z.cat": faction("Zoats")[:-40]}, "'z.cat' cannot be read: broken XML"),
        ({"s.gst": SYSTEM[:-40]}, "'s.gst' cannot be read: broken XML"),
        ({"z.cat": faction("Zoats", cards=[])}, "it has no cards"),
        ({"z.cat": b""}, "'z.cat' is no catalogue"),
        ({"z.cat": b"<roster/>"}, "a roster, not a catalogue"),
        ({"z.cat": b" " * 20_000_001}, "too large"),
    ],
    ids=range(6),
)
def test_one_bad_file_stops_the_whole_install(folder, add, members, cause):
    add(archive("Horde"))
    before = contents(folder)
    with pytest.raises(Refused, match=cause):
        add(zipped(**{"a.cat": faction("Horde", 2)}, **members))
    assert contents(folder) == before


def test_adding_again_mends_a_damaged_file(folder, add):
    add(archive("Horde"))
    (folder / "Horde.cat").write_bytes(b"\0" * 100)
    assert add(archive("Horde")).kept == []
    assert names(folder) == ["Horde"]


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("fault", [PowerCut(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_fault_at_any_step_leaves_the_old_set_or_the_new(tmp_path, monkeypatch, fault):
    for revision in (1, 2):
        (tmp_path / f"{revision}.zip").write_bytes(archive("Horde", "Swarm", revision=revision))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    seen = set()
    for last in count():
        folder, steps = tmp_path / f"try-{last}", count()
        changes.add(folder, str(tmp_path / "1.zip"), lambda _: None)

        def failing(real, steps=steps, last=last):
            def call(*arguments):
                if next(steps) >= last:
                    raise fault
                return real(*arguments)

            return call

        with monkeypatch.context() as patch:
            for owner, name in ((files, "write_all"), (Path, "rename"), (Path, "replace")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            if isinstance(fault, PowerCut):
                patch.setattr("shutil.rmtree", lambda *_, **__: None)
            try:
                changes.add(folder, str(tmp_path / "2.zip"), lambda _: None)
                break
            except (PowerCut, Refused):
                pass
        left = [each.path.read_bytes() for each in installed.catalogues(folder)]
        seen.add([[faction("Horde", n), faction("Swarm", n)] for n in (1, 2)].index(left))
        changes.add(folder, str(tmp_path / "2.zip"), lambda _: None)
        assert [path.name for path in folder.glob(".*")] == [".lock"]
    assert seen == {0, 1}


def test_two_installs_do_not_mix(folder, add):
    add(archive("Horde"))
    with installed.locked(folder), pytest.raises(Refused, match="another install"):
        add(archive("Swarm"))


def test_a_removed_catalogue_can_be_added_back(folder, add):
    add(archive("Horde", "Swarm"))
    copies = run("catalogues", "remove", "sw").stdout.partition(" kept in ")[2].strip()
    assert names(folder) == ["Horde"]
    run("catalogues", "add", copies)
    assert names(folder) == ["Horde", "Swarm"]


@pytest.mark.parametrize("umask", [0o077, 0])
def test_a_clubs_files_can_be_read_by_all_and_changed_by_none(tmp_path, folder, umask):
    club, source = tmp_path / "club", tmp_path / "source.zip"
    source.write_bytes(archive("Horde"))
    assert "is not a club" in run("catalogues", "add", source, "--club", club).stderr
    run("club", "init", club, "--account", getpass.getuser())
    usual = os.umask(umask)
    try:
        assert run("catalogues", "--club", club, "add", source).exit_code == 0
    finally:
        os.umask(usual)
    shelf = club / "catalogues"
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (shelf, *shelf.glob("[!.]*"))]
    assert modes == [0o755, 0o644, 0o644]
    assert run("catalogues", "--club", club).stdout == "Horde\n"
    assert not folder.exists()


@pytest.mark.skipif(not os.environ.get("ENDPHASE_CATALOGUES"), reason="no real catalogues")
def test_the_real_catalogues_install(folder):
    assert run("catalogues", "add", os.environ["ENDPHASE_CATALOGUES"]).exit_code == 0
    found = [each.name for each in installed.catalogues(folder)]
    assert len(found) == 14 and "Space Marines" in found


def test_a_zip_within_a_zip_is_opened(add, folder):
    good = zipped(**{"Gold.gst": SYSTEM, "a.cat": faction("Orks")})
    add(zipped(**{"good.zip": good}))
    assert names(folder) == ["Orks"]
    add(zipped(**{"read me.txt": b"Hello", "in/more.zip": zipped(**{"b.cat": faction("Tau")})}))
    assert names(folder) == ["Orks", "Tau"]
    for _ in range(3):
        good = zipped(**{"good.zip": good})
    with pytest.raises(Refused, match="zips within zips: unpack it"):
        add(good)


def test_an_older_archive_replaces_nothing_unless_asked_to(tmp_path, folder, add):
    add(zipped(**{"a.cat": faction("Horde", 4), "s.gst": system(7)}))
    old = {"a.cat": faction("Horde", 3), "b.cat": faction("Swarm"), "s.gst": system(5)}
    outcome = add(zipped(**old))
    assert (outcome.added, outcome.newer) == (["Swarm"], ["Horde (revision 4, not 3)"])
    assert (folder / "Horde.cat").read_bytes() == faction("Horde", 4)
    assert (folder / "NetEpic Gold.gst").read_bytes() == system(7)
    assert run("catalogues", "add", tmp_path / "source.zip", "--older").exit_code == 0
    assert (folder / "Horde.cat").read_bytes() == faction("Horde", 3)
    assert (folder / "NetEpic Gold.gst").read_bytes() == system(5)


def test_a_wholly_older_archive_changes_nothing(folder, add):
    add(zipped(**{"a.cat": faction("Horde", 4), "s.gst": system(7)}))
    before = contents(folder)
    outcome = add(zipped(**{"a.cat": faction("Horde", 3), "s.gst": system(5)}))
    assert contents(folder) == before and "--older" in " ".join(outcome.lines())


def test_a_kept_copy_goes_back_without_more_ado(folder, add):
    add(archive("Horde"))
    add(faction("Horde", 2), "two.cat")
    (copies,) = (folder / "replaced").iterdir()
    changes.add(folder, str(copies), lambda _: None)
    assert (folder / "Horde.cat").read_bytes() == faction("Horde")
