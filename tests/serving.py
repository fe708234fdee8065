"""A web server on loopback that misbehaves to order, and catalogues for it to serve."""

import os
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from saves.catalogues import sources
from tests.saves.armies.battlescribe_files import SYSTEM, catalogue, zipped

LOGIN = b"\n<!DOCTYPE html><html><body><form>Welcome to the Wi-Fi</form></body></html>"


def faction(name, revision=1, **more):
    return catalogue(name=name, id=name, revision=revision, **more)


def archive(*names, revision=1):
    """As GitHub packs a repository."""
    files = {f"{name}.cat": faction(name, revision) for name in names}
    files |= {"Gold.gst": SYSTEM, "README.md": b"# Hello"}
    return zipped(**{f"NetEpic-main/{name}": data for name, data in files.items()})


ARCHIVE = archive("Horde", "Swarm")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def keep_sending(self, piece, pause):
        while not self.server.is_over.wait(pause):
            self.wfile.write(piece)

    def do_GET(self):
        with suppress(OSError):
            self.answer(self.path.strip("/"))

    def answer(self, name):
        moves = {"moved": "/again", "again": "/main.zip", "circle": "/circle", "portal": "/login"}
        moves["to-ftp"] = f"ftp://127.0.0.1:{self.server.server_port}/main.zip"
        bodies = {"main.zip": ARCHIVE, "my%20copy.zip": ARCHIVE, "login": LOGIN, "empty": b""}
        half = ARCHIVE[: len(ARCHIVE) // 2]
        if name in moves:
            self.begin(302, Location=moves[name])
        elif name in bodies:
            self.begin(Content_Length=len(bodies[name]))
            self.wfile.write(bodies[name])
        elif name in ("cut", "half"):
            self.begin(Content_Length=len(ARCHIVE))
            self.wfile.write(half)
            if name == "half":
                self.server.is_over.wait()
        elif name == "cut-unmeasured":
            self.begin()
            self.wfile.write(half)
        elif name == "cut-chunks":
            self.begin(Transfer_Encoding="chunked")
            self.wfile.write(b"%x\r\n%s\r\n" % (len(half), half))
        elif name == "huge":
            self.begin(Content_Length=10**12)
        elif name in ("endless", "drip"):
            self.begin()
            size, pause = {"endless": (50_000, 0), "drip": (1, 0.02)}[name]
            self.keep_sending(b"x" * size, pause)
        elif name == "drip-header":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nServer: ")
            self.keep_sending(b"x", 0.02)
        elif name == "nonsense":
            self.wfile.write(b"SSH-2.0\r\n")
        else:
            self.begin(int(name))


@contextmanager
def serving(monkeypatch):
    """Gives the server's address, which stands in for the author's. Nothing else is reached."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.is_over = threading.Event()
    address, look_up = f"http://127.0.0.1:{server.server_port}", socket.getaddrinfo

    def only_loopback(host, *more, **named):
        assert host == "127.0.0.1"
        return look_up(host, *more, **named)

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(sources, "AUTHORS_ARCHIVE", f"{address}/moved")
    threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    try:
        yield address
    finally:
        server.is_over.set()
        server.shutdown()
        server.server_close()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
