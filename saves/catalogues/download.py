"""Fetching one file over HTTP, within limits of time and size."""

import http.client
import ssl
import threading
import time
import urllib.request
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from core.errors import Refused
from core.text import printable, quoted, tidy

_SCHEMES = ("http", "https")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_POLL = 0.05


class Progress(NamedTuple):
    stage: str
    detail: str = ""
    share: float | None = None  # This runs from 0 to 1, where the end is known.

    @property
    def text(self) -> str:
        return f"{self.stage}: {self.detail}" if self.detail else self.stage


# It is called only while nothing has changed, so it may raise anything to stop the install.
Watcher = Callable[[Progress], None]


class Limits(NamedTuple):
    size: int = 50_000_000
    seconds: float = 300
    # A server must send `least` bytes in each stretch of `patience` seconds.
    patience: float = 20
    least: int = 10_000
    redirects: int = 5


LIMITS = Limits()


class NotFetched(Refused):
    """The network or the server is at fault, so the file may yet be brought by hand."""


def size_text(size: int) -> str:
    return f"{size // 1000} kB" if size < 1_000_000 else f"{tidy(round(size / 1_000_000, 1))} MB"


class _Redirects(urllib.request.HTTPRedirectHandler):
    max_repeats = 10  # Our own count ends a circle first, and in plainer words.

    def __init__(self, most: int) -> None:
        self._left = most

    def redirect_request(
        self, req: Any, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> urllib.request.Request | None:
        fp.close()  # Its body would be read whole, however long it is.
        self._left -= 1
        if self._left < 0:
            raise NotFetched("it redirects too many times")
        if urlsplit(newurl).scheme not in ("https", req.type):
            raise NotFetched(f"it redirects to {quoted(newurl)}, which is not https")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Transfer(threading.Thread):
    """It has a thread because no socket's timeout covers a name's look-up or a dripping header."""

    def __init__(self, url: str, limits: Limits) -> None:
        super().__init__(name="download", daemon=True)
        self._url, self._limits = url, limits
        self.data = bytearray()
        self.length: int | None = None
        self.error: Exception | None = None
        self.is_wanted = True

    def run(self) -> None:
        try:
            self._receive()
        except Exception as error:
            self.error = error

    def _receive(self) -> None:
        limits = self._limits
        proxies: dict[str, str] | None = {} if urlsplit(self._url).hostname in _LOOPBACK else None
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler(proxies), _Redirects(limits.redirects)
        )
        opener.addheaders = [("User-Agent", "endphase")]
        with opener.open(self._url, timeout=2 * limits.patience) as response:
            self.length = response.length
            while self.is_wanted:
                if max(self.length or 0, len(self.data)) > limits.size:
                    raise NotFetched(f"it is too large: the limit is {size_text(limits.size)}")
                if not (piece := response.read1(1 << 16)):
                    break
                self.data += piece
        if len(self.data) < (self.length or 0):
            raise http.client.IncompleteRead(b"")

    @property
    def amount(self) -> str:
        whole = f" of {size_text(self.length)}" if self.length else ""
        return size_text(len(self.data)) + whole


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in _SCHEMES and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and parts.hostname):
        raise Refused(f"{quoted(url)} is not an http or https address")
    if parts.username is not None:
        raise Refused("an address with a password is not taken: download the zip and name that")
    return printable(parts.hostname)


def fetch(url: str, watch: Watcher, limits: Limits) -> bytes:
    host = host_of(url)
    transfer = _Transfer(quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace"), limits)
    watch(Progress(f"Connecting to {host}"))
    transfer.start()
    try:
        _wait_for(transfer, watch, limits)
        if transfer.error:
            raise transfer.error
    except (NotFetched, OSError, ValueError, http.client.HTTPException) as error:
        raise NotFetched(f"the download from {host} failed: {_cause(error, transfer)}") from None
    finally:
        transfer.is_wanted = False
    watch(Progress("Downloading", transfer.amount, 1))
    return bytes(transfer.data)


def _wait_for(transfer: _Transfer, watch: Watcher, limits: Limits) -> None:
    began = stretch_began = time.monotonic()
    before = 0
    waiting = Progress("Waiting for an answer")
    while True:
        transfer.join(_POLL)
        if not transfer.is_alive():
            return
        now, size = time.monotonic(), len(transfer.data)
        share = size / transfer.length if transfer.length else None
        watch(Progress("Downloading", transfer.amount, share) if size else waiting)
        if now - began > limits.seconds:
            raise NotFetched(f"it was not done in {limits.seconds:g} seconds ({transfer.amount})")
        if size - before >= limits.least:
            stretch_began, before = now, size
        elif now - stretch_began > limits.patience:
            if not size:
                raise NotFetched(f"no answer came in {limits.patience:g} seconds")
            raise NotFetched(f"it stalled at {transfer.amount}, and is too slow to finish")


def _cause(error: Exception, transfer: _Transfer) -> str:
    if isinstance(error, NotFetched):
        return str(error)
    if isinstance(error, HTTPError):
        error.close()
        if error.code in (401, 407, 511):
            return f"it wants a login (status {error.code})"
        return f"it answered {error.code} {quoted(error.reason)}"
    if transfer.data or isinstance(error, http.client.IncompleteRead):
        return f"it was cut off after {transfer.amount}"
    reason = error.reason if isinstance(error, URLError) else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        return "its certificate is not trusted: check the date here, and any login for the Wi-Fi"
    if isinstance(reason, http.client.HTTPException):
        return "it gave no answer that makes sense"
    words = getattr(reason, "strerror", None) or reason
    return f"it cannot be reached ({printable(str(words))[:100]}): there may be no network"
