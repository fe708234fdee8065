import errno
import socket

import pytest

from saves import files
from saves.catalogues import download
from tests.serving import archive, contents, serving
from tests.support import run


@pytest.fixture(autouse=True)
def address(monkeypatch):
    with serving(monkeypatch) as found:
        yield found


def test_with_no_source_the_authors_archive_is_fetched_through_its_redirects():
    result = run("catalogues", "add")
    assert result.stdout == "Installed 2 catalogues.\nNew: Horde, Swarm\n"
    assert "Downloading..." in result.stderr
    assert run("catalogues").stdout == "Horde\nSwarm\n"


def test_an_address_may_have_a_space(address):
    assert run("catalogues", "add", f"{address}/my copy.zip").exit_code == 0


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("cut", "cut off after"),
        ("cut-chunks", "cut off after"),
        ("cut-unmeasured", "damaged or cut short"),
        ("portal", "a web page, not a zip"),
        ("empty", "no catalogue"),
        ("circle", "redirects too many times"),
        ("to-ftp", "which is not https"),
        ("404", "answered 404 'Not Found'"),
        ("511", "Network Authentication Required"),
        ("nonsense", "cannot be reached (SSH-2.0"),
        ("huge", "the limit is 1 MB"),
        ("endless", "the limit is 1 MB"),
    ],
)
def test_a_bad_download_changes_nothing(address, path, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "LARGEST", 1_000_000)
    (tmp_path / "old.zip").write_bytes(archive("Horde", revision=0))
    run("catalogues", "add", tmp_path / "old.zip")
    before = contents(files.catalogue_folder())
    result = run("catalogues", "add", f"{address}/{path}")
    assert result.exit_code == 1 and cause in result.stderr
    assert contents(files.catalogue_folder()) == before != {}


@pytest.mark.parametrize(
    ("path", "limit", "cause"),
    [
        ("half", "PATIENCE", "cut off after"),
        ("drip", "MOST_SECONDS", "not done in 0.3 seconds"),
        ("drip-header", "MOST_SECONDS", "not done in 0.3 seconds"),
    ],
)
def test_a_slow_server_is_given_up(address, path, limit, cause, monkeypatch):
    monkeypatch.setattr(download, limit, 0.3)
    with pytest.raises(download.NotFetched, match=cause):
        download.fetch(f"{address}/{path}", lambda _: None)


def test_with_no_network_it_says_how_to_bring_a_zip(address, monkeypatch):
    def unreachable(*_, **__):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr(socket, "getaddrinfo", unreachable)
    said = run("catalogues", "add").stderr
    assert "there may be no network" in said
    assert f"\n  {address}/moved\n" in said and "endphase catalogues add FILE.zip" in said
    assert not files.catalogue_folder().exists()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("ftp://127.0.0.1:{}/a.zip", "not an http or https address"),
        ("http://127.0.0.1:{}x/a.zip", "not an http or https address"),
        ("http://me:secret@127.0.0.1:{}/a.zip", "with a password"),
    ],
)
def test_an_unusable_address_is_named(address, url, cause):
    said = run("catalogues", "add", url.format(address.rpartition(":")[2])).stderr
    assert cause in said and "secret" not in said
