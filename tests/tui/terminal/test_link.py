"""A silent link ends its seat, and a live one never does. The benchmark has the real times."""

import socket
import sys

import pytest

from saves.club.folder import Club
from saves.club.member import Member
from tests.saves.club.sshd import ME, Relay, Server
from tests.support import setup
from tui.terminal.connection import Traffic, traffic
from tui.terminal.decoder import Decoder
from tui.terminal.link import QUESTION, Silence

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows its connections")


def evening(pace, interval, cut=(0, 0), answers=True):
    """Plays five minutes, in tenths of a second, against a model of OpenSSH 9.2's probes.

    Gives when the seat was ended, how many questions went out, and the longest hold.
    """
    silence = Silence(0, Traffic(0, 0))
    sent = received = questions = longest = stirred = probed = 0
    owed, waiting = False, None
    for tick in range(1, 3000):
        now = tick / 10
        if pace and tick % (pace * 10) == 0 and waiting is None:
            waiting = now
        if waiting is not None and not silence.holds_output(now):
            longest, waiting, sent, stirred = max(longest, now - waiting), None, sent + 1, now
            if silence.write(now) == QUESTION:
                questions, owed = questions + 1, owed or answers
        if interval and now - stirred >= interval:
            stirred = now
            if now - probed > interval + 0.5:
                sent, probed, owed = sent + 1, now, True
        if owed and not cut[0] <= now < cut[1]:
            received, owed, stirred, probed = received + 1, False, now, now
        if tick % 10 == 0 or silence.holds_output(now):
            silence.look(now, Traffic(sent, received))
            if silence.is_lost(now):
                return now, questions, longest
    return None, questions, longest


@pytest.mark.parametrize("interval", [3, 10])
@pytest.mark.parametrize("pace", [0, 0.5, 2, 5, 9, 12, 30])
def test_a_cut_link_ends_within_a_minute_and_a_stall_does_not(pace, interval):
    for start in (0, 17, 31, 44):
        assert 25 < evening(pace, interval, (start, 999))[0] - start < 57
        assert evening(pace, interval, (start, start + 20))[0] is None


@pytest.mark.parametrize("interval", [0, 3, 10, 60])
@pytest.mark.parametrize("pace", [0, 0.5, 9])
def test_a_live_link_is_never_ended_whatever_sshd_and_the_terminal_do(pace, interval):
    ended, questions, longest = evening(pace, interval)
    assert (ended, longest) == (None, 0)
    assert pace or not questions
    ended, _, longest = evening(pace, interval, answers=False)
    assert ended is None
    assert longest <= (interval + 0.5 if 0 < interval <= 10 else 12.5)


def test_the_terminals_answer_is_no_key():
    assert Decoder().feed(b"\x1b[0nw") == ["w"]


@on_linux
@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_the_kernel_counts_a_connections_bytes(host):
    try:
        listener = socket.create_server((host, 0), family=socket.getaddrinfo(host, 0)[0][0])
    except OSError:
        pytest.skip(f"there is no address {host}")
    with listener, socket.create_connection(listener.getsockname()[:2]) as client:
        name = f"{host} {client.getsockname()[1]} {host} {listener.getsockname()[1]}"
        with listener.accept()[0] as server:
            before = traffic(name)
            server.sendall(b"12345")
            client.sendall(b"123")
            server.recv(3)
            assert traffic(name) == (before.sent + 5, before.received + 3)
        assert traffic(name) is None
    assert traffic("nonsense") is None


@on_linux
def test_a_seat_behind_a_real_sshd_is_freed_and_its_member_goes_back_to_it(tmp_path):
    club = Club.create(tmp_path / "club", ME)
    # sshd's own limit is far off, and the seat's is brought near.
    match = club.sshd_config().replace("Interval 3", "Interval 1").replace("Max 8", "Max 999")
    hasty = "import tui.terminal.link as link; link.LONGEST_SILENCE = link.PROBE_WAIT = 0.9"
    with Server(club, tmp_path / "keys", ["north"], match=match) as server:
        script = f"-c '{hasty}; import tui.__main__'"
        club.keys_file.write_text(club.keys_file.read_text().replace("-m tui", script))
        north = Member(club, "north")
        with north.seated(north.new_game(setup())):
            pass
        with Relay(server.port) as relay, server.sit("north", relay.port) as seat:
            seat.expect("Turn 1")
            relay.cut()
            for _ in range(200):
                if not north.tables()[0].seated:
                    break
                seat.read(0.1)
            assert north.tables()[0].people == "north (away)"
            relay.mend()
            seat.expect("Your link went silent")
        assert north.last_table() == 1
