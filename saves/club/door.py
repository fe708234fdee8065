"""Invitations, and the door through which sshd lets in a key that is not on file.

While an invitation is open, sshd takes any key, and runs nothing for it but the question of the
code. The right code makes that key a guest's.
"""

import hmac
import pwd
import re
import secrets
import sys
import time
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from core.errors import Refused
from core.text import plural
from saves.club.folder import Club
from saves.club.register import KEY, checked_name, spelt
from saves.club.stored import Stored
from saves.league.books import Admitted, Guest, Logged

DIGITS = 8
TRIES = 10  # So many wrong codes, from everybody together, close an invitation.
USUAL_MINUTES = 15
MOST_OPEN = 10
DROP_IN = Path("/etc/ssh/sshd_config.d/endphase.conf")
CLOSED = "no invitation is open: ask the organiser for one"

Role = Literal["guest", "member", "organiser"]


class Invitation(msgspec.Struct):
    code: str
    made: float
    minutes: int
    by: str
    role: Role = "guest"
    in_hall: bool = False  # The hall's screen shows it.
    tries_left: int = TRIES

    @property
    def ends(self) -> float:
        return self.made + 60 * self.minutes

    @property
    def is_open(self) -> bool:
        """A clock that is set back does not lengthen it."""
        return self.tries_left > 0 and self.made - 60 <= time.time() < self.ends

    @property
    def spaced(self) -> str:
        return f"{self.code[: DIGITS // 2]} {self.code[DIGITS // 2 :]}"


class _Invitations(msgspec.Struct):
    made: list[Invitation] = []


class Door:
    def __init__(self, club: Club) -> None:
        self._club = club
        self.stored = Stored(club.seats / "invitations.json", _Invitations)

    def open_invitations(self) -> list[Invitation]:
        return [each for each in self.stored.get().made if each.is_open]

    def is_open(self, code: str = "") -> bool:
        """Whether any invitation is, or the one whose code has been given and checked."""
        return bool(
            _matching(self.stored.get(), _digits(code)) if code else self.open_invitations()
        )

    def invite(
        self, by: str, role: Role = "guest", minutes: int = USUAL_MINUTES, in_hall: bool = False
    ) -> Invitation:
        if in_hall and role != "guest":
            raise Refused("anybody can read the hall's screen, so it shows only a guest's code")
        self._check_sshd_asks()
        code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        invitation = Invitation(code, time.time(), minutes, by, role, in_hall)
        with self.stored.changing() as state:
            state.made = [each for each in state.made if each.is_open]
            if len(state.made) >= MOST_OPEN:
                raise Refused(f"{MOST_OPEN} invitations are open: withdraw them, or use those")
            state.made.append(invitation)
        return invitation

    def _check_sshd_asks(self) -> None:
        """The configuration that an earlier release printed would turn the visitor away."""
        with suppress(OSError):
            text = DROP_IN.read_text(errors="replace")
            if f'"{self._club.keys_file}"' in text and "AuthorizedKeysCommand" not in text:
                raise Refused(
                    "sshd is not yet set up for visitors: "
                    f"run 'sudo endphase club setup {self._club.folder}'"
                )

    def doubt(self, config: Path | None = None) -> str:
        """A warning, if sshd's settings can be read and would turn a visitor away."""
        from saves.club import sshd

        with suppress(KeyError):
            user = pwd.getpwnam(self._club.written_register().account)
            settings = sshd.read_settings(user, config)
            if isinstance(settings, sshd.Settings) and not sshd.asks(self._club, user, settings):
                return (
                    "sshd does not ask the club about a new key, so no code works "
                    f"until you run 'sudo endphase club setup {self._club.folder}'"
                )
        return ""

    def withdraw(self) -> int:
        """Closes all that are open, and gives their number."""
        with self.stored.changing() as state:
            count, state.made = sum(each.is_open for each in state.made), []
        return count

    def directions(self) -> str:
        """What a visitor types, as far as this machine can tell."""
        import socket

        host = socket.gethostname().partition(".")[0]
        return f"ssh {self._club.written_register().account}@{host}.local"

    def name_of(self, key: str) -> str | None:
        """The member or the guest of tonight whose key it is."""
        guests = (each.name for each in self._club.guests_tonight() if each.key == key)
        return self._club.register().owner_of(key) or next(guests, None)

    def earlier_name(self, key: str) -> str | None:
        return next((each.name for each in self._club.books.guests if each.key == key), None)

    def line_for(self, key: str) -> str | None:
        """What sshd is told of a key. One that is on file is for `authorized_keys` to decide."""
        if not KEY.fullmatch(key) or self._club.written_register().owner_of(key):
            return None
        if self.name_of(key) or self.open_invitations():
            return self._club.forced_line(key, sys.executable, "visit", *key.split())
        return None

    def check_code(self, typed: str) -> None:
        """A slip that cannot be a code costs no try. A wrong code costs every invitation one."""
        code = _digits(typed)
        with self.stored.changing() as state:
            state.made = [each for each in state.made if each.is_open]
            if _matching(state, code):
                return
            for each in state.made:
                each.tries_left -= 1
        for closed in (each for each in state.made if not each.tries_left):
            words = f"A code for one {closed.role} was closed by {TRIES} wrong tries"
            with self._club.stored_books.changing() as books:
                books.log.append(Logged(time.time(), "the door", words))
        if not (left := max((each.tries_left for each in state.made), default=0)):
            raise Refused(CLOSED)
        raise Refused(f"that is not the code: {plural(left, 'try', 'tries')} left")

    def admit(self, code: str, key: str, typed_name: str) -> str:
        """Uses up the invitation whose code has been checked. A refused name uses nothing."""
        with self.stored.changing() as state, self._club.stored_books.changing() as books:
            if not (invitation := _matching(state, _digits(code))):
                raise Refused("that invitation has just been used, or has run out: ask for another")
            name = self.earlier_name(key) or self._free_name(typed_name)
            state.made.remove(invitation)
            books.guests = [each for each in books.guests if each.key != key]
            if invitation.role == "guest":
                books.guests.append(Guest(name, key, time.time()))
            else:
                serial = self._club.register().serial + 1
                books.changes.append(Admitted(serial, name, key, invitation.role == "organiser"))
            words = f"{name} came in by invitation, as {invitation.role}"
            books.log.append(Logged(time.time(), invitation.by, words))
        return name

    def _free_name(self, typed: str) -> str:
        """A name is the key to its seats, orders and armies, so it is never handed on."""
        from saves.club.games import Games

        club, name = self._club, checked_name(typed)
        guests = (each.name for each in club.books.guests)
        if spelt(name, [*club.register().members, *guests, *Games(club).names_in_use()]):
            raise Refused(f"the name {name} has been used here: add your surname or its initial")
        return name


def _digits(typed: str) -> str:
    code = re.sub(r"[\s.-]", "", unicodedata.normalize("NFKC", typed[:100]))
    if not (code.isdecimal() and len(code) == DIGITS):
        raise Refused(f"the code has {DIGITS} digits")
    return "".join(str(int(digit)) for digit in code)


def _matching(state: _Invitations, code: str) -> Invitation | None:
    fits = (each for each in state.made if hmac.compare_digest(each.code, code) and each.is_open)
    return next(fits, None)
