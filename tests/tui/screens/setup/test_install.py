import time

import pytest

from saves import files
from saves.catalogues import installed, sources
from tests.serving import archive, serving
from tests.support import press, screen_of
from tests.tui.running import Running
from tui.screens.menu import Menu
from tui.screens.setup.install import InstallScreen


@pytest.fixture(autouse=True)
def address(monkeypatch):
    with serving(monkeypatch) as found:
        yield found


@pytest.fixture
def stack():
    stack = Running(Menu("Below"))

    def done():
        found = installed.catalogues(files.catalogue_folder())
        stack.pages[-1].caption = "Has " + ", ".join(each.name for each in found)

    stack.push(lambda: InstallScreen(files.catalogue_folder(), done))
    yield stack
    stack.close()


def wait_for(stack, text, *size):
    """As the app does, it draws again only when the page says that it is stale."""
    screen, deadline = screen_of(stack, *size), time.monotonic() + 20
    while text not in screen:
        assert time.monotonic() < deadline, screen
        time.sleep(0.005)
        if stack.pages[-1].stale():
            stack.catch_up()
            screen = screen_of(stack, *size)
    return screen


def test_one_key_downloads_them_and_goes_back(stack):
    press(stack, "d")
    assert "Installed 2 catalogues." in wait_for(stack, "Has Horde, Swarm")
    assert len(stack.pages) == 1


def test_a_path_is_completed_and_a_wrong_one_can_be_mended(stack, tmp_path):
    (tmp_path / "brought.zip").write_bytes(archive("Tribe"))
    (tmp_path / "brought.txt").touch()
    stack.paste(f"{tmp_path}/brx")
    press(stack, "<enter>")
    wait_for(stack, "No such file", 200, 24)
    press(stack, "f<backspace><tab><enter>")
    wait_for(stack, "Has Tribe")


def test_a_download_shows_its_progress_and_can_be_stopped(stack, address, monkeypatch):
    monkeypatch.setattr(sources, "AUTHORS_ARCHIVE", f"{address}/half")
    press(stack, "d")
    assert "\u25a0\u00b7" in wait_for(stack, "Downloading: ")
    assert "Stopping" in press(stack, "dd<escape>")
    assert "Download them" in wait_for(stack, "Stopped. Nothing has changed.")
    assert not files.catalogue_folder().exists()


def test_a_failed_download_says_how_to_bring_a_zip_until_the_next_try(stack, address, monkeypatch):
    monkeypatch.setattr(sources, "AUTHORS_ARCHIVE", f"{address}/login")
    press(stack, "d")
    assert f"{address}/login" in wait_for(stack, "bring the zip", 50, 20)
    assert "web page" in press(stack, "f")
    assert len(screen_of(stack, 40, 12).splitlines()) == 12


def test_a_fault_of_the_disk_is_not_called_a_stop(stack, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("saves.catalogues.changes.add", fail)
    press(stack, "d")
    assert "Stopped" not in wait_for(stack, "! ")
