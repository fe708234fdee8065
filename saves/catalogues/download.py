"""Fetching one file with urllib, which itself has no cap on size or time, and tells no progress."""

import http.client
import threading
import time
import urllib.request
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from core.errors import Refused
from core.text import printable, quoted, tidy

LARGEST = 50_000_000
MOST_SECONDS = 300
PATIENCE = 20  # A server may be silent for so many seconds.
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


class NotFetched(Refused):
    """The network or the server is at fault, so the file may yet be brought by hand."""


def size_text(size: int) -> str:
    return f"{size // 1000} kB" if size < 1_000_000 else f"{tidy(round(size / 1_000_000, 1))} MB"


class _Redirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(
        self, req: Any, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> urllib.request.Request | None:
        fp.close()  # Its body would be read whole, however long it is.
        if urlsplit(newurl).scheme not in ("https", req.type):
            raise NotFetched(f"it redirects to {quoted(newurl)}, which is not https")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Transfer(threading.Thread):
    """urllib cannot be stopped while it waits, so it has a thread that can be left behind."""

    def __init__(self, url: str) -> None:
        super().__init__(name="download", daemon=True)
        self._url = url
        self.data = bytearray()
        self.length = 0
        self.error: Exception | None = None
        self.is_wanted = True

    def run(self) -> None:
        is_local = urlsplit(self._url).hostname in ("localhost", "127.0.0.1", "::1")
        proxies = urllib.request.ProxyHandler({} if is_local else None)
        opener = urllib.request.build_opener(proxies, _Redirects)
        try:
            with opener.open(self._url, timeout=PATIENCE) as response:
                self.length = response.length or 0
                while self.is_wanted and max(self.length, len(self.data)) <= LARGEST:
                    if not (piece := response.read1(1 << 16)):
                        return
                    self.data += piece
            raise NotFetched(f"it is too large: the limit is {size_text(LARGEST)}")
        except Exception as error:
            self.error = error

    @property
    def progress(self) -> Progress:
        if not self.data:
            return Progress("Waiting for an answer")
        size, whole = len(self.data), f" of {size_text(self.length)}" if self.length else ""
        return Progress(
            "Downloading", size_text(size) + whole, size / self.length if whole else None
        )


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and parts.hostname):
        raise Refused(f"{quoted(url)} is not an http or https address")
    if parts.username is not None:
        raise Refused("an address with a password is not taken: download the zip and name that")
    return printable(parts.hostname)


def fetch(url: str, watch: Watcher) -> bytes:
    host, deadline = host_of(url), time.monotonic() + MOST_SECONDS
    transfer = _Transfer(quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace"))
    watch(Progress(f"Connecting to {host}"))
    transfer.start()
    try:
        while transfer.is_alive():
            transfer.join(_POLL)
            watch(transfer.progress)
            if time.monotonic() > deadline:
                raise NotFetched(f"it was not done in {MOST_SECONDS:g} seconds")
        if transfer.error:
            raise transfer.error
        if len(transfer.data) < transfer.length:
            raise http.client.IncompleteRead(b"")
    except (NotFetched, OSError, ValueError, http.client.HTTPException) as error:
        raise NotFetched(f"the download from {host} failed: {_cause(error, transfer)}") from None
    finally:
        transfer.is_wanted = False
    return bytes(transfer.data)


def _cause(error: Exception, transfer: _Transfer) -> str:
    if isinstance(error, NotFetched):
        return str(error)
    if isinstance(error, HTTPError):
        error.close()
        if error.code // 100 == 3:
            return "it redirects too many times, or to nowhere"
        return f"it answered {error.code} {quoted(error.reason)}"
    if transfer.data:
        return f"it was cut off after {transfer.progress.detail}"
    reason = error.reason if isinstance(error, URLError) else error
    words = printable(str(getattr(reason, "strerror", None) or reason))[:100]
    return f"it cannot be reached ({words}): there may be no network, or the Wi-Fi may want a login"
